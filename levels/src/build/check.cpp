#include "build/check.hpp"

#include "failure.hpp"
#include "geometry/outline.hpp"
#include "text.hpp"

namespace knack::inline KNACK_PORT::levels::detail {
namespace {

// Far beyond any game's needs, yet small enough that the solver's products of them stay finite in a float.
constexpr double largestRate = 1e6; // Speeds, angles, damping, density, friction and frequencies.
constexpr double largestFactor = 1e3;
constexpr double lightestMass = 1e-9;
constexpr double heaviestMass = 1e15;
constexpr double largestForce = std::numeric_limits<float>::max();

void checkVector(std::string_view field, Vec2 v, double most) {
    checkRange(field, v.x, -most, most);
    checkRange(field, v.y, -most, most);
}

void checkPoint(std::string_view field, Vec2 point) {
    checkVector(field, point, farthest);
}

void checkSigned(std::string_view field, double value) {
    checkRange(field, value, -largestRate, largestRate);
}

void checkLimit(const JointLimit& limit) {
    checkRange("the lower limit", limit.lower, -largestForce, largestForce);
    checkRange("the upper limit", limit.upper, limit.lower, largestForce);
}

void checkMotor(const JointMotor& motor) {
    checkSigned("the motor's speed", motor.speed);
    checkRange("the motor's maxForce", motor.maxForce, 0, largestForce);
}

void checkSpring(const JointSpring& spring) {
    checkRange("the spring's frequency", spring.hertz, 0, largestRate);
    checkRange("the spring's dampingRatio", spring.dampingRatio, 0, largestRate);
}

void checkAxis(Vec2 axis) {
    checkPoint("axis", axis);
    if (length(toPoint(axis)) == 0) {
        fail("axis must not be zero");
    }
}

struct PartChecker {
    void operator()(const Circle& circle) const {
        checkRange("radius", circle.radius, smallestSize, farthest / 2);
        checkPoint("centre", circle.centre);
    }
    void operator()(const Capsule& capsule) const {
        (*this)(Circle{capsule.radius, capsule.centre1});
        checkPoint("centre", capsule.centre2);
    }
    void operator()(const Polygon& polygon) const {
        checkRange("radius", polygon.radius, 0, farthest / 2);
        for (const Vec2 point : polygon.points) {
            checkPoint("a point", point);
        }
    }
    void operator()(const Edge& edge) const {
        checkPoint("a point", edge.point1);
        checkPoint("a point", edge.point2);
    }
    void operator()(const Chain& chain) const {
        for (const Vec2 point : chain.points) {
            checkPoint("a point", point);
        }
        checkPoint("the point before", chain.before.value_or(Vec2{0, 0}));
        checkPoint("the point after", chain.after.value_or(Vec2{0, 0}));
    }

    void operator()(const RevoluteJoint& joint) const {
        checkSigned("referenceAngle", joint.referenceAngle);
        checkLimit(joint.limit);
        checkMotor(joint.motor);
    }
    void operator()(const PrismaticJoint& joint) const {
        checkAxis(joint.axis);
        (*this)(RevoluteJoint{joint.referenceAngle, joint.limit, joint.motor});
    }
    void operator()(const DistanceJoint& joint) const {
        checkRange("length", joint.length, 0, farthest);
        checkSpring(joint.spring);
        checkLimit(joint.limit);
    }
    void operator()(const WheelJoint& joint) const {
        (*this)(PrismaticJoint{joint.axis, 0, joint.limit, joint.motor});
        checkSpring(joint.spring);
    }
    void operator()(const WeldJoint& joint) const {
        checkSigned("referenceAngle", joint.referenceAngle);
        checkSpring(joint.spring);
    }
    void operator()(const RopeJoint& joint) const { checkRange("maxLength", joint.maxLength, 0, farthest); }
    void operator()(const MotorJoint& joint) const {
        checkPoint("linearOffset", joint.linearOffset);
        checkSigned("angularOffset", joint.angularOffset);
        (*this)(FrictionJoint{joint.maxForce, joint.maxTorque});
        checkRange("correctionFactor", joint.correctionFactor, 0, 1);
    }
    void operator()(const MouseJoint& joint) const {
        checkPoint("target", joint.target);
        checkRange("maxForce", joint.maxForce, 0, largestForce);
        checkSpring(joint.spring);
    }
    void operator()(const FrictionJoint& joint) const {
        checkRange("maxForce", joint.maxForce, 0, largestForce);
        checkRange("maxTorque", joint.maxTorque, 0, largestForce);
    }
    void operator()(const PulleyJoint& joint) const {
        checkPoint("groundAnchorA", joint.groundAnchorA);
        checkPoint("groundAnchorB", joint.groundAnchorB);
        checkRange("lengthA", joint.lengthA, 0, farthest);
        checkRange("lengthB", joint.lengthB, 0, farthest);
        checkRange("ratio", joint.ratio, 1 / largestFactor, largestFactor);
    }
    void operator()(const GearJoint& joint) const { checkRange("ratio", joint.ratio, -largestFactor, largestFactor); }
};

} // namespace

void checkRange(std::string_view field, double value, double lowest, double highest) {
    if (std::isnan(value) || value < lowest || value > highest) {
        fail(std::string{field} + " must be from " + numberText(lowest) + " to " + numberText(highest) + ", not " +
             numberText(value));
    }
}

void checkGravity(Vec2 gravity) {
    checkVector("gravity", gravity, largestRate);
}

void checkPoints(const Geometry& geometry) {
    if (!std::holds_alternative<Circle>(geometry) && !std::holds_alternative<Capsule>(geometry)) {
        std::visit(PartChecker{}, geometry);
    }
}

void checkShape(const ShapeDef& shape) {
    std::visit(PartChecker{}, shape.geometry);
    checkRange("density", shape.density, 0, largestRate);
    if (shape.density > 0) {
        checkRange("a density other than 0", shape.density, lightestMass, largestRate);
    }
    checkRange("friction", shape.friction, 0, largestRate);
    checkRange("restitution", shape.restitution, 0, largestFactor);
    checkRange("the filter's group", shape.filter.group, INT16_MIN, INT16_MAX);
}

void checkBody(const BodyDef& body) {
    checkRange("type", static_cast<int>(body.type), 0, static_cast<int>(BodyType::dynamic));
    checkPoint("position", body.position);
    checkSigned("angle", body.angle);
    checkVector("velocity", body.velocity, largestRate);
    checkSigned("angularVelocity", body.angularVelocity);
    checkRange("linearDamping", body.linearDamping, 0, largestRate);
    checkRange("angularDamping", body.angularDamping, 0, largestRate);
    checkRange("gravityScale", body.gravityScale, -largestFactor, largestFactor);
    if (body.mass) {
        checkRange("mass", body.mass->mass, lightestMass, heaviestMass);
        checkPoint("the centre of mass", body.mass->centre);
        if (body.mass->inertia != 0) {
            checkRange("an inertia other than 0", body.mass->inertia, lightestMass * lightestMass, heaviestMass);
        }
    }
}

void checkJoint(const JointDef& joint) {
    checkPoint("anchorA", joint.anchorA);
    checkPoint("anchorB", joint.anchorB);
    std::visit(PartChecker{}, joint.kind);
}

} // namespace knack::inline KNACK_PORT::levels::detail
