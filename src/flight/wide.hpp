#pragma once

#include <knack/engine.hpp>

#include <cmath>

namespace knack::inline KNACK_PORT::detail {

/// A vector of doubles, for sums whose rounding would otherwise be as large as the engine's.
struct Wide {
    double x = 0;
    double y = 0;

    friend Wide operator+(Wide a, Wide b) { return {a.x + b.x, a.y + b.y}; }
    friend Wide operator-(Wide a, Wide b) { return {a.x - b.x, a.y - b.y}; }
    friend Wide operator*(double scale, Wide v) { return {scale * v.x, scale * v.y}; }
    friend double dot(Wide a, Wide b) { return a.x * b.x + a.y * b.y; }
    friend double cross(Wide a, Wide b) { return a.x * b.y - a.y * b.x; }
    friend double length(Wide v) { return std::sqrt(dot(v, v)); }
};

inline Wide widened(Vec2 v) {
    return {v.x, v.y};
}

inline Vec2 narrowed(Wide v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

inline Wide headingOf(double angle) {
    return {std::cos(angle), std::sin(angle)};
}

} // namespace knack::inline KNACK_PORT::detail
