#pragma once

// How a projectile and its target share their momentum and mass.

#include "engine/editing.hpp"

namespace knack::inline KNACK_PORT::detail {

/// The motion of a rigid body, which gives a velocity to every point of the world.
struct RigidMotion {
    Vec2 centre{0, 0};
    Vec2 velocity{0, 0}; ///< At `centre`.
    float spin = 0;

    [[nodiscard]] Vec2 at(Vec2 point) const { return velocity + spin * leftOf(point - centre); }
};

inline RigidMotion rigidMotionOf(Body body) {
    return {port::centreOf(body), port::velocityOf(body), port::spinOf(body)};
}

/// Sets a dynamic body moving, and wakes it. Other bodies are left alone.
void setRigidMotion(Body body, const RigidMotion& motion);

/// The mass of a body as an impact feels it: 0 stands for one that nothing moves.
inline float movableMassOf(Body body) {
    return port::isDynamic(body) ? port::massOf(body) : 0;
}

/// Bodies taken as one.
struct CombinedMass {
    float mass = 0;    ///< 0 if nothing moves it.
    float inertia = 0; ///< About its centre; 0 if nothing turns it.
    RigidMotion motion{};
};

CombinedMass combinedMassOf(Body body);
/// A host with an attached body whose centre of mass has been put at `seat`. It has their linear momentum, and their
/// angular momentum about their common centre of mass.
CombinedMass joined(const CombinedMass& host, const CombinedMass& attached, Vec2 seat);

/// Gives `attached` an impulse at its centre of mass, and an angular one, and `host` the opposite.
void exchangeImpulse(Body host, Body attached, Vec2 impulse, float angularImpulse = 0);
/// The impulse for exchangeImpulse() that changes the attached body's velocity, as the host sees it, by `change`.
Vec2 impulseToChange(Body host, Body attached, Vec2 change);

/// Where a weld between the two is stiffest, given how many projectiles are welded into the host already.
Vec2 bestWeldAnchor(Body host, Body attached, int earlierWelds);

/// The sum of two masses given in one frame. A negative mass and inertia take a part away.
port::MassData combined(const port::MassData& whole, const port::MassData& part);
/// Gives a dynamic body this mass, unless it is impossible, or is what the engine has worked out but for rounding.
void settleMass(Body body, const port::MassData& wanted);

} // namespace knack::inline KNACK_PORT::detail
