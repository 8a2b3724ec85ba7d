#include "build/native.hpp"

#if KNACK_BOX2D == 24

#include "geometry/outline.hpp"

namespace knack::inline KNACK_PORT::levels::detail::native {
namespace {

struct FixtureMaker {
    b2Body* body;
    b2FixtureDef def;

    Shape create(const b2Shape& shape) {
        def.shape = &shape;
        return body->CreateFixture(&def);
    }

    Shape operator()(const Circle& circle) {
        b2CircleShape shape;
        shape.m_p = circle.centre;
        shape.m_radius = circle.radius;
        return create(shape);
    }

    /// Planning has turned capsules into other shapes.
    Shape operator()(const Capsule& /*capsule*/) { return nullptr; }

    /// Filled in directly, because Set() reorders the corners and asserts on small polygons.
    Shape operator()(const Polygon& polygon) {
        const Outline points = toPoints(polygon.points);
        b2PolygonShape shape;
        shape.m_count = static_cast<int32>(points.size());
        shape.m_centroid = toVec(momentsOf(points).centroid());
        for (std::size_t i = 0; i < points.size(); ++i) {
            shape.m_vertices[i] = polygon.points[i];
            shape.m_normals[i] = toVec(rightNormal(points[i], points[(i + 1) % points.size()]));
        }
        return create(shape);
    }

    Shape operator()(const Edge& edge) {
        b2EdgeShape shape;
        shape.SetTwoSided(edge.point1, edge.point2);
        return create(shape);
    }

    Shape operator()(const Chain& chain) {
        b2ChainShape shape;
        const auto count = static_cast<int32>(chain.points.size());
        if (chain.loop) {
            shape.CreateLoop(chain.points.data(), count);
        } else {
            shape.CreateChain(chain.points.data(), count, *chain.before, *chain.after);
        }
        return create(shape);
    }
};

float inverseInertiaOf(const b2Body& body) {
    const float inertia = body.GetInertia() - body.GetMass() * body.GetLocalCenter().LengthSquared();
    return body.GetInertia() > 0 && inertia > 0 ? 1 / inertia : 0;
}

/// How fast a point of a body yields to an impulse along a unit direction.
float mobilityOf(const b2Body& body, Vec2 point, Vec2 direction) {
    const float lever = b2Cross(point - body.GetWorldCenter(), direction);
    return body.GetMass() > 0 ? 1 / body.GetMass() + lever * lever * inverseInertiaOf(body) : 0;
}

/// A spring's frequency is that of the joint itself, with the mass or inertia that it feels where it is built. The
/// engine's own helpers take the bodies' whole masses, and their inertias about their origins.
template <typename Def>
Def withSpring(const JointSpring& spring, float mobility) {
    const float mass = mobility > 0 ? 1 / mobility : 0;
    const float rate = 2 * b2_pi * spring.hertz;
    Def def;
    def.stiffness = mass * rate * rate;
    def.damping = 2 * mass * spring.dampingRatio * rate;
    return def;
}

struct JointMaker {
    b2Body* a;
    b2Body* b;
    const JointDef& joint;
    const std::vector<Joint>& joints;

    template <typename Def>
    [[nodiscard]] Joint create(Def def) const {
        def.bodyA = a;
        def.bodyB = b;
        def.collideConnected = joint.collideConnected;
        if constexpr (requires { def.localAnchorA; }) {
            def.localAnchorA = joint.anchorA;
            def.localAnchorB = joint.anchorB;
        }
        return a->GetWorld()->CreateJoint(&def);
    }

    template <typename Def, typename Kind>
    static void setSlide(Def& def, const Kind& kind) {
        def.localAxisA = toVec(unit(toPoint(kind.axis)));
        def.enableLimit = kind.limit.enabled;
        def.lowerTranslation = kind.limit.lower;
        def.upperTranslation = kind.limit.upper;
        def.enableMotor = kind.motor.enabled;
        def.motorSpeed = kind.motor.speed;
    }

    Joint operator()(const RevoluteJoint& kind) const {
        b2RevoluteJointDef def;
        def.referenceAngle = kind.referenceAngle;
        def.enableLimit = kind.limit.enabled;
        def.lowerAngle = kind.limit.lower;
        def.upperAngle = kind.limit.upper;
        def.enableMotor = kind.motor.enabled;
        def.motorSpeed = kind.motor.speed;
        def.maxMotorTorque = kind.motor.maxForce;
        return create(def);
    }

    Joint operator()(const PrismaticJoint& kind) const {
        b2PrismaticJointDef def;
        setSlide(def, kind);
        def.referenceAngle = kind.referenceAngle;
        def.maxMotorForce = kind.motor.maxForce;
        return create(def);
    }

    Joint operator()(const DistanceJoint& kind) const {
        const Vec2 from = a->GetWorldPoint(joint.anchorA);
        const Vec2 to = b->GetWorldPoint(joint.anchorB);
        Vec2 along = to - from;
        along.Normalize();
        auto def = withSpring<b2DistanceJointDef>(kind.spring, mobilityOf(*a, from, along) + mobilityOf(*b, to, along));
        def.length = kind.length;
        if (kind.spring.hertz == 0) {
            def.minLength = def.maxLength = kind.length;
        } else if (kind.limit.enabled) {
            def.minLength = kind.limit.lower;
            def.maxLength = kind.limit.upper;
        }
        return create(def);
    }

