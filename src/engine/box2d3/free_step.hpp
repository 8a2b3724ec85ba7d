#pragma once

#include "engine/body_state.hpp"

#include <limits>

namespace knack::inline KNACK_PORT::detail::port {

/// The engine's cosine and sine are approximations, good to about 0.1°.
inline Rotation rotationFor(float angle) {
    const b2Rot rotation = b2MakeRot(angle);
    return {rotation.c, rotation.s};
}

inline float angleOf(const BodyState& body) {
    const Rotation q = body.transform.q;
    return q.s == 0 && q.c > 0 ? 0 : detail::angleOf(q);
}

inline float reportedAngle(double angle) {
    return static_cast<float>(std::remainder(angle, 2 * std::numbers::pi));
}

inline float maxSpeedOf(World world) {
    return b2World_GetMaximumLinearSpeed(world);
}

inline IntegratorParams paramsOf(const Flight& flight, const Load& load = {}) {
    constexpr float mostTurn = 0.25f * B2_PI; // Radians a step. The engine's headers don't give it.
    const float timeStep = flight.stepping.timeStep;
    const float h = timeStep / static_cast<float>(flight.stepping.subSteps);
    const float gravityScale = flight.mass > 0 ? flight.gravityScale : 0;
    return {.timeStep = timeStep,
            .subSteps = flight.stepping.subSteps,
            .h = h,
            .gain = h * inverseOrZero(flight.mass) * (flight.force + load.force) + h * gravityScale * flight.gravity,
            .keep = keptBy(flight.linearDamping, h),
            .keepSpin = keptBy(flight.angularDamping, h),
            .speedCap = flight.maxSpeed,
            .spinCap = flight.fastRotation ? std::numeric_limits<float>::infinity() : mostTurn * (1.0f / timeStep),
            .localCentre = flight.localCentre,
            .spinGain = h * inverseOrZero(flight.inertia) * load.torque};
}

/// This engine damps before it adds.
inline float shareOfGain(const IntegratorParams& /*params*/) {
    return 1;
}

inline float impulseDelay(const Stepping& stepping) {
    return static_cast<float>(stepping.subSteps - 1) / static_cast<float>(2 * stepping.subSteps);
}

inline constexpr bool turnsByTangent = true;

/// The first half of a sub-step: gravity, the force and damping.
inline void accelerate(const IntegratorParams& params, BodyState& body) {
    body.velocity = params.gain + params.keep * body.velocity;
    body.spin = params.spinGain + params.keepSpin * body.spin;
}

inline Vec2 cappedVelocity(const IntegratorParams& params, Vec2 velocity) {
    if (lengthSquared(velocity) > params.speedCap * params.speedCap) [[unlikely]] {
        return params.speedCap / length(velocity) * velocity;
    }
    return velocity;
}

inline void capSpeeds(const IntegratorParams& params, BodyState& body) {
    body.velocity = cappedVelocity(params, body.velocity);
    if (body.spin * body.spin > params.spinCap * params.spinCap) {
        body.spin *= params.spinCap / std::abs(body.spin);
    }
}

/// The moves of a step's sub-steps. The engine sums them before it adds them to the body.
struct Travel {
    Vec2 shift{0, 0};
    b2Rot turn{1, 0};

    void add(float h, Vec2 velocity, float spin) {
        shift = shift + h * velocity;
        if (spin != 0 || turn.s != 0) {
            turn = b2IntegrateRotation(turn, h * spin);
        }
    }
};

inline void place(const IntegratorParams& params, BodyState& body, Vec2 centre, b2Rot rotation) {
    body.centre = centre;
    body.transform.q = {rotation.c, rotation.s};
    body.transform.p = centre - rotate(body.transform.q, params.localCentre);
}

inline void advance(const IntegratorParams& params, BodyState& body, const Travel& travel) {
    const b2Rot before{body.transform.q.c, body.transform.q.s};
    place(params, body, body.centre + travel.shift, b2NormalizeRot(b2MulRot(travel.turn, before)));
}

inline void stepFreely(const IntegratorParams& params, BodyState& body) {
    Travel travel;
    for (int i = 0; i < params.subSteps; ++i) {
        accelerate(params, body);
        capSpeeds(params, body);
        travel.add(params.h, body.velocity, body.spin);
    }
    advance(params, body, travel);
}

/// stepFreely() for the steps of one flight. Turning is most of a step's cost, and a steady spin turns alike in each.
class FreeStepper {
public:
    void step(const IntegratorParams& params, BodyState& body) {
        const float spin = body.spin;
        const bool isSteady =
            params.keepSpin == 1 && params.spinGain == 0 && spin * spin <= params.spinCap * params.spinCap;
        if (!isSteady) {
            stepFreely(params, body);
            return;
        }
        if (spin != spin_) {
            Travel turning;
            for (int i = 0; i < params.subSteps; ++i) {
                turning.add(params.h, {0, 0}, spin);
            }
            spin_ = spin;
            turn_ = turning.turn;
        }
        Vec2 shift{0, 0};
        Vec2 velocity = body.velocity;
        for (int i = 0; i < params.subSteps; ++i) {
            velocity = cappedVelocity(params, params.gain + params.keep * velocity);
            shift = shift + params.h * velocity;
        }
        body.velocity = velocity;
        advance(params, body, {shift, turn_});
    }

private:
    float spin_ = 0;
    b2Rot turn_{1, 0};
};

} // namespace knack::inline KNACK_PORT::detail::port
