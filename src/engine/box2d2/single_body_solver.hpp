#pragma once

// Included by engine/single_body_solver.hpp.

namespace knack::inline KNACK_PORT::detail::port {

inline bool hasContinuousCollision(World world) {
    return world->GetContinuousPhysics();
}

/// How far a kinematic body with this spin turns in a step.
inline float turnPerStep(const IntegratorParams& params, float spin) {
    return std::clamp(spin, -params.spinCap, params.spinCap) * params.timeStep;
}

/// Fills in the members of a mix that Knack's surfaces don't affect. The flyer's shape may be none.
inline void completeMix(World /*world*/, const Pairing& pairing, Mix& mix) {
    const Shape own = pairing.piece->part.shape;
    mix.threshold =
        b2MixRestitutionThreshold(own != nullptr ? own->GetRestitutionThreshold() : b2FixtureDef{}.restitutionThreshold,
                                  pairing.obstacle->part.shape->GetRestitutionThreshold());
}

/// Steps one body as the engine would. It keeps the contacts between steps, and its memory between flights.
class SingleBodySolver {
public:
    /// Drops the contacts, as a step in the clear does.
    void clear() { contacts_.clear(); }
    void step(const FlyingBody& flyer, BodyState& body, CollisionEnvironment& environment);

private:
    struct Contact : SolverContact {
        b2Manifold manifold;
        bool flyerFirst = false; ///< Whether the flyer is the manifold's shape A.
        float obstacleRadius = 0;
    };
    /// How many more times a pairing may be struck in this step.
    struct Allowance {
        PairingKey key{};
        int impacts = 0;
    };
    /// What is left of the step: from `fraction`, when the body was `from`.
    struct Remainder {
        BodyState from{};
        float fraction = 0;
    };

    static b2WorldManifold worldManifoldOf(const Contact& contact, const BodyState& body, float fraction);
    int& allowanceOf(const Pairing& pairing);
    bool addContact(const FlyingBody& flyer, const BodyState& body, CollisionEnvironment& environment,
                    const Pairing& pairing, float fraction, Occurrence occurrence);
    void solveVelocities(const FlyingBody& flyer, BodyState& body, CollisionEnvironment& environment,
                         const BodyState& arriving, float fraction);
    float separate(const FlyingBody& flyer, BodyState& body, float fraction, float strength) const;
    void solveDiscretely(const FlyingBody& flyer, BodyState& body, CollisionEnvironment& environment);
    bool solveNextImpact(const FlyingBody& flyer, BodyState& body, CollisionEnvironment& environment, Remainder& rest);

    std::vector<Contact> contacts_;
    std::vector<Contact> kept_; ///< The contacts of the last discrete solve, for warm starting.
    std::vector<Allowance> allowances_;
};

} // namespace knack::inline KNACK_PORT::detail::port
