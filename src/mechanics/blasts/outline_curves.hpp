#pragma once

// Turns outlines into curves.

#include "math/convex.hpp"
#include "mechanics/blasts/view.hpp"

#include <span>
#include <vector>

namespace knack::inline KNACK_PORT::detail::blast {

using Curves = std::vector<Curve>;

/// A convex piece in the view's frame: the points within `radius` of an anticlockwise core.
struct Solid {
    std::array<Vec2d, maxVertices> core;
    int count = 0;
    double radius = 0;
    bool oneSided = false;

    /// Whether it is an edge or a chain's segment, with no inside.
    [[nodiscard]] bool isThin() const { return count == 2 && radius == 0; }
    [[nodiscard]] Vec2d middle() const;
};

/// A piece of a body whose frame is `frame`, as the view sees it.
inline Solid solidOf(const View& view, const Convex& convex, const Transform& frame) {
    const Vec2d shift = view.fromWorld(frame.p);
    const Vec2d turn = unrotate(view.axis, Vec2d{frame.q.c, frame.q.s});
    Solid solid;
    solid.count = convex.count;
    solid.radius = convex.radius;
    solid.oneSided = convex.oneSided;
    for (int i = 0; i < convex.count; ++i) {
        solid.core[i] = shift + rotate(turn, widened(convex.vertices[i]));
    }
    return solid;
}

/// Appends a line, whichever way it runs, unless it is seen edge on.
void traceLine(const View& view, Vec2d from, Vec2d to, Curves& out);
void addWrappedCurve(const Curve& curve, Curves& out);

/// Appends a curve, as two if its keys wrap round behind the origin.
inline void addCurve(const View& view, const Curve& curve, Curves& out) {
    constexpr double rounding = 1e-9; // Keys that fall by less than this belong to a curve that is seen edge on.
    if (!curve.keys.empty()) {
        out.emplace_back() = {curve.keys, curve.a, curve.b, curve.radius};
    } else if (!view.parallel && curve.keys.width() < -rounding) {
        addWrappedCurve(curve, out);
    }
}

/// Appends the curves at which rays enter a solid. Returns a depth that none of them passes.
double traceFront(const View& view, const Solid& solid, Curves& out);
/// Appends the curves at which rays enter or leave it.
void traceWhole(const View& view, const Solid& solid, Curves& out);

/// Whether a point lies inside a closed outline: an odd number of its curves are further along the point's ray.
bool isInside(const View& view, std::span<const Curve> outline, double key, double rank);

/// Appends the pieces of `curve` that lie inside a closed outline. `cuts` is scratch.
void clipInside(const View& view, const Curve& curve, std::span<const Curve> outline, std::vector<double>& cuts,
                Curves& out);

} // namespace knack::inline KNACK_PORT::detail::blast
