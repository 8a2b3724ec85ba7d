// Copies made through the public API, for where the engine's layout isn't the expected one.

#include "engine/world_copy.hpp"

#if KNACK_BOX2D == 24

namespace knack::inline KNACK_PORT::detail::port {
namespace {

template <typename Def, typename Kind>
Def anchoredLike(const Kind& joint) {
    Def def;
    def.localAnchorA = joint.GetLocalAnchorA();
    def.localAnchorB = joint.GetLocalAnchorB();
    if constexpr (requires { def.referenceAngle; }) {
        def.referenceAngle = joint.GetReferenceAngle();
    }
    if constexpr (requires { def.stiffness; }) {
        def.stiffness = joint.GetStiffness();
        def.damping = joint.GetDamping();
    }
    if constexpr (requires { def.enableMotor; }) {
        def.enableLimit = joint.IsLimitEnabled();
        def.enableMotor = joint.IsMotorEnabled();
        def.motorSpeed = joint.GetMotorSpeed();
    }
    if constexpr (requires { def.maxMotorTorque; }) {
        def.maxMotorTorque = joint.GetMaxMotorTorque();
    }
    if constexpr (requires { def.localAxisA; }) {
        def.localAxisA = joint.GetLocalAxisA();
        def.lowerTranslation = joint.GetLowerLimit();
        def.upperTranslation = joint.GetUpperLimit();
    }
    return def;
}

/// Makes one joint's copy, whatever its kind.
struct JointCopier {
    b2Joint& original;
    World world;
    IdRemap& remap;

    template <typename Def>
    [[nodiscard]] b2Joint* create(Def def) const {
        def.bodyA = remap.bodies.simulatedOf(original.GetBodyA());
        def.bodyB = remap.bodies.simulatedOf(original.GetBodyB());
        def.collideConnected = original.GetCollideConnected();
        def.userData = original.GetUserData();
        return world->CreateJoint(&def);
    }

    [[nodiscard]] b2Joint* copy(const b2RevoluteJoint& joint) const {
        auto def = anchoredLike<b2RevoluteJointDef>(joint);
        def.lowerAngle = joint.GetLowerLimit();
        def.upperAngle = joint.GetUpperLimit();
        return create(def);
    }

    [[nodiscard]] b2Joint* copy(const b2PrismaticJoint& joint) const {
        auto def = anchoredLike<b2PrismaticJointDef>(joint);
        def.maxMotorForce = joint.GetMaxMotorForce();
        return create(def);
    }

    [[nodiscard]] b2Joint* copy(const b2DistanceJoint& joint) const {
        auto def = anchoredLike<b2DistanceJointDef>(joint);
        def.length = joint.GetLength();
        def.minLength = joint.GetMinLength();
        def.maxLength = joint.GetMaxLength();
        return create(def);
    }

    [[nodiscard]] b2Joint* copy(const b2FrictionJoint& joint) const {
        auto def = anchoredLike<b2FrictionJointDef>(joint);
        def.maxForce = joint.GetMaxForce();
        def.maxTorque = joint.GetMaxTorque();
        return create(def);
    }

    [[nodiscard]] b2Joint* copy(const b2PulleyJoint& joint) const {
        b2PulleyJointDef def;
        def.groundAnchorA = joint.GetGroundAnchorA();
        def.groundAnchorB = joint.GetGroundAnchorB();
        def.localAnchorA = original.GetBodyA()->GetLocalPoint(joint.GetAnchorA());
        def.localAnchorB = original.GetBodyB()->GetLocalPoint(joint.GetAnchorB());
        def.lengthA = joint.GetLengthA();
        def.lengthB = joint.GetLengthB();
        def.ratio = joint.GetRatio();
        return create(def);
    }

    [[nodiscard]] b2Joint* copy(const b2MotorJoint& joint) const {
        b2MotorJointDef def;
        def.linearOffset = joint.GetLinearOffset();
        def.angularOffset = joint.GetAngularOffset();
        def.maxForce = joint.GetMaxForce();
        def.maxTorque = joint.GetMaxTorque();
        def.correctionFactor = joint.GetCorrectionFactor();
        return create(def);
    }

    // The first target decides where the body is held.
    [[nodiscard]] b2Joint* copy(const b2MouseJoint& joint) const {
        b2MouseJointDef def;
        def.target = joint.GetAnchorB();
        def.maxForce = joint.GetMaxForce();
        def.stiffness = joint.GetStiffness();
        def.damping = joint.GetDamping();
        auto* made = static_cast<b2MouseJoint*>(create(def));
        made->SetTarget(joint.GetTarget());
        return made;
    }

