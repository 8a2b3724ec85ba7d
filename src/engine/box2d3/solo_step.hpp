#pragma once

// Included by engine/solo_step.hpp.

namespace knack::inline KNACK_PORT::detail::port {

inline bool hasContinuousCollision(World world) {
    return b2World_IsContinuousEnabled(world);
}

inline float turnPerStep(const StepLaw& law, float spin) {
    return static_cast<float>(law.subSteps) * std::atan(law.h * std::clamp(spin, -law.spinCap, law.spinCap));
}

void completeMix(World world, const Pairing& pairing, Mix& mix);

/// The engine has no getter for its contact tuning, so this takes it to be the default.
class SoloStep {
public:
    void clear() { contacts_.clear(); }
    void step(const FlyingBody& flyer, Flying& body, Backdrop& backdrop);

private:
    static constexpr int noColour = -1;

    struct Contact : SoloContact {
        BodyKind obstacleKind = BodyKind::fixed;
        int colour = noColour; ///< Its colour in the engine's constraint graph, which is solved in that order.
    };

    void findContacts(const FlyingBody& flyer, const Flying& body, Backdrop& backdrop);
    void sortContacts();
    void solve(const FlyingBody& flyer, Flying& body);

    std::vector<Contact> contacts_;
    std::vector<Contact> kept_;
};

} // namespace knack::inline KNACK_PORT::detail::port
