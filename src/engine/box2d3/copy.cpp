// Copies made through the public API. It has no getters for contact tuning, mixing callbacks, `allowFastRotation`,
// forces not yet stepped, sleep timers, or the impulses that start the solver warm.

#include "engine/world_copy.hpp"

#if KNACK_BOX2D != 24

namespace knack::inline KNACK_PORT::detail::port {
namespace {

/// Each segment becomes a chain of its own, so that a local copy can take just those that it needs.
Shape copyChainSegment(Shape original, Body onto, const b2ShapeDef& shape) {
    const b2ChainSegment link = b2Shape_GetChainSegment(original);
    const std::array points{link.ghost1, link.segment.point1, link.segment.point2, link.ghost2};
    b2ChainDef def = b2DefaultChainDef();
    def.userData = shape.userData;
    def.points = points.data();
    def.count = static_cast<int>(points.size());
    def.materials = &shape.material;
    def.materialCount = 1;
    def.filter = shape.filter;
    def.enableSensorEvents = shape.enableSensorEvents;
    Shape copy{};
    b2Chain_GetSegments(b2CreateChain(onto, &def), &copy, 1);
    b2Shape_EnablePreSolveEvents(copy, shape.enablePreSolveEvents);
    b2Shape_EnableContactEvents(copy, shape.enableContactEvents);
    b2Shape_EnableHitEvents(copy, shape.enableHitEvents);
    return copy;
}

} // namespace

World copyWorld(World original) {
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = b2World_GetGravity(original);
    def.restitutionThreshold = b2World_GetRestitutionThreshold(original);
    def.hitEventThreshold = b2World_GetHitEventThreshold(original);
    def.maximumLinearSpeed = b2World_GetMaximumLinearSpeed(original);
    def.enableSleep = b2World_IsSleepingEnabled(original);
    def.enableContinuous = b2World_IsContinuousEnabled(original);
    def.userData = b2World_GetUserData(original);
    const World copy = internals::createWorld(def);
    if (isValid(copy)) {
        b2World_EnableWarmStarting(copy, b2World_IsWarmStartingEnabled(original));
#if KNACK_BOX2D >= 32
        b2World_SetContactRecycleDistance(copy, b2World_GetContactRecycleDistance(original));
#endif
    }
    return copy;
}

void destroyWorld(World copy) {
    internals::destroyWorld(copy);
}

Body copyBody(Body original, World into) {
    b2BodyDef def = b2DefaultBodyDef();
    def.type = b2Body_GetType(original);
    def.position = b2Body_GetPosition(original);
    def.rotation = b2Body_GetRotation(original);
    def.linearDamping = b2Body_GetLinearDamping(original);
    def.angularDamping = b2Body_GetAngularDamping(original);
    def.gravityScale = b2Body_GetGravityScale(original);
    def.sleepThreshold = b2Body_GetSleepThreshold(original);
    def.name = b2Body_GetName(original);
    def.userData = b2Body_GetUserData(original);
    def.enableSleep = b2Body_IsSleepEnabled(original);
    def.isAwake = b2Body_IsAwake(original);
#if KNACK_BOX2D == 31
    def.fixedRotation = b2Body_IsFixedRotation(original);
#else
    def.motionLocks = b2Body_GetMotionLocks(original);
    def.safetyFactor = b2Body_GetSafetyFactor(original);
    def.enableContactRecycling = b2Body_IsContactRecyclingEnabled(original);
#endif
    def.isBullet = b2Body_IsBullet(original);
    def.isEnabled = b2Body_IsEnabled(original);
    return b2CreateBody(into, &def);
}

Shape copyShape(Shape original, Body onto) {
    b2ShapeDef def = definitionOf(original);
    def.updateBodyMass = false;
    const auto create = [&](const auto& geometry, auto* function) { return function(onto, &def, &geometry); };
    switch (b2Shape_GetType(original)) {
    case b2_circleShape: return create(b2Shape_GetCircle(original), b2CreateCircleShape);
    case b2_capsuleShape: return create(b2Shape_GetCapsule(original), b2CreateCapsuleShape);
    case b2_segmentShape: return create(b2Shape_GetSegment(original), b2CreateSegmentShape);
    case b2_polygonShape: return create(b2Shape_GetPolygon(original), b2CreatePolygonShape);
    default: return copyChainSegment(original, onto, def);
    }
}

// Only the first call works out the extents that continuous collision and sleep depend on.
void finishBody(Body original, Body copy) {
    b2Body_ApplyMassFromShapes(copy);
    if (isDynamic(original)) {
        b2Body_SetMassData(copy, b2Body_GetMassData(original));
    }
    setVelocity(copy, velocityOf(original));
    setSpin(copy, spinOf(original));
}

// The engine skips a step of no length. In a microsecond without gravity, nothing moves and no impulse builds up.
void findContacts(World copy, Hook& hook) {
    const Vec2 gravity = gravityOf(copy);
    b2World_SetGravity(copy, {0, 0});
    hook.beginStep();
    hook.step({.timeStep = 1e-6f, .subSteps = 1});
    b2World_SetGravity(copy, gravity);
}

void putToSleep(Body copy) {
    b2Body_SetAwake(copy, false);
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
