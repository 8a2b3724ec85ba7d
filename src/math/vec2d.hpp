#pragma once

#include "math/elementary.hpp"

#include <cmath>

namespace knack::inline KNACK_PORT::detail {

/// A vector of doubles, for sums whose rounding would otherwise be as large as the engine's. Like b2Vec2, it is
/// left uninitialised by default, so that arrays of it cost nothing to make.
struct Vec2d {
    double x;
    double y;

    friend Vec2d operator+(Vec2d a, Vec2d b) { return {a.x + b.x, a.y + b.y}; }
    friend Vec2d operator-(Vec2d a, Vec2d b) { return {a.x - b.x, a.y - b.y}; }
    friend Vec2d operator*(double scale, Vec2d v) { return {scale * v.x, scale * v.y}; }
    friend double dot(Vec2d a, Vec2d b) { return a.x * b.x + a.y * b.y; }
    friend double cross(Vec2d a, Vec2d b) { return a.x * b.y - a.y * b.x; }
    friend double lengthSquared(Vec2d v) { return dot(v, v); }
    friend double length(Vec2d v) { return std::sqrt(dot(v, v)); }
    friend Vec2d leftOf(Vec2d v) { return {-v.y, v.x}; }
    friend Vec2d unit(Vec2d v) { return (1 / length(v)) * v; }
    /// `q` is the cosine and sine of an angle.
    friend Vec2d rotate(Vec2d q, Vec2d v) { return {q.x * v.x - q.y * v.y, q.y * v.x + q.x * v.y}; }
    friend Vec2d unrotate(Vec2d q, Vec2d v) { return {dot(v, q), cross(q, v)}; }
};

inline Vec2d widened(Vec2 v) {
    return {v.x, v.y};
}

inline Vec2 narrowed(Vec2d v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

inline Vec2d headingOf(double angle) {
    const portable::CosineSine turn = portable::cosineSine(angle);
    return {turn.cosine, turn.sine};
}

} // namespace knack::inline KNACK_PORT::detail
