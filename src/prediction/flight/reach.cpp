// The aims that have no target: a jump's height, and the longest shot.

#include "prediction/flight/checks.hpp"
#include "prediction/flight/goal.hpp"

#include <limits>

namespace knack::inline KNACK_PORT {

using namespace detail;

namespace {

/// How many elevations, from straight down to straight up, are tried before the best is refined.
constexpr int elevations = 24;
/// Radians. At its maximum, the range changes by the square of this.
constexpr double elevationTolerance = 1e-5;

Shot shotTo(const Flight& flight, Vec2d launch, double speed, const Waypoint& end) {
    return shotOf(flight, narrowed(launch), speed, end.time, narrowed(end.centre));
}

} // namespace

Result<Shot> aimForHeight(const Flight& flight, float height) {
    if (const Status status = Checks{}.also(checkFlight(flight)).positive("height", height).status(); !status) {
        return status.error();
    }
    const Trajectory trajectory{flight};
    if (!trajectory.falls()) {
        return neverFalls();
    }
    const Vec2d up = trajectory.up();
    const Vec2d sideways = widened(flight.velocity) - dot(widened(flight.velocity), up) * up;
    const double cap = trajectory.params().speedCap;
    const double fastest =
        std::min<double>(largestValue, std::sqrt(std::max(0.0, cap * cap - dot(sideways, sideways))));
    const auto excess = [&](double speed) {
        const Vec2d launch = sideways + speed * up;
        const std::optional<Waypoint> apex = trajectory.apex(launch);
        return apex ? trajectory.heightOf(launch, apex->centre) - height : std::numeric_limits<double>::quiet_NaN();
    };
    // The textbook's speed is always too little, so doubling it soon brackets the answer.
    const double pull = -dot(trajectory.closedForm().gain(), up) / trajectory.params().h;
    CurvePoint tooLow{0, -height};
    CurvePoint next{std::sqrt(2 * pull * height), -1};
    for (; next.y < 0 && tooLow.x < fastest; tooLow = next.y < 0 ? next : tooLow) {
        next.x = std::min(2 * next.x, fastest);
        next.y = excess(next.x);
    }
    if (next.y < 0) {
        return aboveSpeedCap("height");
    }
    const std::optional<double> speed =
        next.y >= 0 ? rootBetween(excess, tooLow, next, closedFormPrecision) : std::nullopt;
    if (!speed) {
        return outOfRange("height", "takes over 1,000,000 steps to reach");
    }
    if (std::abs(excess(*speed)) > mostMiss) {
        return lostToRounding("height");
    }
    const Vec2d launch = sideways + *speed * up;
    return shotTo(flight, launch, *speed, *trajectory.apex(launch));
}

Result<LongestShot> maxRange(const Flight& flight, float speed, const RangeOptions& options) {
    const Status status = Checks{}
                              .also(checkFlight(flight))
                              .positive("speed", speed)
                              .direction("towards", options.towards)
                              .finite("height", options.height)
                              .status();
    if (!status) {
        return status.error();
    }
    const Trajectory trajectory{flight};
    const Vec2d up = trajectory.up();
    const double side = cross(widened(options.towards), up);
    if (side == 0) {
        return Error{ErrorCode::invalidArgument, "towards", "must not be straight up or down"};
    }
    if (!trajectory.falls()) {
        return neverFalls();
    }
    if (speed > trajectory.params().speedCap) {
        return aboveSpeedCap("speed");
    }
    const Vec2d ahead = std::copysign(1.0, side) * Vec2d{up.y, -up.x};
    const auto launchAt = [&](double elevation) {
        const Vec2d heading = headingOf(elevation);
        return speed * (heading.x * ahead + heading.y * up);
    };
    std::optional<LongestShot> best;
    double bestElevation = 0;
    const auto shortness = [&](double elevation) {
        const Vec2d launch = launchAt(elevation);
        const std::optional<Waypoint> landing = trajectory.crossing(launch, options.height, Crossing::falling);
        if (!landing) {
            return std::numeric_limits<double>::quiet_NaN();
        }
        const double distance = dot(landing->centre - trajectory.start(launch), ahead);
        if (!best || distance > best->distance) {
            best = LongestShot{static_cast<float>(distance), shotTo(flight, launch, speed, *landing)};
            bestElevation = elevation;
        }
        return -distance;
    };
    constexpr double spacing = std::numbers::pi / elevations;
    for (int i = -elevations / 2; i <= elevations / 2; ++i) {
        shortness(i * spacing);
    }
    if (!best) {
        return outOfRange("height", "is out of reach at this speed");
    }
    lowestIn(shortness, {bestElevation - spacing, bestElevation + spacing}, elevationTolerance);
    return *best;
}

} // namespace knack::inline KNACK_PORT
