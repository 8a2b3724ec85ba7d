// The search for a shot that gets past the level's obstacles.

#include "flight/goal.hpp"
#include "preview/trace.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

constexpr int mostAttempts = 100'000;
/// The share by which a shot at the speed limit may exceed it through rounding.
constexpr float speedRounding = 1e-5f;

/// 1/2, 1/4, 3/4, 1/8, 5/8...: each falls in the middle of a widest gap that those before it left.
double spreadEvenly(int index) {
    double share = 0;
    for (double bit = 0.5; index > 0; index /= 2, bit /= 2) {
        share += index % 2 * bit;
    }
    return share;
}

/// How near a path comes to the target, within a step of the time at which the shot should.
float nearestPass(std::span<const FlightState> path, const Shot& shot, float timeStep, Vec2 targetVelocity) {
    const auto offsetAt = [&](std::size_t i) {
        return path[i].centre - shot.arrival - (path[i].time - shot.time) * targetVelocity;
    };
    float nearest = largestValue;
    for (std::size_t i = path.size() - 1; i > 0 && path[i].time >= shot.time - timeStep; --i) {
        nearest = std::min(nearest, separation(segment(offsetAt(i - 1), offsetAt(i)), disc({0, 0})).distance);
    }
    return nearest;
}

bool arrives(const PreviewBuffer& buffer, const Shot& shot, const Flight& flight, const ClearShotOptions& options) {
    const Vec2 targetVelocity = options.aim.targetVelocity;
    if (!buffer.hits.empty()) {
        const PreviewHit& hit = buffer.hits.front();
        const Vec2 target = shot.arrival + (hit.state.time - shot.time) * targetVelocity;
        if (same(hit.body, options.targetBody) || length(hit.state.centre - target) <= options.tolerance) {
            return true;
        }
        if (hit.state.time < shot.time) {
            return false;
        }
    }
    // A graze can move a body, or hold it up, without pushing it.
    const double allowed = toleratedDrift + roundingDrift(port::lawOf(flight), shot.time, length(shot.arrival), 0);
    return nearestPass(buffer.path, shot, flight.stepping.timeStep, targetVelocity) <= allowed;
}

} // namespace

Result<Shot> Previewer::findClearShot(const Flyer& flyer, const Flight& flight, Vec2 target, float maxSpeed,
                                      Preview& out, const ClearShotOptions& options) const {
    PreviewOptions looking{
        .shooter = options.shooter, .ignore = options.ignore, .moveKinematic = options.moveKinematic};
    if (const Status status = check(flyer, flight, looking); !status) {
        return status.error();
    }
    const Status status =
        Checks{}
            .also(checkAim(flight, target, options.aim))
            .positive("maxSpeed", maxSpeed)
            .also(isNone(options.targetBody) ? Status{} : context.check("targetBody", options.targetBody))
            .notNegative("tolerance", options.tolerance)
            .that(options.attempts >= 1 && options.attempts <= mostAttempts, "attempts", "must be from 1 to 100,000")
            .status();
    if (!status) {
        return status.error();
    }
    ShotFamily family{flight, target, options.aim};
    const Result<Shot> gentlest = gentlestShot(family);
    if (!gentlest) {
        return gentlest;
    }
    if (gentlest->speed > maxSpeed) {
        return outOfRange("target", "is out of range at maxSpeed");
    }
    PreviewBuffer& buffer = PreviewBuffer::of(out);
    const auto isClear = [&](const Result<Shot>& shot) {
        if (!shot || shot->speed > maxSpeed * (1 + speedRounding)) {
            return false;
        }
        Flight attempt = flight;
        attempt.velocity = shot->velocity;
        // Box2D 3 acts on an impact a step late.
        looking.steps = static_cast<int>(std::ceil(shot->time / flight.stepping.timeStep)) + 1;
        trace(*this, flyer, attempt, looking, buffer);
        return arrives(buffer, *shot, flight, options);
    };
    if (isClear(gentlest)) {
        return gentlest;
    }
    // Neighbouring arcs are about equally far apart when their times are in equal ratios.
    const Interval times = timesWithin(family, maxSpeed);
    for (int attempt = 1; attempt < options.attempts; ++attempt) {
        const double share = attempt == 1 ? 1 : (attempt == 2 ? 0 : spreadEvenly(attempt - 2));
        const Result<Shot> shot = timedShot(family, times.from * std::pow(times.to / times.from, share));
        if (isClear(shot)) {
            return shot;
        }
    }
    isClear(gentlest);
    return Error{ErrorCode::blocked, "target", "is behind an obstacle on every arc within maxSpeed"};
}

} // namespace knack::inline KNACK_PORT::detail
