#pragma once

#include "math/vector.hpp"

#include <array>
#include <span>

namespace knack::inline KNACK_PORT::detail {

/// Any convex piece that either engine has: the points within `radius` of a core.
/// One vertex is a circle; two are an edge or a capsule; more are an anticlockwise polygon.
struct Convex {
    std::array<Vec2, maxVertices> vertices;
    /// `normals[i]` is the outward normal of the face from vertex i to the next. Two vertices make two faces.
    std::array<Vec2, maxVertices> normals;
    int count = 0;
    float radius = 0;
    /// The invisible margin at which Box2D 2.4 collides polygons and edges. No function here counts it.
    float skin = 0;
    /// A chain's segment, which collides only on the side of `normals[0]`.
    bool oneSided = false;
    Vec2 before{0, 0}; ///< If one-sided, the chain's vertex before this segment.
    Vec2 after{0, 0};  ///< If one-sided, the chain's vertex after it.

    [[nodiscard]] int next(int index) const { return index + 1 < count ? index + 1 : 0; }
    [[nodiscard]] int previous(int index) const { return index > 0 ? index - 1 : count - 1; }
    /// Whether it is an edge or a chain's segment, with no inside.
    [[nodiscard]] bool isLine() const { return count == 2 && radius == 0; }
    /// How many of `normals` can collide.
    [[nodiscard]] int faceCount() const { return count == 1 ? 0 : (oneSided ? 1 : count); }
};

Convex disc(Vec2 centre, float radius = 0);
Convex segment(Vec2 from, Vec2 to, float radius = 0);
/// Whether points are one, two, or the distinct corners of a convex outline in either winding.
bool isConvex(std::span<const Vec2> points);
/// The points must be convex.
Convex polygon(std::span<const Vec2> points, float radius = 0);
Convex transformed(const Convex& convex, const Transform& transform);
/// A piece as it looks on the screen, with y up.
Convex onScreen(const Convex& convex);
Box boundsOf(const Convex& convex);
/// The mean of the vertices: a point that is surely inside.
Vec2 middleOf(const Convex& convex);
/// The greatest distance from `centre` to the core. The radius is left out, as turning doesn't move it.
float coreReach(const Convex& convex, Vec2 centre);
/// The centre of a piece's area.
Vec2 centroidOf(const Convex& convex);
/// How far below a piece's outline its centroid lies.
float thinnessOf(const Convex& convex);
/// Whether a point is within a distance of one of a piece's corners.
bool isNearCorner(const Convex& convex, Vec2 point, float distance);

/// Whether a point is on the open side of a chain's segment.
inline bool isBehindChain(const Convex& convex, Vec2 point) {
    return convex.oneSided && dot(point - convex.vertices[0], convex.normals[0]) < 0;
}

/// The index of the vertex that lies furthest along `direction`.
inline int supportIndex(const Convex& convex, Vec2 direction) {
    int best = 0;
    float furthest = dot(convex.vertices[0], direction);
    for (int i = 1; i < convex.count; ++i) {
        const float along = dot(convex.vertices[i], direction);
        if (along > furthest) {
            furthest = along;
            best = i;
        }
    }
    return best;
}

/// How far the outline reaches along a unit direction.
inline float extent(const Convex& convex, Vec2 direction) {
    return dot(convex.vertices[supportIndex(convex, direction)], direction) + convex.radius;
}

/// The gap from `a` to `b` along a unit axis. Negative when their shadows on it overlap.
inline float gapAlong(const Convex& a, const Convex& b, Vec2 axis) {
    return -extent(b, -axis) - extent(a, axis);
}

/// The face whose normal is nearest to a unit direction, or -1 for a circle.
int faceTowards(const Convex& convex, Vec2 direction);

} // namespace knack::inline KNACK_PORT::detail
