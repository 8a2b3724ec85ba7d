#pragma once

#include "prediction/flight/shot_family.hpp"

namespace knack::inline KNACK_PORT::detail {

/// How closely times are found, as a share of the time. The replay's own noise makes more precision useless.
inline constexpr double closedFormPrecision = 1e-12;
inline constexpr double replayPrecision = 1e-6;

/// What singles out some shots of a family.
struct Goal {
    enum class Kind {
        speed, ///< Leaves at `value` m/s.
        along, ///< Leaves along `direction`.
        level, ///< Leaves neither up nor down.
        apex,  ///< Rises by `value` metres before it arrives.
        peak,  ///< Is neither rising nor falling as it arrives.
    };
    Kind kind = Kind::speed;
    double value = 0;
    Vec2d direction{};
};

/// The quickest shot that meets a goal.
Result<Shot> quickestShot(ShotFamily& family, const Goal& goal);
/// The quickest and the slowest shot of one speed.
Result<Arcs> shotsWithSpeed(ShotFamily& family, double speed);
/// The shot with one flight time.
Result<Shot> timedShot(ShotFamily& family, double time, Timing timing);
/// The flight time of the closed form's shot of least speed.
double gentlestClosedTime(ShotFamily& family);
/// The shot of least speed.
Result<Shot> gentlestShot(ShotFamily& family);
/// From the quickest to the slowest flight time that a speed limit and the engine's cap allow.
Interval timesWithin(ShotFamily& family, double maxSpeed);

} // namespace knack::inline KNACK_PORT::detail
