// Copies of joints, made through the public API. Box2D 3.2's pogo joint has too few getters, and becomes a filter
// joint.

#include "engine/world_copy.hpp"

#if KNACK_BOX2D != 24

namespace knack::inline KNACK_PORT::detail::port {
namespace {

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

#if KNACK_BOX2D == 31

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

#else

b2MotorJointDef motorLike(Joint joint) {
    b2MotorJointDef def = b2DefaultMotorJointDef();
    def.linearVelocity = b2MotorJoint_GetLinearVelocity(joint);
    def.maxVelocityForce = b2MotorJoint_GetMaxVelocityForce(joint);
    def.angularVelocity = b2MotorJoint_GetAngularVelocity(joint);
    def.maxVelocityTorque = b2MotorJoint_GetMaxVelocityTorque(joint);
    def.linearHertz = b2MotorJoint_GetLinearHertz(joint);
    def.linearDampingRatio = b2MotorJoint_GetLinearDampingRatio(joint);
    def.maxSpringForce = b2MotorJoint_GetMaxSpringForce(joint);
    def.angularHertz = b2MotorJoint_GetAngularHertz(joint);
    def.angularDampingRatio = b2MotorJoint_GetAngularDampingRatio(joint);
    def.maxSpringTorque = b2MotorJoint_GetMaxSpringTorque(joint);
    return def;
}

b2MoverJointDef moverLike(Joint joint) {
    b2MoverJointDef def = b2DefaultMoverJointDef();
    def.linearVelocity = b2MoverJoint_GetLinearVelocity(joint);
    def.maxVelocityForce = b2MoverJoint_GetMaxVelocityForce(joint);
    return def;
}

#endif

b2PrismaticJointDef prismaticLike(Joint joint) {
    b2PrismaticJointDef def = b2DefaultPrismaticJointDef();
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

template <typename Def>
void copyFrames(Joint joint, Def& def) {
#if KNACK_BOX2D == 31
    if constexpr (requires { def.referenceAngle; }) {
        def.referenceAngle = b2Joint_GetReferenceAngle(joint);
    }
    if constexpr (requires { def.localAxisA; }) {
        def.localAxisA = b2Joint_GetLocalAxisA(joint);
    }
#else
    def.base.localFrameA = b2Joint_GetLocalFrameA(joint);
    def.base.localFrameB = b2Joint_GetLocalFrameB(joint);
#endif
}

Joint createLike(Joint joint, World world, Body bodyA, Body bodyB) {
    const auto create = [&](auto def, auto* function) {
        auto& base = shims::baseOf(def);
        base.bodyIdA = bodyA;
        base.bodyIdB = bodyB;
        base.userData = b2Joint_GetUserData(joint);
        if constexpr (requires { base.collideConnected; }) {
            base.collideConnected = b2Joint_GetCollideConnected(joint);
        }
        copyFrames(joint, def);
        return function(world, &def);
    };
    switch (b2Joint_GetType(joint)) {
    case b2_distanceJoint: return create(distanceLike(joint), b2CreateDistanceJoint);
    case b2_motorJoint: return create(motorLike(joint), b2CreateMotorJoint);
#if KNACK_BOX2D == 31
    case b2_mouseJoint: return create(mouseLike(joint), b2CreateMouseJoint);
#else
    case b2_moverJoint: return create(moverLike(joint), b2CreateMoverJoint);
#endif
    case b2_prismaticJoint: return create(prismaticLike(joint), b2CreatePrismaticJoint);
    case b2_revoluteJoint: return create(revoluteLike(joint), b2CreateRevoluteJoint);
    case b2_weldJoint: return create(weldLike(joint), b2CreateWeldJoint);
    case b2_wheelJoint: return create(wheelLike(joint), b2CreateWheelJoint);
    default: return create(b2DefaultFilterJointDef(), b2CreateFilterJoint);
    }
}

} // namespace

void copyJoint(Joint original, World into, IdRemap& remap) {
    const Body bodyA = remap.bodies.simulatedOf(b2Joint_GetBodyA(original));
    const Body bodyB = remap.bodies.simulatedOf(b2Joint_GetBodyB(original));
    if (remap.joints.knows(original) || !isValid(into, bodyA) || !isValid(into, bodyB)) {
        return;
    }
    const Joint copy = createLike(original, into, bodyA, bodyB);
#if KNACK_BOX2D == 31
    b2Joint_SetLocalAnchorA(copy, b2Joint_GetLocalAnchorA(original));
    b2Joint_SetLocalAnchorB(copy, b2Joint_GetLocalAnchorB(original));
#endif
    float hertz = 0;
    float dampingRatio = 0;
    b2Joint_GetConstraintTuning(original, &hertz, &dampingRatio);
    b2Joint_SetConstraintTuning(copy, hertz, dampingRatio);
    remap.joints.add(original, copy);
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
