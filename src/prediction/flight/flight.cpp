#include "prediction/flight/checks.hpp"
#include "prediction/flight/trajectory.hpp"

namespace knack::inline KNACK_PORT {

using namespace detail;

namespace {

float timeOfStep(const Flight& flight, std::size_t step) {
    return static_cast<float>(step) * flight.stepping.timeStep;
}

} // namespace

Status replay(const Flight& flight, std::span<FlightState> states, int every) {
    const double steps = (static_cast<double>(states.size()) - 1) * every;
    const Status status = Checks{}
                              .also(checkFlight(flight))
                              .that(every >= 1, "every", "must be 1 or more")
                              .that(steps <= maxFlightSteps, "states", "must not span over 1,000,000 steps")
                              .status();
    if (!status) {
        return status;
    }
    IntegratorParams params = port::paramsOf(flight);
    BodyState body = launched(flight, flight.velocity);
    for (std::size_t i = 0; i < states.size(); ++i) {
        for (int step = 0; i > 0 && step < every; ++step) {
            stepFlight(flight, params, body);
        }
        states[i] = stateOf(body, timeOfStep(flight, i * every));
    }
    return {};
}

Result<FlightState> stateAt(const Flight& flight, int step) {
    const Status status = Checks{}
                              .also(checkFlight(flight))
                              .that(step >= 0 && step <= maxFlightSteps, "step", "must be from 0 to 1,000,000")
                              .status();
    if (!status) {
        return status.error();
    }
    IntegratorParams params = port::paramsOf(flight);
    const ClosedForm form{params};
    const Vec2d launch = widened(flight.velocity);
    BodyState body = launched(flight, flight.velocity);
    if (step == 0 || hasForces(flight) || !form.staysUnderCap(launch, step) || !form.coversSpin(flight.spin)) {
        for (int i = 0; i < step; ++i) {
            stepFlight(flight, params, body);
        }
        return stateOf(body, timeOfStep(flight, step));
    }
    const double angle = port::angleOf(body) + form.turnAfter(flight.spin, step);
    const ClosedForm::Progress x = form.roundedAfter(launch.x, params.gain.x, step);
    const ClosedForm::Progress y = form.roundedAfter(launch.y, params.gain.y, step);
    const Vec2 centre = narrowed(widened(body.centre) + Vec2d{x.shift, y.shift});
    const Vec2 heading = narrowed(headingOf(angle));
    return FlightState{
        .time = timeOfStep(flight, step),
        .centre = centre,
        .pose = {centre - rotate({heading.x, heading.y}, flight.localCentre), port::reportedAngle(angle)},
        .velocity = narrowed({x.velocity, y.velocity}),
        .spin = static_cast<float>(form.spinAfter(flight.spin, step))};
}

Result<Apex> apexOf(const Flight& flight) {
    if (const Status status = checkFlight(flight); !status) {
        return status.error();
    }
    const Trajectory trajectory{flight};
    const Vec2d launch = widened(flight.velocity);
    const std::optional<Waypoint> apex = trajectory.apex(launch);
    if (!apex) {
        return neverFalls();
    }
    return Apex{static_cast<float>(trajectory.heightOf(launch, apex->centre)), static_cast<float>(apex->time),
                narrowed(apex->centre)};
}

Result<float> timeToHeight(const Flight& flight, float height, Crossing crossing) {
    const Status status = Checks{}
                              .also(checkFlight(flight))
                              .finite("height", height)
                              .oneOf("crossing", crossing, Crossing::falling)
                              .status();
    if (!status) {
        return status.error();
    }
    const std::optional<Waypoint> found = Trajectory{flight}.crossing(widened(flight.velocity), height, crossing);
    if (!found) {
        return outOfRange("height", crossing == Crossing::rising ? "is never passed on the way up"
                                                                 : "is never passed on the way down");
    }
    return static_cast<float>(found->time);
}

} // namespace knack::inline KNACK_PORT
