#pragma once

// Aiming by the shooting method, for flights that have no closed form to start from: through fields, and off walls.
// Trial shots are flown, and where two neighbours pass on either side of the target, the one between them is found.

#include "prediction/flight/root_finding.hpp"
#include "prediction/flight/trajectory.hpp"

#include <knack/aim.hpp>

#include <utility>

namespace knack::inline KNACK_PORT::detail {

/// Follows a flight step by step, and keeps where it came nearest to a target.
class NearestPass {
public:
    NearestPass(Vec2 target, const AimOptions& options) : target_{target}, options_{options} {}

    /// Returns whether the flight could still come nearer.
    bool follow(double time, Vec2 centre, Vec2 velocity);

    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] double distance() const { return std::abs(miss_); }
    /// The distance, which is negative if the target was on the flight's right.
    [[nodiscard]] double miss() const { return miss_; }
    [[nodiscard]] Shot shotOf(const Flight& flight, Vec2 launch) const;

private:
    struct Sample {
        double time = 0;
        Vec2d offset{}; ///< From the target.
        Vec2d velocity{};
    };

    Vec2 target_;
    AimOptions options_;
    std::optional<Sample> last_{};
    double range_ = 0;
    double spentSpeed_ = 0;
    double restingSince_ = 0;
    double time_ = 0;
    double miss_ = largestValue;
};

/// Calls `found(x)` where the miss changes sign between `count` + 1 even samples of an interval, until it returns true.
/// That is either a hit, or a jump in the miss, which the caller must tell apart. A dip that might hide a pair of hits
/// is scanned more finely, `depth` times over, and then its bottom is offered as a graze.
template <typename Found>
bool scanForHits(CurveRef miss, Interval interval, int count, const Found& found, int depth = 3) {
    constexpr double precision = 1e-8;
    constexpr int finerCount = 8;
    CurvePoint last{interval.from, miss(interval.from)};
    CurvePoint first = last;
    for (int i = 1; i <= count; ++i) {
        const double x = interval.from + (interval.to - interval.from) * i / count;
        const CurvePoint next{x, miss(x)};
        if ((last.y < 0) != (next.y < 0)) {
            if (const std::optional<double> root = rootBetween(miss, last, next, precision); root && found(*root)) {
                return true;
            }
        } else if (const double least = std::abs(last.y);
                   first.y * last.y > 0 && least < std::abs(first.y) && least <= std::abs(next.y) &&
                   3 * least < 2 * std::max(std::abs(first.y), std::abs(next.y)) &&
                   (depth > 0 ? scanForHits(miss, {first.x, next.x}, finerCount, found, depth - 1) : found(last.x))) {
            return true;
        }
        first = std::exchange(last, next);
    }
    return false;
}

/// A whole turn of launch angles, from straight down. It keeps away from 0, as roots are found to a share of their
/// size.
inline Interval allAngles(Vec2d up) {
    const double down = 3 * std::numbers::pi + portable::atan2(up.y, up.x);
    return {down, down + 2 * std::numbers::pi};
}

inline Flight withoutFields(Flight flight) {
    flight.fields = {};
    return flight;
}

// The arguments must be valid. The first two begin with the shot that there would be without fields, as it is cheap.
Result<Arcs> shootWithSpeed(const Flight& flight, Vec2 target, double speed, const AimOptions& options);
Result<Shot> shootWithAngle(const Flight& flight, Vec2 target, double angle, const AimOptions& options);
Result<Shot> shootWithTime(const Flight& flight, Vec2 target, double time, const AimOptions& options);
Result<Shot> shootWithLeastSpeed(const Flight& flight, Vec2 target, const AimOptions& options);

} // namespace knack::inline KNACK_PORT::detail
