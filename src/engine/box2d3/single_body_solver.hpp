#pragma once

// Included by engine/single_body_solver.hpp.

namespace knack::inline KNACK_PORT::detail::port {

inline bool hasContinuousCollision(World world) {
    return b2World_IsContinuousEnabled(world);
}

inline float turnPerStep(const IntegratorParams& params, float spin) {
    return static_cast<float>(params.subSteps) *
           portable::atan2(params.h * std::clamp(spin, -params.spinCap, params.spinCap), 1.0f);
}

void completeMix(World world, const Pairing& pairing, Mix& mix);

/// The engine has no getter for its contact tuning, so this takes it to be the default.
class SingleBodySolver {
public:
    void clear() { contacts_.clear(); }
    void step(const FlyingBody& flyer, BodyState& body, CollisionEnvironment& environment);

private:
    static constexpr int noColour = -1;

    struct Contact : SolverContact {
        BodyKind obstacleKind = BodyKind::fixed;
        int colour = noColour; ///< Its colour in the engine's constraint graph, which is solved in that order.
    };

    void findContacts(const FlyingBody& flyer, const BodyState& body, CollisionEnvironment& environment);
    void sortContacts();
    void solve(const FlyingBody& flyer, BodyState& body);

    std::vector<Contact> contacts_;
    std::vector<Contact> kept_;
};

} // namespace knack::inline KNACK_PORT::detail::port
