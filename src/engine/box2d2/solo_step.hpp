#pragma once

// Included by engine/solo_step.hpp.

namespace knack::inline KNACK_PORT::detail::port {

inline bool hasContinuousCollision(World world) {
    return world->GetContinuousPhysics();
}

/// How far a kinematic body with this spin turns in a step.
inline float turnPerStep(const StepLaw& law, float spin) {
    return std::clamp(spin, -law.spinCap, law.spinCap) * law.timeStep;
}

/// Fills in the members of a mix that Knack's surfaces don't affect. The flyer's shape may be none.
inline void completeMix(World /*world*/, const Pairing& pairing, Mix& mix) {
    const Shape own = pairing.piece->part.shape;
    mix.threshold =
        b2MixRestitutionThreshold(own != nullptr ? own->GetRestitutionThreshold() : b2FixtureDef{}.restitutionThreshold,
                                  pairing.obstacle->part.shape->GetRestitutionThreshold());
}

/// Steps one body as the engine would. It keeps the contacts between steps, and its memory between flights.
class SoloStep {
public:
    /// Drops the contacts, as a step in the clear does.
    void clear() { contacts_.clear(); }
    void step(const FlyingBody& flyer, Flying& body, Backdrop& backdrop);

private:
    struct Contact : SoloContact {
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
        Flying from{};
        float fraction = 0;
    };

    static b2WorldManifold worldManifoldOf(const Contact& contact, const Flying& body, float fraction);
    int& allowanceOf(const Pairing& pairing);
    bool addContact(const FlyingBody& flyer, const Flying& body, Backdrop& backdrop, const Pairing& pairing,
                    float fraction, Occurrence occurrence);
    void solveVelocities(const FlyingBody& flyer, Flying& body, Backdrop& backdrop, const Flying& arriving,
                         float fraction);
    float separate(const FlyingBody& flyer, Flying& body, float fraction, float strength) const;
    void solveDiscretely(const FlyingBody& flyer, Flying& body, Backdrop& backdrop);
    bool solveNextImpact(const FlyingBody& flyer, Flying& body, Backdrop& backdrop, Remainder& rest);

    std::vector<Contact> contacts_;
    std::vector<Contact> kept_; ///< The contacts of the last discrete solve, for warm starting.
    std::vector<Allowance> allowances_;
};

} // namespace knack::inline KNACK_PORT::detail::port
