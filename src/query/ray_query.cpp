#include "query/ray_query.hpp"

#include "math/surface_point.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

bool platformStopsRay(const QueryFilter& filter, const QueryTarget& target, const RayImpact& impact) {
    const PlatformRule& platforms = filter.world.rule.platforms();
    bool stops =
        !filter.isPassing(target) && platforms.stopsRay(target.part.shape, impact.normal, filter.options.category);
    if (stops && platforms.hasSolidEnds(target.part.shape)) {
        // An end that the ray comes to from inside the next tile is a seam.
        const Vec2 before = impact.point + (insideDepth / 2) * impact.normal;
        port::query(filter.world.context.world, {before, before}, [&](Part part) {
            stops = !platforms.isOneWay(part.shape) || separation(port::worldConvexOf(part), disc(before)).distance > 0;
            return stops;
        });
    }
    return stops;
}

void addShapesAround(const QueryFilter& filter, Vec2 point, HitBuffer& out) {
    port::query(filter.world.context.world, {point, point}, [&](Part part) {
        const std::optional<QueryTarget> target = filter.admit(part);
        if (!target || !filter.canMeet({}, *target) ||
            (filter.isOneWay({}, *target) && filter.world.rule.platforms().isOneWay(part.shape))) {
            return true;
        }
        if (const Separation between = separation(port::worldConvexOf(part), disc(point)); between.distance <= 0) {
            out.add(*target, between.point, between.normal, 0, -between.distance);
        }
        return true;
    });
}

} // namespace

void castRay(const QueryFilter& filter, Vec2 from, Vec2 to, HitBuffer& out, float after) {
    if (filter.options.startInside == StartInside::hit && after < 0) {
        addShapesAround(filter, from, out);
    }
    if (lengthSquared(to - from) == 0 || out.reach() == 0) {
        return;
    }
    port::castRay(filter.world.context.world, from, to, filter.bits(), [&](const RayImpact& impact) {
        const std::optional<QueryTarget> target = impact.fraction > after ? filter.admit(impact.part) : std::nullopt;
        if (target && filter.canMeet({}, *target) && (!target->platform || platformStopsRay(filter, *target, impact))) {
            // Rounding must not put the point beyond a line, where a blast would go off on the wrong side.
            out.add(*target, impact.point + sideMargin(impact.point) * impact.normal, impact.normal, impact.fraction);
        }
        return out.reach();
    });
}

} // namespace knack::inline KNACK_PORT::detail
