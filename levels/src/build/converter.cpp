#include "build/converter.hpp"

#include <algorithm>
#include <limits>

namespace knack::inline KNACK_PORT::levels {
namespace detail {
namespace {

/// A limit may be the largest float, to mean that there is none.
float scaledLimit(float limit, float factor) {
    constexpr float largest = std::numeric_limits<float>::max();
    return std::clamp(limit * factor, -largest, largest);
}

struct PartConverter {
    const Converter& to;

    // A mirrored outline is reversed, to keep its winding.
    void convert(std::vector<Vec2>& points) const {
        std::transform(points.begin(), points.end(), points.begin(), to);
        std::reverse(points.begin(), to.turn < 0 ? points.end() : points.begin());
    }

    static void convert(JointLimit& limit, float factor) {
        const auto [lower, upper] = std::minmax({scaledLimit(limit.lower, factor), scaledLimit(limit.upper, factor)});
        limit = {lower, upper, limit.enabled};
    }

    void convertTurning(JointMotor& motor) const {
        motor = {to.turn * motor.speed, scaledLimit(motor.maxForce, to.scale * to.scale), motor.enabled};
    }

    void operator()(Circle& circle) const { circle = {to.scale * circle.radius, to(circle.centre)}; }
    void operator()(Edge& edge) const { edge = {to(edge.point1), to(edge.point2)}; }

    void operator()(Capsule& capsule) const {
        capsule = {to(capsule.centre1), to(capsule.centre2), to.scale * capsule.radius};
    }

    void operator()(Polygon& polygon) const {
        convert(polygon.points);
        polygon.radius *= to.scale;
    }

    void operator()(Chain& chain) const {
        convert(chain.points);
        if (!chain.loop) {
            const std::pair ends{to(*chain.before), to(*chain.after)};
            chain.before = to.turn < 0 ? ends.second : ends.first;
            chain.after = to.turn < 0 ? ends.first : ends.second;
        }
    }

    void operator()(RevoluteJoint& joint) const {
        joint.referenceAngle *= to.turn;
        convert(joint.limit, to.turn);
        convertTurning(joint.motor);
    }

    void operator()(PrismaticJoint& joint) const {
        joint.axis.y *= to.turn;
        joint.referenceAngle *= to.turn;
        convert(joint.limit, to.scale);
        joint.motor = {to.scale * joint.motor.speed, scaledLimit(joint.motor.maxForce, to.scale), joint.motor.enabled};
    }

    void operator()(DistanceJoint& joint) const {
        joint.length *= to.scale;
        convert(joint.limit, to.scale);
    }

    void operator()(WheelJoint& joint) const {
        joint.axis.y *= to.turn;
        convert(joint.limit, to.scale);
        convertTurning(joint.motor);
    }

    void operator()(WeldJoint& joint) const { joint.referenceAngle *= to.turn; }
    void operator()(RopeJoint& joint) const { joint.maxLength *= to.scale; }

    void operator()(MotorJoint& joint) const {
        joint = {to(joint.linearOffset), to.turn * joint.angularOffset, scaledLimit(joint.maxForce, to.scale),
                 scaledLimit(joint.maxTorque, to.scale * to.scale), joint.correctionFactor};
    }

    void operator()(MouseJoint& joint) const {
        joint = {to(joint.target), scaledLimit(joint.maxForce, to.scale), joint.spring};
    }

    void operator()(FrictionJoint& joint) const {
        joint = {scaledLimit(joint.maxForce, to.scale), scaledLimit(joint.maxTorque, to.scale * to.scale)};
    }

    void operator()(PulleyJoint& joint) const {
        joint = {to(joint.groundAnchorA), to(joint.groundAnchorB), to.scale * joint.lengthA, to.scale * joint.lengthB,
                 joint.ratio};
    }

    void operator()(GearJoint& /*joint*/) const {}
};

} // namespace

ShapePlan Converter::operator()(ShapePlan plan) const {
    for (Geometry& piece : plan.pieces) {
        std::visit(PartConverter{*this}, piece);
    }
    plan.density /= scale * scale;
    return plan;
}

BodyDef Converter::operator()(BodyDef body) const {
    body.position = (*this)(body.position);
    body.angle *= turn;
    body.velocity = (*this)(body.velocity);
    body.angularVelocity *= turn;
    if (body.mass) {
        body.mass = {body.mass->mass, (*this)(body.mass->centre), body.mass->inertia * scale * scale};
    }
    return body;
}

JointDef Converter::operator()(JointDef joint, const std::vector<JointDef>& joints) const {
    joint.anchorA = (*this)(joint.anchorA);
    joint.anchorB = (*this)(joint.anchorB);
    std::visit(PartConverter{*this}, joint.kind);
    if (auto* gear = std::get_if<GearJoint>(&joint.kind)) {
        const auto factorOf = [&](std::size_t index) {
            return std::holds_alternative<RevoluteJoint>(joints[index].kind) ? turn : scale;
        };
        gear->ratio *= factorOf(gear->joint1) / factorOf(gear->joint2);
    }
    return joint;
}

} // namespace detail

Vec2 toGame(Vec2 vector) {
    return detail::Converter{Conversion::toGame}(vector);
}

Marker toGame(Marker marker) {
    const detail::Converter converter{Conversion::toGame};
    marker.position = converter(marker.position);
    marker.angle *= converter.turn;
    marker.size = converter.scale * marker.size;
    return marker;
}

} // namespace knack::inline KNACK_PORT::levels
