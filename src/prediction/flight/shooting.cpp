#include "prediction/flight/shooting.hpp"

#include "prediction/flight/checks.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// A flight that is this many times as far from the target as it began, and isn't turning back, is given up.
constexpr double lostRange = 3;
/// So is one that for a second stays slower than this, or under this share of its launch speed and too slow to arrive.
constexpr Metric<double> restingSpeed{0.01};
constexpr double spentShare = 0.1;
/// And one that falls this far below the target and all the fields.
constexpr Metres lostDepth{2};
constexpr Metric<double> slowestLaunch{0.25};
/// A miss that isn't worth another correction.
constexpr Metric<double> closeMiss{mostMiss.metres / 16};
/// How many trial shots a scan begins with.
constexpr int trialShots = 96;

Error noWayThrough() {
    return outOfRange("target", "is reached by no such shot through the fields");
}

/// Free flights towards one target.
class Range {
public:
    Range(const Flight& flight, Vec2 target, const AimOptions& options)
        : flight_{flight}, target_{target}, options_{options}, trajectory_{flight},
          pull_{unit(port::paramsOf(flight).gain)} {
        if (const std::optional<Box> fields = FieldSource::boundsFor(flight)) {
            const float lowest = std::max(pull_.x * fields->lower.x, pull_.x * fields->upper.x) +
                                 std::max(pull_.y * fields->lower.y, pull_.y * fields->upper.y);
            const float sinking = std::max(0.0f, dot(options.targetVelocity, pull_)) * options.maxTime;
            bottom_ = std::max(lowest, dot(target, pull_) + sinking) + lostDepth;
        }
    }

    [[nodiscard]] const Trajectory& trajectory() const { return trajectory_; }
    [[nodiscard]] double fastest() const { return trajectory_.params().speedCap - length(options_.shooterVelocity); }

    /// `aimed` is relative to the shooter.
    [[nodiscard]] NearestPass fly(Vec2d aimed) const {
        NearestPass pass{target_, options_};
        IntegratorParams params = trajectory_.params();
        BodyState body = launched(flight_, launchOf(aimed));
        for (int step = 0;
             pass.follow(double{params.timeStep} * step, body.centre, body.velocity) && step < maxFlightSteps; ++step) {
            if (dot(body.centre, pull_) > bottom_ && dot(body.velocity, pull_) > 0) {
                break;
            }
            stepFlight(flight_, params, body);
        }
        return pass;
    }

    [[nodiscard]] std::optional<Shot> hitBy(Vec2d aimed) const {
        const NearestPass pass = fly(aimed);
        return pass.distance() <= mostMiss / 2 ? std::optional{pass.shotOf(flight_, launchOf(aimed))} : std::nullopt;
    }

    /// Whether a shot that was aimed without the fields is right with them too.
    [[nodiscard]] bool confirms(const Shot& shot) const {
        const Vec2d centre = trajectory_.centreAt(widened(shot.velocity), shot.time, Method::replay);
        return length(centre - widened(shot.arrival)) <= mostMiss / 2;
    }

    /// That shot, or one of its speed at a nearby angle, by the secant method.
    [[nodiscard]] std::optional<Shot> corrected(const Shot& shot) const {
        constexpr int mostRounds = 8;
        constexpr double firstTurn = 1e-3;
        constexpr double widestTurn = 0.15;
        if (confirms(shot)) {
            return shot;
        }
        AimOptions soon = options_;
        soon.maxTime = std::min(soon.maxTime, 2 * shot.time);
        const Range brief{flight_, target_, soon};
        const Vec2d aimed = widened(shot.velocity - options_.shooterVelocity);
        const auto missAt = [&](double turn) {
            return CurvePoint{turn, brief.fly(rotate(headingOf(turn), aimed)).miss()};
        };
        CurvePoint last = missAt(0);
        CurvePoint now = missAt(firstTurn);
        for (int round = 0; round < mostRounds && std::abs(now.y) > closeMiss && now.y != last.y; ++round) {
            const double turn = std::clamp(now.y * (now.x - last.x) / (last.y - now.y), -widestTurn, widestTurn);
            last = std::exchange(now, missAt(now.x + turn));
        }
        return std::abs(now.y) <= closeMiss ? brief.hitBy(rotate(headingOf(now.x), aimed)) : std::nullopt;
    }

