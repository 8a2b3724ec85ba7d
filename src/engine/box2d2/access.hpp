#pragma once

#include "base/key_map.hpp"
#include "engine/box2d2/identity.hpp"
#include "engine/box2d2/internals.hpp"
#include "engine/types.hpp"

#include <cstdint>
#include <vector>

namespace knack::inline KNACK_PORT::detail::port {

// Identity

/// A lasting map from the keys of shapes, of bodies or of joints. Its size may follow the world's.
using IdMap = KeyMap;

/// A non-zero key for look-ups. It may be reused once the thing is destroyed, and must never decide an order.
inline std::uint64_t keyOf(Shape shape) {
    return reinterpret_cast<std::uintptr_t>(shape);
}
inline std::uint64_t keyOf(Body body) {
    return reinterpret_cast<std::uintptr_t>(body);
}
inline std::uint64_t keyOf(Joint joint) {
    return reinterpret_cast<std::uintptr_t>(joint);
}
inline std::uint64_t keyOf(World world) {
    return reinterpret_cast<std::uintptr_t>(world);
}

inline bool isValid(World world) {
    return world != nullptr;
}
/// Whether a body or shape exists in this world. Destroyed ones stay in the world's pools, so they can be read.
bool isValid(World world, Body body);
bool isValid(World world, Shape shape);
/// Whether a shape that belonged to `body` is still there, as far as can be told without its identity.
inline bool isStillOn(Body body, Shape shape) {
    return shape->GetBody() == body && shape->GetShape() != nullptr;
}

// The world

inline Vec2 gravityOf(World world) {
    return world->GetGravity();
}

/// As query(), but calls `visit(part, fattenedBounds)`.
template <typename Visit>
void queryFattened(World world, const Box& box, Visit&& visit) {
    struct Visitor {
        const b2BroadPhase& broadPhase;
        Visit& visit;

        bool QueryCallback(int32 id) { // NOLINT(readability-identifier-naming): the engine's name
            const auto* proxy = static_cast<const b2FixtureProxy*>(broadPhase.GetUserData(id));
            return visit(Part{proxy->fixture, proxy->childIndex}, broadPhase.GetFatAABB(id));
        }
    };
    Visitor visitor{world->GetContactManager().m_broadPhase, visit};
    visitor.broadPhase.Query(&visitor, b2AABB{box.lower, box.upper});
}

/// Calls `visit(part)` for each part whose fattened bounds meet the box, until it returns false. Not during the step.
template <typename Visit>
void query(World world, const Box& box, Visit&& visit) {
    queryFattened(world, box, [&](Part part, const b2AABB& /*fattened*/) { return visit(part); });
}

/// Calls `visit(impact)` for the parts that a ray enters, in no order. It returns the fraction beyond which the rest
/// don't matter. Parts that `hint` filters out may be left out. The ray must have a length.
template <typename Visit>
void castRay(World world, Vec2 from, Vec2 to, const Filter& /*hint*/, Visit&& visit) {
    struct Visitor {
        const b2BroadPhase& broadPhase;
        Visit& visit;

        float RayCastCallback(const b2RayCastInput& input, int32 id) { // NOLINT(readability-identifier-naming)
            const auto* proxy = static_cast<const b2FixtureProxy*>(broadPhase.GetUserData(id));
            const Part part{proxy->fixture, proxy->childIndex};
            b2RayCastOutput output;
            if (!part.shape->RayCast(&output, input, part.child) || output.fraction <= 0 ||
                isBackOfChain(part, output.normal)) {
                return input.maxFraction;
            }
            return visit(RayImpact{part, lerp(input.p1, input.p2, output.fraction), output.normal, output.fraction});
        }

        // The engine's rays meet both sides of a chain.
        static bool isBackOfChain(Part part, Vec2 normal) {
            if (part.shape->GetType() != b2Shape::e_chain) {
                return false;
            }
            const Vec2* points = static_cast<const b2ChainShape*>(part.shape->GetShape())->m_vertices + part.child;
            return dot(part.shape->GetBody()->GetWorldVector(rightOf(points[1] - points[0])), normal) < 0;
        }
    };
    Visitor visitor{world->GetContactManager().m_broadPhase, visit};
    visitor.broadPhase.RayCast(&visitor, {from, to, 1});
}

/// Calls `visit(body, transform)` for each body that the last step simulated. Straight after the step only.
template <typename Visit>
void forEachStepped(World world, Visit&& visit) {
    for (b2Body* body = world->GetBodyList(); body != nullptr; body = body->GetNext()) {
        if (body->GetType() != b2_staticBody && body->IsAwake() && body->IsEnabled()) {
            const b2Transform& transform = body->GetTransform();
            visit(body, Transform{transform.p, {transform.q.c, transform.q.s}});
        }
    }
}

// Bodies

inline BodyKind kindOf(Body body) {
    return static_cast<BodyKind>(body->GetType());
}
inline bool isAwake(Body body) {
    return body->IsAwake();
}
inline bool isEnabled(Body body) {
    return body->IsEnabled();
}
inline bool isBullet(Body body) {
    return body->IsBullet();
}
/// Whether the body is kept from moving along an axis.
inline bool hasLinearLock(Body /*body*/) {
    return false;
}
/// Wakes a sleeping body. One that is awake is left as it is.
inline void wake(Body body) {
    if (!body->IsAwake()) {
        body->SetAwake(true);
    }
}

inline Transform transformOf(Body body) {
    const b2Transform& transform = body->GetTransform();
    return {transform.p, {transform.q.c, transform.q.s}};
}
inline Pose poseOf(Body body) {
    return {body->GetPosition(), body->GetAngle()};
}
inline Vec2 centreOf(Body body) {
    return body->GetWorldCenter();
}
inline Vec2 localCentreOf(Body body) {
    return body->GetLocalCenter();
}
/// Of the centre of mass.
inline Vec2 velocityOf(Body body) {
    return body->GetLinearVelocity();
}
inline float spinOf(Body body) {
    return body->GetAngularVelocity();
}
inline float massOf(Body body) {
    return body->GetMass();
}
/// About the centre of mass; 0 if the body can't turn.
inline float inertiaOf(Body body) {
    return internals::centralInertiaOf(*body);
}
inline float gravityScaleOf(Body body) {
    return body->GetGravityScale();
}
inline float linearDampingOf(Body body) {
    return body->GetLinearDamping();
}
inline float angularDampingOf(Body body) {
    return body->GetAngularDamping();
}

inline void setVelocity(Body body, Vec2 velocity) {
    body->SetLinearVelocity(velocity);
}
inline void setSpin(Body body, float spin) {
    body->SetAngularVelocity(spin);
}

/// Gives a dynamic body an impulse at its centre of mass and an angular one, and wakes it. Others ignore it.
inline void applyImpulse(Body body, Vec2 impulse, float angular) {
    body->ApplyLinearImpulseToCenter(impulse, true);
    body->ApplyAngularImpulse(angular, true);
}

/// Whether a body has at most `most` parts, sensors included. It takes no longer for a body with thousands.
inline bool hasFewParts(Body body, int most) {
    for (const b2Fixture* fixture = body->GetFixtureList(); fixture != nullptr && most >= 0;
         fixture = fixture->GetNext()) {
        most -= fixture->GetType() == b2Shape::e_chain ? fixture->GetShape()->GetChildCount() : 1;
    }
    return most >= 0;
}

/// Calls `visit(shape)` for each shape of a body.
template <typename Visit>
void forEachShape(Body body, Visit&& visit) {
    for (b2Fixture* fixture = body->GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
        visit(fixture);
    }
}

/// Calls `visit(otherBody, collideConnected)` for each joint of a body.
template <typename Visit>
void forEachJointed(Body body, Visit&& visit) {
    for (const b2JointEdge* edge = body->GetJointList(); edge != nullptr; edge = edge->next) {
        visit(edge->other, edge->joint->GetCollideConnected());
    }
}

/// Calls `visit(touching)` for each solid contact that a body had in the last step. Not during the step.
template <typename Visit>
void forEachTouching(Body body, Visit&& visit) {
    for (const b2ContactEdge* edge = body->GetContactList(); edge != nullptr; edge = edge->next) {
        b2Contact* contact = edge->contact;
        const int count = contact->GetManifold()->pointCount;
        if (contact->IsTouching() && contact->IsEnabled() && count > 0) {
            b2WorldManifold manifold;
            contact->GetWorldManifold(&manifold);
            const Part a{contact->GetFixtureA(), contact->GetChildIndexA()};
            const Part b{contact->GetFixtureB(), contact->GetChildIndexB()};
            const Vec2 point = lerp(manifold.points[0], manifold.points[count - 1], 0.5f);
            visit(a.shape->GetBody() == body ? Touching{a, b, -manifold.normal, point}
                                             : Touching{b, a, manifold.normal, point});
        }
    }
}

// Shapes

inline Body bodyOf(Shape shape) {
    return shape->GetBody();
}
inline bool isSensor(Shape shape) {
    return shape->IsSensor();
}
inline float frictionOf(Shape shape) {
    return shape->GetFriction();
}
inline float restitutionOf(Shape shape) {
    return shape->GetRestitution();
}
inline int childCount(Shape shape) {
    return shape->GetShape()->GetChildCount();
}

inline Filter filterOf(Shape shape) {
    const b2Filter& filter = shape->GetFilterData();
    return {filter.categoryBits, filter.maskBits, filter.groupIndex};
}

/// The bounds of a part, in the world. They may be a little loose. Those that this engine keeps in a fixture are of no
/// use, as `ShiftOrigin` leaves them behind.
inline Box boxOf(Part part) {
    b2AABB box;
    part.shape->GetShape()->ComputeAABB(&box, part.shape->GetBody()->GetTransform(), part.child);
    return {box.lowerBound, box.upperBound};
}

/// A part in its body's frame.
Convex convexOf(Part part);
Convex convexOf(const b2Shape& shape, int child);

/// Whether the engine ever collides these kinds of shape. It doesn't collide edges and chains with each other.
inline bool kindsCollide(Shape a, Shape b) {
    const auto isLine = [](Shape s) { return s->GetType() == b2Shape::e_edge || s->GetType() == b2Shape::e_chain; };
    return !isLine(a) || !isLine(b);
}

/// Has the engine tell the Hook of a shape's contacts, those it has now included. Returns whether that changed
/// anything, and so must be undone by stopReporting(). Box2D 2.4 reports every contact.
inline bool startReporting(Shape /*shape*/) {
    return false;
}
inline void stopReporting(Shape /*shape*/) {}

/// Has the engine update a shape's contacts in every step, as this one always does.
class RecyclingGuard {
public:
    /// Returns whether release() must be called.
    bool hold(Shape /*shape*/, Body /*body*/) {
        return false;
    } // NOLINT(readability-convert-member-functions-to-static)
    void release(Body /*body*/) {}
    void clear() {}
};

} // namespace knack::inline KNACK_PORT::detail::port

namespace knack::inline KNACK_PORT::detail {

struct ShapesReader {
    /// Appends the shapes in the order of creation. Returns false if they aren't in this world.
    static bool read(World world, const Shapes& shapes, std::vector<Shape>& out);
    static std::span<const Shape> listOf(const Shapes& shapes) {
        return shapes.count_ > 0 ? std::span{shapes.own_}.first(shapes.count_) : shapes.list_;
    }
    static bool isWholeBody(const Shapes& shapes) { return shapes.body_ != nullptr; }
};

} // namespace knack::inline KNACK_PORT::detail
