#include "prediction/flight/goal.hpp"

#include "prediction/flight/checks.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// How often the closed form is aimed off to make up for the engine's rounding, and the miss in metres that ends it.
constexpr int mostAimOffs = 4;
constexpr Metric<double> negligibleMiss{5e-4};
/// The least share of a miss that must be up or down for raising or lowering the path to mend it.
constexpr double leastRiseShare = 0.05;
/// How closely the replay's least speed is found, as a share of it.
constexpr double leastSpeedPrecision = 1e-5;
/// Tail drag and the cap are taken to move the gentlest shot's time and speed by less than this factor.
constexpr double gentlestSpread = 2;

Error unreachable() {
    return outOfRange("target", "is out of range of any such shot");
}

/// 0 for a shot that meets the goal, and of opposite signs on either side of it.
double shortfall(const ShotFamily& family, const Goal& goal, Vec2d launch, double time, Method method) {
    const Trajectory& trajectory = family.trajectory();
    if (std::isnan(launch.x)) {
        return launch.x;
    }
    switch (goal.kind) {
    case Goal::Kind::speed: return family.speedOf(launch) - goal.value;
    case Goal::Kind::along: return cross(goal.direction, launch - family.shooterVelocity());
    case Goal::Kind::level: return dot(launch, trajectory.up());
    case Goal::Kind::apex:
        return trajectory.heightOf(launch, trajectory.highestBy(launch, time, method).centre) - goal.value;
    case Goal::Kind::peak: break;
    }
    const double half = trajectory.params().timeStep / 2;
    const Vec2d before = trajectory.centreAt(launch, std::max(0.0, time - half), method);
    return dot(trajectory.centreAt(launch, time + half, method) - before, trajectory.up());
}

/// Whether a root of shortfall() is a shot that was meant: not backwards, nor still rising, nor at a lowest point.
bool isMeant(const ShotFamily& family, const Goal& goal, Vec2d launch, double time) {
    const Trajectory& trajectory = family.trajectory();
    switch (goal.kind) {
    case Goal::Kind::along: return dot(goal.direction, launch - family.shooterVelocity()) > 0;
    case Goal::Kind::apex: return trajectory.highestBy(launch, time, Method::closedForm).time < time;
    case Goal::Kind::level: return trajectory.falls();
    case Goal::Kind::peak: return trajectory.falls() && trajectory.heightOf(launch, family.targetAt(time)) > 0;
    case Goal::Kind::speed: break;
    }
    return true;
}

/// The launch with the search's last error taken out of what the game asked for.
Vec2d madeExact(const ShotFamily& family, const Goal& goal, Vec2d launch) {
    const Vec2d shooter = family.shooterVelocity();
    const Vec2d up = family.trajectory().up();
    switch (goal.kind) {
    case Goal::Kind::speed: return shooter + goal.value / family.speedOf(launch) * (launch - shooter);
    case Goal::Kind::along: return shooter + dot(goal.direction, launch - shooter) * goal.direction;
    case Goal::Kind::level: return launch - dot(launch, up) * up;
    default: return launch;
    }
}

struct TimedLaunch {
    Vec2d launch{};
    double time = 0;
};

Result<Shot> offered(const ShotFamily& family, const TimedLaunch& shot) {
    if (!std::isfinite(length(shot.launch))) {
        return unreachable();
    }
    // A shot asked for at the cap itself may round to just above it.
    constexpr double rounding = 1e-9;
    if (!family.isUnderCap((1 - rounding) * shot.launch)) {
        return aboveSpeedCap("target");
    }
    return family.shotOf(shot.launch, shot.time);
}

/// A shot as the replay has it, unless it misses.
Result<Shot> offeredIfNear(const ShotFamily& family, Vec2d launch, const Pass& pass) {
    return length(pass.miss) <= mostMiss ? offered(family, {launch, pass.time}) : lostToRounding("target");
}

/// The offset of the target that cancels a miss. Rounding changes a steady sideways speed only in jumps, and a falling
/// one smoothly. So where the time is free, the path is raised or lowered until it meets the target.
Vec2d offsetAgainst(Vec2d miss, Vec2d up, Timing timing) {
    const double rise = dot(miss, up);
    const bool lifts = timing == Timing::free && std::abs(rise) > leastRiseShare * length(miss);
    return lifts ? -dot(miss, miss) / rise * up : -1 * miss;
}

/// Corrects a closed-form shot for the engine's rounding, if that may matter. `solve` finds the shot again.
template <typename Solve>
Result<Shot> withoutDrift(ShotFamily& family, TimedLaunch shot, Timing timing, const Solve& solve) {
    if (family.trajectory().driftOf(shot.launch, shot.time) <= toleratedDrift) {
        return offered(family, shot);
    }
    Pass pass = family.passOf(shot.launch, shot.time, timing);
    Pass best = pass;
    Vec2d offset{};
    for (int round = 0; round < mostAimOffs && length(best.miss) > negligibleMiss; ++round) {
        offset = offset + offsetAgainst(pass.miss, family.trajectory().up(), timing);
        family.aimOff(offset);
        const std::optional<TimedLaunch> next = solve();
        if (!next) {
            break;
        }
        pass = family.passOf(next->launch, next->time, timing);
        if (length(pass.miss) < length(best.miss)) {
            best = pass;
            shot = *next;
        }
    }
    family.aimOff({});
    return offeredIfNear(family, shot.launch, best);
}

