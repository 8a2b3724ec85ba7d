#include "engine/editing.hpp"

#if KNACK_BOX2D != 24

#include "engine/box2d3/internals.hpp"

#include <span>

namespace knack::inline KNACK_PORT::detail::port {

void setMassData(Body body, const MassData& data) {
    b2Body_SetMassData(body, {data.mass, data.centre, data.inertia});
}

void setTransform(Body body, const Transform& transform) {
    b2Body_SetTransform(body, transform.p, b2NormalizeRot({transform.q.c, transform.q.s}));
}

void setBullet(Body body, bool bullet) {
    b2Body_SetBullet(body, bullet);
}

void setEnabled(Body body, bool enabled) {
    if (enabled) {
        b2Body_Enable(body);
    } else {
        b2Body_Disable(body);
    }
}

void setDamping(Body body, float linear, float angular) {
    b2Body_SetLinearDamping(body, linear);
    b2Body_SetAngularDamping(body, angular);
}

void setGravityScale(Body body, float scale) {
    b2Body_SetGravityScale(body, scale);
}

void applyForce(Body body, Vec2 force) {
    b2Body_ApplyForceToCenter(body, force, false);
}

bool hasFixedRotation(Body body) {
    return shims::hasFixedRotation(body);
}

void setFixedRotation(Body body, bool fixed) {
    shims::setFixedRotation(body, fixed);
}

// The engine moves a static body's centre to its origin, but not the start of its sweep. Setting the pose does.
void setKind(Body body, BodyKind kind) {
    // The engine would wake them itself, but with the joints half moved, which fails a debug build's validation.
    forEachJointed(body, [](Body other, bool /*collide*/) { wake(other); });
    b2Body_SetType(body, static_cast<b2BodyType>(kind));
    b2Body_SetTransform(body, b2Body_GetPosition(body), b2Body_GetRotation(body));
}

void destroy(World /*world*/, Body body) {
    b2DestroyBody(body);
}

void setCore(Shape shape, const Convex& convex) {
    if (convex.count == 1) {
        const b2Circle circle{convex.vertices[0], convex.radius};
        b2Shape_SetCircle(shape, &circle);
    } else if (convex.count == 2) {
        const b2Capsule capsule{convex.vertices[0], convex.vertices[1], convex.radius};
        b2Shape_SetCapsule(shape, &capsule);
    } else {
        b2Polygon polygon = b2Shape_GetPolygon(shape);
        std::copy_n(convex.vertices.begin(), convex.count, polygon.vertices);
        std::copy_n(convex.normals.begin(), convex.count, polygon.normals);
        polygon.centroid = centroidOf(convex);
        b2Shape_SetPolygon(shape, &polygon);
    }
}

void setFilter(Shape shape, const Filter& filter) {
    b2Shape_SetFilter(shape, {filter.category, filter.mask, filter.group});
}

// Queries skip a shape whose mask is 0, so this is the category that a game is least likely to use.
Categories emptyMask() {
    return Categories{1} << 63;
}

Shape copyShape(Shape original, Body body, const Transform& transform) {
    const b2ShapeDef def = definitionOf(original);
    const Convex moved = transformed(convexOf({original, 0}), transform);
    switch (b2Shape_GetType(original)) {
    case b2_polygonShape: {
        const b2Polygon source = b2Shape_GetPolygon(original);
        const b2Polygon polygon = b2TransformPolygon({transform.p, {transform.q.c, transform.q.s}}, &source);
        return b2CreatePolygonShape(body, &def, &polygon);
    }
    case b2_circleShape: {
        const b2Circle circle{moved.vertices[0], moved.radius};
        return b2CreateCircleShape(body, &def, &circle);
    }
    case b2_capsuleShape: {
        const b2Capsule capsule{moved.vertices[0], moved.vertices[1], moved.radius};
        return b2CreateCapsuleShape(body, &def, &capsule);
    }
    default: {
        const b2Segment line{moved.vertices[0], moved.vertices[1]};
        return b2CreateSegmentShape(body, &def, &line);
    }
    }
}

void destroy(Shape shape) {
    b2DestroyShape(shape, true);
}

Vec2 weld(World world, Body host, Body attached, Vec2 anchor) {
    b2WeldJointDef def = b2DefaultWeldJointDef();
    shims::baseOf(def).bodyIdA = host;
    shims::baseOf(def).bodyIdB = attached;
    const Vec2 ownAnchor = b2Body_GetLocalPoint(attached, anchor);
    shims::placeWeld(def, b2Body_GetLocalPoint(host, anchor), ownAnchor, b2Body_GetRotation(host),
                     b2Body_GetRotation(attached));
    // The engine would wake the host itself, but with the joint half made, which fails a debug build's validation.
    wake(host);
    wake(attached);
    b2CreateWeldJoint(world, &def);
    return ownAnchor;
}

Joint findWeld(Body attached, Vec2 localAnchor) {
    Joint found{};
    forEachJoint(attached, [&](Joint joint) {
        if (b2Joint_GetType(joint) == b2_weldJoint && same(b2Joint_GetBodyB(joint), attached) &&
            shims::localAnchorB(joint) == localAnchor) {
            found = joint;
        }
    });
    return found;
}

void destroy(World /*world*/, Joint joint) {
    b2DestroyJoint(joint);
}

Vec2 forceOf(Joint weld, const Stepping& /*stepping*/) {
    return b2Joint_GetConstraintForce(weld);
}

// A manifold's impulses are those of the last sub-step.
Vec2 contactForceOn(Shape shape, const Stepping& stepping) {
    Vec2 impulse{0, 0};
    const auto fill = [shape](b2ContactData* data, int size) { return b2Shape_GetContactData(shape, data, size); };
    visitCopies<b2ContactData, 128>(b2Shape_GetContactCapacity(shape), fill, [&](const b2ContactData& data) {
        const Vec2 normal = same(data.shapeIdA, shape) ? -data.manifold.normal : data.manifold.normal;
        for (int i = 0; i < data.manifold.pointCount; ++i) {
            const b2ManifoldPoint& point = data.manifold.points[i];
            impulse += point.normalImpulse * normal + point.tangentImpulse * rightOf(normal);
        }
    });
    return (static_cast<float>(stepping.subSteps) / stepping.timeStep) * impulse;
}

Catching catchingBy(World world, Body target) {
    if (!b2World_IsContinuousEnabled(world) || isBullet(target)) {
        return Catching::never;
    }
    return kindOf(target) == BodyKind::fixed ? Catching::always : Catching::ifBullet;
}

// The engine can't list bodies, so these are the ones that moved in the last step.
void applyTorque(Body body, float torque) {
    b2Body_ApplyTorque(body, torque, false);
}

bool keepsForces(World /*world*/) {
    return false;
}

void listAwakeNow(World world, std::vector<Body>& out) {
    if (internals::isLayoutKnown()) {
        out.clear();
        internals::listAwakeBodies(world, out);
    } else {
        listAwake(world, out);
    }
}

void listAwake(World world, std::vector<Body>& out) {
    out.clear();
    const b2BodyEvents events = b2World_GetBodyEvents(world);
    for (const b2BodyMoveEvent& event : std::span{events.moveEvents, static_cast<std::size_t>(events.moveCount)}) {
        if (b2Body_IsValid(event.bodyId)) {
            out.push_back(event.bodyId);
        }
    }
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
