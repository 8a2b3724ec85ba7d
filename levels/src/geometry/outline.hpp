#pragma once

/// @file
/// Measures outlines, and rids them of what Box2D can't take.

#include "geometry/point.hpp"

namespace knack::inline KNACK_PORT::levels::detail {

/// Metres. Box2D asserts that a chain's or an edge's points are over 5 mm apart.
inline constexpr double shortestSegment = 0.0055;

/// Metres. Polygon corners closer than this are one corner.
inline constexpr double shortestSide = 0.0005;

/// Metres. Box2D 2.4 asserts that a polygon's area is above float epsilon, and this squared is well above that.
inline constexpr double smallestSize = 0.001;

/// Area, and its first and second moments about the origin.
struct Moments {
    double area = 0;
    Point first{};
    double second = 0;

    void add(const Moments& other, double weight) {
        area += weight * other.area;
        first = first + weight * other.first;
        second += weight * other.second;
    }
    [[nodiscard]] Point centroid() const { return 1 / area * first; }
};

/// Negative for a clockwise outline.
[[nodiscard]] Moments momentsOf(const Outline& outline);

/// Without the points that are within `distance` of the one before. With `closed`, the first follows the last.
[[nodiscard]] Outline welded(const Outline& points, double distance, bool closed);

/// A closed outline made anticlockwise, without doubled corners, straight corners or spikes of no width.
/// Empty if that leaves no area.
[[nodiscard]] Outline simplified(const Outline& outline);

/// Whether all the points are within a few millimetres of one line.
[[nodiscard]] bool isStraight(const Outline& points);

/// Whether two sides of a closed outline cross or touch, other than neighbours at their common corner.
[[nodiscard]] bool meetsItself(const Outline& outline);

/// Cuts a simplified outline that doesn't meet itself into convex pieces of up to `mostCorners` corners.
[[nodiscard]] std::vector<Outline> convexPieces(const Outline& outline, std::size_t mostCorners);

} // namespace knack::inline KNACK_PORT::levels::detail