    [[nodiscard]] b2Joint* copy(b2GearJoint& joint) const {
        copyJoint(joint.GetJoint1(), world, remap);
        copyJoint(joint.GetJoint2(), world, remap);
        b2GearJointDef def;
        def.joint1 = remap.joints.simulatedOf(joint.GetJoint1());
        def.joint2 = remap.joints.simulatedOf(joint.GetJoint2());
        def.ratio = joint.GetRatio();
        return def.joint1 != nullptr && def.joint2 != nullptr ? create(def) : nullptr;
    }

    [[nodiscard]] b2Joint* copy() const {
        switch (original.GetType()) {
        case e_revoluteJoint: return copy(static_cast<b2RevoluteJoint&>(original));
        case e_prismaticJoint: return copy(static_cast<b2PrismaticJoint&>(original));
        case e_distanceJoint: return copy(static_cast<b2DistanceJoint&>(original));
        case e_frictionJoint: return copy(static_cast<b2FrictionJoint&>(original));
        case e_pulleyJoint: return copy(static_cast<b2PulleyJoint&>(original));
        case e_motorJoint: return copy(static_cast<b2MotorJoint&>(original));
        case e_mouseJoint: return copy(static_cast<b2MouseJoint&>(original));
        case e_gearJoint: return copy(static_cast<b2GearJoint&>(original));
        case e_wheelJoint: return create(anchoredLike<b2WheelJointDef>(static_cast<b2WheelJoint&>(original)));
        case e_weldJoint: return create(anchoredLike<b2WeldJointDef>(static_cast<b2WeldJoint&>(original)));
        default: return nullptr;
        }
    }
};

} // namespace

World copyWorld(World original) {
    auto* copy = new b2World{original->GetGravity()};
    copy->SetAllowSleeping(original->GetAllowSleeping());
    copy->SetWarmStarting(original->GetWarmStarting());
    copy->SetContinuousPhysics(original->GetContinuousPhysics());
    copy->SetSubStepping(original->GetSubStepping());
    copy->SetAutoClearForces(original->GetAutoClearForces());
    return copy;
}

void destroyWorld(World copy) {
    delete copy;
}

Body copyBody(Body original, World into) {
    b2BodyDef def;
    def.type = original->GetType();
    def.position = original->GetPosition();
    def.angle = original->GetAngle();
    def.linearDamping = original->GetLinearDamping();
    def.angularDamping = original->GetAngularDamping();
    def.gravityScale = original->GetGravityScale();
    def.allowSleep = original->IsSleepingAllowed();
    def.awake = original->IsAwake();
    def.fixedRotation = original->IsFixedRotation();
    def.bullet = original->IsBullet();
    def.enabled = original->IsEnabled();
    def.userData = original->GetUserData();
    return into->CreateBody(&def);
}

// The density is set afterwards, so that the body's mass isn't worked out anew for each shape.
Shape copyShape(Shape original, Body onto) {
    b2FixtureDef def;
    def.shape = original->GetShape();
    def.userData = original->GetUserData();
    def.friction = original->GetFriction();
    def.restitution = original->GetRestitution();
    def.restitutionThreshold = original->GetRestitutionThreshold();
    def.isSensor = original->IsSensor();
    def.filter = original->GetFilterData();
    const Shape copy = onto->CreateFixture(&def);
    copy->SetDensity(original->GetDensity());
    return copy;
}

void finishBody(Body original, Body copy) {
    if (original->GetMass() > 0) {
        const b2MassData mass{original->GetMass(), original->GetLocalCenter(),
                              inertiaOf(original) > 0 ? original->GetInertia() : 0};
        copy->SetMassData(&mass);
    }
    copy->SetLinearVelocity(original->GetLinearVelocity());
    copy->SetAngularVelocity(original->GetAngularVelocity());
}

void findContacts(World copy, Hook& /*hook*/) {
    copy->Step(0, 1, 1);
}

void putToSleep(Body copy) {
    copy->SetAwake(false);
}

void copyJoint(Joint original, World into, IdRemap& remap) {
    const auto hasCounterpart = [&](Body body) { return isValid(into, remap.bodies.simulatedOf(body)); };
    if (remap.joints.knows(original) || !hasCounterpart(original->GetBodyA()) ||
        !hasCounterpart(original->GetBodyB())) {
        return;
    }
    if (b2Joint* copy = JointCopier{*original, into, remap}.copy()) {
        remap.joints.add(original, copy);
    }
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
