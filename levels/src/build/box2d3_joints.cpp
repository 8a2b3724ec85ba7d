#include "build/native.hpp"

#if KNACK_BOX2D != 24

#include "geometry/outline.hpp"

#include <algorithm>
#include <numbers>

namespace knack::inline KNACK_PORT::levels::detail::native {
namespace {

/// Radians. The engine asserts that a hinge's limits are within this of its reference angle.
constexpr float widestLimit = 0.99f * B2_PI;

/// Metres. The engine's shortest distance joint.
float shortestDistance() {
    return 0.005f * unitsPerMetre();
}

/// The engine keeps only a body's rotation, not its number of turns.
float unwound(double angle) {
    return toFloat(std::remainder(angle, 2 * std::numbers::pi));
}

bool isTooWide(const JointLimit& limit) {
    return static_cast<double>(limit.upper) - limit.lower > 2 * widestLimit;
}

/// A rod or rope of no length has no direction, and the engine's solver blows up on it.
bool isPin(const JointKind& kind) {
    const auto* rod = std::get_if<DistanceJoint>(&kind);
    const auto* rope = std::get_if<RopeJoint>(&kind);
    return (rod != nullptr && rod->spring.hertz == 0 && rod->length <= 2 * shortestDistance()) ||
           (rope != nullptr && rope->maxLength <= 2 * shortestDistance());
}

/// How a joint's bodies lie at rest. A joint without an axis or a reference angle leaves them as they are here.
struct Alignment {
    Vec2 axis{1, 0}; ///< A unit vector in body A's frame.
    float referenceAngle = 0;
};

#if KNACK_BOX2D >= 32
b2Rot rotationBy(float angle) {
    const Vec2 xAxis = toVec(Affine::turn(angle).xAxis);
    return {xAxis.x, xAxis.y};
}
#endif

struct JointMaker {
    b2BodyId a;
    b2BodyId b;
    const JointDef& joint;

#if KNACK_BOX2D == 31
    template <typename Def>
    Joint create(b2JointId (*make)(b2WorldId, const Def*), Def def, const Alignment& alignment = {}) const {
        def.bodyIdA = a;
        def.bodyIdB = b;
        def.collideConnected = joint.collideConnected;
        if constexpr (requires { def.localAnchorA; }) {
            def.localAnchorA = joint.anchorA;
            def.localAnchorB = joint.anchorB;
        }
        if constexpr (requires { def.localAxisA; }) {
            def.localAxisA = alignment.axis;
        }
        if constexpr (requires { def.referenceAngle; }) {
            def.referenceAngle = alignment.referenceAngle;
        }
        return make(b2Body_GetWorld(a), &def);
    }
#else
    /// The joint is at rest where its two frames meet, and slides along the x axis of the first.
    template <typename Def>
    Joint create(b2JointId (*make)(b2WorldId, const Def*), Def def, const Alignment& alignment = {}) const {
        const b2Rot axis{alignment.axis.x, alignment.axis.y};
        def.base.bodyIdA = a;
        def.base.bodyIdB = b;
        def.base.collideConnected = joint.collideConnected;
        def.base.localFrameA = {joint.anchorA, axis};
        def.base.localFrameB = {joint.anchorB, b2MulRot(axis, rotationBy(-alignment.referenceAngle))};
        return make(b2Body_GetWorld(a), &def);
    }
#endif

    template <typename Def>
    static Def withSpring(Def def, const JointSpring& spring) {
        def.enableSpring = spring.hertz > 0;
        def.hertz = spring.hertz;
        def.dampingRatio = spring.dampingRatio;
        return def;
    }

    template <typename Def, typename Kind>
    static Def withSlide(Def def, const Kind& kind) {
        def.enableMotor = kind.motor.enabled;
        def.motorSpeed = kind.motor.speed;
        def.enableLimit = kind.limit.enabled;
        def.lowerTranslation = kind.limit.lower;
        def.upperTranslation = kind.limit.upper;
        return def;
    }

