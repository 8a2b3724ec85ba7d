#pragma once

// The part of the port that corrects an awake body's velocity without keeping it from falling asleep.

#include "engine/port.hpp"

namespace knack::inline KNACK_PORT::detail::port {

/// As setVelocity() and setSpin(), to within rounding. On Box2D 2.4 those restart the body's sleep timer.
inline void steer(Body body, Vec2 velocity, float spin) {
#if KNACK_BOX2D == 24
    body->ApplyLinearImpulseToCenter(massOf(body) * (velocity - velocityOf(body)), false);
    body->ApplyAngularImpulse(inertiaOf(body) * (spin - spinOf(body)), false);
#else
    setVelocity(body, velocity);
    setSpin(body, spin);
#endif
}

/// Sets a velocity exactly, unless it is so low that the body might be about to sleep.
inline void drive(Body body, Vec2 velocity) {
    constexpr MetresPerSecond sleepSpeed{0.01f};
    if (const float square = lengthSquared(velocity); square > 0 && square < sleepSpeed * sleepSpeed) {
        steer(body, velocity, spinOf(body));
    } else {
        setVelocity(body, velocity);
    }
}

} // namespace knack::inline KNACK_PORT::detail::port
