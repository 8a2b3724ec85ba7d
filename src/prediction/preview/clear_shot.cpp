// The search for a shot that gets past the level's obstacles.

#include "prediction/flight/checks.hpp"
#include "prediction/flight/goal.hpp"
#include "prediction/preview/trace.hpp"

#include <bit>
#include <limits>

namespace knack::inline KNACK_PORT::detail {
namespace {

constexpr int mostAttempts = 100'000;
constexpr int firstPass = 8;
/// Two hits are on one side of a part if their normals are within the angle of this cosine, 25°.
constexpr float sameSide = 0.9f;
constexpr std::array speedShares{0.15, 0.25, 0.4, 0.55, 0.7, 0.85, 1.0};
constexpr int fewestAngles = 8;
/// The share by which a shot at the speed limit may exceed it through rounding.
constexpr float speedRounding = 1e-5f;

/// How far an attempt lies from the gentlest arc towards the highest (1) or the lowest (-1) that the speed allows.
/// The first sixteen go outwards in eighths, each lob before the flat shot. Each later pass halves the gaps.
double offsetOf(int attempt) {
    const int pair = attempt / 2;
    const int gaps = static_cast<int>(std::bit_floor(static_cast<unsigned>(pair)));
    const double share = pair < firstPass ? (pair + 1.0) / firstPass : (pair - gaps + 0.5) / gaps;
    return attempt % 2 == 0 ? share : -share;
}

/// The pair of attempts whose offsets are `step` in `steps`, which is a power of two from `firstPass` up. -1 for none.
int pairAt(int step, int steps) {
    for (; steps > firstPass && step % 2 == 0; steps /= 2) {
        step /= 2;
    }
    return steps == firstPass ? step - 1 : steps / 2 + step / 2;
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

Error outOfBudget() {
    return {ErrorCode::unfinished, "budget", "is spent; call again to go on"};
}

/// One call of findClearShot(), whose arguments are valid. The whole search is a sequence of tries: the arcs, and then
/// the angles of each scan.
struct ClearShotSearch {
    const Previewer& previewer;
    const Flyer& flyer;
    const Flight& flight;
    Vec2 target;
    float maxSpeed;
    const ClearShotOptions& options;
    PreviewOptions looking;
    PreviewBuffer& buffer;
    int next = 0; ///< The first try that has not been made.
    int budget = 0;

    Result<Shot> run();

private:
    /// Tries the arcs that meet the target if nothing is in their way, not even a field.
    Result<Shot> amongArcs();
    /// Previews an arc, and notes in `tried` what stops it.
    bool isClear(const Result<Shot>& shot, TriedArc& tried);
    /// Whether the arcs on either side of an attempt came to the same end, which it then shares.
    bool isBetweenLikeArcs(int attempt, const TriedArc& gentlest, TriedArc& tried) const;
    /// Scans the angles at a few speeds, with whole previews. Its tries are numbered from `first`.
    Result<Shot> byShooting(int bounces, int first);
    [[nodiscard]] int anglesPerScan() const { return std::max(fewestAngles, options.attempts); }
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
Result<Shot> ClearShotSearch::byShooting(int bounces, int first) {
    const bool isResumed = next > first;
    const int angles = anglesPerScan();
    const int end = first + angles * static_cast<int>(speedShares.size());
    const Trajectory trajectory{flight};
    const double fastest =
        std::min<double>(maxSpeed, trajectory.params().speedCap - length(options.aim.shooterVelocity));
    looking.bounces = bounces;
    looking.steps = maxFlightSteps;
    std::pair<std::pair<bool, double>, Vec2> best{{true, largestValue}, {0, 0}}; // Whether it misses, and by how much.
    const Interval turn = allAngles(trajectory.up());
    const auto angleAt = [&](int index) { return turn.from + (turn.to - turn.from) * index / angles; };
    while (next < end && budget > 0 && best.first.first) {
        const double share = speedShares[static_cast<std::size_t>((next - first) / angles)];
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
        const int done = (next - first) % angles;
        const int count = std::min(budget, angles - done);
        const int from = std::max(0, done - 1); // A dip shows only between three angles.
        scanForHits(missAt, {angleAt(from), angleAt(done + count)}, done + count - from,
                    [&](double /*angle*/) { return !best.first.first; });
        next += count;
        budget -= count;
    }
    if (best.first.first && next < end) {
        return outOfBudget();
    }
    if (best.first.first && isResumed) { // The nearest miss may have been in an earlier call.
        const Result<Shot> gentlest = aimWithLeastSpeed(withoutFields(flight), target, options.aim);
        best.second = gentlest && gentlest->speed <= fastest ? gentlest->velocity : best.second;
    }
    if (const std::optional<Shot> shot = arrivalOf(best.second, fly(best.second))) {
        return *shot;
    }
    return buffer.hits.empty() ? outOfRange("target", "is out of range at maxSpeed") : allBlocked();
}

bool ClearShotSearch::isClear(const Result<Shot>& shot, TriedArc& tried) {
    tried.tooFast = shot && shot->speed > maxSpeed * (1 + speedRounding);
    if (!shot || tried.tooFast) {
        return false;
    }
    Flight attempt = flight;
    attempt.velocity = shot->velocity;
    // Box2D 3 acts on an impact a step late.
    looking.steps = static_cast<int>(std::ceil(shot->time / flight.stepping.timeStep)) + 1;
    trace(previewer, flyer, attempt, looking, buffer);
    if (!buffer.hits.empty() && buffer.hits.front().state.time < shot->time && !FieldSource::isLinked(flight) &&
        !options.moveKinematic) {
        tried.obstacle = buffer.firstStruck;
        tried.normal = buffer.hits.front().normal;
    }
    return arrives(buffer, *shot, flight, options);
}

// Arcs between the same two points don't cross. So where two strike one side of a convex part, all between them do.
bool ClearShotSearch::isBetweenLikeArcs(int attempt, const TriedArc& gentlest, TriedArc& tried) const {
    const int pair = attempt / 2;
    if (pair < firstPass) {
        return false;
    }
    const int gaps = static_cast<int>(std::bit_floor(static_cast<unsigned>(pair)));
    const auto neighbourAt = [&](int step) {
        const int other = 2 * pairAt(step, gaps) + attempt % 2;
        return other < 0 ? gentlest : buffer.triedArcs[static_cast<std::size_t>(other)];
    };
    const TriedArc inner = neighbourAt(pair - gaps);
    const TriedArc outer = neighbourAt(pair - gaps + 1);
    const bool struckAlike = !isNone(inner.obstacle.shape) && samePart(inner.obstacle, outer.obstacle) &&
                             dot(inner.normal, outer.normal) > sameSide;
    if ((inner.time < tried.time) == (outer.time < tried.time) || !(struckAlike || (inner.tooFast && outer.tooFast))) {
        return false;
    }
    tried = {tried.time, inner.tooFast, inner.obstacle, inner.normal};
    return true;
}

Result<Shot> ClearShotSearch::amongArcs() {
    const Flight plain = withoutFields(flight);
    ShotFamily family{plain, target, options.aim};
    std::optional<Result<Shot>> gentlest;
    TriedArc triedGentlest;
    if (next == 0) {
        const Result<Shot>& shot = gentlest.emplace(gentlestShot(family));
        --budget;
        if (!shot || shot->speed > maxSpeed) {
            next = options.attempts;
            return shot ? outOfRange("target", "is out of range at maxSpeed") : shot;
        }
        triedGentlest.time = shot->time;
        if (isClear(shot, triedGentlest)) {
            return shot;
        }
        next = 1;
    }
    // Neighbouring arcs are about equally far apart when their times are in equal ratios.
    const Interval times = timesWithin(family, maxSpeed);
    const double middle = gentlestClosedTime(family);
    buffer.triedArcs.assign(static_cast<std::size_t>(options.attempts), {});
    for (; next < options.attempts; ++next) {
        const double offset = offsetOf(next - 1);
        TriedArc& tried = buffer.triedArcs[static_cast<std::size_t>(next - 1)];
        tried.time = middle * portable::pow((offset > 0 ? times.to : times.from) / middle, std::abs(offset));
        if (isBetweenLikeArcs(next - 1, triedGentlest, tried)) {
            continue;
        }
        if (budget == 0) {
            return outOfBudget();
        }
        --budget;
        if (const Result<Shot> shot = timedShot(family, tried.time, Timing::free); isClear(shot, tried)) {
            return shot;
        }
    }
    const Result<Shot> shot = gentlest ? *gentlest : gentlestShot(family);
    return isClear(shot, triedGentlest) ? shot : allBlocked();
}

Result<Shot> ClearShotSearch::run() {
    Result<Shot> shot = next < options.attempts ? amongArcs() : allBlocked();
    int first = options.attempts;
    const auto scanIf = [&](bool wanted, int bounces) {
        const int end = first + (wanted ? anglesPerScan() * static_cast<int>(speedShares.size()) : 0);
        if (!shot && next >= first && next < end) {
            shot = byShooting(bounces, first);
        }
        first = end;
    };
    scanIf(FieldSource::isLinked(flight), 0);
    scanIf(options.bounces > 0, options.bounces);
    return shot;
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
            .that(options.budget >= 0, "budget", "must not be negative")
            .that(options.budget == 0 || (options.progress != nullptr && *options.progress >= 0), "progress",
                  "must point to 0, or to what the last call left, when there is a budget")
            .status();
    if (!status) {
        return status.error();
    }
    const bool isSpread = options.budget > 0 && options.progress != nullptr;
    ClearShotSearch search{*this,
                           flyer,
                           flight,
                           target,
                           maxSpeed,
                           options,
                           looking,
                           PreviewBuffer::of(out),
                           isSpread ? *options.progress : 0,
                           isSpread ? options.budget : std::numeric_limits<int>::max()};
    const Result<Shot> shot = search.run();
    if (isSpread) {
        *options.progress = shot.error().code == ErrorCode::unfinished ? search.next : 0;
    }
    return shot;
}

} // namespace knack::inline KNACK_PORT::detail
