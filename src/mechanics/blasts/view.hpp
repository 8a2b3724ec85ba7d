#pragma once

// The world as a blast sees it. Each ray has a key, and every outline becomes curves that give one point for each key
// in a range. All of it is in double precision and measured from the origin, so it adds no rounding of its own to the
// engine's floats.

#include "math/vector.hpp"

#include <array>
#include <cstdint>

namespace knack::inline KNACK_PORT::detail::blast {

using Index = std::uint32_t;
inline constexpr Index noIndex = ~Index{0};

template <typename List>
Index sizeOf(const List& list) {
    return static_cast<Index>(list.size());
}

struct Point {
    double x;
    double y;

    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(double scale, Point p) { return {scale * p.x, scale * p.y}; }

    [[nodiscard]] double dot(Point other) const { return x * other.x + y * other.y; }
    [[nodiscard]] double cross(Point other) const { return x * other.y - y * other.x; }
    [[nodiscard]] double squared() const { return x * x + y * y; }
    [[nodiscard]] double length() const { return std::sqrt(squared()); }
    [[nodiscard]] Point left() const { return {-y, x}; }
    [[nodiscard]] Point unit() const { return (1 / length()) * *this; }
    /// `turn` is the cosine and sine of an angle.
    [[nodiscard]] Point turned(Point turn) const { return {turn.x * x - turn.y * y, turn.y * x + turn.x * y}; }
    [[nodiscard]] Point unturned(Point turn) const { return {dot(turn), turn.cross(*this)}; }
};

inline Point widened(Vec2 v) {
    return {v.x, v.y};
}
inline Vec2 narrowed(Point p) {
    return {static_cast<float>(p.x), static_cast<float>(p.y)};
}

/// A range of keys.
struct Range {
    double begin = 0;
    double end = 0;

    [[nodiscard]] bool empty() const { return begin >= end; }
    [[nodiscard]] double width() const { return end - begin; }
    [[nodiscard]] bool holds(double key) const { return begin < key && key < end; }
    [[nodiscard]] Range within(Range other) const { return {std::max(begin, other.begin), std::min(end, other.end)}; }
    /// A key at which to test the whole range. It avoids the middle, where symmetric scenes put their tangents.
    [[nodiscard]] double probe() const { return begin + (std::numbers::sqrt2 - 1) * width(); }
};

/// The keys of a whole turn.
inline constexpr Range wholeTurn{-2, 2};

/// A key that rises with a direction's angle, from -2 at -π to 2 at π, and needs no trigonometry.
inline double bearingOf(Point direction) {
    constexpr double notZero = 1e-300;
    return std::copysign(1 - direction.x / (std::abs(direction.x) + std::abs(direction.y) + notZero), direction.y);
}

/// The direction of a bearing. Its length is from √½ to 1.
inline Point directionOf(double bearing) {
    const double x = 1 - std::abs(bearing);
    return {x, std::copysign(1 - std::abs(x), bearing)};
}

/// A piece of an outline that each ray in its range meets once.
struct Curve {
    Range keys;
    Point a; ///< A line's end with the lower key, or an arc's centre.
    Point b; ///< A line's other end.
    /// 0 for a line. Above 0 for the near side of a circle, and below 0 for the far side.
    double radius;

    [[nodiscard]] bool isLine() const { return radius == 0; }
};

/// Radial rays leave the origin, and their key is their bearing. Parallel rays run along +x, and their key is their y.
struct View {
    bool parallel = false;
    Point origin{0, 0}; ///< In the world.
    Point axis{1, 0};   ///< The view's +x, in the world.

    [[nodiscard]] Point fromWorld(Vec2 world) const { return (widened(world) - origin).unturned(axis); }
    [[nodiscard]] Vec2 toWorld(Point p) const { return narrowed(origin + p.turned(axis)); }

    [[nodiscard]] double keyOf(Point p) const { return parallel ? p.y : bearingOf(p); }
    /// Positive if the key rises from `a` to `b`.
    [[nodiscard]] double turn(Point a, Point b) const { return parallel ? b.y - a.y : a.cross(b); }
    /// How far a ray has come when it reaches a point.
    [[nodiscard]] double depthOf(Point p) const { return parallel ? p.x : p.length(); }
    /// Rises with the depth, and is cheaper.
    [[nodiscard]] double rankOf(Point p) const { return parallel ? p.x * std::abs(p.x) : p.squared(); }
    [[nodiscard]] Point startOf(double key) const { return {0, parallel ? key : 0}; }
    [[nodiscard]] Point headingOf(double key) const { return parallel ? Point{1, 0} : directionOf(key); }

    /// Where a ray meets a curve. A ray that just misses gets the nearest end.
    [[nodiscard]] Point pointOn(const Curve& curve, double key) const {
        const Point heading = headingOf(key);
        const Point toA = curve.a - startOf(key);
        if (curve.isLine()) {
            const Point along = curve.b - curve.a;
            constexpr double notZero = 1e-300;
            const double share = toA.cross(heading) / std::max(heading.cross(along), notZero);
            return curve.a + std::min(std::max(share, 0.0), 1.0) * along;
        }
        const double aside = toA.cross(heading);
        const double halfChord =
            std::sqrt(std::max(0.0, curve.radius * curve.radius * heading.squared() - aside * aside));
        return startOf(key) +
               ((toA.dot(heading) - std::copysign(halfChord, curve.radius)) / heading.squared()) * heading;
    }

    [[nodiscard]] double rankOn(const Curve& curve, double key) const { return rankOf(pointOn(curve, key)); }
    [[nodiscard]] double depthOn(const Curve& curve, double key) const { return depthOf(pointOn(curve, key)); }

    /// The curve of all points at one depth.
    [[nodiscard]] Curve rimAt(double depth, Range keys) const {
        return parallel ? Curve{keys, {depth, keys.begin}, {depth, keys.end}, 0} : Curve{keys, {0, 0}, {0, 0}, -depth};
    }
};

/// Up to two keys, in rising order.
struct Crossings {
    std::array<double, 2> keys{};
    int count = 0;
};

/// The keys inside `range` at which the whole lines or circles of two curves meet.
Crossings crossingsOf(const View& view, const Curve& first, const Curve& second, Range range);

/// Calls `visit(range)` for each part of `range` in which two curves don't cross.
template <typename Visit>
void splitAtCrossings(const View& view, const Curve& first, const Curve& second, Range range, Visit&& visit) {
    const Crossings crossings = crossingsOf(view, first, second, range);
    for (int i = 0; i < crossings.count; ++i) {
        visit(Range{range.begin, crossings.keys[i]});
        range.begin = crossings.keys[i];
    }
    visit(range);
}

/// Calls `visit(range)` for each part of `range` in which `first` is nearer than `second`. Flush curves are not.
template <typename Visit>
void whereNearer(const View& view, const Curve& first, const Curve& second, Range range, Visit&& visit) {
    constexpr double flush = 1e-6; // A share of the squared depth: a few roundings of a float.
    splitAtCrossings(view, first, second, range, [&](Range part) {
        if (view.rankOn(first, part.probe()) < (1 - flush) * view.rankOn(second, part.probe())) {
            visit(part);
        }
    });
}

} // namespace knack::inline KNACK_PORT::detail::blast
