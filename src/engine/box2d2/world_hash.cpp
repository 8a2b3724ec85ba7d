// Reading a whole world: its hash, and its lists.

#include "engine/world_copy.hpp"

#if KNACK_BOX2D == 24

namespace knack::inline KNACK_PORT::detail::port {
namespace {

void hashFixture(b2Fixture& fixture, Hasher& hasher) {
    const b2Filter& filter = fixture.GetFilterData();
    hasher.add(fixture.GetType(), fixture.GetFriction(), fixture.GetRestitution(), fixture.IsSensor(),
               filter.categoryBits, filter.maskBits, filter.groupIndex, childCount(&fixture));
    const Convex outline = convexOf({&fixture, 0});
    hasher.add(outline.radius);
    for (int i = 0; i < outline.count; ++i) {
        hasher.add(outline.vertices[i]);
    }
}

void hashBody(b2Body& body, Hasher& hasher) {
    const internals::HiddenBodyState unseen = internals::hiddenStateOf(body);
    hasher.add(body.GetType(), body.IsAwake(), body.IsEnabled(), body.IsBullet(), body.IsSleepingAllowed(),
               body.GetPosition(), body.GetWorldCenter(), body.GetAngle(), body.GetLinearVelocity(),
               body.GetAngularVelocity(), body.GetMass(), body.GetInertia(), body.GetLinearDamping(),
               body.GetAngularDamping(), body.GetGravityScale(), unseen.force, unseen.torque, unseen.sleepTime);
    forEachShape(&body, [&](Shape shape) { hashFixture(*shape, hasher); });
}

/// Before its first step, a joint's reaction is zero times an axis that was never set: 0, -0 or NaN.
float reactionBits(float reaction) {
    return std::abs(reaction) > 0 ? reaction : 0;
}

} // namespace

void hashWorld(World world, Hasher& hasher) {
    hasher.add(world->GetGravity(), world->GetAllowSleeping(), world->GetWarmStarting(), world->GetContinuousPhysics());
    for (b2Body* body = world->GetBodyList(); body != nullptr; body = body->GetNext()) {
        hashBody(*body, hasher);
    }
    for (const b2Joint* joint = world->GetJointList(); joint != nullptr; joint = joint->GetNext()) {
        const Vec2 force = joint->GetReactionForce(1);
        hasher.add(joint->GetAnchorA(), joint->GetAnchorB(), joint->GetCollideConnected(), reactionBits(force.x),
                   reactionBits(force.y), reactionBits(joint->GetReactionTorque(1)));
    }
    for (const b2Contact* contact = world->GetContactList(); contact != nullptr; contact = contact->GetNext()) {
        const b2Manifold& manifold = *contact->GetManifold();
        hasher.add(contact->IsTouching(), contact->IsEnabled(), contact->GetFriction(), contact->GetTangentSpeed());
        for (int i = 0; i < manifold.pointCount; ++i) {
            hasher.add(manifold.points[i].normalImpulse, manifold.points[i].tangentImpulse);
        }
    }
}

void listBodies(World world, std::vector<Body>& out) {
    out.clear();
    for (b2Body* body = world->GetBodyList(); body != nullptr; body = body->GetNext()) {
        out.push_back(body);
    }
    std::reverse(out.begin(), out.end());
}

void listAwakeOrIn(World world, const Box& /*box*/, std::vector<Body>& out) {
    listBodies(world, out);
}

void listJoints(Body body, std::vector<Joint>& out) {
    const auto first = static_cast<std::ptrdiff_t>(out.size());
    for (const b2JointEdge* edge = body->GetJointList(); edge != nullptr; edge = edge->next) {
        out.push_back(edge->joint);
    }
    std::reverse(out.begin() + first, out.end());
}

std::array<Body, 2> bodiesOf(Joint joint) {
    return {joint->GetBodyA(), joint->GetBodyB()};
}

// A destroyed joint stays in the world's pools, but a debug build of the engine overwrites it.
bool hasJoint(World world, Joint joint) {
    const b2Joint* listed = world->GetJointList();
    while (listed != nullptr && listed != joint) {
        listed = listed->GetNext();
    }
    return listed != nullptr;
}

Box quickBoundsOf(Body body) {
    Box bounds{body->GetWorldCenter(), body->GetWorldCenter()};
    if (body->IsEnabled()) {
        forEachShape(
            body, [&](Shape shape) { forEachPart(shape, [&](Part part) { bounds = merged(bounds, boxOf(part)); }); });
    }
    return bounds;
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
