#include "build/native.hpp"

#if KNACK_BOX2D == 31

#include "geometry/outline.hpp"

#include <algorithm>
#include <numbers>

namespace knack::inline KNACK_PORT::levels::detail::native {
namespace {

/// Radians. The engine asserts that a hinge's limits are within this of its reference angle.
constexpr float widestLimit = 0.99f * B2_PI;

/// Metres. The engine's shortest distance joint.
constexpr float shortestDistance = 0.005f;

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
    return (rod != nullptr && rod->spring.hertz == 0 && rod->length <= 2 * shortestDistance) ||
           (rope != nullptr && rope->maxLength <= 2 * shortestDistance);
}

struct ShapeMaker {
    b2BodyId body;
    b2ShapeDef def;
    BuiltShape built;

    void operator()(const Circle& circle) {
        const b2Circle shape{circle.centre, circle.radius};
        built.shapes.push_back(b2CreateCircleShape(body, &def, &shape));
    }

    void operator()(const Capsule& capsule) {
        const b2Capsule shape{capsule.centre1, capsule.centre2, capsule.radius};
        built.shapes.push_back(b2CreateCapsuleShape(body, &def, &shape));
    }

    /// Filled in directly, because b2ComputeHull() reorders the corners and drops any within 2 cm of another.
    void operator()(const Polygon& polygon) {
        const Outline points = toPoints(polygon.points);
        b2Polygon shape{};
        shape.count = static_cast<int>(points.size());
        shape.radius = polygon.radius;
        shape.centroid = toVec(momentsOf(points).centroid());
        for (std::size_t i = 0; i < points.size(); ++i) {
            shape.vertices[i] = polygon.points[i];
            shape.normals[i] = toVec(rightNormal(points[i], points[(i + 1) % points.size()]));
        }
        built.shapes.push_back(b2CreatePolygonShape(body, &def, &shape));
    }

    void operator()(const Edge& edge) {
        const b2Segment shape{edge.point1, edge.point2};
        built.shapes.push_back(b2CreateSegmentShape(body, &def, &shape));
    }

    void operator()(const Chain& chain) {
        // An open chain's first and last points are only ghosts. A loop needs four points, so a triangle is open.
        std::vector<Vec2> points = chain.points;
        const bool triangle = chain.loop && points.size() == 3;
        if (triangle) {
            points = {points[2], points[0], points[1], points[2], points[0], points[1]};
        } else if (!chain.loop) {
            points.insert(points.begin(), *chain.before);
            points.push_back(*chain.after);
        }
        b2ChainDef chainDef = b2DefaultChainDef();
        chainDef.points = points.data();
        chainDef.count = static_cast<int>(points.size());
        chainDef.isLoop = chain.loop && !triangle;
        chainDef.materials = &def.material;
        chainDef.materialCount = 1;
        chainDef.filter = def.filter;
        chainDef.enableSensorEvents = def.enableSensorEvents;
        const b2ChainId id = b2CreateChain(body, &chainDef);
        built.chains.push_back(id);

        const int count = b2Chain_GetSegmentCount(id);
        built.shapes.resize(built.shapes.size() + static_cast<std::size_t>(count));
        b2Chain_GetSegments(id, &*(built.shapes.end() - count), count);
    }
};

struct JointMaker {
    b2BodyId a;
    b2BodyId b;
    const JointDef& joint;

    template <typename Def>
    Joint create(b2JointId (*make)(b2WorldId, const Def*), Def def) const {
        def.bodyIdA = a;
        def.bodyIdB = b;
        def.collideConnected = joint.collideConnected;
        if constexpr (requires { def.localAnchorA; }) {
            def.localAnchorA = joint.anchorA;
            def.localAnchorB = joint.anchorB;
        }
        return make(b2Body_GetWorld(a), &def);
    }

    template <typename Def>
    static Def withSpring(Def def, const JointSpring& spring) {
        def.enableSpring = spring.hertz > 0;
        def.hertz = spring.hertz;
        def.dampingRatio = spring.dampingRatio;
        return def;
    }

    template <typename Def, typename Kind>
    static Def withSlide(Def def, const Kind& kind) {
        def.localAxisA = toVec(unit(toPoint(kind.axis)));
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
        def.referenceAngle = unwound(kind.referenceAngle + shift);
        def.maxMotorTorque = kind.motor.maxForce;
        def.motorSpeed = kind.motor.speed;
        def.enableMotor = kind.motor.enabled;
        return create(b2CreateRevoluteJoint, def);
    }

    Joint operator()(const PrismaticJoint& kind) const {
        auto def = withSlide(b2DefaultPrismaticJointDef(), kind);
        def.referenceAngle = unwound(kind.referenceAngle);
        def.maxMotorForce = kind.motor.maxForce;
        return create(b2CreatePrismaticJoint, def);
    }

    Joint operator()(const DistanceJoint& kind) const {
        auto def = withSpring(b2DefaultDistanceJointDef(), kind.spring);
        def.length = std::max(kind.length, shortestDistance);
        if (kind.limit.enabled && def.enableSpring) {
            def.enableLimit = true;
            def.minLength = kind.limit.lower;
            def.maxLength = std::max(kind.limit.upper, shortestDistance);
        }
        return create(b2CreateDistanceJoint, def);
    }

    Joint operator()(const WheelJoint& kind) const {
        auto def = withSpring(withSlide(b2DefaultWheelJointDef(), kind), kind.spring);
        def.maxMotorTorque = kind.motor.maxForce;
        return create(b2CreateWheelJoint, def);
    }

