// Reading a whole world: its hash, and its lists.

#include "engine/editing.hpp"
#include "engine/world_copy.hpp"

#if KNACK_BOX2D != 24

namespace knack::inline KNACK_PORT::detail::port {
namespace {

/// Far beyond the 100 km at which the engine stops working, and finite, as its queries need.
const Box everywhere{{-1e18f, -1e18f}, {1e18f, 1e18f}};

void hashShape(Shape shape, Hasher& hasher) {
    const Filter filter = filterOf(shape);
    const b2SurfaceMaterial material = b2Shape_GetSurfaceMaterial(shape);
    const Convex outline = convexOf({shape, 0});
    hasher.add(shape.index1, material.friction, material.restitution, material.rollingResistance, material.tangentSpeed,
               isSensor(shape), filter.category, filter.mask, filter.group, outline.radius);
    for (int i = 0; i < outline.count; ++i) {
        hasher.add(outline.vertices[i]);
    }
}

/// A body's joints and contacts, with the impulses that start the solver warm.
void hashConstraints(Body body, Hasher& hasher) {
    forEachJoint(body, [&](Joint joint) {
        hasher.add(b2Joint_GetType(joint), shims::localAnchorA(joint), shims::localAnchorB(joint),
                   b2Joint_GetCollideConnected(joint), b2Joint_GetConstraintForce(joint),
                   b2Joint_GetConstraintTorque(joint));
    });
    forEachContact(body, [&](const b2ContactData& contact) {
        const b2Manifold& manifold = contact.manifold;
        hasher.add(contact.shapeIdA.index1, contact.shapeIdB.index1, manifold.rollingImpulse);
        for (int i = 0; i < manifold.pointCount; ++i) {
            hasher.add(manifold.points[i].normalImpulse, manifold.points[i].tangentImpulse);
        }
    });
}

void hashBody(Body body, Hasher& hasher) {
    const Transform transform = transformOf(body);
    hasher.add(body.index1, kindOf(body), isAwake(body), isEnabled(body), isBullet(body), b2Body_IsSleepEnabled(body),
               transform.p, transform.q.c, transform.q.s, velocityOf(body), spinOf(body), massOf(body), inertiaOf(body),
               linearDampingOf(body), angularDampingOf(body), gravityScaleOf(body));
    if (internals::isLayoutKnown()) {
        const internals::HiddenBodyState hidden = internals::hiddenStateOf(body);
        hasher.add(hidden.force, hidden.torque, hidden.sleepTime);
    }
    forEachShape(body, [&](Shape shape) { hashShape(shape, hasher); });
    if (kindOf(body) != BodyKind::fixed) {
        hashConstraints(body, hasher);
    }
}

} // namespace

void hashWorld(World world, Hasher& hasher) {
    if (internals::isLayoutKnown()) {
        for (std::size_t index = 1; index < internals::bodyIndexLimit(world); ++index) {
            if (const Body body = internals::bodyAt(world, index); !isNone(body)) {
                hashBody(body, hasher);
            }
        }
    } else {
        std::vector<Body> found;
        listBodies(world, found);
        for (const Body body : found) {
            hashBody(body, hasher);
        }
    }
    const b2Counters counters = b2World_GetCounters(world);
    hasher.add(gravityOf(world), b2World_IsSleepingEnabled(world), b2World_IsContinuousEnabled(world),
               b2World_IsWarmStartingEnabled(world), counters.bodyCount, counters.shapeCount, counters.jointCount,
               counters.contactCount);
}

// Each body goes to the place of its index, which sorts them and drops repeats.
void listBodies(World world, std::vector<Body>& out) {
    out.clear();
    if (internals::isLayoutKnown()) {
        for (std::size_t index = 1, limit = internals::bodyIndexLimit(world); index < limit; ++index) {
            out.push_back(internals::bodyAt(world, index));
        }
        std::erase_if(out, isNone<Body>);
        return;
    }
    query(world, everywhere, [&](Part part) {
        const Body body = bodyOf(part.shape);
        const auto index = static_cast<std::size_t>(body.index1);
        out.resize(std::max(out.size(), index + 1));
        out[index] = body;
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