    /// Calls `take(shot)` for the hits among the launches `aimedAt(x)`, until it returns true.
    template <typename AimedAt, typename Take>
    void scan(const AimedAt& aimedAt, Interval interval, const Take& take) const {
        scanForHits([&](double x) { return fly(aimedAt(x)).miss(); }, interval, trialShots,
                    [&](double x) {
                        const std::optional<Shot> shot = hitBy(aimedAt(x));
                        return shot && take(*shot);
                    });
    }

    template <typename Take>
    void scanAngles(double speed, const Take& take) const {
        scan([speed](double angle) { return speed * headingOf(angle); }, allAngles(trajectory_.up()), take);
    }

private:
    [[nodiscard]] Vec2 launchOf(Vec2d aimed) const { return narrowed(aimed + widened(options_.shooterVelocity)); }

    const Flight& flight_;
    Vec2 target_;
    const AimOptions& options_;
    Trajectory trajectory_;
    Vec2 pull_;                   ///< The way that it falls outside the fields.
    float bottom_ = largestValue; ///< How far that way a flight is lost.
};

/// Newton's method, with each correction halved until it helps.
template <typename MissOf>
std::optional<Vec2d> correctedLaunch(Vec2d launch, const MissOf& missOf) {
    constexpr int mostCorrections = 24;
    constexpr double shortestCorrection = 1.0 / 64;
    constexpr double nudgeShare = 1e-3;
    Vec2d miss = missOf(launch);
    for (int i = 0; i < mostCorrections && length(miss) > closeMiss; ++i) {
        const double nudge = nudgeShare * (length(launch) + slowestLaunch);
        const Vec2d byX = missOf(launch + Vec2d{nudge, 0}) - miss;
        const Vec2d byY = missOf(launch + Vec2d{0, nudge}) - miss;
        const Vec2d correction = nudge / cross(byX, byY) * Vec2d{cross(byY, miss), cross(miss, byX)};
        double share = length(correction) < largestValue ? 1 : 0;
        while (share >= shortestCorrection && !(length(missOf(launch + share * correction)) < length(miss))) {
            share /= 2;
        }
        if (share < shortestCorrection) {
            break;
        }
        launch = launch + share * correction;
        miss = missOf(launch);
    }
    return length(miss) <= mostMiss / 2 ? std::optional{launch} : std::nullopt;
}

} // namespace

bool NearestPass::follow(double time, Vec2 centre, Vec2 velocity) {
    const Sample now{time, widened(centre) - widened(target_) - time * widened(options_.targetVelocity),
                     widened(velocity - options_.targetVelocity)};
    const std::optional<Sample> last = std::exchange(last_, now);
    if (!last) {
        range_ = length(now.offset) + unitsPerMetre();
        spentSpeed_ = spentShare * length(now.velocity);
        return true;
    }
    const Vec2d path = now.offset - last->offset;
    const double size = lengthSquared(path);
    const double share = size > 0 ? std::clamp(-dot(last->offset, path) / size, 0.0, 1.0) : 0;
    const Vec2d nearest = last->offset + share * path;
    const double when = last->time + share * (time - last->time);
    if (lengthSquared(nearest) < miss_ * miss_ && when <= options_.maxTime) {
        miss_ = std::copysign(length(nearest), cross(nearest, path));
        time_ = when;
    }
    const double speedSquared = lengthSquared(now.velocity);
    const double left = options_.maxTime - time;
    const bool isSpent =
        speedSquared < spentSpeed_ * spentSpeed_ && speedSquared * left * left < lengthSquared(now.offset);
    restingSince_ = speedSquared > restingSpeed * restingSpeed && !isSpent ? time : restingSince_;
    const double turning = std::min(0.0, dot(now.velocity - last->velocity, now.offset));
    const bool isLost = lengthSquared(now.offset) > lostRange * lostRange * range_ * range_ &&
                        dot(now.velocity, now.offset) * (time - last->time) + left * turning > 0;
    const bool hasPassed = distance() <= mostMiss / 2 && time_ < last->time;
    return time < options_.maxTime && time - restingSince_ < 1 && !isLost && !hasPassed;
}

