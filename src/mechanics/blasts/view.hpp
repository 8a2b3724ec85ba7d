#pragma once

// The world as a blast sees it. Each ray has a key, and every outline becomes curves that give one point for each key
// in a range. All of it is in double precision and measured from the origin, so it adds no rounding of its own to the
// engine's floats.

#include "math/vec2d.hpp"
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
inline double bearingOf(Vec2d direction) {
    constexpr double notZero = 1e-300;
    return std::copysign(1 - direction.x / (std::abs(direction.x) + std::abs(direction.y) + notZero), direction.y);
}

/// The direction of a bearing. Its length is from √½ to 1.
inline Vec2d directionOf(double bearing) {
    const double x = 1 - std::abs(bearing);
    return {x, std::copysign(1 - std::abs(x), bearing)};
}

/// A piece of an outline that each ray in its range meets once.
struct Curve {
    Range keys;
    Vec2d a; ///< A line's end with the lower key, or an arc's centre.
    Vec2d b; ///< A line's other end.
    /// 0 for a line. Above 0 for the near side of a circle, and below 0 for the far side.
    double radius;

    [[nodiscard]] bool isLine() const { return radius == 0; }
};

/// Radial rays leave the origin, and their key is their bearing. Parallel rays run along +x, and their key is their y.
struct View {
    bool parallel = false;
    Vec2d origin{0, 0}; ///< In the world.
    Vec2d axis{1, 0};   ///< The view's +x, in the world.

    [[nodiscard]] Vec2d fromWorld(Vec2 world) const { return unrotate(axis, widened(world) - origin); }
    [[nodiscard]] Vec2 toWorld(Vec2d p) const { return narrowed(origin + rotate(axis, p)); }

    [[nodiscard]] double keyOf(Vec2d p) const { return parallel ? p.y : bearingOf(p); }
    /// Positive if the key rises from `a` to `b`.
    [[nodiscard]] double turn(Vec2d a, Vec2d b) const { return parallel ? b.y - a.y : cross(a, b); }
    /// How far a ray has come when it reaches a point.
    [[nodiscard]] double depthOf(Vec2d p) const { return parallel ? p.x : length(p); }
    /// Rises with the depth, and is cheaper.
    [[nodiscard]] double rankOf(Vec2d p) const { return parallel ? p.x * std::abs(p.x) : lengthSquared(p); }
    [[nodiscard]] Vec2d startOf(double key) const { return {0, parallel ? key : 0}; }
    [[nodiscard]] Vec2d headingOf(double key) const { return parallel ? Vec2d{1, 0} : directionOf(key); }

    /// Where a ray meets a curve. A ray that just misses gets the nearest end.
    [[nodiscard]] Vec2d pointOn(const Curve& curve, double key) const {
        const Vec2d heading = headingOf(key);
        const Vec2d toA = curve.a - startOf(key);
        if (curve.isLine()) {
            const Vec2d along = curve.b - curve.a;
            constexpr double notZero = 1e-300;
            const double share = cross(toA, heading) / std::max(cross(heading, along), notZero);
            return curve.a + std::min(std::max(share, 0.0), 1.0) * along;
        }
        const double aside = cross(toA, heading);
        const double halfChord =
            std::sqrt(std::max(0.0, curve.radius * curve.radius * lengthSquared(heading) - aside * aside));
        return startOf(key) +
               ((dot(toA, heading) - std::copysign(halfChord, curve.radius)) / lengthSquared(heading)) * heading;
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
