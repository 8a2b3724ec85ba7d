// Box2D 3 corrects a joint with velocities, and keeps its arms for a whole step. A gross error, or a long arm on a
// small body, then feeds on itself.

#include "build/stability.hpp"

#include "build/native.hpp"
#include "geometry/point.hpp"

namespace knack::inline KNACK_PORT::levels::detail {
namespace {

constexpr double largestStrain = 5; ///< Metres.
constexpr double longestArm = 20;   ///< In radii of gyration.

Point turnedWith(const BodyDef& body, Vec2 local) {
    const double angle = body.angle;
    return std::cos(angle) * toPoint(local) + std::sin(angle) * Point{-local.y, local.x};
}

Point placedOn(const BodyDef& body, Vec2 local) {
    return toPoint(body.position) + turnedWith(body, local);
}

/// Null unless the joint slides.
const Vec2* axisOf(const JointDef& joint) {
    if (const auto* prismatic = std::get_if<PrismaticJoint>(&joint.kind)) {
        return &prismatic->axis;
    }
    const auto* wheel = std::get_if<WheelJoint>(&joint.kind);
    return wheel != nullptr ? &wheel->axis : nullptr;
}

/// How far the anchors are from where a rigid joint wants them, in metres.
double strainOf(const JointDef& joint, const BodyDef& a, Point gap) {
    if (const Vec2* axis = axisOf(joint)) {
        return std::abs(cross(unit(turnedWith(a, *axis)), gap));
    }
    if (const auto* rod = std::get_if<DistanceJoint>(&joint.kind)) {
        return rod->spring.hertz > 0 ? 0 : std::abs(length(gap) - rod->length);
    }
    if (const auto* rope = std::get_if<RopeJoint>(&joint.kind)) {
        return length(gap) - rope->maxLength;
    }
    const bool pins =
        std::holds_alternative<RevoluteJoint>(joint.kind) || std::holds_alternative<WeldJoint>(joint.kind);
    return pins ? length(gap) : 0;
}

bool isLongArm(const BodyDef& body, const std::vector<ShapePlan>& shapes, Point end) {
    const Mass mass = massOf(body, shapes);
    const Point arm = end - placedOn(body, mass.centre);
    return body.type == BodyType::dynamic && mass.inertia > 0 &&
           mass.mass * dot(arm, arm) > longestArm * longestArm * mass.inertia;
}

} // namespace

std::string_view instabilityOf(const Level& level, const std::vector<std::vector<ShapePlan>>& plans,
                               const JointDef& joint) {
    if (!native::jointsCanDiverge || std::holds_alternative<GearJoint>(joint.kind)) {
        return {};
    }
    const BodyDef& a = level.bodies[joint.bodyA];
    const BodyDef& b = level.bodies[joint.bodyB];
    const Point anchorA = placedOn(a, joint.anchorA);
    const Point anchorB = placedOn(b, joint.anchorB);
    if (strainOf(joint, a, anchorB - anchorA) > largestStrain) {
        return "it starts over 5 m out of place, which Box2D 3 can't solve";
    }
    if (axisOf(joint) != nullptr &&
        (isLongArm(a, plans[joint.bodyA], anchorB) || isLongArm(b, plans[joint.bodyB], anchorB))) {
        return "its anchor is so far from a small body that Box2D 3 can't solve it";
    }
    return {};
}

} // namespace knack::inline KNACK_PORT::levels::detail
