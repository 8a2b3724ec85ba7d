#pragma once

#include "prediction/flight/root_finding.hpp"
#include "prediction/flight/trajectory.hpp"

#include <knack/aim.hpp>

namespace knack::inline KNACK_PORT::detail {

/// The miss, in metres, up to which the engine's rounding is left uncorrected. It is compared with a worst case.
inline constexpr Metric<double> toleratedDrift{0.004};

/// Whether a shot must arrive at the very time that it was solved for, or may do so a little sooner or later.
enum class Timing { exact, free };

/// How a replayed shot goes by the target.
struct Pass {
    double time = 0;
    Vec2d miss{};       ///< From the target to the body.
    Vec2d missOnTime{}; ///< The same, at the time that the shot was meant for.
};

/// How a miss changes with what is aimed.
struct Slopes {
    Vec2d alongX{};
    Vec2d alongY{};

    /// The change that would cancel a miss.
    [[nodiscard]] Vec2d cancel(Vec2d miss) const {
        return -1 / cross(alongX, alongY) * Vec2d{cross(miss, alongY), cross(alongX, miss)};
    }

    /// Broyden's update: the least change that agrees with what one step did.
    void learn(Vec2d step, Vec2d effect) {
        const Vec2d surprise = 1 / dot(step, step) * (effect - step.x * alongX - step.y * alongY);
        alongX = alongX + step.x * surprise;
        alongY = alongY + step.y * surprise;
    }
};

/// Every shot that meets one target. There is one for each flight time, so each kind of aim is a choice of time.
class ShotFamily {
public:
    /// The arguments must be valid, and the flight must outlive this.
    ShotFamily(const Flight& flight, Vec2 target, const AimOptions& options);

    [[nodiscard]] const Trajectory& trajectory() const { return trajectory_; }
    /// The flight times worth considering.
    [[nodiscard]] Interval times() const { return times_; }
    [[nodiscard]] Vec2d targetAt(double time) const { return target_ + time * targetVelocity_; }
    [[nodiscard]] Vec2d shooterVelocity() const { return shooterVelocity_; }
    [[nodiscard]] double speedOf(Vec2d launch) const { return length(launch - shooterVelocity_); }
    [[nodiscard]] bool isUnderCap(Vec2d launch) const { return length(launch) <= trajectory_.params().speedCap; }

    /// The launch velocity that meets the target at `time`. The replay may find none, and then gives NaN.
    Vec2d launchFor(double time, Method method);
    /// How the shot of this flight time must be found.
    [[nodiscard]] Method methodFor(double time) const;

    /// From the target to where the engine really has the body at `time`.
    [[nodiscard]] Vec2d missOf(Vec2d launch, double time) const;
    /// How far from the target the replay of the last launchFor() ended.
    [[nodiscard]] double lastMiss() const { return lastMiss_; }
    /// As missOf(), or with free timing the nearest that the body comes at about that time.
    [[nodiscard]] Pass passOf(Vec2d launch, double time, Timing timing) const;
    /// Has the closed form aim this far to one side of the target, to make up for a known miss.
    void aimOff(Vec2d offset) { offset_ = offset; }

    [[nodiscard]] Shot shotOf(Vec2d launch, double time) const;

private:
    [[nodiscard]] Vec2d closedLaunchFor(double time) const;
    /// Corrects a launch until its replay meets the target.
    [[nodiscard]] std::optional<Vec2d> refined(Vec2d launch, double time);

    Trajectory trajectory_;
    Vec2d target_;
    Vec2d targetVelocity_;
    Vec2d shooterVelocity_;
    Interval times_;
    Vec2d offset_{};
    /// What the replay last added to the closed form's launch: a good first guess for a similar time.
    Vec2d correction_{};
    double lastMiss_ = 0;
};

} // namespace knack::inline KNACK_PORT::detail
