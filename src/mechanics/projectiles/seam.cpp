#include "mechanics/projectiles/seam.hpp"

#include "mechanics/projectiles/pieces.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// How far from a corner a neighbour is looked for, in metres. Tiles that are level to within this are flush.
constexpr float seamProbe = contactGap / 4;

} // namespace

std::optional<Vec2> normalAtSeam(World world, const CollisionRule& rule, const Targets& targets,
                                 const Approach& approach) {
    const Convex tile = port::convexOf(approach.target);
    if (tile.count < 3) {
        return std::nullopt;
    }
    const Vec2 point = toLocal(approach.targetTransform, approach.between.point);
    const int struck = faceTowards(tile, unrotate(approach.targetTransform.q, approach.between.normal));
    const bool atStart = length(tile.vertices[struck] - point) < length(tile.vertices[tile.next(struck)] - point);
    const Vec2 corner = tile.vertices[atStart ? struck : tile.next(struck)];
    if (length(corner - point) > contactGap) {
        return std::nullopt;
    }
    const Vec2 surface = tile.normals[atStart ? tile.previous(struck) : tile.next(struck)];
    const Transform place = port::transformOf(port::bodyOf(approach.target.shape));
    const Vec2 below = toWorld(place, corner + seamProbe * (tile.normals[struck] - surface));
    const Vec2 above = toWorld(place, corner + seamProbe * (tile.normals[struck] + surface));
    bool covered = false;
    port::query(world, {below, below}, [&](Part part) {
        const Convex neighbour = port::worldConvexOf(part);
        if (separation(neighbour, disc(below)).distance <= 0 && separation(neighbour, disc(above)).distance > 0 &&
            !targets.optionsOf(part.shape).pierceable) {
            forEachSolidPart(approach.body,
                             [&](Part own) { covered = covered || rule.canMeet(own.shape, part.shape); });
        }
        return !covered;
    });
    return covered ? std::optional{rotate(approach.targetTransform.q, surface)} : std::nullopt;
}

} // namespace knack::inline KNACK_PORT::detail
