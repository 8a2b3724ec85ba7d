#include "rube/values.hpp"
#include "text.hpp"

#include <algorithm>

namespace knack::inline KNACK_PORT::levels::detail::rube {
namespace {

std::size_t readIndex(Node node) {
    return static_cast<std::size_t>(node.whole(0, INT32_MAX));
}

JointLimit readLimit(Node joint) {
    JointLimit limit{readFloat(joint["lowerLimit"]), readFloat(joint["upperLimit"]), joint["enableLimit"].flag()};
    if (!limit.enabled) {
        limit.upper = std::max(limit.lower, limit.upper); // Unused limits may be anything.
    }
    return limit;
}

JointMotor readMotor(Node joint, const char* maxForce) {
    return {readFloat(joint["motorSpeed"]), readFloat(joint[maxForce]), joint["enableMotor"].flag()};
}

JointKind readKind(Node joint) {
    const auto number = [&](const char* name) { return readFloat(joint[name]); };
    const auto vector = [&](const char* name) { return readVector(joint[name]); };
    const JointSpring spring{number("frequency"), number("dampingRatio")};
    const Vec2 axis = vector(joint["localAxisA"] ? "localAxisA" : "localAxis1");
    const std::string type = folded(joint["type"].text());
    if (type == "revolute") {
        return RevoluteJoint{number("refAngle"), readLimit(joint), readMotor(joint, "maxMotorTorque")};
    }
    if (type == "prismatic") {
        return PrismaticJoint{axis, number("refAngle"), readLimit(joint), readMotor(joint, "maxMotorForce")};
    }
    if (type == "distance") {
        return DistanceJoint{number("length"), spring};
    }
    if (type == "wheel") {
        const JointSpring suspension{number("springFrequency"), number("springDampingRatio")};
        return WheelJoint{axis, suspension, readLimit(joint), readMotor(joint, "maxMotorTorque")};
    }
    if (type == "weld") {
        return WeldJoint{number("refAngle"), spring};
    }
    if (type == "rope") {
        return RopeJoint{number("maxLength")};
    }
    if (type == "motor") {
        // R.U.B.E before 1.7 saved the offset as anchorA.
        return MotorJoint{vector(joint["linearOffset"] ? "linearOffset" : "anchorA"), number("refAngle"),
                          number("maxForce"), number("maxTorque"), number("correctionFactor")};
    }
    if (type == "mouse") {
        return MouseJoint{vector("target"), number("maxForce"), spring};
    }
    if (type == "friction") {
        return FrictionJoint{number("maxForce"), number("maxTorque")};
    }
    if (type == "pulley") {
        return PulleyJoint{vector("groundAnchorA"), vector("groundAnchorB"), number("lengthA"), number("lengthB"),
                           number("ratio")};
    }
    if (type == "gear") {
        return GearJoint{readIndex(joint["joint1"]), readIndex(joint["joint2"]), number("ratio")};
    }
    joint["type"].refuse("revolute, prismatic, distance, wheel, weld, rope, motor, mouse, friction, pulley or gear");
}

} // namespace

JointDef readJoint(Node node) {
    return {.kind = readKind(node),
            .bodyA = readIndex(node["bodyA"]),
            .bodyB = readIndex(node["bodyB"]),
            .anchorA = readVector(node["anchorA"]),
            .anchorB = readVector(node["anchorB"]),
            .collideConnected = node["collideConnected"].flag(),
            .name = node["name"].text()};
}

} // namespace knack::inline KNACK_PORT::levels::detail::rube
