#include "prediction/flight/shot_family.hpp"

#include <limits>

namespace knack::inline KNACK_PORT::detail {
namespace {

/// The shortest flight considered, as a share of a step: under a millimetre at the engines' top speeds.
constexpr double shortestFlight = 1e-4;
/// The miss, in metres, at which refinement stops.
constexpr Metric<double> refinedMiss{1e-4};
/// The miss, in metres, that is accepted when refinement can get no nearer.
constexpr Metric<double> acceptedMiss{2e-3};
constexpr int mostRefinements = 40;
/// How often a correction that makes things worse is halved before giving up.
constexpr int mostHalvings = 6;
/// The share of the launch speed by which it is nudged to measure the slopes: well above the replay's noise.
constexpr double nudgeShare = 1e-3;
/// The share of its flight time by which a shot with free timing may be early or late.
constexpr double mostRetiming = 0.05;

} // namespace

ShotFamily::ShotFamily(const Flight& flight, Vec2 target, const AimOptions& options)
    : trajectory_{flight}, target_{widened(target)}, targetVelocity_{widened(options.targetVelocity)},
      shooterVelocity_{widened(options.shooterVelocity)} {
    const double timeStep = flight.stepping.timeStep;
    times_.to = std::min<double>(options.maxTime, (maxFlightSteps - 1) * timeStep);
    times_.from = std::min(shortestFlight * timeStep, times_.to);
}

Vec2d ShotFamily::closedLaunchFor(double time) const {
    const ClosedForm::Move move = trajectory_.closedForm().afterTime(time);
    const Flight& flight = trajectory_.flight();
    const Vec2d start = flight.pointsAlongLaunch ? widened(flight.position) : trajectory_.start({});
    return 1 / move.perVelocity * (targetAt(time) + offset_ - start - move.drift);
}

Method ShotFamily::methodFor(double time) const {
    const Flight& flight = trajectory_.flight();
    const bool startMoves = flight.pointsAlongLaunch && lengthSquared(flight.localCentre) > 0;
    return startMoves ? Method::replay : trajectory_.methodFor(closedLaunchFor(time), time);
}

Vec2d ShotFamily::launchFor(double time, Method method) {
    const Vec2d closed = closedLaunchFor(time);
    if (method == Method::closedForm) {
        return closed;
    }
    std::optional<Vec2d> launch = refined(closed + correction_, time);
    if (!launch && length(correction_) > 0) {
        launch = refined(closed, time);
    }
    correction_ = launch.value_or(closed) - closed;
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    return launch.value_or(Vec2d{none, none});
}

std::optional<Vec2d> ShotFamily::refined(Vec2d launch, double time) {
    const double reach = trajectory_.closedForm().afterTime(time).perVelocity;
    Slopes slopes{{reach, 0}, {0, reach}};
    Vec2d miss = missOf(launch, time);
    const double accepted =
        std::max<double>(acceptedMiss, roundingDrift(trajectory_.params(), time, length(targetAt(time)), 0));
    int failures = 0;
    for (int round = 0; round < mostRefinements && length(miss) > refinedMiss && failures <= mostHalvings; ++round) {
        const Vec2d step = std::ldexp(1, -std::max(0, failures - 1)) * slopes.cancel(miss);
        const bool sane = length(launch + step) <= 2 * static_cast<double>(trajectory_.params().speedCap);
        const Vec2d next = sane ? missOf(launch + step, time) : miss;
        if (length(next) < length(miss)) {
            slopes.learn(step, next - miss);
            launch = launch + step;
            miss = next;
            failures = 0;
        } else if (length(miss) <= accepted) {
            break;
        } else if (++failures == 1) {
            const double nudge = nudgeShare * (unitsPerMetre() + length(launch));
            slopes = {1 / nudge * (missOf(launch + Vec2d{nudge, 0}, time) - miss),
                      1 / nudge * (missOf(launch + Vec2d{0, nudge}, time) - miss)};
        }
    }
    lastMiss_ = length(miss);
    return lastMiss_ <= accepted ? std::optional{launch} : std::nullopt;
}

Vec2d ShotFamily::missOf(Vec2d launch, double time) const {
    return trajectory_.centreAt(launch, time, Method::replay) - targetAt(time);
}

Pass ShotFamily::passOf(Vec2d launch, double time, Timing timing) const {
    if (timing == Timing::exact) {
        const Vec2d miss = missOf(launch, time);
        return {time, miss, miss};
    }
    const double timeStep = trajectory_.params().timeStep;
    const Interval window{(1 - mostRetiming) * time, std::min((1 + mostRetiming) * time, times_.to)};
    Pass nearest{time, {std::numeric_limits<double>::infinity(), 0}};
    Vec2d missOnTime{};
    trajectory_.walk(launch, [&](int step, Vec2d from, Vec2d to) {
        const double start = step * timeStep;
        const double end = std::min(start + timeStep, window.to);
        if (end < window.from) {
            return true;
        }
        const Vec2d offset = from - targetAt(start);
        const Vec2d velocity = 1 / timeStep * (to - from) - targetVelocity_;
        const double nearestAt =
            dot(velocity, velocity) > 0 ? start - dot(offset, velocity) / dot(velocity, velocity) : time;
        const double when = std::min(std::max({nearestAt, start, window.from}), end);
        const Vec2d miss = offset + (when - start) * velocity;
        nearest = dot(miss, miss) < dot(nearest.miss, nearest.miss) ? Pass{when, miss} : nearest;
        missOnTime = start <= time ? offset + (time - start) * velocity : missOnTime;
        return end < window.to && (end < time || nearestAt > end);
    });
    return {nearest.time, nearest.miss, missOnTime};
}

Shot ShotFamily::shotOf(Vec2d launch, double time) const {
    return detail::shotOf(trajectory_.flight(), narrowed(launch), speedOf(launch), time, narrowed(targetAt(time)));
}

} // namespace knack::inline KNACK_PORT::detail
