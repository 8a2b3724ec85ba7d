#include "mechanics/blasts/sunk_points.hpp"

#include "math/separation.hpp"
#include "math/surface_point.hpp"
#include "mechanics/blasts/envelope.hpp"

namespace knack::inline KNACK_PORT::detail::blast {

// The way from the point to the part's middle crosses the wall. In a corner it may be the next segment that it crosses.
// A point that is right on the wall has sunk through it unless the viewer is clearly on the part's side.
bool hasSunkThroughWall(const BlastQuery& query, Part part, Vec2 point, Vec2 viewer) {
    const Convex own = port::worldConvexOf(part);
    if (own.isLine()) {
        return false;
    }
    const Vec2 middle = middleOf(own);
    const Convex wayIn = segment(point, middle);
    bool near = false;
    bool crossed = false;
    port::query(query.context.world, grown({point, point}, 2 * restingDepth), [&](Part other) {
        const Body body = port::bodyOf(other.shape);
        const Convex wall = port::worldConvexOf(other);
        if (wall.isLine() && !same(body, port::bodyOf(part.shape))) {
            const Role role = query.roleOf(other.shape, body, port::kindOf(body));
            if (role.transmission == 0 && !role.oneWay) {
                near = near || separation(wall, detail::disc(point)).distance < restingDepth;
                const Vec2 inwards =
                    std::copysign(1.0f, dot(middle - wall.vertices[0], wall.normals[0])) * wall.normals[0];
                const bool isBeyond = dot(point - wall.vertices[0], inwards) < 0 ||
                                      dot(viewer - wall.vertices[0], inwards) < sideMargin(point);
                crossed = crossed || (isBeyond && separation(wall, wayIn).distance < sideMargin(point));
            }
        }
        return true;
    });
    return near && crossed;
}

} // namespace knack::inline KNACK_PORT::detail::blast
