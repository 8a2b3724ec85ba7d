#pragma once

#include "math/vector.hpp"

#include <knack/flight.hpp>

namespace knack::inline KNACK_PORT::detail {

/// What a force reads of a body. Take each member from the port as it is, and a replay gets the same bits.
struct ForceInput {
    Rotation rotation{};
    Vec2 velocity{0, 0}; ///< Of the centre of mass.
    float spin = 0;
    Vec2 localCentre{0, 0};
    float mass = 1;
    float inertia = 0; ///< About the centre of mass; 0 if the body can't turn.
};

struct Velocities {
    Vec2 velocity{0, 0};
    float spin = 0;
};

/// The least lever of a tail that leads, as a share of its arm: about 3°. No real arrow is straight enough to stay
/// balanced tail first, while one that is shot straight up here would be.
inline constexpr float leastLeadingLever = 0.05f;

/// A body's velocity and spin after one step's tail drag.
///
/// The drag is an impulse at the tail, against the velocity. Applied as a plain force it overshoots when it is strong
/// or the step is long, so three limits hold it. Each fades as the step gets shorter, or is one that air obeys too:
///
///   - It is the exact integral of v' = −k v², so it never stops the body, let alone reverses it.
///   - It at most stops the tail's own motion along the path, so it never adds energy.
///   - It gives no more spin than turns the body into its path in one step, so it never flips the body.
inline Velocities afterTailDrag(const TailDrag& drag, const ForceInput& body, float timeStep) {
    const float speed = length(body.velocity);
    if (drag.constant <= 0 || speed < 1e-9f || body.mass <= 0) {
        return {body.velocity, body.spin};
    }
    const Vec2 path = (1 / speed) * body.velocity;
    const float offPath = 1 - std::clamp(dot(rotate(body.rotation, unit(drag.forward)), path), 0.0f, 1.0f);
    const float share = offPath * drag.constant * speed * timeStep;
    float slowing = speed * (share / (1 + share));

    // What doesn't depend on the rotation is worked out first, as a replay waits on the rest from step to step.
    const Vec2 localArm = drag.tail - body.localCentre;
    const Vec2 arm = rotate(body.rotation, localArm);
    const float leastLever = dot(arm, path) > 0 ? leastLeadingLever * length(localArm) : 0;
    const float lever = std::copysign(std::max(std::abs(cross(arm, path)), leastLever), cross(arm, path));
    const float spinPerSlowing = body.inertia > 0 ? -lever * (body.mass / body.inertia) : 0;
    const float tailSpeed = speed + body.spin * lever;
    slowing = std::min(slowing, tailSpeed / (1 - lever * spinPerSlowing));
    if (spinPerSlowing != 0) {
        // The chord stands in for the angle by which the tail is out of line: a little less, and free of libm.
        const float mostSpin = length(rotate(body.rotation, unit(localArm)) + path) * (1 / timeStep);
        slowing = std::min(slowing, (std::copysign(mostSpin, spinPerSlowing) - body.spin) * (1 / spinPerSlowing));
    }
    if (slowing <= 0) {
        return {body.velocity, body.spin};
    }
    return {body.velocity - slowing * path, body.spin + slowing * spinPerSlowing};
}

} // namespace knack::inline KNACK_PORT::detail
