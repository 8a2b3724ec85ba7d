#pragma once

/// @file
/// Launch velocities that carry a body's centre of mass through a target. Nothing here knows of obstacles; to get
/// round those, see Mechanics::findClearShot().
///
/// Every function allows for all that a Flight holds. When there is no shot, the error is ErrorCode::outOfRange or
/// ErrorCode::aboveSpeedCap.

#include <knack/flight.hpp>

namespace knack::inline KNACK_PORT {

struct AimOptions {
    /// The target moves on at this velocity, in m/s, and the shot leads it.
    Vec2 targetVelocity{0, 0};
    /// The shot inherits this velocity, in m/s. Speeds and angles, asked for or answered, are relative to it.
    Vec2 shooterVelocity{0, 0};
    /// The longest flight to consider. Seconds, above 0.
    float maxTime = 60;
};

/// One way to hit a target.
struct Shot {
    Vec2 velocity{0, 0}; ///< Give the body this, in m/s. It includes the shooter's.
    float speed = 0;     ///< Relative to the shooter, in m/s.
    float bodyAngle = 0; ///< The flight's `angle`, or the one to give the body if it `pointsAlongLaunch`.
    float time = 0;      ///< Seconds of flight. It usually ends between two steps.
    Vec2 arrival{0, 0};  ///< Where the centre of mass is at that time.
    Vec2 force{0, 0};    ///< The flight's `force`, which the game must apply before every step.
};

/// The quickest and the slowest shot at one speed. They are the same if there is only one.
struct Arcs {
    Shot low{};
    Shot high{};
};

/// The shots that leave at `speed` m/s.
KNACK_API Result<Arcs> aimWithSpeed(const Flight& flight, Vec2 target, float speed, const AimOptions& options = {});
/// The shot that leaves at `angle` radians, anticlockwise from the world's +x.
KNACK_API Result<Shot> aimWithAngle(const Flight& flight, Vec2 target, float angle, const AimOptions& options = {});
/// The shot that arrives after `time` seconds.
KNACK_API Result<Shot> aimWithTime(const Flight& flight, Vec2 target, float time, const AimOptions& options = {});
/// The gentlest shot that gets there.
KNACK_API Result<Shot> aimWithLeastSpeed(const Flight& flight, Vec2 target, const AimOptions& options = {});
/// The shot that rises by `height` metres and then comes down on the target. With 0, it leaves level and only falls.
KNACK_API Result<Shot> aimWithApex(const Flight& flight, Vec2 target, float height, const AimOptions& options = {});
/// The shot whose highest point is the target.
KNACK_API Result<Shot> aimToPeakAt(const Flight& flight, Vec2 target, const AimOptions& options = {});

/// The jump that rises by `height` metres, above 0. It keeps the sideways part of the flight's velocity.
/// `speed` is the upward part, and `time` and `arrival` are those of the apex.
KNACK_API Result<Shot> aimForHeight(const Flight& flight, float height);

struct RangeOptions {
    Vec2 towards{1, 0}; ///< Any direction on the side to shoot to, which matters in a wind. Not straight up or down.
    float height = 0;   ///< Of the ground that it lands on, in metres above the start.
};

struct LongestShot {
    float distance = 0; ///< Metres, at right angles to up. Negative if a wind blows every shot back.
    Shot shot{};
};

/// The longest shot that leaves at `speed` m/s.
KNACK_API Result<LongestShot> maxRange(const Flight& flight, float speed, const RangeOptions& options = {});

} // namespace knack::inline KNACK_PORT