Shot NearestPass::shotOf(const Flight& flight, Vec2 launch) const {
    return detail::shotOf(flight, launch, length(launch - options_.shooterVelocity), time_,
                          target_ + static_cast<float>(time_) * options_.targetVelocity);
}

Result<Arcs> shootWithSpeed(const Flight& flight, Vec2 target, double speed, const AimOptions& options) {
    const Range range{flight, target, options};
    const Result<Arcs> plain = aimWithSpeed(withoutFields(flight), target, static_cast<float>(speed), options);
    const std::optional<Shot> low = plain ? range.corrected(plain->low) : std::nullopt;
    const std::optional<Shot> high = low ? range.corrected(plain->high) : std::nullopt;
    if (high && 2 * (high->time - low->time) >= plain->high.time - plain->low.time) {
        return Arcs{*low, *high};
    }
    std::optional<Arcs> arcs;
    range.scanAngles(speed, [&](const Shot& shot) {
        arcs = Arcs{arcs && arcs->low.time <= shot.time ? arcs->low : shot,
                    arcs && arcs->high.time >= shot.time ? arcs->high : shot};
        return false;
    });
    return arcs ? Result{*arcs} : noWayThrough();
}

// The scan is over the speed's ratio to the slowest, as a power of e from 1 up.
Result<Shot> shootWithAngle(const Flight& flight, Vec2 target, double angle, const AimOptions& options) {
    const Range range{flight, target, options};
    if (const Result<Shot> plain = aimWithAngle(withoutFields(flight), target, static_cast<float>(angle), options);
        plain && range.confirms(*plain)) {
        return plain;
    }
    const Interval powers{1, 1 + portable::log(std::max(1.0, range.fastest() / slowestLaunch))};
    Result<Shot> quickest = noWayThrough();
    range.scan([&](double power) { return slowestLaunch * portable::exp(power - 1) * headingOf(angle); }, powers,
               [&](const Shot& shot) {
                   quickest = quickest && quickest->time <= shot.time ? quickest : shot;
                   return false;
               });
    return quickest;
}

// The first guess is the closed form's. The others are that turned about, and faster or slower.
Result<Shot> shootWithTime(const Flight& flight, Vec2 target, double time, const AimOptions& options) {
    constexpr int turns = 8;
    const Trajectory trajectory{flight};
    const Vec2d goal = widened(target) + time * widened(options.targetVelocity);
    const auto missOf = [&](Vec2d launch) { return trajectory.centreAt(launch, time, Method::replay) - goal; };
    const Vec2d guess = 1 / time * (goal - trajectory.centreAt({}, time, Method::closedForm));
    for (const double scale : {1.0, 3.0, 0.3}) {
        for (int turn = 0; turn < turns; ++turn) {
            const Vec2d start = scale * rotate(headingOf(2 * std::numbers::pi * turn / turns), guess);
            const std::optional<Vec2d> launch = correctedLaunch(start, missOf);
            if (launch && length(*launch) <= trajectory.params().speedCap) {
                return shotOf(flight, narrowed(*launch), length(*launch - widened(options.shooterVelocity)), time,
                              narrowed(goal));
            }
        }
    }
    return noWayThrough();
}

// The speed is doubled until some angle hits, and the last doubling is then halved down to about 1%.
Result<Shot> shootWithLeastSpeed(const Flight& flight, Vec2 target, const AimOptions& options) {
    constexpr int halvings = 6;
    const Range range{flight, target, options};
    Result<Shot> gentlest = noWayThrough();
    const auto hitsAt = [&](double speed) {
        bool hits = false;
        range.scanAngles(speed, [&](const Shot& shot) {
            gentlest = shot;
            return hits = true;
        });
        return hits;
    };
    Interval speeds{0, slowestLaunch};
    while (!hitsAt(speeds.to) && speeds.to < range.fastest()) {
        speeds = {speeds.to, std::min(2 * speeds.to, range.fastest())};
    }
    for (int i = 0; gentlest && i < halvings; ++i) {
        const double middle = (speeds.from + speeds.to) / 2;
        (hitsAt(middle) ? speeds.to : speeds.from) = middle;
    }
    return gentlest;
}

} // namespace knack::inline KNACK_PORT::detail
