#pragma once

#include "prediction/flight/closed_form.hpp"
#include "prediction/flight/launch.hpp"

#include <optional>

namespace knack::inline KNACK_PORT::detail {

/// The furthest, in metres, that the engine's rounding may take a real flight from an answer.
inline constexpr Metric<double> mostMiss{0.02};

enum class Method { closedForm, replay };

/// Where a flight is at some time.
struct Waypoint {
    double time = 0;
    Vec2d centre{};
};

/// A valid flight, ready to answer questions about any launch velocity. It must not outlive the Flight.
class Trajectory {
public:
    /// Among fields, the closed form is only a first guess. It takes those at the start to be everywhere.
    explicit Trajectory(const Flight& flight);

    [[nodiscard]] const Flight& flight() const { return flight_; }
    [[nodiscard]] const IntegratorParams& params() const { return params_; }
    [[nodiscard]] const ClosedForm& closedForm() const { return closedForm_; }
    [[nodiscard]] Vec2d up() const { return up_; }
    /// Whether the forces, all told, pull the body down.
    [[nodiscard]] bool falls() const { return dot(closedForm_.gain(), up_) < 0; }

    /// The centre of mass at launch.
    [[nodiscard]] Vec2d start(Vec2d launch) const;
    /// The closed form if it holds until `time`, and else the replay.
    [[nodiscard]] Method methodFor(Vec2d launch, double time) const;

    /// How far rounding may take the flight from its closed form by `time`, in metres.
    [[nodiscard]] double driftOf(Vec2d launch, double time) const;

    /// Replays, calling `goOn(step, from, to)` with the centres before and after each step until it returns false.
    template <typename GoOn>
    void walk(Vec2d launch, GoOn&& goOn) const;

    [[nodiscard]] Vec2d centreAt(Vec2d launch, double time, Method method) const;
    /// The highest point that is reached by `time`.
    [[nodiscard]] Waypoint highestBy(Vec2d launch, double time, Method method) const;

    /// The highest point of all, if the body comes back down.
    [[nodiscard]] std::optional<Waypoint> apex(Vec2d launch) const;
    [[nodiscard]] std::optional<Waypoint> crossing(Vec2d launch, double height, Crossing way) const;
    [[nodiscard]] double heightOf(Vec2d launch, Vec2d centre) const { return dot(centre - start(launch), up_); }

private:
    Trajectory(const Flight& flight, const BodyState& start);

    /// As methodFor(), but also the replay where the closed form may be off by more than `mostMiss`.
    [[nodiscard]] Method trustedMethodFor(Vec2d launch, double time) const;
    [[nodiscard]] std::optional<double> closedCrossing(Vec2d launch, double height, double sign) const;

    const Flight& flight_;
    IntegratorParams params_;
    ClosedForm closedForm_;
    Vec2d up_ = widened(screenUp());
    Vec2d start_;
};

template <typename GoOn>
void Trajectory::walk(Vec2d launch, GoOn&& goOn) const {
    BodyState body = launched(flight_, narrowed(launch));
    IntegratorParams params = params_;
    if (!hasForces(flight_)) {
        body.spin = 0; // It has no bearing on the centre, and turning is most of a step's cost.
    }
    for (int step = 0; step < maxFlightSteps; ++step) {
        const Vec2d from = widened(body.centre);
        stepFlight(flight_, params, body);
        if (!goOn(step, from, widened(body.centre))) {
            return;
        }
    }
}

/// The most that the engine's rounding is expected to move a flight from its closed form, in metres.
/// Each step rounds a position of up to `extent`. Each sub-step rounds a velocity of up to `speed`, and tends to round
/// it the same way every time, which acts as a small steady acceleration.
inline double roundingDrift(const IntegratorParams& params, double time, double extent, double speed) {
    constexpr double halfUlp = 0x1p-24;
    constexpr double third = 1.0 / 3;
    return halfUlp * (time / params.timeStep) * (extent + third * params.subSteps * speed * time);
}

} // namespace knack::inline KNACK_PORT::detail