/// A shot that was solved for on the replay. Where a tumbling body makes the family jump, a search ends on the jump,
/// which is no shot: it misses by more than rounding explains.
Result<Shot> verified(const ShotFamily& family, const TimedLaunch& shot, Timing timing) {
    if (!std::isfinite(length(shot.launch))) {
        return unreachable();
    }
    const double miss = length(family.missOf(shot.launch, shot.time));
    if (miss <= toleratedDrift) {
        return offered(family, shot);
    }
    if (miss > roundingDrift(family.trajectory().params(), shot.time, length(family.targetAt(shot.time)), 0)) {
        return unreachable();
    }
    return offeredIfNear(family, shot.launch, family.passOf(shot.launch, shot.time, timing));
}

/// Aims the closed form off until the replay of its shot meets the target. That takes a few replays, where a search
/// along the replay's own family takes dozens, but it needs the closed form to be nearly right.
std::optional<Shot> aimedOff(ShotFamily& family, const Goal& goal, Root root) {
    constexpr int mostRounds = 8;
    const auto curve = [&](double time) {
        return shortfall(family, goal, family.launchFor(time, Method::closedForm), time, Method::closedForm);
    };
    Slopes slopes{{1, 0}, {0, 1}};
    Vec2d offset{};
    Vec2d step{};
    Vec2d lastMiss{};
    std::optional<Shot> shot;
    std::optional<double> time = root.x;
    for (int round = 0; round < mostRounds && time; ++round) {
        const Vec2d launch = madeExact(family, goal, family.launchFor(*time, Method::closedForm));
        const Pass pass = family.passOf(launch, *time, Timing::free);
        if (length(pass.miss) <= negligibleMiss) {
            const Result<Shot> found = offered(family, {launch, pass.time});
            shot = found ? std::optional{*found} : std::nullopt;
            break;
        }
        if (round > 0) {
            slopes.learn(step, pass.missOnTime - lastMiss);
        }
        lastMiss = pass.missOnTime;
        step = slopes.cancel(lastMiss);
        offset = offset + step;
        family.aimOff(offset);
        time = followRoot(curve, {*time, root.rising}, family.times(), closedFormPrecision);
    }
    family.aimOff({});
    return shot;
}

/// The real shot that a root of the closed form leads to.
Result<Shot> settled(ShotFamily& family, const Goal& goal, Root root) {
    const TimedLaunch closed{madeExact(family, goal, family.launchFor(root.x, Method::closedForm)), root.x};
    if (const Result<Shot> shot = offered(family, closed); !shot) {
        return shot;
    }
    // Aiming off mends where a shot arrives, but not how high it rises.
    const bool apexDrifts =
        goal.kind == Goal::Kind::apex && family.trajectory().driftOf(closed.launch, root.x) > toleratedDrift;
    const Method method = apexDrifts ? Method::replay : family.methodFor(root.x);
    const auto solve = [&]() -> std::optional<TimedLaunch> {
        const auto curve = [&](double time) {
            return shortfall(family, goal, family.launchFor(time, method), time, method);
        };
        const double precision = method == Method::replay ? replayPrecision : closedFormPrecision;
        const std::optional<double> time = followRoot(curve, root, family.times(), precision);
        if (!time) {
            return std::nullopt;
        }
        return TimedLaunch{madeExact(family, goal, family.launchFor(*time, method)), *time};
    };
    if (method == Method::closedForm) {
        return withoutDrift(family, closed, Timing::free, solve);
    }
    const bool isAboutLaunch = goal.kind != Goal::Kind::apex && goal.kind != Goal::Kind::peak;
    if (const std::optional<Shot> shot = isAboutLaunch ? aimedOff(family, goal, root) : std::nullopt) {
        return *shot;
    }
    const std::optional<TimedLaunch> found = solve();
    const Result<Shot> shot = found ? verified(family, *found, Timing::free) : unreachable();
    const bool onlyForApex = apexDrifts && family.methodFor(root.x) == Method::closedForm;
    return !shot && onlyForApex ? timedShot(family, root.x, Timing::exact) : shot;
}

Roots closedRoots(ShotFamily& family, const Goal& goal) {
    const auto curve = [&](double time) {
        return shortfall(family, goal, family.launchFor(time, Method::closedForm), time, Method::closedForm);
    };
    Roots roots = rootsIn(curve, family.times(), closedFormPrecision);
    const auto unmeant = [&](Root root) {
        return !isMeant(family, goal, family.launchFor(root.x, Method::closedForm), root.x);
    };
    const auto first = roots.items.begin();
    roots.count = static_cast<int>(std::remove_if(first, first + roots.count, unmeant) - first);
    return roots;
}