    Joint operator()(const WeldJoint& kind) const {
        b2WeldJointDef def = b2DefaultWeldJointDef();
        def.referenceAngle = unwound(kind.referenceAngle);
        def.angularHertz = kind.spring.hertz;
        def.angularDampingRatio = kind.spring.dampingRatio;
        return create(b2CreateWeldJoint, def);
    }

    /// A spring of no stiffness, with limits.
    Joint operator()(const RopeJoint& kind) const {
        b2DistanceJointDef def = b2DefaultDistanceJointDef();
        def.length = def.maxLength = kind.maxLength;
        def.enableSpring = def.enableLimit = true;
        return create(b2CreateDistanceJoint, def);
    }

    Joint operator()(const MotorJoint& kind) const {
        b2MotorJointDef def = b2DefaultMotorJointDef();
        def.correctionFactor = kind.correctionFactor;
        def.maxTorque = kind.maxTorque;
        def.maxForce = kind.maxForce;
        def.angularOffset = unwound(kind.angularOffset);
        def.linearOffset = kind.linearOffset;
        return create(b2CreateMotorJoint, def);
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
        return (*this)(MotorJoint{.maxForce = kind.maxForce, .maxTorque = kind.maxTorque, .correctionFactor = 0});
    }

    Joint operator()(const PulleyJoint& /*kind*/) const { return {}; }
    Joint operator()(const GearJoint& /*kind*/) const { return {}; }
};

} // namespace

bool isOpen(World world) {
    return b2World_IsValid(world);
}

World worldOf(Body body) {
    return b2Body_IsValid(body) ? b2Body_GetWorld(body) : World{};
}

bool inSameWorld(Body a, Body b) {
    return a.world0 == b.world0;
}

bool isDynamic(Body body) {
    return b2Body_GetType(body) == b2_dynamicBody;
}

std::optional<Note> jointNote(const JointDef& joint) {
    if (std::holds_alternative<GearJoint>(joint.kind)) {
        return Note{.kind = NoteKind::skipped, .text = "Box2D 3.1 has no gear joint"};
    }
    if (std::holds_alternative<PulleyJoint>(joint.kind)) {
        return Note{.kind = NoteKind::skipped, .text = "Box2D 3.1 has no pulley joint"};
    }
    if (std::holds_alternative<FrictionJoint>(joint.kind)) {
        return Note{.kind = NoteKind::approximated,
                    .text =
                        "Box2D 3.1 has no friction joint, so it is a motor joint, which acts at the bodies' origins"};
    }
    if (isPin(joint.kind)) {
        return Note{.kind = NoteKind::approximated,
                    .text = "a joint 1 cm long or less is unstable on Box2D 3.1, so it is a revolute joint"};
    }
    const auto* hinge = std::get_if<RevoluteJoint>(&joint.kind);
    if (hinge != nullptr && hinge->limit.enabled && isTooWide(hinge->limit)) {
        return Note{.kind = NoteKind::approximated,
                    .text =
                        "Box2D 3.1 can't limit a revolute joint to a range of over 356 degrees, so it turns freely"};
    }
    return std::nullopt;
}

Body createBody(World world, const BodyDef& body) {
    b2BodyDef def = b2DefaultBodyDef();
    def.name = body.name.c_str();
    def.type = static_cast<b2BodyType>(body.type);
    def.position = body.position;
    // b2MakeRot() is an approximation that is off by up to a tenth of a degree.
    const Vec2 xAxis = toVec(Affine::turn(body.angle).xAxis);
    def.rotation = {xAxis.x, xAxis.y};
    def.isBullet = body.bullet;
    def.fixedRotation = body.fixedRotation;
    def.enableSleep = body.allowSleep;
    def.isAwake = body.awake;
    def.isEnabled = body.enabled;
    def.gravityScale = body.gravityScale;
    def.linearDamping = body.linearDamping;
    def.angularDamping = body.angularDamping;
    return b2CreateBody(world, &def);
}

BuiltShape createShape(Body body, const ShapeDef& shape, const ShapePlan& plan) {
    ShapeMaker maker{body, b2DefaultShapeDef(), {}};
    maker.def.density = plan.density;
    maker.def.material.friction = shape.friction;
    maker.def.material.restitution = shape.restitution;
    maker.def.filter = {shape.filter.category, shape.filter.mask, shape.filter.group};
    maker.def.isSensor = shape.sensor;
    maker.def.enableSensorEvents = true; // Without it on both shapes, a sensor senses nothing.
    maker.def.updateBodyMass = false;
    for (const Geometry& piece : plan.pieces) {
        std::visit(maker, piece);
    }
    return std::move(maker.built);
}

void updateMass(Body body) {
    b2Body_ApplyMassFromShapes(body);
}

void finishBody(Body body, const BodyDef& def) {
    if (def.mass && def.type == BodyType::dynamic) {
        b2Body_SetMassData(body, {def.mass->mass, def.mass->centre, def.fixedRotation ? 0 : def.mass->inertia});
    }
    b2Body_SetLinearVelocity(body, def.velocity);
    b2Body_SetAngularVelocity(body, def.angularVelocity);
}

Joint createJoint(Body a, Body b, const JointDef& joint, const std::vector<Joint>& /*joints*/) {
    return std::visit(JointMaker{a, b, joint}, isPin(joint.kind) ? RevoluteJoint{} : joint.kind);
}

} // namespace knack::inline KNACK_PORT::levels::detail::native

#endif
