#include "harness/geometry.hpp"

#include <algorithm>
#include <complex>
#include <limits>

namespace trials {
namespace {

using namespace sandbox;
using Point = std::complex<double>;

constexpr double unbounded = std::numeric_limits<double>::infinity();

Point cornerOf(const Piece& piece, int index) {
    const Vec2 point = piece.storage[static_cast<std::size_t>(index % piece.count)];
    return {point.x, point.y};
}

double along(Point point, Point axis) {
    return point.real() * axis.real() + point.imag() * axis.imag();
}

/// The widest gap between the shadows of two cores on the normals and directions of the first one's sides.
double widestShadowGap(const Piece& a, const Piece& b) {
    double widest = -unbounded;
    for (int side = 0; a.count > 1 && side < a.count; ++side) {
        const Point edge = cornerOf(a, side + 1) - cornerOf(a, side);
        for (const Point axis : {edge * Point{0, -1}, edge}) {
            double front = -unbounded;
            double back = unbounded;
            for (int i = 0; i < Piece::mostPoints; ++i) {
                front = std::max(front, along(cornerOf(a, i), axis));
                back = std::min(back, along(cornerOf(b, i), axis));
            }
            widest = std::max(widest, (back - front) / std::sqrt(std::norm(axis)));
        }
    }
    return widest;
}

double nearestCorner(const Piece& sides, const Piece& corners) {
    double least = unbounded;
    for (int side = 0; side < sides.count; ++side) {
        const Point edge = cornerOf(sides, side + 1) - cornerOf(sides, side);
        for (int i = 0; i < corners.count; ++i) {
            const Point offset = cornerOf(corners, i) - cornerOf(sides, side);
            const double share = sides.count > 1 ? std::clamp(along(offset, edge) / std::norm(edge), 0.0, 1.0) : 0;
            least = std::min(least, std::norm(offset - share * edge));
        }
    }
    return std::sqrt(least);
}

} // namespace

double signedGap(const Piece& a, const Piece& b) {
    const double shadows = std::max(widestShadowGap(a, b), widestShadowGap(b, a));
    const bool coresOverlap = shadows < 0 && a.count + b.count > 2;
    return (coresOverlap ? shadows : std::min(nearestCorner(a, b), nearestCorner(b, a))) - a.radius - b.radius;
}

double signedGap(Body body, Shape shape) {
    constexpr float near =
        0.5f; // Metres. Pieces that are further to one side can't be the nearest of a touching shape.
    const Bounds own = bounds(body);
    double least = unbounded;
    for (const Piece& other : pieces(shape)) {
        const auto [left, right] = std::ranges::minmax(other.points(), {}, &Vec2::x);
        if (std::max(left.x - own.upper.x, own.lower.x - right.x) - other.radius < near) {
            for (const Shape each : shapes(body)) {
                least = std::min(least, signedGap(pieces(each).front(), other));
            }
        }
    }
    return least;
}

Piece moved(Piece piece, Vec2 shift) {
    for (Vec2& point : piece.storage) {
        point += shift;
    }
    return piece;
}

} // namespace trials
