// Reading a whole world: its hash, and its lists.

#include "engine/editing.hpp"
#include "engine/world_copy.hpp"

#if KNACK_BOX2D == 31

namespace knack::inline KNACK_PORT::detail::port {
namespace {

/// Far beyond the 100 km at which the engine stops working, and finite, as its queries need.
const Box everywhere{{-1e18f, -1e18f}, {1e18f, 1e18f}};

template <typename Visit>
void forEachJoint(Body body, Visit&& visit) {
    const auto fill = [body](Joint* joints, int capacity) { return b2Body_GetJoints(body, joints, capacity); };
    visitCopies<Joint, 256>(b2Body_GetJointCount(body), fill, visit);
}

void hashBody(Body body, Hasher& hasher) {
    const Transform transform = transformOf(body);
    hasher.add(kindOf(body), isAwake(body), isBullet(body), b2Body_IsSleepEnabled(body), transform.p, transform.q.c,
               transform.q.s, velocityOf(body), spinOf(body), massOf(body), inertiaOf(body), linearDampingOf(body),
               angularDampingOf(body), gravityScaleOf(body));
    if (kindOf(body) != BodyKind::fixed) {
        forEachJoint(body, [&](Joint joint) {
            hasher.add(b2Joint_GetType(joint), b2Joint_GetLocalAnchorA(joint), b2Joint_GetLocalAnchorB(joint),
                       b2Joint_GetCollideConnected(joint));
        });
    }
}

std::uint64_t hashOfShape(Shape shape) {
    Hasher hasher;
    const Filter filter = filterOf(shape);
    const b2SurfaceMaterial material = b2Shape_GetSurfaceMaterial(shape);
    const Convex outline = convexOf({shape, 0});
    hasher.add(shape.index1, material.friction, material.restitution, material.rollingResistance, material.tangentSpeed,
               isSensor(shape), filter.category, filter.mask, filter.group, outline.radius);
    for (int i = 0; i < outline.count; ++i) {
        hasher.add(outline.vertices[i]);
    }
    hashBody(bodyOf(shape), hasher);
    // The last round spreads the high bits, which a sum could otherwise cancel.
    hasher.add(0);
    return hasher.value();
}

} // namespace

// A query's order follows the shape of the trees, so the shapes' hashes are summed.
void hashWorld(World world, Hasher& hasher) {
    std::uint64_t sum = 0;
    query(world, everywhere, [&](Part part) {
        sum += hashOfShape(part.shape);
        return true;
    });
    const b2Counters counters = b2World_GetCounters(world);
    hasher.add(sum, gravityOf(world), b2World_IsSleepingEnabled(world), b2World_IsContinuousEnabled(world),
               counters.bodyCount, counters.shapeCount, counters.jointCount, counters.contactCount);
}

// Each body goes to the place of its index, which sorts them and drops repeats.
void listBodies(World world, std::vector<Body>& out) {
    out.clear();
    query(world, everywhere, [&](Part part) {
        const Body body = bodyOf(part.shape);
        if (keyOf(body) >= out.size()) {
            out.resize(keyOf(body) + 1);
        }
        out[keyOf(body)] = body;
        return true;
    });
    std::erase_if(out, isNone<Body>);
}

// The last step's move events name the awake bodies, unless the game has woken or made one since.
void listAwakeOrIn(World world, const Box& box, std::vector<Body>& out) {
    listAwake(world, out);
    std::erase_if(out, [](Body body) { return !isAwake(body); });
    if (static_cast<int>(out.size()) != b2World_GetAwakeBodyCount(world)) {
        listBodies(world, out);
        return;
    }
    query(world, box, [&](Part part) {
        out.push_back(bodyOf(part.shape));
        return true;
    });
    std::sort(out.begin(), out.end(), [](Body a, Body b) { return keyOf(a) < keyOf(b); });
    out.erase(std::unique(out.begin(), out.end(), same<Body>), out.end());
}

void listJoints(Body body, std::vector<Joint>& out) {
    const auto first = static_cast<std::ptrdiff_t>(out.size());
    forEachJoint(body, [&](Joint joint) { out.push_back(joint); });
    std::reverse(out.begin() + first, out.end());
}

std::array<Body, 2> bodiesOf(Joint joint) {
    return {b2Joint_GetBodyA(joint), b2Joint_GetBodyB(joint)};
}

bool hasJoint(World world, Joint joint) {
    return joint.world0 + 1 == world.index1 && b2Joint_IsValid(joint);
}

Box quickBoundsOf(Body body) {
    const b2AABB box = b2Body_ComputeAABB(body);
    return {box.lowerBound, box.upperBound};
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
