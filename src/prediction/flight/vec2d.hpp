#pragma once

#include <knack/engine.hpp>

#include <cmath>

namespace knack::inline KNACK_PORT::detail {

/// A vector of doubles, for sums whose rounding would otherwise be as large as the engine's.
struct Vec2d {
    double x = 0;
    double y = 0;

    friend Vec2d operator+(Vec2d a, Vec2d b) { return {a.x + b.x, a.y + b.y}; }
    friend Vec2d operator-(Vec2d a, Vec2d b) { return {a.x - b.x, a.y - b.y}; }
    friend Vec2d operator*(double scale, Vec2d v) { return {scale * v.x, scale * v.y}; }
    friend double dot(Vec2d a, Vec2d b) { return a.x * b.x + a.y * b.y; }
    friend double cross(Vec2d a, Vec2d b) { return a.x * b.y - a.y * b.x; }
    friend double length(Vec2d v) { return std::sqrt(dot(v, v)); }
};

inline Vec2d widened(Vec2 v) {
    return {v.x, v.y};
}

inline Vec2 narrowed(Vec2d v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

inline Vec2d headingOf(double angle) {
    return {std::cos(angle), std::sin(angle)};
}

} // namespace knack::inline KNACK_PORT::detail