    Joint operator()(const RevoluteJoint& kind) const {
        b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
        double shift = 0;
        if (!isTooWide(kind.limit)) {
            // Limits beyond half a turn are the same limits, counted from their middle.
            if (kind.limit.lower < -widestLimit || kind.limit.upper > widestLimit) {
                shift = (static_cast<double>(kind.limit.lower) + kind.limit.upper) / 2;
            }
            def.enableLimit = kind.limit.enabled;
            def.lowerAngle = std::max(toFloat(kind.limit.lower - shift), -widestLimit);
            def.upperAngle = std::min(toFloat(kind.limit.upper - shift), widestLimit);
        }
        def.maxMotorTorque = kind.motor.maxForce;
        def.motorSpeed = kind.motor.speed;
        def.enableMotor = kind.motor.enabled;
        return create(b2CreateRevoluteJoint, def, {.referenceAngle = unwound(kind.referenceAngle + shift)});
    }

    Joint operator()(const PrismaticJoint& kind) const {
        auto def = withSlide(b2DefaultPrismaticJointDef(), kind);
        def.maxMotorForce = kind.motor.maxForce;
        return create(b2CreatePrismaticJoint, def, {toVec(unit(toPoint(kind.axis))), unwound(kind.referenceAngle)});
    }

    Joint operator()(const DistanceJoint& kind) const {
        auto def = withSpring(b2DefaultDistanceJointDef(), kind.spring);
        def.length = std::max(kind.length, shortestDistance());
        if (kind.limit.enabled && def.enableSpring) {
            def.enableLimit = true;
            def.minLength = kind.limit.lower;
            def.maxLength = std::max(kind.limit.upper, shortestDistance());
        }
        return create(b2CreateDistanceJoint, def);
    }

    Joint operator()(const WheelJoint& kind) const {
        auto def = withSpring(withSlide(b2DefaultWheelJointDef(), kind), kind.spring);
        def.maxMotorTorque = kind.motor.maxForce;
        return create(b2CreateWheelJoint, def, {toVec(unit(toPoint(kind.axis)))});
    }

    Joint operator()(const WeldJoint& kind) const {
        b2WeldJointDef def = b2DefaultWeldJointDef();
        def.angularHertz = kind.spring.hertz;
        def.angularDampingRatio = kind.spring.dampingRatio;
        return create(b2CreateWeldJoint, def, {.referenceAngle = unwound(kind.referenceAngle)});
    }

    /// A spring of no stiffness, with limits.
    Joint operator()(const RopeJoint& kind) const {
        b2DistanceJointDef def = b2DefaultDistanceJointDef();
        def.length = def.maxLength = kind.maxLength;
        def.enableSpring = def.enableLimit = true;
        return create(b2CreateDistanceJoint, def);
    }

#if KNACK_BOX2D == 31
    /// This engine's offset is in the world's frame, so an anchor, which turns with A, takes its place.
    Joint operator()(const MotorJoint& kind) const {
        b2MotorJointDef def = b2DefaultMotorJointDef();
        def.correctionFactor = kind.correctionFactor;
        def.maxTorque = kind.maxTorque;
        def.maxForce = kind.maxForce;
        def.angularOffset = unwound(kind.angularOffset);
        const Joint motor = create(b2CreateMotorJoint, def);
        b2Joint_SetLocalAnchorA(motor, kind.linearOffset);
        return motor;
    }

    /// The joint takes hold of the body wherever its first target is.
    Joint operator()(const MouseJoint& kind) const {
        b2MouseJointDef def = b2DefaultMouseJointDef();
        def.target = b2Body_GetWorldPoint(b, joint.anchorB);
        def.hertz = kind.spring.hertz;
        def.dampingRatio = kind.spring.dampingRatio;
        def.maxForce = kind.maxForce;
        const Joint mouse = create(b2CreateMouseJoint, def);
        b2MouseJoint_SetTarget(mouse, kind.target);
        return mouse;
    }

