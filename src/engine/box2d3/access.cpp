#include "engine/port.hpp"

#if KNACK_BOX2D != 24

#include "engine/box2d3/internals.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace port {

static_assert(static_cast<int>(BodyKind::fixed) == b2_staticBody &&
              static_cast<int>(BodyKind::dynamic) == b2_dynamicBody);

Convex convexOf(const b2Polygon& polygon) {
    Convex convex;
    convex.count = polygon.count;
    for (int i = 0; i < polygon.count; ++i) {
        convex.vertices[i] = polygon.vertices[i];
        convex.normals[i] = polygon.normals[i];
    }
    convex.radius = polygon.radius;
    return convex;
}

Convex convexOf(Part part) {
    switch (b2Shape_GetType(part.shape)) {
    case b2_polygonShape: return convexOf(b2Shape_GetPolygon(part.shape));
    case b2_circleShape: {
        const b2Circle circle = b2Shape_GetCircle(part.shape);
        return disc(circle.center, circle.radius);
    }
    case b2_capsuleShape: {
        const b2Capsule capsule = b2Shape_GetCapsule(part.shape);
        return segment(capsule.center1, capsule.center2, capsule.radius);
    }
    case b2_segmentShape: {
        const b2Segment line = b2Shape_GetSegment(part.shape);
        return segment(line.point1, line.point2);
    }
    default: {
        const b2ChainSegment link = b2Shape_GetChainSegment(part.shape);
        Convex convex = segment(link.segment.point1, link.segment.point2);
        convex.oneSided = convex.count == 2;
        convex.before = link.ghost1;
        convex.after = link.ghost2;
        return convex;
    }
    }
}

b2ShapeDef definitionOf(Shape shape) {
    b2ShapeDef def = b2DefaultShapeDef();
    def.userData = b2Shape_GetUserData(shape);
    def.material = b2Shape_GetSurfaceMaterial(shape);
    def.density = b2Shape_GetDensity(shape);
    def.filter = b2Shape_GetFilter(shape);
    def.isSensor = b2Shape_IsSensor(shape);
    def.enableSensorEvents = b2Shape_AreSensorEventsEnabled(shape);
    def.enableContactEvents = b2Shape_AreContactEventsEnabled(shape);
    def.enableHitEvents = b2Shape_AreHitEventsEnabled(shape);
    def.enablePreSolveEvents = b2Shape_ArePreSolveEventsEnabled(shape);
#if KNACK_BOX2D >= 32
    def.enableCustomFiltering = internals::hasCustomFiltering(shape);
#endif
    return def;
}

namespace {

// Changing the mask and changing it back does it.
void refilter(Shape shape) {
    if (b2Shape_GetContactCapacity(shape) > 0) {
        const b2Filter filter = b2Shape_GetFilter(shape);
        b2Shape_SetFilter(shape, {filter.categoryBits, ~filter.maskBits, filter.groupIndex});
        b2Shape_SetFilter(shape, filter);
    }
}

/// Refilters all that a shape may have a contact with, unless their bodies have more contacts than its own.
bool refilterNeighbours(Shape shape) {
    constexpr Metres treeMargin{0.15f}; // More than the engine adds to a shape's box in its tree.
    std::array<Shape, 64> neighbours;
    std::size_t count = 0;
    int spare = b2Shape_GetContactCapacity(shape);
    const Body body = bodyOf(shape);
    query(b2Shape_GetWorld(shape), grown(boxOf({shape, 0}), treeMargin), [&](Part other) {
        const Body otherBody = bodyOf(other.shape);
        if (!same(otherBody, body) && (isDynamic(body) || isDynamic(otherBody))) {
            spare = count < neighbours.size() ? spare - b2Shape_GetContactCapacity(other.shape) : -1;
            neighbours[count++ % neighbours.size()] = other.shape;
        }
        return spare > 0;
    });
    if (spare > 0) {
        std::for_each_n(neighbours.begin(), count, refilter);
    }
    return spare > 0;
}

} // namespace

// The engine goes through all of a body's contacts to find one shape's, and a level's body can have thousands. A shape
// that only its group lets collide may be hidden from queries.
void remakeContacts(Shape shape) {
    constexpr int cheaperThanQuery = 64;
    if (b2Shape_GetContactCapacity(shape) <= cheaperThanQuery || filterOf(shape).group > 0 ||
        !refilterNeighbours(shape)) {
        refilter(shape);
    }
}

namespace {

// When a fast polygon meets a reported capsule, 3.1's continuous collision reads the capsule as a polygon, and so sees
// what an earlier shape left in its memory. Some of those fail an assertion. A single point can't.
void clearRemains(Shape capsule) {
    const b2Capsule geometry = b2Shape_GetCapsule(capsule);
    b2Polygon point{};
    point.count = 1;
    b2Shape_SetPolygon(capsule, &point);
    b2Shape_SetCapsule(capsule, &geometry);
}

} // namespace

bool startReporting(Shape shape) {
    if (b2Shape_ArePreSolveEventsEnabled(shape)) {
        return false;
    }
    b2Shape_EnablePreSolveEvents(shape, true);
    if (KNACK_BOX2D == 31 && b2Shape_GetType(shape) == b2_capsuleShape) {
        clearRemains(shape);
    }
    remakeContacts(shape);
    return true;
}

} // namespace port

bool ShapesReader::read(World world, const Shapes& shapes, std::vector<Shape>& out) {
    const std::size_t first = out.size();
    if (port::isValid(world, shapes.shape_)) {
        out.push_back(shapes.shape_);
    } else if (port::isValid(world, shapes.body_)) {
        out.resize(first + b2Body_GetShapeCount(shapes.body_));
        b2Body_GetShapes(shapes.body_, out.data() + first, static_cast<int>(out.size() - first));
        std::reverse(out.begin() + static_cast<std::ptrdiff_t>(first), out.end());
    } else if (shapes.chain_.world0 + 1 == world.index1 && b2Chain_IsValid(shapes.chain_)) {
        out.resize(first + b2Chain_GetSegmentCount(shapes.chain_));
        b2Chain_GetSegments(shapes.chain_, out.data() + first, static_cast<int>(out.size() - first));
    } else {
        return false;
    }
    return true;
}

} // namespace knack::inline KNACK_PORT::detail

#endif
