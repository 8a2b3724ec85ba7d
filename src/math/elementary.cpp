#include "math/elementary.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace knack::inline KNACK_PORT::detail::portable {
namespace {

constexpr double halfTurn = std::numbers::pi;
constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

/// 1 / first!, 1 / (first + stride)!, and so on.
template <std::size_t Count>
constexpr std::array<double, Count> inverseFactorials(int first, int stride) {
    std::array<double, Count> terms{};
    for (std::size_t i = 0; i < Count; ++i) {
        double factorial = 1;
        for (int n = 2; n <= first + static_cast<int>(i) * stride; ++n) {
            factorial *= n;
        }
        terms[i] = 1 / factorial;
    }
    return terms;
}

/// 1, 1/3, 1/5, and so on.
template <std::size_t Count>
constexpr std::array<double, Count> inverseOdds() {
    std::array<double, Count> terms{};
    for (std::size_t i = 0; i < Count; ++i) {
        terms[i] = 1 / static_cast<double>(2 * i + 1);
    }
    return terms;
}

/// By Horner's rule, written out in full.
template <auto Terms, std::size_t First = 0>
double polynomial([[maybe_unused]] double x) {
    if constexpr (First + 1 == Terms.size()) {
        return Terms[First];
    } else {
        return polynomial<Terms, First + 1>(x) * x + Terms[First];
    }
}

/// For |x| up to ln 2 / 2.
double smallExpm1(double x) {
    return x * polynomial<inverseFactorials<14>(1, 1)>(x);
}

/// ln((1 + s) / (1 − s)), for |s| up to 0.172.
double logOfRatio(double s) {
    return 2 * s * polynomial<inverseOdds<11>()>(s * s);
}

/// For t from 0 to 1. The series starts from the nearest eighth, whose arc tangent is known.
double arcTangent(double t) {
    static constexpr std::array<double, 9> ofEighths{0.0,
                                                     0.12435499454676144,
                                                     0.24497866312686414,
                                                     0.35877067027057225,
                                                     0.4636476090008061,
                                                     0.5585993153435624,
                                                     0.6435011087932844,
                                                     0.7188299996216245,
                                                     0.7853981633974483};
    const int eighths = static_cast<int>(16 * t + 1) / 2;
    const double node = static_cast<double>(eighths) / 8;
    const double rest = (t - node) / (1 + t * node);
    return ofEighths[static_cast<std::size_t>(eighths)] + rest * polynomial<inverseOdds<7>()>(-rest * rest);
}

} // namespace

// A quarter turn is taken off in two parts, the first of which is short enough for its product to be exact.
CosineSine cosineSine(double angle) {
    constexpr double largestReduced = 1e5;
    constexpr double quarterHigh = 0x1.921fb544p0;
    constexpr double quarterLow = 0x1.0b4611a626331p-34;
    if (!std::isfinite(angle)) {
        return {notANumber, notANumber};
    }
    angle = std::abs(angle) > largestReduced ? std::remainder(angle, 2 * halfTurn) : angle;
    const int quarters = static_cast<int>(angle * (2 / halfTurn) + std::copysign(0.5, angle));
    const double rest = (angle - quarters * quarterHigh) - quarters * quarterLow;
    const double cosine = polynomial<inverseFactorials<9>(0, 2)>(-rest * rest);
    const double sine = rest * polynomial<inverseFactorials<9>(1, 2)>(-rest * rest);
    switch (quarters & 3) {
    case 0: return {cosine, sine};
    case 1: return {-sine, cosine};
    case 2: return {-cosine, -sine};
    default: return {sine, -cosine};
    }
}

double atan2(double y, double x) {
    const bool steep = std::abs(y) > std::abs(x);
    const double ratio = y == 0 && x == 0 ? 0 : std::abs(steep ? x / y : y / x);
    if (std::isnan(ratio)) {
        return notANumber;
    }
    const double acute = steep ? halfTurn / 2 - arcTangent(ratio) : arcTangent(ratio);
    return std::copysign(std::signbit(x) ? halfTurn - acute : acute, y);
}

double exp(double x) {
    constexpr double beyondRange = 800;
    constexpr double ln2High = 0x1.62e42feep-1;
    constexpr double ln2Low = 0x1.a39ef35793c76p-33;
    if (std::isnan(x)) {
        return x;
    }
    x = std::clamp(x, -beyondRange, beyondRange);
    const int doublings = static_cast<int>(x * std::numbers::log2e + std::copysign(0.5, x));
    return std::ldexp(1 + smallExpm1((x - doublings * ln2High) - doublings * ln2Low), doublings);
}

double expm1(double x) {
    return std::abs(x) <= std::numbers::ln2 / 2 ? smallExpm1(x) : exp(x) - 1;
}

double log(double x) {
    if (!(x > 0) || std::isinf(x)) {
        return x == 0 ? -std::numeric_limits<double>::infinity() : (x > 0 ? x : notANumber);
    }
    int doublings = 0;
    double mantissa = std::frexp(x, &doublings);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --doublings;
    }
    return doublings * std::numbers::ln2 + logOfRatio((mantissa - 1) / (mantissa + 1));
}

double log1p(double x) {
    return std::abs(x) < 1 - std::numbers::sqrt2 / 2 ? logOfRatio(x / (2 + x)) : log(1 + x);
}

double pow(double base, double exponent) {
    return exponent == 0 ? 1 : exp(exponent * log(base));
}

} // namespace knack::inline KNACK_PORT::detail::portable
