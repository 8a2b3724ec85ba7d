#pragma once

// A flight's start, and its replay one step at a time.

#include "world/forces.hpp"

namespace knack::inline KNACK_PORT::detail {

/// The body's angle when it is launched at a velocity.
inline float launchAngle(const Flight& flight, Vec2 velocity) {
    if (!flight.pointsAlongLaunch || lengthSquared(velocity) == 0) {
        return flight.angle;
    }
    return portable::atan2(cross(flight.drag.forward, velocity), dot(flight.drag.forward, velocity));
}

struct ExactStartAccess {
    static ExactStart make(Pose pose, Rotation rotation, Vec2 localCentre, Vec2 centre) {
        ExactStart exact;
        exact.pose_ = pose;
        exact.rotation_ = {rotation.c, rotation.s};
        exact.localCentre_ = localCentre;
        exact.centre_ = centre;
        return exact;
    }

    /// A failure of Mechanics::flightOf(). Its value mustn't pass for a flight from the origin.
    static Result<Flight> refusal(const Error& error) {
        Result<Flight> result = error;
        result->exact.refused_ = true;
        return result;
    }

    static bool isRefusal(const Flight& flight) { return flight.exact.refused_; }

    /// The body at rest, as the engine holds it once the game has given it the flight's position and this angle.
    static BodyState placed(const Flight& flight, float angle) {
        const ExactStart& exact = flight.exact;
        const bool unturned = angle == exact.pose_.angle;
        const bool unmoved =
            unturned && flight.position == exact.pose_.position && flight.localCentre == exact.localCentre_;
        const Transform transform{flight.position,
                                  unturned ? Rotation{exact.rotation_.x, exact.rotation_.y} : port::rotationFor(angle)};
        return {transform, unmoved ? exact.centre_ : toWorld(transform, flight.localCentre), angle, {0, 0}, 0};
    }
};

/// The body when it is launched at a velocity.
inline BodyState launched(const Flight& flight, Vec2 velocity) {
    BodyState body = ExactStartAccess::placed(flight, launchAngle(flight, velocity));
    body.velocity = velocity;
    body.spin = flight.spin;
    return body;
}

inline void stepFlight(const Flight& flight, IntegratorParams& params, BodyState& body) {
    applyForces(flight, body, params);
    port::stepFreely(params, body);
}

inline Shot shotOf(const Flight& flight, Vec2 velocity, double speed, double time, Vec2 arrival) {
    return {velocity,    static_cast<float>(speed), launchAngle(flight, velocity), static_cast<float>(time), arrival,
            flight.force};
}

inline FlightState stateOf(const BodyState& body, float time) {
    return {time, body.centre, {body.transform.p, port::angleOf(body)}, body.velocity, body.spin};
}

} // namespace knack::inline KNACK_PORT::detail
