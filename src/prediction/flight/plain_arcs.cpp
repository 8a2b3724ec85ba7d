#include "prediction/flight/plain_arcs.hpp"

#include "prediction/flight/shot_family.hpp"

#include <bit>

namespace knack::inline KNACK_PORT::detail {
namespace {

/// The textbook's time is within a step or two of the answer, except at the limit of range.
constexpr int mostChords = 4;

/// An undamped shot, with time counted in steps: after s whole steps it has moved by s v + s (s + lag) fall / 2.
struct PlainProblem {
    Vec2d offset{}; ///< From the start to the target.
    Vec2d fall{};   ///< The acceleration, in metres a step squared.
    double lag = 0;
    double stride = 0; ///< The launch speed, in metres a step.
};

struct PlainArc {
    double steps = 0;
    Vec2d launch{}; ///< In metres a step.
};

/// The arc that ends near `steps`. `branch` is 1 for the low arc and -1 for the high one.
///
/// Along the straight line from step k to the next, the launch must cover `base - s * slope` in s steps, so the
/// equation |base − s slope| = s stride is a quadratic. If its root lies on another line, that one is tried.
inline bool solveOnChords(const PlainProblem& problem, double steps, double branch, PlainArc& arc) {
    for (int i = 0; i < mostChords && steps > 0 && steps < maxFlightSteps; ++i) {
        const auto k = static_cast<double>(static_cast<int>(steps));
        const Vec2d base = problem.offset + k * (k + 1) / 2 * problem.fall;
        const Vec2d slope = (k + (1 + problem.lag) / 2) * problem.fall;
        const double along = dot(base, slope);
        const double size = dot(base, base);
        const double square = along * along - size * (dot(slope, slope) - problem.stride * problem.stride);
        if (square < 0) {
            return false;
        }
        const double scaled = along + branch * std::sqrt(square);
        steps = size / scaled;
        if (steps > k && steps <= k + 1) {
            arc = {steps, scaled / size * base - slope};
            return true;
        }
    }
    return false;
}

/// Whether rounding can't take an arc far to one side of the target. `arriving` is its velocity there, and
/// `rounded` the speed on each axis whose rounding is not allowed for. Only the part across the path is a miss.
inline bool isNearEnough(const IntegratorParams& params, double time, double extent, Vec2d arriving, Vec2d rounded) {
    const double spare = toleratedDrift - roundingDrift(params, time, extent, 0);
    const double across =
        roundingDrift(params, time, 0, rounded.x * std::abs(arriving.y) + rounded.y * std::abs(arriving.x));
    return spare > 0 && across * across <= spare * spare * lengthSquared(arriving);
}

/// How many powers of two of speed shiftByRounding() allows for. Each has a quarter of the effect of the one above.
constexpr int countedBands = 3;

/// How far the engine's rounding of a velocity moves a body on one axis, while it goes evenly from one velocity to
/// another. Between two powers of two, adding `gain` is always out by the same amount.
inline double shiftByRounding(float gain, double h, double from, double to) {
    constexpr std::uint32_t exponentBits = 0x7F800000;
    const auto fastest = static_cast<float>(std::max(std::abs(from), std::abs(to)));
    auto band = std::bit_cast<float>(std::bit_cast<std::uint32_t>(fastest) & exponentBits);
    const auto least = std::min(from, to);
    const auto most = std::max(from, to);
    const auto weightWithin = [&](double speed) {
        const double low = std::max(least, std::min(most, -speed));
        const double high = std::max(least, std::min(most, speed));
        return (high - low) * (to - (high + low) / 2);
    };
    double sum = 0;
    double outer = weightWithin(2.0 * band);
    for (int i = 0; i < countedBands; ++i, band /= 2) {
        const float sample = 1.5f * band;
        const double inner = weightWithin(band);
        sum += (double{sample + gain} - sample - gain) * (outer - inner);
        outer = inner;
    }
    return gain != 0 ? h * sum / (double{gain} * std::abs(gain)) : 0;
}

/// Aims an arc off to make up for rounding, if that matters. Returns whether it is then sure to be right.
inline bool allowForRounding(PlainProblem problem, const IntegratorParams& params, double extent, double branch,
                             PlainArc& arc) {
    constexpr double uncountedShare = 1.0 / 16;
    const double rate = 1.0 / params.timeStep;
    const Vec2d arriving = rate * (arc.launch + (arc.steps + 1) * problem.fall);
    const double time = arc.steps * params.timeStep;
    const double speed = rate * problem.stride;
    const Vec2d rounded{problem.fall.x != 0 ? speed : 0, problem.fall.y != 0 ? speed : 0};
    if (lengthSquared(arriving) > double{params.speedCap} * params.speedCap) {
        return false;
    }
    if (isNearEnough(params, time, extent, arriving, rounded)) {
        return true;
    }
    const Vec2d shift{rounded.x > 0 ? shiftByRounding(params.gain.x, params.h, rate * arc.launch.x, arriving.x) : 0,
                      rounded.y > 0 ? shiftByRounding(params.gain.y, params.h, rate * arc.launch.y, arriving.y) : 0};
    problem.offset = problem.offset - shift;
    return isNearEnough(params, time, extent, arriving, uncountedShare * rounded) &&
           solveOnChords(problem, arc.steps, branch, arc);
}

/// As solveOnChords(), for a damped shot, whose chords come from the closed form.
///
/// Over what a unit of launch velocity has moved the body, its fall is a convex curve, and what a launch of this speed
/// can make up is a convex region. A chord's line lies under the curve. So if it misses the region, the curve does too.
PlainAnswer solveDamped(const ClosedForm& form, Vec2d offset, double speed, double branch, PlainArc& arc) {
    constexpr int mostDampedChords = 12;
    for (int i = 0; i < mostDampedChords && arc.steps < maxFlightSteps; ++i) {
        const double k = std::floor(std::max(0.0, arc.steps));
        const ClosedForm::Move from = form.afterSteps(k);
        const ClosedForm::Move to = form.afterSteps(k + 1);
        const Vec2d base = offset - from.drift;
        const Vec2d slope = to.drift - from.drift;
        const double reach = speed * from.perVelocity;
        const double growth = speed * to.perVelocity - reach;
        const double bend = lengthSquared(slope) - growth * growth;
        const double along = dot(base, slope) + reach * growth;
        const double size = lengthSquared(base) - reach * reach;
        const double square = along * along - bend * size;
        if (square < 0) {
            return bend > 0 ? PlainAnswer::outOfRange : PlainAnswer::undecided;
        }
        const double scaled = along + std::sqrt(square);
        const double part = branch > 0 ? size / scaled : (bend > 0 ? scaled / bend : k + 1);
        arc.steps = k + part;
        if (part > 0 && part <= 1 && (branch > 0 || bend > 0)) {
            arc.launch = speed / (reach + part * growth) * (base - part * slope);
            return PlainAnswer::found;
        }
    }
    return PlainAnswer::undecided;
}

/// `arcs` come with a guess at their steps, and leave with launches in m/s.
PlainAnswer aimDamped(const IntegratorParams& params, Vec2d offset, double speed, double extent,
                      std::array<PlainArc, 2>& arcs) {
    const ClosedForm form{params};
    for (const std::size_t i : {0U, 1U}) {
        PlainArc& arc = arcs[i];
        if (const PlainAnswer answer = solveDamped(form, offset, speed, i == 0 ? 1 : -1, arc);
            answer != PlainAnswer::found) {
            return i == 0 ? answer : PlainAnswer::undecided;
        }
        const Vec2d arriving = form.velocityAfter(arc.launch, arc.steps + 1);
        const Vec2d rounded{std::max(std::abs(arc.launch.x), std::abs(arriving.x)),
                            std::max(std::abs(arc.launch.y), std::abs(arriving.y))};
        if (lengthSquared(arriving) > double{params.speedCap} * params.speedCap ||
            !isNearEnough(params, arc.steps * params.timeStep, extent, arriving, rounded)) {
            return PlainAnswer::undecided;
        }
    }
    return PlainAnswer::found;
}

/// Whether stepping surely puts out of range a target that the textbook reaches after `earliest` to `latest` steps.
/// It adds at least lag × |fall| / 2 to the upward part of the launch, and so lag × `rise` to its square.
bool isJustOutOfRange(const PlainProblem& problem, double earliest, double latest) {
    const double fallSquared = dot(problem.fall, problem.fall);
    const double drop = dot(problem.offset, problem.fall);
    const double flattest = std::min(latest, std::max(earliest, std::sqrt(std::max(0.0, -2 * drop / fallSquared))));
    const double rise = flattest * fallSquared / 2 - drop / flattest;
    const double half = problem.stride * problem.stride - problem.lag * rise + drop;
    return rise > 0 && (half <= 0 || half * half < fallSquared * dot(problem.offset, problem.offset));
}

bool isPlain(const Flight& flight, const AimOptions& options) {
    const Vec2 zero{0, 0};
    return !hasForces(flight) && !flight.pointsAlongLaunch && options.targetVelocity == zero &&
           options.shooterVelocity == zero;
}

} // namespace

PlainAnswer aimPlainly(const Flight& flight, Vec2 target, float speed, const AimOptions& options, Arcs& arcs) {
    const IntegratorParams params = port::paramsOf(flight);
    if (!isPlain(flight, options) || speed > params.speedCap) {
        return PlainAnswer::undecided;
    }
    const Vec2 start = flight.localCentre == Vec2{0, 0} ? flight.position : launched(flight, {0, 0}).centre;
    const double timeStep = params.timeStep;
    const PlainProblem problem{widened(target) - widened(start), timeStep * params.subSteps * widened(params.gain),
                               1.0 / params.subSteps, speed * timeStep};

    // The textbook's |offset − s² fall / 2| = s stride is a quadratic in s².
    const double fallSquared = dot(problem.fall, problem.fall);
    const double distanceSquared = dot(problem.offset, problem.offset);
    const double drop = dot(problem.offset, problem.fall);
    const double half = problem.stride * problem.stride + drop;
    const double square = half * half - fallSquared * distanceSquared;
    const auto sizeOf = [](Vec2 v) { return std::max(std::abs(v.x), std::abs(v.y)); };
    const double extent = (sizeOf(start) + sizeOf(target)) / 2; // On average over the flight.
    const auto shotOf = [&](Vec2d launch, double steps) {
        return Shot{narrowed(launch), speed, flight.angle, static_cast<float>(steps * timeStep), target, flight.force};
    };
    if (square < 0 || half <= 0) {
        return PlainAnswer::outOfRange; // Stepping and damping only add to the speed that a shot needs.
    }
    const double root = std::sqrt(square);
    const double sum = half + root;
    // The lag moves the two roots towards each other by this much, to first order, and both back by half of itself.
    const double inwards = problem.lag * problem.stride * problem.stride / (2 * root);
    const double lowGuess = std::sqrt(2 * distanceSquared / sum) + inwards - problem.lag / 2;
    const double highGuess = std::sqrt(2 * sum / fallSquared) - inwards - problem.lag / 2;
    if (flight.linearDamping > 0) {
        std::array<PlainArc, 2> damped{{{std::sqrt(2 * distanceSquared / sum)}, {std::sqrt(2 * sum / fallSquared)}}};
        const PlainAnswer answer = aimDamped(params, problem.offset, speed, extent, damped);
        arcs = {shotOf(damped[0].launch, damped[0].steps), shotOf(damped[1].launch, damped[1].steps)};
        return answer == PlainAnswer::found && arcs.high.time > options.maxTime ? PlainAnswer::undecided : answer;
    }
    PlainArc low;
    PlainArc high;
    if (!solveOnChords(problem, lowGuess, 1, low) || !solveOnChords(problem, highGuess, -1, high) ||
        high.steps * timeStep > options.maxTime || !allowForRounding(problem, params, extent, 1, low) ||
        !allowForRounding(problem, params, extent, -1, high)) {
        const bool beyond =
            isJustOutOfRange(problem, std::sqrt(2 * distanceSquared / sum), std::sqrt(2 * sum / fallSquared));
        return beyond ? PlainAnswer::outOfRange : PlainAnswer::undecided;
    }
    arcs = {shotOf(1 / timeStep * low.launch, low.steps), shotOf(1 / timeStep * high.launch, high.steps)};
    return PlainAnswer::found;
}

} // namespace knack::inline KNACK_PORT::detail
