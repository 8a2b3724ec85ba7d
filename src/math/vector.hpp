#pragma once

// Vectors, rotations, transforms and boxes. Both engines give b2Vec2 the operators +, - and `float * vector`.

#include "math/elementary.hpp"
#include "math/units.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace knack::inline KNACK_PORT::detail {

inline constexpr float pi = std::numbers::pi_v<float>;

inline float inverseOrZero(float value) {
    return value > 0 ? 1.0f / value : 0.0f;
}

inline float dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
inline float cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}
inline Vec2 leftOf(Vec2 v) {
    return {-v.y, v.x};
}
inline Vec2 rightOf(Vec2 v) {
    return {v.y, -v.x};
}
inline float lengthSquared(Vec2 v) {
    return dot(v, v);
}
inline float length(Vec2 v) {
    return std::sqrt(dot(v, v));
}
inline Vec2 lerp(Vec2 a, Vec2 b, float t) {
    return a + t * (b - a);
}

/// The unit vector along `v`, or zero if `v` is too short to have a direction.
inline Vec2 unit(Vec2 v) {
    const float size = length(v);
    return size > 1e-18f ? (1 / size) * v : Vec2{0, 0};
}

struct Rotation {
    float c = 1;
    float s = 0;
};

inline Rotation rotationBy(float angle) {
    const portable::CosineSine turn = portable::cosineSine(angle);
    return {static_cast<float>(turn.cosine), static_cast<float>(turn.sine)};
}
inline float angleOf(Rotation q) {
    return portable::atan2(q.s, q.c);
}
inline Rotation inverse(Rotation q) {
    return {q.c, -q.s};
}
inline Rotation compose(Rotation a, Rotation b) {
    return {a.c * b.c - a.s * b.s, a.s * b.c + a.c * b.s};
}
inline Vec2 rotate(Rotation q, Vec2 v) {
    return {q.c * v.x - q.s * v.y, q.s * v.x + q.c * v.y};
}
inline Vec2 unrotate(Rotation q, Vec2 v) {
    return {q.c * v.x + q.s * v.y, q.c * v.y - q.s * v.x};
}

struct Transform {
    Vec2 p{0, 0};
    Rotation q{};
};

inline Vec2 toWorld(const Transform& frame, Vec2 local) {
    return frame.p + rotate(frame.q, local);
}
inline Vec2 toLocal(const Transform& frame, Vec2 world) {
    return unrotate(frame.q, world - frame.p);
}

/// `other` as seen from `frame`.
inline Transform toLocal(const Transform& frame, const Transform& other) {
    return {toLocal(frame, other.p), compose(inverse(frame.q), other.q)};
}

/// The transform that `local` is, in the frame that `frame` is given in.
inline Transform toWorld(const Transform& frame, const Transform& local) {
    return {toWorld(frame, local.p), compose(frame.q, local.q)};
}

inline bool operator==(const Transform& a, const Transform& b) {
    return a.p == b.p && a.q.c == b.q.c && a.q.s == b.q.s;
}

struct Box {
    Vec2 lower{0, 0};
    Vec2 upper{0, 0};
};

inline Box merged(const Box& a, const Box& b) {
    return {{std::min(a.lower.x, b.lower.x), std::min(a.lower.y, b.lower.y)},
            {std::max(a.upper.x, b.upper.x), std::max(a.upper.y, b.upper.y)}};
}

inline Box grown(const Box& box, float margin) {
    return {box.lower - Vec2{margin, margin}, box.upper + Vec2{margin, margin}};
}

inline bool contains(const Box& outer, const Box& inner) {
    return outer.lower.x <= inner.lower.x && outer.lower.y <= inner.lower.y && inner.upper.x <= outer.upper.x &&
           inner.upper.y <= outer.upper.y;
}

inline Box boxAround(Vec2 a, Vec2 b) {
    return merged({a, a}, {b, b});
}

/// Around a box that is given in a frame.
inline Box boundsIn(const Transform& frame, const Box& local) {
    const Vec2 middle = toWorld(frame, lerp(local.lower, local.upper, 0.5f));
    const Vec2 half = 0.5f * (local.upper - local.lower);
    const float c = std::abs(frame.q.c);
    const float s = std::abs(frame.q.s);
    const Vec2 reach{c * half.x + s * half.y, s * half.x + c * half.y};
    return {middle - reach, middle + reach};
}

/// Where two boxes overlap.
inline Box clipped(const Box& a, const Box& b) {
    return {{std::max(a.lower.x, b.lower.x), std::max(a.lower.y, b.lower.y)},
            {std::min(a.upper.x, b.upper.x), std::min(a.upper.y, b.upper.y)}};
}

inline bool overlap(const Box& a, const Box& b) {
    return a.lower.x <= b.upper.x && b.lower.x <= a.upper.x && a.lower.y <= b.upper.y && b.lower.y <= a.upper.y;
}

} // namespace knack::inline KNACK_PORT::detail
