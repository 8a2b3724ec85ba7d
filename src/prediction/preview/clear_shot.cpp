// The search for a shot that gets past the level's obstacles.

#include "prediction/flight/checks.hpp"
#include "prediction/flight/goal.hpp"
#include "prediction/preview/trace.hpp"

#include <bit>

namespace knack::inline KNACK_PORT::detail {
namespace {

constexpr int mostAttempts = 100'000;
/// The share by which a shot at the speed limit may exceed it through rounding.
constexpr float speedRounding = 1e-5f;

/// How far an attempt lies from the gentlest arc towards the highest (1) or the lowest (-1) that the speed allows.
/// The first sixteen go outwards in eighths, each lob before the flat shot. Each later pass halves the gaps.
double offsetOf(int attempt) {
    constexpr int firstPass = 8;
    const int pair = attempt / 2;
    const int gaps = static_cast<int>(std::bit_floor(static_cast<unsigned>(pair)));
    const double share = pair < firstPass ? (pair + 1.0) / firstPass : (pair - gaps + 0.5) / gaps;
    return attempt % 2 == 0 ? share : -share;
}

/// A target on a surface is out of the centre of mass's reach, so a flyer that comes down beside it has arrived.
bool landsOn(const PreviewHit& hit, Vec2 target, float tolerance) {
    return std::abs(dot(target - hit.point, hit.normal)) <= tolerance &&
           length(target - hit.point) <= tolerance + length(hit.state.centre - hit.point);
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

bool strikesTarget(const PreviewHit& hit, Vec2 target, const ClearShotOptions& options) {
    return same(hit.body, options.targetBody) || length(hit.state.centre - target) <= options.tolerance ||
           landsOn(hit, target, options.tolerance);
}

bool arrives(const PreviewBuffer& buffer, const Shot& shot, const Flight& flight, const ClearShotOptions& options) {
    const Vec2 targetVelocity = options.aim.targetVelocity;
    if (!buffer.hits.empty()) {
        const PreviewHit& hit = buffer.hits.front();
        const Vec2 target = shot.arrival + (hit.state.time - shot.time) * targetVelocity;
        if (strikesTarget(hit, target, options)) {
            return true;
        }
        if (hit.state.time < shot.time) {
            return false;
        }
    }
    // A graze can move a body, or hold it up, without pushing it.
    const double allowed = toleratedDrift + roundingDrift(port::paramsOf(flight), shot.time, length(shot.arrival), 0);
    return nearestPass(buffer.path, shot, flight.stepping.timeStep, targetVelocity) <=
           std::min<double>(allowed, mostMiss);
}

Error allBlocked() {
    return {ErrorCode::blocked, "target", "is behind an obstacle on every arc within maxSpeed"};
}

/// One call of findClearShot(), whose arguments are valid.
struct ClearShotSearch {
    const Previewer& previewer;
    const Flyer& flyer;
    const Flight& flight;
    Vec2 target;
    float maxSpeed;
    const ClearShotOptions& options;
    PreviewOptions looking;
    PreviewBuffer& buffer;

    /// Tries the arcs that meet the target if nothing is in their way, not even a field.
    Result<Shot> amongArcs();
    /// Scans the angles at a few speeds, with whole previews.
    Result<Shot> byShooting(int bounces);

private:
    NearestPass fly(Vec2 launch);
    /// The shot, if its preview arrives.
    std::optional<Shot> arrivalOf(Vec2 launch, const NearestPass& pass) const;
};

NearestPass ClearShotSearch::fly(Vec2 launch) {
    NearestPass pass{target, options.aim};
    Flight attempt = flight;
    attempt.velocity = launch;
    trace(previewer, flyer, attempt, looking, buffer, &pass);
    return pass;
}

std::optional<Shot> ClearShotSearch::arrivalOf(Vec2 launch, const NearestPass& pass) const {
    Shot shot = pass.shotOf(flight, launch);
    for (const PreviewHit& hit : buffer.hits) {
        const Vec2 goal = target + hit.state.time * options.aim.targetVelocity;
        if (hit.state.time <= options.aim.maxTime && strikesTarget(hit, goal, options)) {
            shot.time = hit.state.time;
            shot.arrival = hit.state.centre;
            return shot;
        }
    }
    return pass.distance() <= mostMiss / 2 ? std::optional{shot} : std::nullopt;
}

// A shot that only clips the target's body is taken if the scan at its speed finds none that is aimed better.
Result<Shot> ClearShotSearch::byShooting(int bounces) {
    constexpr std::array speedShares{0.15, 0.25, 0.4, 0.55, 0.7, 0.85, 1.0};
    constexpr int fewestAngles = 8;
    const Trajectory trajectory{flight};
    const double fastest =
        std::min<double>(maxSpeed, trajectory.params().speedCap - length(options.aim.shooterVelocity));
    looking.bounces = bounces;
    looking.steps = maxFlightSteps;
    std::pair<std::pair<bool, double>, Vec2> best{{true, largestValue}, {0, 0}}; // Whether it misses, and by how much.
    for (const double share : speedShares) {
        const auto launchAt = [&](double angle) {
            return narrowed(share * fastest * headingOf(angle)) + options.aim.shooterVelocity;
        };
        const auto missAt = [&](double angle) {
            const NearestPass pass = fly(launchAt(angle));
            if (const std::pair rank{!arrivalOf(launchAt(angle), pass), pass.distance()}; rank < best.first) {
                best = {rank, launchAt(angle)};
            }
            return pass.miss();
        };
        scanForHits(missAt, allAngles(trajectory.up()), std::max(fewestAngles, options.attempts),
                    [&](double /*angle*/) { return !best.first.first; });
        if (!best.first.first) {
            break;
        }
    }
    if (const std::optional<Shot> shot = arrivalOf(best.second, fly(best.second))) {
        return *shot;
    }
    return buffer.hits.empty() ? outOfRange("target", "is out of range at maxSpeed") : allBlocked();
}

Result<Shot> ClearShotSearch::amongArcs() {
    const Flight plain = withoutFields(flight);
    ShotFamily family{plain, target, options.aim};
    const Result<Shot> gentlest = gentlestShot(family);
    if (!gentlest) {
        return gentlest;
    }
    if (gentlest->speed > maxSpeed) {
        return outOfRange("target", "is out of range at maxSpeed");
    }
    const auto isClear = [&](const Result<Shot>& shot) {
        if (!shot || shot->speed > maxSpeed * (1 + speedRounding)) {
            return false;
        }
        Flight attempt = flight;
        attempt.velocity = shot->velocity;
        // Box2D 3 acts on an impact a step late.
        looking.steps = static_cast<int>(std::ceil(shot->time / flight.stepping.timeStep)) + 1;
        trace(previewer, flyer, attempt, looking, buffer);
        return arrives(buffer, *shot, flight, options);
    };
    if (isClear(gentlest)) {
        return gentlest;
    }
    // Neighbouring arcs are about equally far apart when their times are in equal ratios.
    const Interval times = timesWithin(family, maxSpeed);
    const double middle = gentlest->time;
    for (int attempt = 0; attempt + 1 < options.attempts; ++attempt) {
        const double offset = offsetOf(attempt);
        const double ratio = (offset > 0 ? times.to : times.from) / middle;
        const Result<Shot> shot = timedShot(family, middle * portable::pow(ratio, std::abs(offset)), Timing::free);
        if (isClear(shot)) {
            return shot;
        }
    }
    isClear(gentlest);
    return allBlocked();
}

} // namespace

Result<Shot> Previewer::findClearShot(const Flyer& flyer, const Flight& given, Vec2 target, float maxSpeed,
                                      Preview& out, const ClearShotOptions& options) const {
    const Flight flight = amongFields(flyer, given);
    const PreviewOptions looking{.shooter = options.shooter,
                                 .ignore = options.ignore,
                                 .moveKinematic = options.moveKinematic,
                                 .minMassRatio = options.minMassRatio};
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
            .that(options.bounces >= 0, "bounces", "must not be negative")
            .status();
    if (!status) {
        return status.error();
    }
    ClearShotSearch search{*this, flyer, flight, target, maxSpeed, options, looking, PreviewBuffer::of(out)};
    Result<Shot> shot = search.amongArcs();
    shot = !shot && FieldSource::isLinked(flight) ? search.byShooting(0) : shot;
    return !shot && options.bounces > 0 ? search.byShooting(options.bounces) : shot;
}

} // namespace knack::inline KNACK_PORT::detail
