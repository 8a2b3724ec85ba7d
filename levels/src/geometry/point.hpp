#pragma once

/// @file
/// Plane geometry in double precision, in which the cross product of two float vectors has the right sign.

#include <knack/engine.hpp>

#include <cmath>
#include <limits>
#include <vector>

namespace knack::inline KNACK_PORT::levels::detail {

struct Point {
    double x = 0;
    double y = 0;

    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(double scale, Point p) { return {scale * p.x, scale * p.y}; }
    friend bool operator==(Point a, Point b) = default;
};

using Outline = std::vector<Point>;

inline double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

inline double cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

inline double length(Point p) {
    return std::sqrt(dot(p, p));
}

inline Point unit(Point p) {
    return 1 / length(p) * p;
}

/// The unit normal on the right of the line from `a` to `b`.
inline Point rightNormal(Point a, Point b) {
    return unit({b.y - a.y, a.x - b.x});
}

/// A number too large for a float becomes infinite, for the checks to refuse.
inline float toFloat(double number) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    if (std::abs(number) > std::numeric_limits<float>::max()) {
        return number > 0 ? infinity : -infinity;
    }
    return static_cast<float>(number);
}

inline Point toPoint(Vec2 v) {
    return {v.x, v.y};
}

inline Vec2 toVec(Point p) {
    return {toFloat(p.x), toFloat(p.y)};
}

inline Outline toPoints(const std::vector<Vec2>& vecs) {
    Outline points;
    points.reserve(vecs.size());
    for (const Vec2 v : vecs) {
        points.push_back(toPoint(v));
    }
    return points;
}

inline std::vector<Vec2> toVecs(const Outline& points) {
    std::vector<Vec2> vecs;
    vecs.reserve(points.size());
    for (const Point p : points) {
        vecs.push_back(toVec(p));
    }
    return vecs;
}

/// A linear map and then a move. `a * b` applies `b` first.
struct Affine {
    Point xAxis{1, 0};
    Point yAxis{0, 1};
    Point origin{};

    static Affine move(Point by) { return {.origin = by}; }
    static Affine scale(double x, double y) { return {{x, 0}, {0, y}}; }
    static Affine turn(double angle) {
        return {{std::cos(angle), std::sin(angle)}, {-std::sin(angle), std::cos(angle)}};
    }

    [[nodiscard]] Point direction(Point p) const { return p.x * xAxis + p.y * yAxis; }
    Point operator()(Point p) const { return direction(p) + origin; }
    Outline operator()(Outline points) const {
        for (Point& p : points) {
            p = (*this)(p);
        }
        return points;
    }
    friend Affine operator*(const Affine& a, const Affine& b) {
        return {a.direction(b.xAxis), a.direction(b.yAxis), a(b.origin)};
    }
};

} // namespace knack::inline KNACK_PORT::levels::detail
