#pragma once

// Both engines give vectors +, - and `scalar * vector`. These are the rest.

#include <knack/engine.hpp>
#include <sandbox/portable.hpp>

#include <cmath>
#include <numbers>

namespace sandbox {

inline constexpr float pi = std::numbers::pi_v<float>;

constexpr float radians(float degrees) {
    return degrees * pi / 180;
}

constexpr float degrees(float radians) {
    return radians * 180 / pi;
}

inline float dot(knack::Vec2 a, knack::Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

inline float cross(knack::Vec2 a, knack::Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

inline float length(knack::Vec2 v) {
    return std::sqrt(dot(v, v));
}

inline float distance(knack::Vec2 a, knack::Vec2 b) {
    return length(a - b);
}

/// The unit vector along `v`, or zero if `v` is.
inline knack::Vec2 normalised(knack::Vec2 v) {
    const float size = length(v);
    return size > 0 ? (1 / size) * v : v;
}

/// The unit vector at an angle from +x.
inline knack::Vec2 direction(float angle) {
    return {portable::cos(angle), portable::sin(angle)};
}

inline knack::Vec2 rotated(knack::Vec2 v, float angle) {
    const knack::Vec2 turn = direction(angle);
    return {turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y};
}

/// The same angle, from -pi to pi.
inline float wrapped(float angle) {
    return std::remainder(angle, 2 * pi);
}

} // namespace sandbox
