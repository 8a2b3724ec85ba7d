#include "prediction/flight/trajectory.hpp"

namespace knack::inline KNACK_PORT::detail {

Trajectory::Trajectory(const Flight& flight) : Trajectory{flight, launched(flight, flight.velocity)} {}

Trajectory::Trajectory(const Flight& flight, const BodyState& start)
    : flight_{flight}, params_{port::paramsOf(flight)}, closedForm_{params_}, start_{widened(start.centre)} {
    Vec2d gravity = flight.gravityScale * widened(flight.gravity);
    if (FieldSource::isLinked(flight)) {
        const FieldEffect effect = FieldSource::effectOn(flight, {start.transform, start.centre, start.angle});
        params_ = port::paramsOf(flight, {flight.mass * (effect.gravity + effect.push - narrowed(gravity))});
        closedForm_ = ClosedForm{params_};
        gravity = widened(effect.gravity);
    }
    if (length(gravity) > 0) {
        up_ = -1 / length(gravity) * gravity;
    }
}

Vec2d Trajectory::start(Vec2d launch) const {
    return flight_.pointsAlongLaunch ? widened(launched(flight_, narrowed(launch)).centre) : start_;
}

Method Trajectory::methodFor(Vec2d launch, double time) const {
    const bool holds = !hasForces(flight_) && closedForm_.staysUnderCap(launch, std::ceil(time / params_.timeStep));
    return holds ? Method::closedForm : Method::replay;
}

Method Trajectory::trustedMethodFor(Vec2d launch, double time) const {
    return driftOf(launch, time) > mostMiss ? Method::replay : methodFor(launch, time);
}

double Trajectory::driftOf(Vec2d launch, double time) const {
    const Vec2d arriving = closedForm_.velocityAfter(launch, time / params_.timeStep);
    const double extent = std::max(length(start(launch)), length(centreAt(launch, time, Method::closedForm)));
    return roundingDrift(params_, time, extent, std::max(length(launch), length(arriving)));
}

Vec2d Trajectory::centreAt(Vec2d launch, double time, Method method) const {
    if (method == Method::closedForm) {
        return start(launch) + closedForm_.afterTime(time).of(launch);
    }
    const double steps = time / params_.timeStep;
    Vec2d centre{};
    walk(launch, [&](int step, Vec2d from, Vec2d to) {
        centre = from + (steps - step) * (to - from);
        return step + 1 < steps;
    });
    return centre;
}

Waypoint Trajectory::highestBy(Vec2d launch, double time, Method method) const {
    Waypoint highest{0, start(launch)};
    const auto consider = [&](double when, Vec2d centre) {
        if (dot(centre - highest.centre, up_) > 0) {
            highest = {when, centre};
        }
    };
    if (method == Method::closedForm) {
        const double turning = std::min(time, closedForm_.turningStep(launch, up_) * params_.timeStep);
        consider(turning, centreAt(launch, turning, method));
        consider(time, centreAt(launch, time, method));
        return highest;
    }
    const double steps = time / params_.timeStep;
    walk(launch, [&](int step, Vec2d from, Vec2d to) {
        const double part = std::min(1.0, steps - step);
        consider((step + part) * params_.timeStep, from + part * (to - from));
        return step + 1 < steps && (dot(to - from, up_) >= 0 || !falls());
    });
    return highest;
}

std::optional<Waypoint> Trajectory::apex(Vec2d launch) const {
    if (!falls()) {
        const bool rises = dot(closedForm_.gain(), up_) > 0 || dot(launch, up_) > 0;
        return rises ? std::nullopt : std::optional{Waypoint{0, start(launch)}};
    }
    const double turning = closedForm_.turningStep(launch, up_) * params_.timeStep;
    const double horizon = static_cast<double>(maxFlightSteps) * params_.timeStep;
    const Waypoint highest = highestBy(launch, horizon, trustedMethodFor(launch, std::min(turning, horizon)));
    return highest.time < horizon ? std::optional{highest} : std::nullopt;
}

// The height runs one way until the turning step and the other way after it, so each part has at most one crossing.
std::optional<double> Trajectory::closedCrossing(Vec2d launch, double height, double sign) const {
    const auto beyond = [&](double step) {
        return sign * (dot(closedForm_.afterSteps(step).of(launch), up_) - height);
    };
    const double turning = std::min<double>(closedForm_.turningStep(launch, up_), maxFlightSteps);
    for (auto [from, to] : {std::pair{0.0, turning}, std::pair<double, double>{turning, maxFlightSteps}}) {
        if (beyond(from) > 0 || beyond(to) <= 0) {
            continue;
        }
        while (to - from > 1) {
            const double middle = std::floor((from + to) / 2);
            (beyond(middle) > 0 ? to : from) = middle;
        }
        return (from + beyond(from) / (beyond(from) - beyond(to))) * params_.timeStep;
    }
    return std::nullopt;
}

std::optional<Waypoint> Trajectory::crossing(Vec2d launch, double height, Crossing way) const {
    const double sign = way == Crossing::rising ? 1 : -1;
    const std::optional<double> closed = closedCrossing(launch, height, sign);
    if (trustedMethodFor(launch, closed.value_or(0)) == Method::closedForm) {
        return closed ? std::optional{Waypoint{*closed, centreAt(launch, *closed, Method::closedForm)}} : std::nullopt;
    }
    const double level = dot(start(launch), up_) + height;
    const double pull = dot(closedForm_.gain(), up_);
    std::optional<Waypoint> found;
    walk(launch, [&](int step, Vec2d from, Vec2d to) {
        const double before = dot(from, up_) - level;
        const double after = dot(to, up_) - level;
        if (sign * before <= 0 && sign * after > 0) {
            const double part = before / (before - after);
            found = Waypoint{(step + part) * params_.timeStep, from + part * (to - from)};
        }
        const bool leavingForGood = (after - before) * after >= 0 && pull * after >= 0;
        return !found && !leavingForGood;
    });
    return found;
}

} // namespace knack::inline KNACK_PORT::detail
