#include "mechanics/blasts/origin_depenetration.hpp"

#include "math/separation.hpp"
#include "mechanics/blasts/sunk_points.hpp"

namespace knack::inline KNACK_PORT::detail::blast {
namespace {

// All in metres.
/// Nearer than this, a blast is on a surface. It is above a float's rounding within 4 km of the world's origin.
constexpr Metres onSurface{0.0005f};
/// A blast that is deeper than this in a solid stays there.
constexpr Metres deepestEscape{0.25f};
/// A blast that is further than this behind a one-sided chain is meant to be there.
constexpr Metres chainDepth{0.05f};
/// How far clear of the surface a blast is put where there is room. That is above the 1.5 cm at which Box2D 2.4 rests
/// a box on the floor, so the blast doesn't shine through under it.
constexpr Metres standOff{0.02f};
/// Enough to leave a corner where three pieces overlap.
constexpr int mostMoves = 3;

Convex seenFrom(Part part, Vec2 origin) {
    Transform frame = frameOf(part);
    frame.p -= origin;
    return transformed(port::convexOf(part), frame);
}

Separation gapTo(const Convex& convex, Vec2 point) {
    return separation(convex, detail::disc(point));
}

/// Whether the origin is in the heart of a piece, rather than under its surface.
bool isDeepIn(const Convex& convex) {
    return -gapTo(convex, {0, 0}).distance > std::min<float>(deepestEscape, length(middleOf(convex)));
}

} // namespace

void OriginDepenetration::gather(const BlastQuery& query, float radius) {
    obstacles_.clear();
    const Box around = grown({origin_, origin_}, radius);
    port::query(query.context.world, around, [&](Part part) {
        if (overlap(around, port::boxOf(part))) {
            const Body body = port::bodyOf(part.shape);
            if (query.roleOf(part.shape, body, port::kindOf(body)).shields()) {
                obstacles_.push_back({seenFrom(part, origin_), body, port::isDynamic(body), part});
            }
        }
        return true;
    });
}

/// The one-sided segment that a point lies just behind, unless another as near has the point in front of it.
const OriginDepenetration::Obstacle* OriginDepenetration::chainOver(Vec2 point) const {
    constexpr Metres tie{1e-5f};
    const Obstacle* nearest = nullptr;
    float behind = chainDepth;
    float inFront = 2 * chainDepth;
    int cornersMet = 0;
    for (const Obstacle& obstacle : obstacles_) {
        if (!obstacle.convex.oneSided) {
            continue;
        }
        const float distance = gapTo(obstacle.convex, point).distance;
        const float height = dot(point - obstacle.convex.vertices[0], obstacle.convex.normals[0]);
        if (height > 0) {
            inFront = std::min(inFront, distance);
        } else if (distance < behind + tie) {
            // Beyond a segment's end, the point is under the chain only if another segment carries on from there.
            cornersMet = (distance < behind - tie ? 0 : cornersMet) + (distance + height < tie ? 2 : 1);
            behind = distance;
            nearest = &obstacle;
        }
    }
    return cornersMet >= 2 && behind + tie < inFront ? nearest : nullptr;
}

const OriginDepenetration::Obstacle* OriginDepenetration::obstacleAt(Vec2 point, float clearance,
                                                                     bool dynamicToo) const {
    for (const Obstacle& obstacle : obstacles_) {
        const bool counts = !obstacle.dynamic || (dynamicToo && !bursts(obstacle.body));
        if (counts && gapTo(obstacle.convex, point).distance < clearance) {
            return &obstacle;
        }
    }
    return chainOver(point);
}

/// Tries every face, not only the nearest, which in a wall of tiles may lead into the next tile.
void OriginDepenetration::search(Vec2 point, int moves, Escape& escape) const {
    if (length(point) >= escape.distance) {
        return;
    }
    const Obstacle* obstacle = obstacleAt(point, onSurface, escape.fromDynamic);
    if (obstacle == nullptr) {
        escape = {escape.fromDynamic, length(point), point};
    } else if (moves > 0) {
        const Convex& convex = obstacle->convex;
        const Separation gap = gapTo(convex, point);
        for (int face = 0; convex.count > 1 && face < convex.count; ++face) {
            const float height = dot(point - convex.vertices[face], convex.normals[face]) - convex.radius;
            search(point + (2 * onSurface - height) * convex.normals[face], moves - 1, escape);
        }
        if (convex.radius > 0) {
            search(point + (2 * onSurface - gap.distance) * gap.normal, moves - 1, escape);
        }
    }
}

/// The direction that leads away from the corners of polygons that are at the origin, or zero if there are none.
Vec2 OriginDepenetration::awayFromCorners() const {
    Vec2 inwards{0, 0};
    for (const Obstacle& obstacle : obstacles_) {
        const Convex& convex = obstacle.convex;
        for (int i = 0; convex.count > 2 && i < convex.count; ++i) {
            const Vec2 corner = convex.vertices[i];
            if (length(corner) < onSurface) {
                inwards +=
                    unit(convex.vertices[convex.next(i)] - corner) + unit(convex.vertices[convex.previous(i)] - corner);
            }
        }
    }
    return unit(-inwards);
}

/// Goes on from a point that is just in the open, if there is room. A point on an outer corner may have been reported
/// for either face, so it leaves between the two, and sees all that each of them faces.
Vec2 OriginDepenetration::moveClear(const BlastQuery& query, Vec2 point) const {
    for (const Vec2 way : {awayFromCorners(), unit(point)}) {
        const Vec2 clear = point + standOff * way;
        const auto isInWay = [&](const Obstacle& obstacle) {
            return !bursts(obstacle.body) &&
                   separation(obstacle.convex, segment(point, clear)).distance < 0.5f * onSurface &&
                   !hasSunkThroughWall(query, obstacle.part, origin_ + point, origin_ + clear);
        };
        if (way != Vec2{0, 0} && std::none_of(obstacles_.begin(), obstacles_.end(), isInWay)) {
            return clear;
        }
    }
    return point;
}

/// The move that takes the origin into the open, or zero if there is none. Walls come first, so that a crate which
/// leans on one can't send the blast out of its other side.
Vec2 OriginDepenetration::wayOut(const BlastQuery& query) {
    float depth = 0;
    for (const Obstacle& obstacle : obstacles_) {
        const float distance = gapTo(obstacle.convex, {0, 0}).distance;
        if (distance < onSurface) {
            touched_.push_back(obstacle.body);
            depth = std::max(depth, -distance);
            if (obstacle.dynamic && isDeepIn(obstacle.convex)) {
                burst_.push_back(obstacle.body);
            }
        }
    }
    const bool inWall = obstacleAt({0, 0}, onSurface, false) != nullptr;
    Escape escape{!inWall, (inWall ? deepestEscape : std::min<float>(depth, deepestEscape)) + 4 * onSurface};
    search({0, 0}, mostMoves, escape);
    return escape.point == Vec2{0, 0} ? escape.point : moveClear(query, escape.point);
}

void OriginDepenetration::settle(const BlastQuery& query) {
    origin_ = query.options.origin;
    touched_.clear();
    burst_.clear();
    gather(query, chainDepth);
    if (obstacleAt({0, 0}, onSurface, true) == nullptr) {
        return;
    }
    gather(query, deepestEscape + standOff + chainDepth);
    const Vec2 move = wayOut(query);
    for (const Obstacle& obstacle : obstacles_) {
        if (obstacle.dynamic && gapTo(obstacle.convex, move).distance <= 0) {
            burst_.push_back(obstacle.body);
        }
    }
    origin_ += move;
}

Vec2 pushFromWithin(Part part, Vec2 origin) {
    constexpr Metres sameSpot{1e-5f}; // Metres: within it, the direction to the centre is only rounding.
    const Convex convex = seenFrom(part, origin);
    if (!isDeepIn(convex)) {
        return -gapTo(convex, {0, 0}).normal;
    }
    const Vec2 toCentre = port::centreOf(port::bodyOf(part.shape)) - origin;
    return length(toCentre) > sameSpot ? unit(toCentre) : screenUp();
}

} // namespace knack::inline KNACK_PORT::detail::blast
