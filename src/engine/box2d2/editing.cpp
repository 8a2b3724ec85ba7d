#include "engine/editing.hpp"

#if KNACK_BOX2D == 24

namespace knack::inline KNACK_PORT::detail::port {

void setMassData(Body body, const MassData& data) {
    const float aboutOrigin = data.inertia > 0 ? data.inertia + data.mass * lengthSquared(data.centre) : 0;
    const b2MassData native{data.mass, data.centre, aboutOrigin};
    body->SetMassData(&native);
}

// The engine counts whole turns, and so may the game, so the new angle is the one nearest to the old.
void setTransform(Body body, const Transform& transform) {
    const float turn = angleOf(compose(inverse(transformOf(body).q), transform.q));
    body->SetTransform(transform.p, body->GetAngle() + turn);
}

void setBullet(Body body, bool bullet) {
    body->SetBullet(bullet);
}

void setEnabled(Body body, bool enabled) {
    body->SetEnabled(enabled);
}

void setDamping(Body body, float linear, float angular) {
    body->SetLinearDamping(linear);
    body->SetAngularDamping(angular);
}

void setGravityScale(Body body, float scale) {
    body->SetGravityScale(scale);
}

void applyForce(Body body, Vec2 force) {
    body->ApplyForceToCenter(force, false);
}

bool hasFixedRotation(Body body) {
    return body->IsFixedRotation();
}

void setFixedRotation(Body body, bool fixed) {
    body->SetFixedRotation(fixed);
}

void setKind(Body body, BodyKind kind) {
    body->SetType(static_cast<b2BodyType>(kind));
}

void destroy(World world, Body body) {
    world->DestroyBody(body);
}

void setCore(Shape shape, const Convex& convex) {
    if (convex.count == 1) {
        static_cast<b2CircleShape*>(shape->GetShape())->m_p = convex.vertices[0];
    } else {
        auto& polygon = *static_cast<b2PolygonShape*>(shape->GetShape());
        std::copy_n(convex.vertices.begin(), convex.count, polygon.m_vertices);
        std::copy_n(convex.normals.begin(), convex.count, polygon.m_normals);
        polygon.m_centroid = centroidOf(convex);
    }
    const Body body = shape->GetBody();
    body->SetTransform(body->GetPosition(), body->GetAngle()); // This updates the broad phase.
}

void setFilter(Shape shape, const Filter& filter) {
    b2Filter native;
    native.categoryBits = static_cast<uint16>(filter.category);
    native.maskBits = static_cast<uint16>(filter.mask);
    native.groupIndex = static_cast<int16>(filter.group);
    shape->SetFilterData(native);
}

Categories emptyMask() {
    return 0;
}

Shape copyShape(Shape original, Body body, const Transform& transform) {
    b2FixtureDef def;
    def.userData = original->GetUserData();
    def.friction = original->GetFriction();
    def.restitution = original->GetRestitution();
    def.restitutionThreshold = original->GetRestitutionThreshold();
    def.density = original->GetDensity();
    def.isSensor = original->IsSensor();
    def.filter = original->GetFilterData();

    b2CircleShape circle;
    b2EdgeShape edge;
    b2PolygonShape polygon;
    if (original->GetType() == b2Shape::e_circle) {
        circle = *static_cast<const b2CircleShape*>(original->GetShape());
        circle.m_p = toWorld(transform, circle.m_p);
        def.shape = &circle;
    } else if (original->GetType() == b2Shape::e_edge) {
        const auto& source = *static_cast<const b2EdgeShape*>(original->GetShape());
        edge.SetTwoSided(toWorld(transform, source.m_vertex1), toWorld(transform, source.m_vertex2));
        def.shape = &edge;
    } else {
        polygon = *static_cast<const b2PolygonShape*>(original->GetShape());
        polygon.m_centroid = toWorld(transform, polygon.m_centroid);
        for (int i = 0; i < polygon.m_count; ++i) {
            polygon.m_vertices[i] = toWorld(transform, polygon.m_vertices[i]);
            polygon.m_normals[i] = rotate(transform.q, polygon.m_normals[i]);
        }
        def.shape = &polygon;
    }
    return body->CreateFixture(&def);
}

void destroy(Shape shape) {
    shape->GetBody()->DestroyFixture(shape);
}

Vec2 weld(World world, Body host, Body attached, Vec2 anchor) {
    b2WeldJointDef def;
    def.Initialize(host, attached, anchor);
    world->CreateJoint(&def);
    return def.localAnchorB;
}

Joint findWeld(Body attached, Vec2 localAnchor) {
    for (const b2JointEdge* edge = attached->GetJointList(); edge != nullptr; edge = edge->next) {
        b2Joint* joint = edge->joint;
        if (joint->GetType() == e_weldJoint && joint->GetBodyB() == attached &&
            static_cast<const b2WeldJoint*>(joint)->GetLocalAnchorB() == localAnchor) {
            return joint;
        }
    }
    return nullptr;
}

void destroy(World world, Joint joint) {
    world->DestroyJoint(joint);
}

Vec2 forceOf(Joint weld, const Stepping& stepping) {
    return weld->GetReactionForce(1 / stepping.timeStep);
}

Vec2 contactForceOn(Shape shape, const Stepping& stepping) {
    Vec2 impulse{0, 0};
    for (const b2ContactEdge* edge = shape->GetBody()->GetContactList(); edge != nullptr; edge = edge->next) {
        b2Contact* contact = edge->contact;
        const b2Manifold& local = *contact->GetManifold();
        const bool isA = contact->GetFixtureA() == shape;
        if ((isA || contact->GetFixtureB() == shape) && contact->IsEnabled() && local.pointCount > 0) {
            b2WorldManifold manifold;
            contact->GetWorldManifold(&manifold);
            const Vec2 normal = isA ? -manifold.normal : manifold.normal;
            for (int i = 0; i < local.pointCount; ++i) {
                impulse += local.points[i].normalImpulse * normal + local.points[i].tangentImpulse * rightOf(normal);
            }
        }
    }
    return (1 / stepping.timeStep) * impulse;
}

Catching catchingBy(World world, Body target) {
    if (!world->GetContinuousPhysics()) {
        return Catching::never;
    }
    return isDynamic(target) && !isBullet(target) ? Catching::ifBullet : Catching::always;
}

void applyTorque(Body body, float torque) {
    body->ApplyTorque(torque, false);
}

bool keepsForces(World world) {
    return !world->GetAutoClearForces();
}

void listAwakeNow(World world, std::vector<Body>& out) {
    listAwake(world, out);
}

void listAwake(World world, std::vector<Body>& out) {
    out.clear();
    for (b2Body* body = world->GetBodyList(); body != nullptr; body = body->GetNext()) {
        if (body->IsAwake() && body->IsEnabled()) {
            out.push_back(body);
        }
    }
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
