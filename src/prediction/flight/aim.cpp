#include "prediction/flight/checks.hpp"
#include "prediction/flight/goal.hpp"
#include "prediction/flight/plain_arcs.hpp"
#include "prediction/flight/shooting.hpp"

namespace knack::inline KNACK_PORT {

using namespace detail;

namespace {

/// How near to the apex, in metres, a target is taken to be at it.
constexpr Metric<double> atApex{1e-4};

/// How far the steps on either side of a shot's arrival rise above it. At most 0 for a shot that peaks there.
double overshootOf(const ShotFamily& family, const Shot& shot) {
    const Trajectory& trajectory = family.trajectory();
    const Vec2d launch = widened(shot.velocity);
    const double timeStep = trajectory.params().timeStep;
    const Method method = trajectory.methodFor(launch, shot.time + timeStep);
    const auto heightAt = [&](double time) { return dot(trajectory.centreAt(launch, time, method), trajectory.up()); };
    return std::max(heightAt(std::max(0.0, shot.time - timeStep)), heightAt(shot.time + timeStep)) -
           heightAt(shot.time);
}

// A path of straight lines peaks at a whole step, so the answer is one of the two around the smooth solution.
Result<Shot> peakingShot(ShotFamily& family) {
    const Result<Shot> smooth = quickestShot(family, {.kind = Goal::Kind::peak});
    if (!smooth) {
        return smooth;
    }
    const double timeStep = family.trajectory().params().timeStep;
    const double before = std::max(1.0, std::floor(smooth->time / timeStep));
    const Result<Shot> early = timedShot(family, before * timeStep, Timing::exact);
    const Result<Shot> late = timedShot(family, (before + 1) * timeStep, Timing::exact);
    if (!early && !late) {
        return smooth; // Rounding keeps the target between two steps.
    }
    return !late || (early && overshootOf(family, *early) <= overshootOf(family, *late)) ? early : late;
}

Result<Arcs> searchWithSpeed(const Flight& flight, Vec2 target, float speed, const AimOptions& options) {
    ShotFamily family{flight, target, options};
    if (speed - length(options.shooterVelocity) > family.trajectory().params().speedCap) {
        return aboveSpeedCap("speed");
    }
    return FieldSource::isLinked(flight) ? shootWithSpeed(flight, target, speed, options)
                                         : shotsWithSpeed(family, speed);
}

} // namespace

Result<Arcs> aimWithSpeed(const Flight& flight, Vec2 target, float speed, const AimOptions& options) {
    if (!(isSurelyValid(flight, target, options) && speed > 0 && speed <= largestValue)) {
        const Status status = Checks{}.also(checkAim(flight, target, options)).positive("speed", speed).status();
        if (!status) {
            return status.error();
        }
    }
    Arcs arcs;
    switch (aimPlainly(flight, target, speed, options, arcs)) {
    case PlainAnswer::found: return arcs;
    case PlainAnswer::outOfRange: return outOfRange("target", "is out of range at this speed");
    case PlainAnswer::undecided: break;
    }
    return searchWithSpeed(flight, target, speed, options);
}

Result<Shot> aimWithAngle(const Flight& flight, Vec2 target, float angle, const AimOptions& options) {
    if (const Status status = Checks{}.also(checkAim(flight, target, options)).finite("angle", angle).status();
        !status) {
        return status.error();
    }
    if (FieldSource::isLinked(flight)) {
        return shootWithAngle(flight, target, angle, options);
    }
    ShotFamily family{flight, target, options};
    const Vec2d direction = headingOf(angle);
    // A target that stays on the line of fire, as one straight overhead does, is met at any speed that reaches it.
    const auto isOnLine = [&](double time) {
        constexpr double sine = 1e-6; // The rounding of an angle.
        const Vec2d aimed = family.launchFor(time, Method::closedForm) - family.shooterVelocity();
        return std::abs(cross(direction, aimed)) <= sine * length(aimed);
    };
    if (isOnLine(family.times().from) && isOnLine(family.times().to / 2) && isOnLine(family.times().to)) {
        const Result<Shot> shot = gentlestShot(family);
        if (!shot || dot(direction, widened(shot->velocity) - family.shooterVelocity()) >= 0) {
            return shot;
        }
    }
    return quickestShot(family, {.kind = Goal::Kind::along, .direction = direction});
}

Result<Shot> aimWithTime(const Flight& flight, Vec2 target, float time, const AimOptions& options) {
    if (const Status status = Checks{}.also(checkAim(flight, target, options)).positive("time", time).status();
        !status) {
        return status.error();
    }
    ShotFamily family{flight, target, options};
    if (time > family.times().to) {
        return outOfRange("time", "is longer than maxTime, or than 1,000,000 steps");
    }
    return FieldSource::isLinked(flight) ? shootWithTime(flight, target, time, options)
                                         : timedShot(family, time, Timing::exact);
}

Result<Shot> aimWithLeastSpeed(const Flight& flight, Vec2 target, const AimOptions& options) {
    if (const Status status = checkAim(flight, target, options); !status) {
        return status.error();
    }
    ShotFamily family{flight, target, options};
    return FieldSource::isLinked(flight) ? shootWithLeastSpeed(flight, target, options) : gentlestShot(family);
}

Result<Shot> aimWithApex(const Flight& flight, Vec2 target, float height, const AimOptions& options) {
    const Status status = Checks{}.also(checkAim(flight, target, options)).notNegative("height", height).status();
    if (!status) {
        return status.error();
    }
    ShotFamily family{flight, target, options};
    const Trajectory& trajectory = family.trajectory();
    if (height == 0) {
        return quickestShot(family, {.kind = Goal::Kind::level});
    }
    if (dot(widened(options.targetVelocity), trajectory.up()) == 0) {
        const double clearance = height - trajectory.heightOf({}, widened(target));
        if (clearance < -atApex) {
            return outOfRange("height", "is below the target");
        }
        if (clearance <= atApex) {
            return peakingShot(family);
        }
    }
    return quickestShot(family, {.kind = Goal::Kind::apex, .value = height});
}

Result<Shot> aimToPeakAt(const Flight& flight, Vec2 target, const AimOptions& options) {
    if (const Status status = checkAim(flight, target, options); !status) {
        return status.error();
    }
    ShotFamily family{flight, target, options};
    return peakingShot(family);
}

} // namespace knack::inline KNACK_PORT
