// Copies made through the public API. It has no getters for contact tuning, mixing callbacks, `allowFastRotation`,
// forces not yet stepped, sleep timers, or the impulses that start the solver warm.

#include "engine/world_copy.hpp"

#if KNACK_BOX2D == 31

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

b2DistanceJointDef distanceLike(Joint joint) {
    b2DistanceJointDef def = b2DefaultDistanceJointDef();
    def.length = b2DistanceJoint_GetLength(joint);
    def.enableSpring = b2DistanceJoint_IsSpringEnabled(joint);
    def.hertz = b2DistanceJoint_GetSpringHertz(joint);
    def.dampingRatio = b2DistanceJoint_GetSpringDampingRatio(joint);
    def.enableLimit = b2DistanceJoint_IsLimitEnabled(joint);
    def.minLength = b2DistanceJoint_GetMinLength(joint);
    def.maxLength = b2DistanceJoint_GetMaxLength(joint);
    def.enableMotor = b2DistanceJoint_IsMotorEnabled(joint);
    def.maxMotorForce = b2DistanceJoint_GetMaxMotorForce(joint);
    def.motorSpeed = b2DistanceJoint_GetMotorSpeed(joint);
    return def;
}

b2MotorJointDef motorLike(Joint joint) {
    b2MotorJointDef def = b2DefaultMotorJointDef();
    def.linearOffset = b2MotorJoint_GetLinearOffset(joint);
    def.angularOffset = b2MotorJoint_GetAngularOffset(joint);
    def.maxForce = b2MotorJoint_GetMaxForce(joint);
    def.maxTorque = b2MotorJoint_GetMaxTorque(joint);
    def.correctionFactor = b2MotorJoint_GetCorrectionFactor(joint);
    return def;
}

b2MouseJointDef mouseLike(Joint joint) {
    b2MouseJointDef def = b2DefaultMouseJointDef();
    def.target = b2MouseJoint_GetTarget(joint);
    def.hertz = b2MouseJoint_GetSpringHertz(joint);
    def.dampingRatio = b2MouseJoint_GetSpringDampingRatio(joint);
    def.maxForce = b2MouseJoint_GetMaxForce(joint);
    return def;
}

b2PrismaticJointDef prismaticLike(Joint joint) {
    b2PrismaticJointDef def = b2DefaultPrismaticJointDef();
    def.localAxisA = b2Joint_GetLocalAxisA(joint);
    def.targetTranslation = b2PrismaticJoint_GetTargetTranslation(joint);
    def.enableSpring = b2PrismaticJoint_IsSpringEnabled(joint);
    def.hertz = b2PrismaticJoint_GetSpringHertz(joint);
    def.dampingRatio = b2PrismaticJoint_GetSpringDampingRatio(joint);
    def.enableLimit = b2PrismaticJoint_IsLimitEnabled(joint);
    def.lowerTranslation = b2PrismaticJoint_GetLowerLimit(joint);
    def.upperTranslation = b2PrismaticJoint_GetUpperLimit(joint);
    def.enableMotor = b2PrismaticJoint_IsMotorEnabled(joint);
    def.maxMotorForce = b2PrismaticJoint_GetMaxMotorForce(joint);
    def.motorSpeed = b2PrismaticJoint_GetMotorSpeed(joint);
    return def;
}

b2RevoluteJointDef revoluteLike(Joint joint) {
    b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
    def.targetAngle = b2RevoluteJoint_GetTargetAngle(joint);
    def.enableSpring = b2RevoluteJoint_IsSpringEnabled(joint);
    def.hertz = b2RevoluteJoint_GetSpringHertz(joint);
    def.dampingRatio = b2RevoluteJoint_GetSpringDampingRatio(joint);
    def.enableLimit = b2RevoluteJoint_IsLimitEnabled(joint);
    def.lowerAngle = b2RevoluteJoint_GetLowerLimit(joint);
    def.upperAngle = b2RevoluteJoint_GetUpperLimit(joint);
    def.enableMotor = b2RevoluteJoint_IsMotorEnabled(joint);
    def.maxMotorTorque = b2RevoluteJoint_GetMaxMotorTorque(joint);
    def.motorSpeed = b2RevoluteJoint_GetMotorSpeed(joint);
    return def;
}

b2WeldJointDef weldLike(Joint joint) {
    b2WeldJointDef def = b2DefaultWeldJointDef();
    def.linearHertz = b2WeldJoint_GetLinearHertz(joint);
    def.angularHertz = b2WeldJoint_GetAngularHertz(joint);
    def.linearDampingRatio = b2WeldJoint_GetLinearDampingRatio(joint);
    def.angularDampingRatio = b2WeldJoint_GetAngularDampingRatio(joint);
    return def;
}

