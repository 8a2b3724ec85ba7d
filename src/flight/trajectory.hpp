#pragma once

#include "flight/closed_form.hpp"
#include "flight/launch.hpp"

#include <optional>

namespace knack::inline KNACK_PORT::detail {

/// The furthest, in metres, that the engine's rounding may take a real flight from an answer.
inline constexpr double mostMiss = 0.02;

enum class Method { closedForm, replay };

/// Where a flight is at some time.
struct Waypoint {
    double time = 0;
    Wide centre{};
};

/// A valid flight, ready to answer questions about any launch velocity. It must not outlive the Flight.
class Trajectory {
public:
    explicit Trajectory(const Flight& flight);

    [[nodiscard]] const Flight& flight() const { return flight_; }
    [[nodiscard]] const StepLaw& law() const { return law_; }
    [[nodiscard]] const ClosedForm& closedForm() const { return closedForm_; }
    [[nodiscard]] Wide up() const { return up_; }
    /// Whether the forces, all told, pull the body down.
    [[nodiscard]] bool falls() const { return dot(closedForm_.gain(), up_) < 0; }

    /// The centre of mass at launch.
    [[nodiscard]] Wide start(Wide launch) const;
    /// The closed form if it holds until `time`, and else the replay.
    [[nodiscard]] Method methodFor(Wide launch, double time) const;

    /// How far rounding may take the flight from its closed form by `time`, in metres.
    [[nodiscard]] double driftOf(Wide launch, double time) const;

    /// Replays, calling `goOn(step, from, to)` with the centres before and after each step until it returns false.
    template <typename GoOn>
    void walk(Wide launch, GoOn&& goOn) const;

    [[nodiscard]] Wide centreAt(Wide launch, double time, Method method) const;
    /// The highest point that is reached by `time`.
    [[nodiscard]] Waypoint highestBy(Wide launch, double time, Method method) const;

    /// The highest point of all, if the body comes back down.
    [[nodiscard]] std::optional<Waypoint> apex(Wide launch) const;
    [[nodiscard]] std::optional<Waypoint> crossing(Wide launch, double height, Crossing way) const;
    [[nodiscard]] double heightOf(Wide launch, Wide centre) const { return dot(centre - start(launch), up_); }

private:
    /// As methodFor(), but also the replay where the closed form may be off by more than `mostMiss`.
    [[nodiscard]] Method trustedMethodFor(Wide launch, double time) const;
    [[nodiscard]] std::optional<double> closedCrossing(Wide launch, double height, double sign) const;

    const Flight& flight_;
    StepLaw law_;
    ClosedForm closedForm_;
    Wide up_{0, 1};
    Wide start_;
};

template <typename GoOn>
void Trajectory::walk(Wide launch, GoOn&& goOn) const {
    Flying body = launched(flight_, narrowed(launch));
    if (flight_.drag.constant == 0) {
        body.spin = 0; // It has no bearing on the centre, and turning is most of a step's cost.
    }
    for (int step = 0; step < maxFlightSteps; ++step) {
        const Wide from = widened(body.centre);
        stepFlight(flight_, law_, body);
        if (!goOn(step, from, widened(body.centre))) {
            return;
        }
    }
}

/// The most that the engine's rounding is expected to move a flight from its closed form, in metres.
/// Each step rounds a position of up to `extent`. Each sub-step rounds a velocity of up to `speed`, and tends to round
/// it the same way every time, which acts as a small steady acceleration.
inline double roundingDrift(const StepLaw& law, double time, double extent, double speed) {
    constexpr double halfUlp = 0x1p-24;
    constexpr double third = 1.0 / 3;
    return halfUlp * (time / law.timeStep) * (extent + third * law.subSteps * speed * time);
}

} // namespace knack::inline KNACK_PORT::detail
