#pragma once

#include "engine/body_state.hpp"

namespace knack::inline KNACK_PORT::detail::port {

/// The rotation that a body gets when the game gives it an angle.
inline Rotation rotationFor(float angle) {
    const b2Rot rotation{angle};
    return {rotation.c, rotation.s};
}

inline float angleOf(const BodyState& body) {
    return body.angle;
}

/// The angle as the engine would report it.
inline float reportedAngle(double angle) {
    return static_cast<float>(angle);
}

/// The Flight::maxSpeed of a world.
inline float maxSpeedOf(World /*world*/) {
    return Flight{}.maxSpeed;
}

/// `load` acts besides the flight's own force.
inline IntegratorParams paramsOf(const Flight& flight, const Load& load = {}) {
    const float h = flight.stepping.timeStep;
    const Vec2 force = flight.gravityScale * flight.mass * flight.gravity + (flight.force + load.force);
    return {.timeStep = h,
            .subSteps = 1,
            .h = h,
            .gain = h * inverseOrZero(flight.mass) * force,
            .keep = keptBy(flight.linearDamping, h),
            .keepSpin = keptBy(flight.angularDamping, h),
            .speedCap = b2_maxTranslation / h,
            .spinCap = b2_maxRotation / h,
            .localCentre = flight.localCentre,
            .spinGain = h * inverseOrZero(flight.inertia) * load.torque};
}

/// The share of a sub-step's gain that is left at its end. This engine damps after it adds.
inline float shareOfGain(const IntegratorParams& params) {
    return params.keep;
}

/// A force that is held over a step moves a body as one impulse would, given after this share of the step.
inline float impulseDelay(const Stepping& /*stepping*/) {
    return 0;
}

/// Whether a sub-step of spin w turns a body by atan(h w), and not by h w.
inline constexpr bool turnsByTangent = false;

/// The first half of a step: gravity, the force and damping.
inline void accelerate(const IntegratorParams& params, BodyState& body) {
    body.velocity = params.keep * (body.velocity + params.gain);
    body.spin = params.keepSpin * (body.spin + params.spinGain);
}

/// Puts the body's transform where its centre and angle say.
inline void place(const IntegratorParams& params, BodyState& body, Vec2 centre, float angle) {
    if (angle != body.angle) {
        body.transform.q = rotationFor(angle);
    }
    body.centre = centre;
    body.angle = angle;
    body.transform.p = centre - rotate(body.transform.q, params.localCentre);
}

/// The second half: the caps, and the move over `h` seconds.
inline void advance(const IntegratorParams& params, BodyState& body, float h) {
    const Vec2 shift = h * body.velocity;
    if (lengthSquared(shift) > b2_maxTranslationSquared) {
        body.velocity *= b2_maxTranslation / length(shift);
    }
    const float turn = h * body.spin;
    if (turn * turn > b2_maxRotationSquared) {
        body.spin *= b2_maxRotation / std::abs(turn);
    }
    place(params, body, body.centre + h * body.velocity, body.angle + h * body.spin);
}

inline void stepFreely(const IntegratorParams& params, BodyState& body) {
    accelerate(params, body);
    advance(params, body, params.h);
}

/// stepFreely() for the steps of one flight.
struct FreeStepper {
    static void step(const IntegratorParams& params, BodyState& body) { stepFreely(params, body); }
};

} // namespace knack::inline KNACK_PORT::detail::port