/// The first real shot among the roots, whose index is left in `index`.
Result<Shot> firstSettled(ShotFamily& family, const Goal& goal, const Roots& roots, int& index) {
    Error reason = unreachable();
    for (index = 0; index < roots.count; ++index) {
        const Result<Shot> shot = settled(family, goal, roots.items[index]);
        if (shot) {
            return shot;
        }
        reason = shot.error().cause != unreachable().cause ? shot.error() : reason;
    }
    return reason;
}

Result<Arcs> outermostSettled(ShotFamily& family, const Goal& goal, const Roots& roots) {
    int index = 0;
    const Result<Shot> low = firstSettled(family, goal, roots, index);
    if (!low) {
        return low.error();
    }
    for (int last = roots.count - 1; last > index; --last) {
        if (const Result<Shot> high = settled(family, goal, roots.items[last])) {
            return high->time < low->time ? Arcs{*high, *low} : Arcs{*low, *high};
        }
    }
    return Arcs{*low, *low};
}

} // namespace

Result<Shot> quickestShot(ShotFamily& family, const Goal& goal) {
    int index = 0;
    return firstSettled(family, goal, closedRoots(family, goal), index);
}

Result<Arcs> shotsWithSpeed(ShotFamily& family, double speed) {
    const Goal goal{.kind = Goal::Kind::speed, .value = speed};
    const Result<Arcs> arcs = outermostSettled(family, goal, closedRoots(family, goal));
    if (arcs) {
        return arcs;
    }
    // Near the limit of range, the replay's two arcs may be nowhere near the closed form's. They flank its gentlest.
    const auto closedSpeed = [&](double time) { return family.speedOf(family.launchFor(time, Method::closedForm)); };
    const CurvePoint least = lowestOfAll(closedSpeed, family.times(), replayPrecision);
    if (least.y > gentlestSpread * speed || family.methodFor(least.x) == Method::closedForm) {
        return arcs;
    }
    const Result<Shot> gentlest = gentlestShot(family);
    if (!gentlest || gentlest->speed > speed) {
        return arcs;
    }
    return outermostSettled(family, goal, {{{{gentlest->time, false}, {gentlest->time, true}}}, 2});
}

Result<Shot> timedShot(ShotFamily& family, double time, Timing timing) {
    const TimedLaunch closed{family.launchFor(time, Method::closedForm), time};
    if (const Result<Shot> shot = offered(family, closed); !shot) {
        return shot;
    }
    const Method method = family.methodFor(time);
    const auto solve = [&] { return std::optional{TimedLaunch{family.launchFor(time, method), time}}; };
    if (method == Method::closedForm) {
        return withoutDrift(family, closed, timing, solve);
    }
    const TimedLaunch shot = *solve();
    if (!std::isnan(shot.launch.x) && family.lastMiss() <= toleratedDrift) {
        return offered(family, shot);
    }
    const bool capInTheWay = std::isnan(shot.launch.x) && !hasForces(family.trajectory().flight());
    return capInTheWay ? aboveSpeedCap("target") : verified(family, shot, timing);
}

double gentlestClosedTime(ShotFamily& family) {
    const auto speed = [&](double time) { return family.speedOf(family.launchFor(time, Method::closedForm)); };
    return lowestOfAll(speed, family.times(), closedFormPrecision).x;
}

Result<Shot> gentlestShot(ShotFamily& family) {
    const Interval all = family.times();
    double time = gentlestClosedTime(family);
    if (family.isUnderCap(family.launchFor(time, Method::closedForm)) && family.methodFor(time) == Method::replay) {
        const auto speed = [&](double other) { return family.speedOf(family.launchFor(other, Method::replay)); };
        const Interval near{std::max(time / gentlestSpread, all.from), std::min(time * gentlestSpread, all.to)};
        time = lowestNear(speed, time, near, leastSpeedPrecision).x;
    }
    return timedShot(family, time, Timing::free);
}

Interval timesWithin(ShotFamily& family, double maxSpeed) {
    // Just inside the limits, so that the shots at both ends are allowed.
    constexpr double inside = 1 - 1e-4;
    const auto excess = [&](double time) {
        const Vec2d launch = family.launchFor(time, Method::closedForm);
        return std::max(family.speedOf(launch) - inside * maxSpeed,
                        length(launch) - inside * family.trajectory().params().speedCap);
    };
    Interval times = family.times();
    const Roots roots = rootsIn(excess, times, closedFormPrecision);
    if (roots.count > 0 && !roots.items[0].rising) {
        times.from = roots.items[0].x;
    }
    if (roots.count > 0 && roots.items[roots.count - 1].rising) {
        times.to = roots.items[roots.count - 1].x;
    }
    return times;
}

} // namespace knack::inline KNACK_PORT::detail
