#include "blast/resting.hpp"

#include "blast/envelope.hpp"
#include "geometry/separation.hpp"
#include "geometry/surface_point.hpp"

namespace knack::inline KNACK_PORT::detail::blast {

// The way from the point to the part's middle crosses the wall. In a corner it may be the next segment that it crosses.
// A point that is right on the wall has sunk through it if the viewer is on the wall's other side.
bool hasSunkThroughWall(const Stage& stage, Part part, Vec2 point, Vec2 viewer) {
    const Vec2 middle = middleOf(port::worldConvexOf(part));
    const Convex wayIn = segment(point, middle);
    bool near = false;
    bool crossed = false;
    port::query(stage.context.world, grown({point, point}, 2 * restingDepth), [&](Part other) {
        const Body body = port::bodyOf(other.shape);
        const Convex wall = port::worldConvexOf(other);
        if (wall.count == 2 && wall.radius == 0 && !same(body, port::bodyOf(part.shape))) {
            const Role role = stage.roleOf(other.shape, body, port::kindOf(body));
            if (role.transmission == 0 && !role.oneWay) {
                near = near || separation(wall, detail::disc(point)).distance < restingDepth;
                const auto isOpposite = [&](Vec2 at) {
                    return dot(at - wall.vertices[0], wall.normals[0]) *
                               dot(middle - wall.vertices[0], wall.normals[0]) <
                           0;
                };
                crossed = crossed || (separation(wall, wayIn).distance < sideMargin(point) &&
                                      (isOpposite(point) || isOpposite(viewer)));
            }
        }
        return true;
    });
    return near && crossed;
}

} // namespace knack::inline KNACK_PORT::detail::blast
