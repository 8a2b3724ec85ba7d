#pragma once

#include <knack/surfaces.hpp>

#include <algorithm>
#include <cmath>

namespace knack::inline KNACK_PORT::detail {

/// Whether a region's speed depends on what it touches.
inline bool isFreeRunning(const SurfaceRegion& region) {
    return region.coasting || region.maxAcceleration.has_value();
}

/// The running of a surface or of one region, as a function of time, so that nothing is done for it in a step.
/// From the time `since`, its speed goes from `speed` to `target` at `rate`, and then stays there.
struct BeltMotion {
    double since = 0;    ///< Seconds.
    double distance = 0; ///< Metres, at `since`.
    float speed = 0;
    float target = 0;
    float rate = 0; ///< m/s². With 0 the speed stays as it is.

    [[nodiscard]] float speedAt(double time) const { return static_cast<float>(speed + slope() * rampTime(time)); }

    [[nodiscard]] double distanceAt(double time) const {
        const double elapsed = time - since;
        const double ramp = rampTime(time);
        return distance + speed * elapsed + slope() * ramp * (elapsed - ramp / 2);
    }

    /// From now on it runs as a region says.
    void follow(const SurfaceRegion& region, double now) {
        *this = {now, distanceAt(now), isFreeRunning(region) ? speedAt(now) : region.speed, region.speed,
                 region.coasting ? 0 : region.maxAcceleration.value_or(0)};
    }

    /// It was seen to run at one speed from `start` to `end`.
    void ranAt(float seen, double start, double end) {
        distance = distanceAt(start) + seen * (end - start);
        since = end;
        speed = seen;
    }

private:
    [[nodiscard]] double slope() const { return target < speed ? -rate : rate; }
    [[nodiscard]] double rampTime(double time) const {
        return rate > 0 ? std::min(time - since, std::abs(double{target} - speed) / rate) : 0;
    }
};

} // namespace knack::inline KNACK_PORT::detail