b2WheelJointDef wheelLike(Joint joint) {
    b2WheelJointDef def = b2DefaultWheelJointDef();
    def.localAxisA = b2Joint_GetLocalAxisA(joint);
    def.enableSpring = b2WheelJoint_IsSpringEnabled(joint);
    def.hertz = b2WheelJoint_GetSpringHertz(joint);
    def.dampingRatio = b2WheelJoint_GetSpringDampingRatio(joint);
    def.enableLimit = b2WheelJoint_IsLimitEnabled(joint);
    def.lowerTranslation = b2WheelJoint_GetLowerLimit(joint);
    def.upperTranslation = b2WheelJoint_GetUpperLimit(joint);
    def.enableMotor = b2WheelJoint_IsMotorEnabled(joint);
    def.maxMotorTorque = b2WheelJoint_GetMaxMotorTorque(joint);
    def.motorSpeed = b2WheelJoint_GetMotorSpeed(joint);
    return def;
}

Joint createLike(Joint joint, World world, Body bodyA, Body bodyB) {
    const auto create = [&](auto def, auto* function) {
        def.bodyIdA = bodyA;
        def.bodyIdB = bodyB;
        def.userData = b2Joint_GetUserData(joint);
        if constexpr (requires { def.collideConnected; }) {
            def.collideConnected = b2Joint_GetCollideConnected(joint);
        }
        if constexpr (requires { def.referenceAngle; }) {
            def.referenceAngle = b2Joint_GetReferenceAngle(joint);
        }
        return function(world, &def);
    };
    switch (b2Joint_GetType(joint)) {
    case b2_distanceJoint: return create(distanceLike(joint), b2CreateDistanceJoint);
    case b2_motorJoint: return create(motorLike(joint), b2CreateMotorJoint);
    case b2_mouseJoint: return create(mouseLike(joint), b2CreateMouseJoint);
    case b2_prismaticJoint: return create(prismaticLike(joint), b2CreatePrismaticJoint);
    case b2_revoluteJoint: return create(revoluteLike(joint), b2CreateRevoluteJoint);
    case b2_weldJoint: return create(weldLike(joint), b2CreateWeldJoint);
    case b2_wheelJoint: return create(wheelLike(joint), b2CreateWheelJoint);
    default: return create(b2DefaultFilterJointDef(), b2CreateFilterJoint);
    }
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
    const World copy = b2CreateWorld(&def);
    if (isValid(copy)) {
        b2World_EnableWarmStarting(copy, b2World_IsWarmStartingEnabled(original));
    }
    return copy;
}

void destroyWorld(World copy) {
    b2DestroyWorld(copy);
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
    def.fixedRotation = b2Body_IsFixedRotation(original);
    def.isBullet = b2Body_IsBullet(original);
    def.isEnabled = b2Body_IsEnabled(original);
    return b2CreateBody(into, &def);
}

Shape copyShape(Shape original, Body onto) {
    b2ShapeDef def = b2DefaultShapeDef();
    def.userData = b2Shape_GetUserData(original);
    def.material = b2Shape_GetSurfaceMaterial(original);
    def.density = b2Shape_GetDensity(original);
    def.filter = b2Shape_GetFilter(original);
    def.isSensor = b2Shape_IsSensor(original);
    def.enableSensorEvents = b2Shape_AreSensorEventsEnabled(original);
    def.enableContactEvents = b2Shape_AreContactEventsEnabled(original);
    def.enableHitEvents = b2Shape_AreHitEventsEnabled(original);
    def.enablePreSolveEvents = b2Shape_ArePreSolveEventsEnabled(original);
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

void copyJoint(Joint original, World into, IdRemap& remap) {
    const Body bodyA = remap.bodies.simulatedOf(b2Joint_GetBodyA(original));
    const Body bodyB = remap.bodies.simulatedOf(b2Joint_GetBodyB(original));
    if (remap.joints.knows(original) || !isValid(into, bodyA) || !isValid(into, bodyB)) {
        return;
    }
    const Joint copy = createLike(original, into, bodyA, bodyB);
    b2Joint_SetLocalAnchorA(copy, b2Joint_GetLocalAnchorA(original));
    b2Joint_SetLocalAnchorB(copy, b2Joint_GetLocalAnchorB(original));
    float hertz = 0;
    float dampingRatio = 0;
    b2Joint_GetConstraintTuning(original, &hertz, &dampingRatio);
    b2Joint_SetConstraintTuning(copy, hertz, dampingRatio);
    remap.joints.add(original, copy);
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
