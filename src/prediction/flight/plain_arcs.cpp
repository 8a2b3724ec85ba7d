#include "prediction/flight/plain_arcs.hpp"

#include "prediction/flight/shot_family.hpp"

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

/// Whether an arc stays under the speed cap, and rounding can't take it far to one side of the target.
inline bool needsNoReplay(const PlainProblem& problem, const PlainArc& arc, const IntegratorParams& params,
                          double extent) {
    const Vec2d arriving = arc.launch + (arc.steps + 1) * problem.fall;
    const double arrivingSquared = dot(arriving, arriving);
    const double cap = static_cast<double>(params.speedCap) * params.timeStep;
    const double time = arc.steps * params.timeStep;
    // A velocity is rounded on each axis that the fall changes, and only the part of that across the path is a miss.
    const double spare = toleratedDrift - roundingDrift(params, time, extent, 0);
    const double perAxis = roundingDrift(params, time, 0, problem.stride / params.timeStep);
    const double across =
        perAxis * ((problem.fall.x != 0 ? std::abs(arriving.y) : 0) + (problem.fall.y != 0 ? std::abs(arriving.x) : 0));
    return arrivingSquared <= cap * cap && spare > 0 && across * across <= spare * spare * arrivingSquared;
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
    return flight.linearDamping == 0 && !hasForces(flight) && !flight.pointsAlongLaunch &&
           options.targetVelocity == zero && options.shooterVelocity == zero;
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
    if (square < 0 || half <= 0) {
        return PlainAnswer::outOfRange; // Stepping only adds to the upward speed that a shot needs.
    }
    const double root = std::sqrt(square);
    const double sum = half + root;
    // The lag moves the two roots towards each other by this much, to first order, and both back by half of itself.
    const double inwards = problem.lag * problem.stride * problem.stride / (2 * root);
    const double lowGuess = std::sqrt(2 * distanceSquared / sum) + inwards - problem.lag / 2;
    const double highGuess = std::sqrt(2 * sum / fallSquared) - inwards - problem.lag / 2;
    PlainArc low;
    PlainArc high;
    const auto sizeOf = [](Vec2 v) { return std::max(std::abs(v.x), std::abs(v.y)); };
    const double extent = (sizeOf(start) + sizeOf(target)) / 2; // On average over the flight.
    if (!solveOnChords(problem, lowGuess, 1, low) || !solveOnChords(problem, highGuess, -1, high) ||
        high.steps * timeStep > options.maxTime || !needsNoReplay(problem, low, params, extent) ||
        !needsNoReplay(problem, high, params, extent)) {
        const bool beyond =
            isJustOutOfRange(problem, std::sqrt(2 * distanceSquared / sum), std::sqrt(2 * sum / fallSquared));
        return beyond ? PlainAnswer::outOfRange : PlainAnswer::undecided;
    }
    const auto shotOf = [&](const PlainArc& arc) {
        return Shot{narrowed(1 / timeStep * arc.launch),      speed,  flight.angle,
                    static_cast<float>(arc.steps * timeStep), target, flight.force};
    };
    arcs = {shotOf(low), shotOf(high)};
    return PlainAnswer::found;
}

} // namespace knack::inline KNACK_PORT::detail
