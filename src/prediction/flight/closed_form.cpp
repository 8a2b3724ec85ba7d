#include "prediction/flight/closed_form.hpp"

#include <limits>

namespace knack::inline KNACK_PORT::detail {
namespace {

/// The largest h w for which the series of the arc tangent is summed. The engine's own cap is π/4.
constexpr double largestSummedTurn = 0.8;
/// The size of term, relative to the first, at which that series stops: below a float's precision.
constexpr double negligibleTerm = 1e-9;
/// Below this speed, in m/s, the rounding of a velocity is too small to matter.
constexpr double slowestBand = 0.25;
/// Enough for any speed down to that and up again. It only stops a velocity that settles on a band's very edge.
constexpr int mostBands = 70;

} // namespace

ClosedForm::Decay::Decay(double factor)
    : keep{factor}, loss{1 - factor}, logarithm{loss > 0 ? portable::log(factor) : 0} {}

ClosedForm::ClosedForm(const IntegratorParams& params)
    : params_{params}, decay_{params.keep}, gain_{port::shareOfGain(params) * widened(params.gain)} {}

Vec2d ClosedForm::weightsAfter(double n) const {
    const double kept = decay_.keep * decay_.sum(n);
    return params_.h * Vec2d{kept, decay_.loss > 0 ? (n - kept) / decay_.loss : n * (n + 1) / 2};
}

ClosedForm::Move ClosedForm::afterSteps(double steps) const {
    const Vec2d weights = weightsAfter(steps * params_.subSteps);
    return {weights.x, weights.y * gain_};
}

// Between two powers of two, floats are evenly spaced, so adding the gain to any of them adds the same whole number of
// spaces. Within such a band the recurrence holds with that rounded gain.
ClosedForm::Progress ClosedForm::roundedAfter(double velocity, float gain, double steps) const {
    Progress progress{0, velocity};
    double left = steps * params_.subSteps;
    for (int band = 1; left > 0; ++band) {
        const double v = progress.velocity;
        const bool slow = std::abs(v) < slowestBand;
        const double inner = slow ? -slowestBand : std::copysign(std::ldexp(1.0, std::ilogb(v)), v);
        const double outer = slow ? slowestBand : 2 * inner;
        const double space = std::abs(inner) * std::numeric_limits<float>::epsilon();
        const double added = port::shareOfGain(params_) * (slow ? gain : std::nearbyint(gain / space) * space);
        const double change = added - decay_.loss * v;
        const double toEdge = ((change > 0 ? std::max(inner, outer) : std::min(inner, outer)) - v) / change;
        double n = left;
        if (change != 0 && decay_.loss * toEdge < 1 && band < mostBands) {
            const double exact = decay_.loss > 0 ? portable::log1p(-decay_.loss * toEdge) / decay_.logarithm : toEdge;
            n = std::min(left, std::floor(exact) + 1);
        }
        progress = {progress.shift + dot(weightsAfter(n), {v, added}), v + decay_.sum(n) * change};
        left -= n;
    }
    return progress;
}

ClosedForm::Move ClosedForm::afterTime(double time) const {
    const double steps = time / params_.timeStep;
    const double whole = std::floor(steps);
    const double part = steps - whole;
    const Move from = afterSteps(whole);
    const Move to = afterSteps(whole + 1);
    return {from.perVelocity + part * (to.perVelocity - from.perVelocity), from.drift + part * (to.drift - from.drift)};
}

Vec2d ClosedForm::velocityAfter(Vec2d launch, double steps) const {
    const double sum = decay_.sum(steps * params_.subSteps);
    return (1 - decay_.loss * sum) * launch + sum * gain_;
}

double ClosedForm::turningStep(Vec2d launch, Vec2d axis) const {
    const double speed = dot(launch, axis);
    const double gain = dot(gain_, axis);
    if (speed * gain >= 0) {
        return 0;
    }
    const double undamped = -speed / gain;
    const double subSteps = decay_.loss > 0 ? -portable::log1p(decay_.loss * undamped) / decay_.logarithm : undamped;
    const double before = std::floor(subSteps / params_.subSteps);
    const double further = dot(afterSteps(before + 1).of(launch) - afterSteps(before).of(launch), axis);
    return further * speed > 0 ? before + 1 : before;
}

// The velocity moves along a straight line, so it is longest at one end.
bool ClosedForm::staysUnderCap(Vec2d launch, double steps) const {
    return length(launch) <= params_.speedCap && length(velocityAfter(launch, steps)) <= params_.speedCap;
}

bool ClosedForm::coversSpin(double spin) const {
    return std::abs(spin) <= params_.spinCap &&
           (!port::turnsByTangent || std::abs(spin) * params_.h <= largestSummedTurn);
}

double ClosedForm::spinAfter(double spin, double steps) const {
    return spin * portable::pow(static_cast<double>(params_.keepSpin), steps * params_.subSteps);
}

// Each power in atan x = x − x³/3 + x⁵/5 − … shrinks geometrically from one sub-step to the next, and so has a sum.
double ClosedForm::turnAfter(double spin, double steps) const {
    const double n = steps * params_.subSteps;
    const double keep = params_.keepSpin;
    const double first = params_.h * spin * keep;
    double turn = first * Decay{keep}.sum(n);
    if constexpr (!port::turnsByTangent) {
        return turn;
    }
    double relative = -first * first;
    for (int power = 3; std::abs(relative) > negligibleTerm; power += 2) {
        turn += first * relative / power * Decay{std::max(portable::pow(keep, power), negligibleTerm)}.sum(n);
        relative *= -first * first;
    }
    return turn;
}

} // namespace knack::inline KNACK_PORT::detail