    /// A motor joint that corrects no error only resists motion.
    Joint operator()(const FrictionJoint& kind) const {
        const Joint motor = (*this)(MotorJoint{joint.anchorA, 0, kind.maxForce, kind.maxTorque, 0});
        b2Joint_SetLocalAnchorB(motor, joint.anchorB);
        return motor;
    }
#else
    /// A stiff spring, damped so that it closes `correctionFactor` of its error in a sixtieth of a second. An
    /// overdamped spring of angular frequency w and damping ratio z closes its error at the rate w / 2z.
    Joint operator()(const MotorJoint& kind) const {
        JointDef placed = joint;
        placed.anchorA = kind.linearOffset;
        placed.anchorB = {0, 0};
        if (kind.correctionFactor == 0) {
            return JointMaker{a, b, placed}(FrictionJoint{kind.maxForce, kind.maxTorque});
        }
        constexpr float hertz = 30;
        constexpr float usualStepRate = 60;
        b2MotorJointDef def = b2DefaultMotorJointDef();
        def.linearHertz = def.angularHertz = hertz;
        def.linearDampingRatio = def.angularDampingRatio = B2_PI * hertz / (usualStepRate * kind.correctionFactor);
        def.maxSpringForce = kind.maxForce;
        def.maxSpringTorque = kind.maxTorque;
        return JointMaker{a, b, placed}.create(b2CreateMotorJoint, def,
                                               {.referenceAngle = unwound(kind.angularOffset)});
    }

    Joint operator()(const MouseJoint& kind) const {
        JointDef placed = joint;
        placed.anchorA = b2Body_GetLocalPoint(a, kind.target);
        b2MotorJointDef def = b2DefaultMotorJointDef();
        def.linearHertz = kind.spring.hertz;
        def.linearDampingRatio = kind.spring.dampingRatio;
        def.maxSpringForce = kind.maxForce;
        return JointMaker{a, b, placed}.create(b2CreateMotorJoint, def);
    }

    Joint operator()(const FrictionJoint& kind) const {
        b2MotorJointDef def = b2DefaultMotorJointDef();
        def.maxVelocityForce = kind.maxForce;
        def.maxVelocityTorque = kind.maxTorque;
        return create(b2CreateMotorJoint, def);
    }
#endif

    Joint operator()(const PulleyJoint& /*kind*/) const { return {}; }
    Joint operator()(const GearJoint& /*kind*/) const { return {}; }
};

} // namespace

std::optional<Note> jointNote(const JointDef& joint) {
    if (std::holds_alternative<GearJoint>(joint.kind)) {
        return Note{.kind = NoteKind::skipped, .text = "Box2D 3 has no gear joint"};
    }
    if (std::holds_alternative<PulleyJoint>(joint.kind)) {
        return Note{.kind = NoteKind::skipped, .text = "Box2D 3 has no pulley joint"};
    }
    if (KNACK_BOX2D >= 32 && std::holds_alternative<MotorJoint>(joint.kind)) {
        return Note{.kind = NoteKind::approximated,
                    .text = "Box2D 3.2's motor joint has no correction factor, so it is a damped spring"};
    }
    if (KNACK_BOX2D == 31 && std::holds_alternative<FrictionJoint>(joint.kind)) {
        return Note{.kind = NoteKind::approximated,
                    .text = "Box2D 3.1 has no friction joint, so it is a motor joint that corrects no error"};
    }
    if (isPin(joint.kind)) {
        return Note{.kind = NoteKind::approximated,
                    .text = "a joint 1 cm long or less is unstable on Box2D 3, so it is a revolute joint"};
    }
    const auto* hinge = std::get_if<RevoluteJoint>(&joint.kind);
    if (hinge != nullptr && hinge->limit.enabled && isTooWide(hinge->limit)) {
        return Note{.kind = NoteKind::approximated,
                    .text = "Box2D 3 can't limit a revolute joint to a range of over 356 degrees, so it turns freely"};
    }
    return std::nullopt;
}

Joint createJoint(Body a, Body b, const JointDef& joint, const std::vector<Joint>& /*joints*/) {
    return std::visit(JointMaker{a, b, joint}, isPin(joint.kind) ? RevoluteJoint{} : joint.kind);
}

} // namespace knack::inline KNACK_PORT::levels::detail::native

#endif
