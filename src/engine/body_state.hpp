#pragma once

// The engine-neutral values of one body's flight.

#include "math/vector.hpp"

#include <knack/flight.hpp>

namespace knack::inline KNACK_PORT::detail {

/// A body's state, in the very numbers that the engine keeps.
struct BodyState {
    Transform transform{};
    Vec2 centre{0, 0};
    float angle = 0; ///< Box2D 3 doesn't keep this, so read it with port::angleOf().
    Vec2 velocity{0, 0};
    float spin = 0;
};

/// The body with another transform. Its `angle` is left as it is.
inline BodyState placedAt(BodyState body, const Transform& transform, Vec2 localCentre) {
    body.transform = transform;
    body.centre = toWorld(transform, localCentre);
    return body;
}

/// What each sub-step does to a body in free flight. Box2D 2.4 has one sub-step.
struct IntegratorParams {
    float timeStep = 0;
    int subSteps = 1;
    float h = 0;        ///< The length of a sub-step.
    Vec2 gain{0, 0};    ///< The velocity that gravity and the force add.
    float keep = 1;     ///< The share of the velocity that damping leaves.
    float keepSpin = 1; ///< The same for the spin.
    float speedCap = 0;
    float spinCap = 0;
    Vec2 localCentre{0, 0};
    float spinGain = 0; ///< The spin that a torque adds.
};

/// What is applied to a body for one step: a force at its centre of mass, and a torque.
struct Load {
    Vec2 force{0, 0};
    float torque = 0;
};

inline float keptBy(float damping, float h) {
    return damping > 0 ? 1.0f / (1.0f + h * damping) : 1.0f;
}

} // namespace knack::inline KNACK_PORT::detail
