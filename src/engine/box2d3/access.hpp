#pragma once

#include "base/index_map.hpp"
#include "engine/box2d3/shims.hpp"
#include "engine/types.hpp"

#include <array>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

namespace knack::inline KNACK_PORT::detail::port {

// Identity

using IdMap = IndexMap;

inline std::uint64_t keyOf(Shape shape) {
    return static_cast<std::uint32_t>(shape.index1);
}
inline std::uint64_t keyOf(Body body) {
    return static_cast<std::uint32_t>(body.index1);
}
inline std::uint64_t keyOf(Joint joint) {
    return static_cast<std::uint32_t>(joint.index1);
}
inline std::uint64_t keyOf(World world) {
    return std::uint64_t{world.generation} << 16 | world.index1;
}
inline std::uint64_t fingerprintOf(Shape shape) {
    return shape.generation;
}
inline std::uint64_t identityOf(Shape shape) {
    return shape.generation;
}
inline std::uint64_t identify(Shape shape) {
    return shape.generation;
}

inline bool isValid(World world) {
    return b2World_IsValid(world);
}
inline bool isValid(World world, Body body) {
    return body.world0 + 1 == world.index1 && b2Body_IsValid(body);
}
inline bool isValid(World world, Shape shape) {
    return shape.world0 + 1 == world.index1 && b2Shape_IsValid(shape);
}
inline bool isStillOn(Body /*body*/, Shape shape) {
    return b2Shape_IsValid(shape);
}

// The world

inline Vec2 gravityOf(World world) {
    return b2World_GetGravity(world);
}

/// The engine's queries never report a shape whose category or mask is 0.
template <typename Visit>
void query(World world, const Box& box, Visit&& visit) {
    auto* visitor = &visit;
    const auto report = [](b2ShapeId shape, void* context) -> bool {
        return (**static_cast<decltype(visitor)*>(context))(Part{shape, 0});
    };
    shims::overlapBox(world, {box.lower, box.upper}, report, static_cast<void*>(&visitor));
}

template <typename Visit>
void castRay(World world, Vec2 from, Vec2 to, const Filter& hint, Visit&& visit) {
    auto* visitor = &visit;
    const auto report = [](b2ShapeId shape, b2Vec2 point, b2Vec2 normal, float fraction, void* context) -> float {
        return fraction > 0
                   ? (**static_cast<decltype(visitor)*>(context))(RayImpact{{shape, 0}, point, normal, fraction})
                   : -1;
    };
    const b2QueryFilter filter = hint.group > 0 ? shims::everyShape : b2QueryFilter{hint.category, hint.mask};
    b2World_CastRay(world, from, to - from, filter, report, static_cast<void*>(&visitor));
}

template <typename Visit>
void forEachStepped(World world, Visit&& visit) {
    const b2BodyEvents events = b2World_GetBodyEvents(world);
    for (const b2BodyMoveEvent& event : std::span{events.moveEvents, static_cast<std::size_t>(events.moveCount)}) {
        visit(event.bodyId, Transform{event.transform.p, {event.transform.q.c, event.transform.q.s}});
    }
}

// Bodies

inline BodyKind kindOf(Body body) {
    return static_cast<BodyKind>(b2Body_GetType(body));
}
inline bool isAwake(Body body) {
    return b2Body_IsAwake(body);
}
inline bool isEnabled(Body body) {
    return b2Body_IsEnabled(body);
}
inline bool isBullet(Body body) {
    return b2Body_IsBullet(body);
}
inline bool hasLinearLock(Body body) {
    return shims::hasLinearLock(body);
}
inline void wake(Body body) {
    b2Body_SetAwake(body, true);
}

inline Transform transformOf(Body body) {
    const b2Transform transform = b2Body_GetTransform(body);
    return {transform.p, {transform.q.c, transform.q.s}};
}
inline Pose poseOf(Body body) {
    const Transform transform = transformOf(body);
    return {transform.p, angleOf(transform.q)};
}
inline Vec2 centreOf(Body body) {
    return shims::worldCentre(body);
}
inline Vec2 localCentreOf(Body body) {
    return shims::localCentre(body);
}
inline Vec2 velocityOf(Body body) {
    return b2Body_GetLinearVelocity(body);
}
inline float spinOf(Body body) {
    return b2Body_GetAngularVelocity(body);
}
inline float massOf(Body body) {
    return b2Body_GetMass(body);
}
inline float inertiaOf(Body body) {
    return b2Body_GetRotationalInertia(body);
}
inline float gravityScaleOf(Body body) {
    return b2Body_GetGravityScale(body);
}
inline float linearDampingOf(Body body) {
    return b2Body_GetLinearDamping(body);
}
inline float angularDampingOf(Body body) {
    return b2Body_GetAngularDamping(body);
}

inline void setVelocity(Body body, Vec2 velocity) {
    b2Body_SetLinearVelocity(body, velocity);
}
inline void setSpin(Body body, float spin) {
    b2Body_SetAngularVelocity(body, spin);
}

inline void applyImpulse(Body body, Vec2 impulse, float angular) {
    if (kindOf(body) == BodyKind::dynamic) {
        b2Body_ApplyLinearImpulseToCenter(body, impulse, true);
        b2Body_ApplyAngularImpulse(body, angular, true);
    }
}

inline bool hasFewParts(Body body, int most) {
    return b2Body_GetShapeCount(body) <= most;
}

/// The engine lists a body's shapes, joints and contacts only by copying them all out. `fill(array, capacity)` does
/// that, onto the stack unless there are more than `OnStack`.
template <typename Item, int OnStack, typename Fill, typename Visit>
void visitCopies(int capacity, Fill&& fill, Visit&& visit) {
    if (capacity == 0) {
        return;
    }
    const auto visitIn = [&](Item* items) {
        for (int i = 0, count = fill(items, capacity); i < count; ++i) {
            visit(items[i]);
        }
    };
    if (capacity <= OnStack) {
        std::array<Item, OnStack> few;
        visitIn(few.data());
        return;
    }
    thread_local std::vector<Item> spare;
    std::vector<Item> many = std::exchange(spare, {}); // A visit may come back here.
    many.resize(std::max<std::size_t>(many.size(), capacity));
    visitIn(many.data());
    spare = std::move(many);
}

template <typename Visit>
void forEachShape(Body body, Visit&& visit) {
    const auto fill = [body](Shape* shapes, int capacity) { return b2Body_GetShapes(body, shapes, capacity); };
    visitCopies<Shape, 256>(b2Body_GetShapeCount(body), fill, visit);
}

template <typename Visit>
void forEachJoint(Body body, Visit&& visit) {
    const auto fill = [body](Joint* joints, int capacity) { return b2Body_GetJoints(body, joints, capacity); };
    visitCopies<Joint, 256>(b2Body_GetJointCount(body), fill, visit);
}

template <typename Visit>
void forEachContact(Body body, Visit&& visit) {
    const auto fill = [body](b2ContactData* data, int capacity) { return b2Body_GetContactData(body, data, capacity); };
    visitCopies<b2ContactData, 128>(b2Body_GetContactCapacity(body), fill, visit);
}

template <typename Visit>
void forEachJointed(Body body, Visit&& visit) {
    forEachJoint(body, [&](Joint joint) {
        const Body a = b2Joint_GetBodyA(joint);
        visit(same(a, body) ? b2Joint_GetBodyB(joint) : a, b2Joint_GetCollideConnected(joint));
    });
}

template <typename Visit>
void forEachTouching(Body body, Visit&& visit) {
    forEachContact(body, [&](const b2ContactData& data) {
        const b2Manifold& manifold = data.manifold;
        if (manifold.pointCount > 0) {
            const Part a{data.shapeIdA, 0};
            const Part b{data.shapeIdB, 0};
            const Vec2 point = lerp(shims::pointOf(data, 0), shims::pointOf(data, manifold.pointCount - 1), 0.5f);
            visit(same(b2Shape_GetBody(a.shape), body) ? Touching{a, b, -manifold.normal, point}
                                                       : Touching{b, a, manifold.normal, point});
        }
    });
}

// Shapes

inline Body bodyOf(Shape shape) {
    return b2Shape_GetBody(shape);
}
inline bool isSensor(Shape shape) {
    return b2Shape_IsSensor(shape);
}
inline float frictionOf(Shape shape) {
    return b2Shape_GetFriction(shape);
}
inline float restitutionOf(Shape shape) {
    return b2Shape_GetRestitution(shape);
}
inline int childCount(Shape /*shape*/) {
    return 1;
}

inline Filter filterOf(Shape shape) {
    const b2Filter filter = b2Shape_GetFilter(shape);
    return {filter.categoryBits, filter.maskBits, filter.groupIndex};
}

inline Box boxOf(Part part) {
    const b2AABB box = b2Shape_GetAABB(part.shape);
    return {box.lowerBound, box.upperBound};
}

Convex convexOf(Part part);
Convex convexOf(const b2Polygon& polygon);

inline bool kindsCollide(Shape a, Shape b) {
    const auto isLine = [](Shape shape) {
        const b2ShapeType type = b2Shape_GetType(shape);
        return type == b2_segmentShape || type == b2_chainSegmentShape;
    };
    return !isLine(a) || !isLine(b);
}

/// The definition of a shape like this one.
b2ShapeDef definitionOf(Shape shape);
/// A contact copies its shapes' and bodies' switches when it is made, so a change to one needs this.
void remakeContacts(Shape shape);

bool startReporting(Shape shape);
inline void stopReporting(Shape shape) {
    b2Shape_EnablePreSolveEvents(shape, false);
}

} // namespace knack::inline KNACK_PORT::detail::port

namespace knack::inline KNACK_PORT::detail {

struct ShapesReader {
    static bool read(World world, const Shapes& shapes, std::vector<Shape>& out);
    static std::span<const Shape> listOf(const Shapes& shapes) {
        return shapes.count_ > 0 ? std::span{shapes.own_}.first(shapes.count_) : shapes.list_;
    }
    static bool isWholeBody(const Shapes& shapes) { return !isNone(shapes.body_); }
};

} // namespace knack::inline KNACK_PORT::detail
