#include "prediction/flight/root_finding.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace knack::inline KNACK_PORT::detail {
namespace {

/// The ratio between neighbouring samples of a scan. A curve is taken to turn at most once within two of these.
constexpr double scanRatio = 1.25;
/// Far more than either search needs; it only bounds the work when noise keeps one from converging.
constexpr int mostSearchRounds = 100;
/// The first stride of followRoot(), as a share of x. Each further one is twice as long, up to the scan's.
constexpr double firstStride = 0.01;
/// How many strides followRoot() takes through values that the curve doesn't have.
constexpr int mostBlindStrides = 8;

CurvePoint sample(CurveRef curve, double x) {
    return {x, curve(x)};
}

bool straddle(CurvePoint a, CurvePoint b) {
    return (a.y < 0 && b.y >= 0) || (a.y >= 0 && b.y < 0);
}

/// Between the outer two of three points on one side of 0, a point on the other side, if the middle one hints at it.
std::optional<CurvePoint> hiddenDip(CurveRef curve, const std::array<CurvePoint, 3>& points, double precision) {
    const auto& [first, middle, last] = points;
    const double sign = middle.y < 0 ? -1 : 1;
    if (!(sign * middle.y < sign * first.y && sign * middle.y <= sign * last.y)) {
        return std::nullopt;
    }
    const auto [from, to] = std::minmax(first.x, last.x);
    // Near a minimum, an error in x changes y by its square.
    const CurvePoint lowest =
        lowestIn([&](double x) { return sign * curve(x); }, {from, to}, std::sqrt(precision) * to);
    return lowest.y < 0 ? std::optional{CurvePoint{lowest.x, sign * lowest.y}} : std::nullopt;
}

} // namespace

// False position, which halves the weight of an end each time that it is kept (the Illinois method).
std::optional<double> rootBetween(CurveRef curve, CurvePoint a, CurvePoint b, double precision) {
    CurvePoint best = std::abs(a.y) < std::abs(b.y) ? a : b;
    for (int round = 0; round < mostSearchRounds && best.y != 0; ++round) {
        const CurvePoint next = sample(curve, a.x + (b.x - a.x) * a.y / (a.y - b.y));
        if (std::isnan(next.y)) {
            return std::nullopt;
        }
        if (straddle(next, b)) {
            a = b;
        } else {
            a.y /= 2;
        }
        b = next;
        best = std::abs(next.y) < std::abs(best.y) ? next : best;
        if (std::abs(b.x - a.x) <= precision * std::abs(b.x)) {
            break;
        }
    }
    return best.x;
}

// Golden-section search.
CurvePoint lowestIn(CurveRef curve, Interval interval, double tolerance) {
    constexpr double share = 2 - std::numbers::phi;
    double near = interval.from;
    double far = interval.to;
    CurvePoint best = sample(curve, near + share * (far - near));
    for (int round = 0; round < mostSearchRounds && std::abs(far - near) > tolerance; ++round) {
        const CurvePoint next = sample(curve, best.x + share * (far - best.x));
        if (next.y < best.y || std::isnan(best.y)) {
            near = best.x;
            best = next;
        } else {
            far = near;
            near = next.x;
        }
    }
    return best;
}

Roots rootsIn(CurveRef curve, Interval interval, double precision) {
    Roots roots;
    const auto add = [&](CurvePoint a, CurvePoint b) {
        if (const std::optional<double> x = rootBetween(curve, a, b, precision)) {
            roots.count = std::min(roots.count + 1, static_cast<int>(roots.items.size()));
            roots.items[roots.count - 1] = {*x, a.y < b.y};
        }
    };
    CurvePoint middle = sample(curve, interval.from);
    CurvePoint first = middle;
    while (middle.x < interval.to) {
        const CurvePoint last = sample(curve, std::min(middle.x * scanRatio, interval.to));
        if (straddle(middle, last)) {
            add(middle, last);
        } else if (const std::optional<CurvePoint> dip = hiddenDip(curve, {first, middle, last}, precision)) {
            add(first, *dip);
            add(*dip, last);
        }
        first = middle;
        middle = last;
    }
    return roots;
}

CurvePoint lowestOfAll(CurveRef curve, Interval interval, double precision) {
    CurvePoint best = sample(curve, interval.from);
    for (double x = interval.from; x < interval.to;) {
        x = std::min(x * scanRatio, interval.to);
        const CurvePoint next = sample(curve, x);
        best = next.y < best.y || std::isnan(best.y) ? next : best;
    }
    const Interval around{std::max(best.x / scanRatio, interval.from), std::min(best.x * scanRatio, interval.to)};
    const CurvePoint refined = lowestIn(curve, around, std::sqrt(precision) * best.x);
    return refined.y < best.y ? refined : best;
}

// Parabolic interpolation, which is trusted once the curve has the value that the parabola said it would.
CurvePoint lowestNear(CurveRef curve, double guess, Interval interval, double precision) {
    constexpr std::array spreads{0.06, 0.02};
    CurvePoint middle = sample(curve, guess);
    for (const double spread : spreads) {
        const double stride = spread * middle.x;
        if (middle.x - 2 * stride < interval.from || middle.x + 2 * stride > interval.to) {
            break;
        }
        const double before = curve(middle.x - stride);
        const double after = curve(middle.x + stride);
        const double bend = before + after - 2 * middle.y;
        const double shift = (before - after) / (2 * bend);
        if (!(bend > 0 && std::abs(shift) <= 2)) {
            break;
        }
        const double expected = middle.y - bend * shift * shift / 2;
        middle = sample(curve, middle.x + shift * stride);
        if (std::abs(middle.y - expected) <= precision * std::abs(expected)) {
            return middle;
        }
    }
    return lowestOfAll(curve, interval, precision);
}

std::optional<double> followRoot(CurveRef curve, Root old, Interval limits, double precision) {
    CurvePoint middle = sample(curve, old.x);
    // A curve with no value at the old root usually begins beyond it: the shot can't get there so soon.
    for (int i = 0; i < mostBlindStrides && std::isnan(middle.y); ++i) {
        middle = sample(curve, std::min(middle.x * scanRatio, limits.to));
    }
    const bool onwards = (middle.y < 0) == old.rising;
    CurvePoint first = middle;
    double stride = firstStride;
    for (int blind = 0; blind < mostBlindStrides && !std::isnan(middle.y);) {
        const double x =
            std::clamp(onwards ? middle.x * (1 + stride) : middle.x / (1 + stride), limits.from, limits.to);
        if (x == middle.x) {
            break;
        }
        const CurvePoint last = sample(curve, x);
        if (std::isnan(last.y)) {
            ++blind;
            stride /= 2;
            continue;
        }
        if (straddle(middle, last)) {
            return rootBetween(curve, middle, last, precision);
        }
        if (const std::optional<CurvePoint> dip = hiddenDip(curve, {first, middle, last}, precision)) {
            return rootBetween(curve, first, *dip, precision);
        }
        if (std::abs(last.y) > std::abs(middle.y) && stride >= scanRatio - 1) {
            break;
        }
        first = middle;
        middle = last;
        stride = blind > 0 ? stride : std::min(2 * stride, scanRatio - 1);
    }
    return std::nullopt;
}

} // namespace knack::inline KNACK_PORT::detail
