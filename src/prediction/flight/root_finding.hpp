#pragma once

// Roots and minima of a function of one number. The function may be noisy, and returns NaN where it has no value.

#include <knack/engine.hpp>

#include <array>
#include <optional>

namespace knack::inline KNACK_PORT::detail {

/// Refers to any callable from double to double, which must outlive it.
class CurveRef {
public:
    template <typename Function>
    CurveRef(const Function& function)
        : function_{&function},
          call_{[](const void* self, double x) -> double { return (*static_cast<const Function*>(self))(x); }} {}

    double operator()(double x) const { return call_(function_, x); }

private:
    const void* function_;
    double (*call_)(const void*, double);
};

struct CurvePoint {
    double x = 0;
    double y = 0;
};

struct Interval {
    double from = 0;
    double to = 0;
};

struct Root {
    double x = 0;
    bool rising = false; ///< Whether the curve goes from below 0 to above.
};

/// In ascending order. Of more than fit, the last is kept and some in the middle are dropped.
struct Roots {
    std::array<Root, 8> items{};
    int count = 0;
};

/// The root between two points of opposite sign, to within a share `precision` of x.
std::optional<double> rootBetween(CurveRef curve, CurvePoint a, CurvePoint b, double precision);

/// The lowest point of a curve with one dip in the interval, to within `tolerance` in x.
CurvePoint lowestIn(CurveRef curve, Interval interval, double tolerance);

/// Every root in an interval of positive numbers, including pairs that lie close together.
Roots rootsIn(CurveRef curve, Interval interval, double precision);

/// The lowest point in an interval of positive numbers, for a curve that may have several dips.
CurvePoint lowestOfAll(CurveRef curve, Interval interval, double precision);

/// The same in fewer samples, if the curve is a smooth dip near `guess`. `precision` is a share of y.
CurvePoint lowestNear(CurveRef curve, double guess, Interval interval, double precision);

/// Where a root has moved to, now that its curve has changed a little. It stays within `limits`.
std::optional<double> followRoot(CurveRef curve, Root old, Interval limits, double precision);

} // namespace knack::inline KNACK_PORT::detail