    Joint operator()(const WheelJoint& kind) const {
        const Vec2 hub = b->GetWorldPoint(joint.anchorB);
        const Vec2 axis = a->GetWorldVector(toVec(unit(toPoint(kind.axis))));
        auto def = withSpring<b2WheelJointDef>(kind.spring, mobilityOf(*a, hub, axis) + mobilityOf(*b, hub, axis));
        setSlide(def, kind);
        def.maxMotorTorque = kind.motor.maxForce;
        return create(def);
    }

    Joint operator()(const WeldJoint& kind) const {
        auto def = withSpring<b2WeldJointDef>(kind.spring, inverseInertiaOf(*a) + inverseInertiaOf(*b));
        def.referenceAngle = kind.referenceAngle;
        return create(def);
    }

    /// A distance joint with a range and no stiffness is slack inside the range.
    Joint operator()(const RopeJoint& kind) const {
        b2DistanceJointDef def;
        def.length = def.maxLength = kind.maxLength;
        return create(def);
    }

    Joint operator()(const MotorJoint& kind) const {
        b2MotorJointDef def;
        def.linearOffset = kind.linearOffset;
        def.angularOffset = kind.angularOffset;
        def.maxForce = kind.maxForce;
        def.maxTorque = kind.maxTorque;
        def.correctionFactor = kind.correctionFactor;
        return create(def);
    }

    /// The joint takes hold of the body wherever its first target is.
    Joint operator()(const MouseJoint& kind) const {
        auto def = withSpring<b2MouseJointDef>(kind.spring, mobilityOf(*b, b->GetWorldCenter(), {1, 0}));
        def.target = b->GetWorldPoint(joint.anchorB);
        def.maxForce = kind.maxForce;
        auto* mouse = static_cast<b2MouseJoint*>(create(def));
        mouse->SetTarget(kind.target);
        return mouse;
    }

    Joint operator()(const FrictionJoint& kind) const {
        b2FrictionJointDef def;
        def.maxForce = kind.maxForce;
        def.maxTorque = kind.maxTorque;
        return create(def);
    }

    Joint operator()(const PulleyJoint& kind) const {
        b2PulleyJointDef def;
        def.groundAnchorA = kind.groundAnchorA;
        def.groundAnchorB = kind.groundAnchorB;
        def.lengthA = kind.lengthA;
        def.lengthB = kind.lengthB;
        def.ratio = kind.ratio;
        return create(def);
    }

    Joint operator()(const GearJoint& kind) const {
        b2GearJointDef def;
        def.joint1 = joints[kind.joint1];
        def.joint2 = joints[kind.joint2];
        def.ratio = kind.ratio;
        return create(def);
    }
};

} // namespace

bool isOpen(World world) {
    return world != nullptr && !world->IsLocked();
}

World worldOf(Body body) {
    return body != nullptr ? body->GetWorld() : nullptr;
}

bool inSameWorld(Body a, Body b) {
    return worldOf(a) == worldOf(b);
}

bool isDynamic(Body body) {
    return body->GetType() == b2_dynamicBody;
}

std::optional<Note> jointNote(const JointDef& /*joint*/) {
    return std::nullopt;
}

Body createBody(World world, const BodyDef& body) {
    b2BodyDef def;
    def.type = static_cast<b2BodyType>(body.type);
    def.position = body.position;
    def.angle = body.angle;
    def.linearDamping = body.linearDamping;
    def.angularDamping = body.angularDamping;
    def.gravityScale = body.gravityScale;
    def.bullet = body.bullet;
    def.fixedRotation = body.fixedRotation;
    def.allowSleep = body.allowSleep;
    def.awake = body.awake || !body.allowSleep;
    def.enabled = body.enabled;
    return world->CreateBody(&def);
}

BuiltShape createShape(Body body, const ShapeDef& shape, const ShapePlan& plan) {
    FixtureMaker maker{body, {}};
    maker.def.friction = shape.friction;
    maker.def.restitution = shape.restitution;
    maker.def.isSensor = shape.sensor;
    maker.def.filter.categoryBits = static_cast<uint16>(shape.filter.category);
    maker.def.filter.maskBits = static_cast<uint16>(shape.filter.mask);
    maker.def.filter.groupIndex = static_cast<int16>(shape.filter.group);
    BuiltShape built;
    for (const Geometry& piece : plan.pieces) {
        built.shapes.push_back(std::visit(maker, piece));
        built.shapes.back()->SetDensity(plan.density);
    }
    return built;
}

void updateMass(Body body) {
    body->ResetMassData();
}

void silenceFixedSensors(const BuiltLevel& /*level*/) {}

void keepMass(Body /*body*/) {}

void finishBody(Body body, const BodyDef& def) {
    if (const auto& mass = def.mass) {
        const float aboutOrigin = mass->inertia + mass->mass * b2Dot(mass->centre, mass->centre);
        const b2MassData data{mass->mass, mass->centre, mass->inertia > 0 ? aboutOrigin : 0};
        body->SetMassData(&data);
    }
    body->SetLinearVelocity(def.velocity);
    body->SetAngularVelocity(def.fixedRotation ? 0 : def.angularVelocity);
}

Joint createJoint(Body a, Body b, const JointDef& joint, const std::vector<Joint>& joints) {
    return std::visit(JointMaker{a, b, joint, joints}, joint.kind);
}

} // namespace knack::inline KNACK_PORT::levels::detail::native

#endif
