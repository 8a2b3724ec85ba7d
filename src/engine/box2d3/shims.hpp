#pragma once

// One spelling for the calls that Box2D 3.1 and 3.2 spell differently, and constants for where they behave differently.

#include <knack/engine.hpp>

namespace knack::inline KNACK_PORT::detail::port::shims {

inline constexpr b2QueryFilter everyShape{allCategories, allCategories};

/// A contact that has hardly moved is kept as it is, with no pre-solve and no new materials.
inline constexpr bool recyclesContacts = KNACK_BOX2D >= 32;
/// The solver of 3.2. It has friction only in the relaxing pass, caps speeds just before it moves the bodies, and
/// solves a body's contacts with static and kinematic ones newest first.
inline constexpr bool hasRevisedSolver = KNACK_BOX2D >= 32;

#if KNACK_BOX2D == 31

inline Vec2 worldCentre(Body body) {
    return b2Body_GetWorldCenterOfMass(body);
}
inline Vec2 localCentre(Body body) {
    return b2Body_GetLocalCenterOfMass(body);
}
inline bool hasFixedRotation(Body body) {
    return b2Body_IsFixedRotation(body);
}
inline void setFixedRotation(Body body, bool fixed) {
    b2Body_SetFixedRotation(body, fixed);
}
inline bool hasLinearLock(Body /*body*/) {
    return false;
}
inline bool isRecycling(Body /*body*/) {
    return false;
}
inline void setRecycling(Body /*body*/, bool /*on*/) {}

inline void setMaterial(Shape shape, const b2SurfaceMaterial& material) {
    b2Shape_SetSurfaceMaterial(shape, material);
}
inline void overlapBox(World world, const b2AABB& box, b2OverlapResultFcn* report, void* context) {
    b2World_OverlapAABB(world, box, everyShape, report, context);
}
inline b2DynamicTree emptyTree() {
    return b2DynamicTree_Create();
}
inline float pushOutSpeed(const b2WorldDef& def) {
    return def.maxContactPushSpeed;
}

/// Where a joint's definition has its bodies, user data and `collideConnected`.
template <typename Def>
Def& baseOf(Def& def) {
    return def;
}
inline Vec2 localAnchorA(Joint joint) {
    return b2Joint_GetLocalAnchorA(joint);
}
inline Vec2 localAnchorB(Joint joint) {
    return b2Joint_GetLocalAnchorB(joint);
}
/// Makes a weld hold two bodies at the rotations that they have.
inline void placeWeld(b2WeldJointDef& def, Vec2 anchorA, Vec2 anchorB, b2Rot turnA, b2Rot turnB) {
    def.localAnchorA = anchorA;
    def.localAnchorB = anchorB;
    def.referenceAngle = b2RelativeAngle(turnB, turnA);
}

/// Where in the world a point is of a contact that the last step solved.
inline Vec2 pointOf(const b2ContactData& contact, int index) {
    return contact.manifold.points[index].point;
}

/// Calls one of the engine's collision routines. The anchors are from the shapes' origins, as in pre-solve.
template <typename Routine, typename A, typename B, typename... Cache>
b2Manifold collide(Routine routine, const A& a, b2Transform placeA, const B& b, b2Transform placeB, Cache... cache) {
    return routine(&a, placeA, &b, placeB, cache...);
}

#else

inline Vec2 worldCentre(Body body) {
    return b2Body_GetWorldCenter(body);
}
inline Vec2 localCentre(Body body) {
    return b2Body_GetLocalCenter(body);
}
inline bool hasFixedRotation(Body body) {
    return b2Body_GetMotionLocks(body).angularZ;
}
inline void setFixedRotation(Body body, bool fixed) {
    b2MotionLocks locks = b2Body_GetMotionLocks(body);
    locks.angularZ = fixed;
    b2Body_SetMotionLocks(body, locks);
}
inline bool hasLinearLock(Body body) {
    const b2MotionLocks locks = b2Body_GetMotionLocks(body);
    return locks.linearX || locks.linearY;
}
inline bool isRecycling(Body body) {
    return b2Body_IsContactRecyclingEnabled(body);
}
inline void setRecycling(Body body, bool on) {
    b2Body_EnableContactRecycling(body, on);
}

inline void setMaterial(Shape shape, const b2SurfaceMaterial& material) {
    b2Shape_SetSurfaceMaterial(shape, &material);
}
inline void overlapBox(World world, const b2AABB& box, b2OverlapResultFcn* report, void* context) {
    b2World_OverlapAABB(world, {0, 0}, box, everyShape, report, context);
}
inline b2DynamicTree emptyTree() {
    return b2DynamicTree_Create(1);
}
inline float pushOutSpeed(const b2WorldDef& def) {
    return def.contactSpeed;
}

template <typename Def>
b2JointDef& baseOf(Def& def) {
    return def.base;
}
inline Vec2 localAnchorA(Joint joint) {
    return b2Joint_GetLocalFrameA(joint).p;
}
inline Vec2 localAnchorB(Joint joint) {
    return b2Joint_GetLocalFrameB(joint).p;
}
inline void placeWeld(b2WeldJointDef& def, Vec2 anchorA, Vec2 anchorB, b2Rot turnA, b2Rot turnB) {
    def.base.localFrameA = {anchorA, b2NormalizeRot(b2InvMulRot(turnA, turnB))};
    def.base.localFrameB.p = anchorB;
    def.base.constraintDampingRatio = 5; // At the default of 2, a light host with 16 arrows in it never stops shaking.
}

// The anchors are from the centres of mass as the step found them, so the body that has moved least is the best guide.
inline Vec2 pointOf(const b2ContactData& contact, int index) {
    const b2ManifoldPoint& point = contact.manifold.points[index];
    const Body a = b2Shape_GetBody(contact.shapeIdA);
    const Body b = b2Shape_GetBody(contact.shapeIdB);
    return b2Body_GetType(b) < b2Body_GetType(a) ? worldCentre(b) + point.anchorB : worldCentre(a) + point.anchorA;
}

template <typename Routine, typename A, typename B, typename... Cache>
b2Manifold collide(Routine routine, const A& a, b2Transform placeA, const B& b, b2Transform placeB, Cache... cache) {
    const b2LocalManifold local = routine(&a, &b, b2InvMulWorldTransforms(placeA, placeB), cache...);
    b2Manifold manifold{};
    manifold.normal = b2RotateVector(placeA.q, local.normal);
    manifold.pointCount = local.pointCount;
    for (int i = 0; i < local.pointCount; ++i) {
        b2ManifoldPoint& point = manifold.points[i];
        point.anchorA = b2RotateVector(placeA.q, local.points[i].point);
        point.anchorB = point.anchorA + (placeA.p - placeB.p);
        point.separation = local.points[i].separation;
        point.id = local.points[i].id;
    }
    return manifold;
}

#endif

} // namespace knack::inline KNACK_PORT::detail::port::shims
