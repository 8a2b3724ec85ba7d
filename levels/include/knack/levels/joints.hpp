#pragma once

/// @file
/// The joints of a level description: the eleven kinds that Box2D has had. Units are metres, radians and newtons.

#include <knack/levels/properties.hpp>

#include <cstddef>

namespace knack::inline KNACK_PORT::levels {

/// How far a joint may move. `{-1, 1}` is enabled; a joint's default is not.
struct JointLimit {
    float lower = 0;
    float upper = 0; ///< At least `lower`.
    bool enabled = true;
};

/// Drives a joint. `{.speed = 1, .maxForce = 10}` is enabled; a joint's default is not.
struct JointMotor {
    float speed = 0;    ///< rad/s where the joint turns, m/s where it slides.
    float maxForce = 0; ///< N·m where the joint turns, N where it slides. 0 or more.
    bool enabled = true;
};

struct JointSpring {
    float hertz = 0;        ///< 0 for no spring.
    float dampingRatio = 0; ///< 0 or more; 1 is critical damping.
};

/// A hinge.
struct RevoluteJoint {
    float referenceAngle = 0; ///< B's angle less A's, where the limits count from.
    JointLimit limit{.enabled = false};
    JointMotor motor{.enabled = false};
};

/// A slider.
struct PrismaticJoint {
    Vec2 axis{1, 0}; ///< In A's frame. Any length but 0.
    float referenceAngle = 0;
    JointLimit limit{.enabled = false};
    JointMotor motor{.enabled = false};
};

/// A rod, or with a spring a strut.
struct DistanceJoint {
    float length = 1;
    JointSpring spring{};
    JointLimit limit{.enabled = false}; ///< The lengths that the spring may reach.
};

/// A wheel, B, on a suspension.
struct WheelJoint {
    Vec2 axis{0, 1}; ///< In A's frame. Any length but 0.
    JointSpring spring{4, 0.7f};
    JointLimit limit{.enabled = false};
    JointMotor motor{.enabled = false};
};

struct WeldJoint {
    float referenceAngle = 0;
    JointSpring spring{}; ///< Lets it bend.
};

/// Keeps the anchors no further apart than a length.
struct RopeJoint {
    float maxLength = 1;
};

/// Drives B to a pose relative to A. It has no anchors.
struct MotorJoint {
    Vec2 linearOffset{0, 0}; ///< In A's frame.
    float angularOffset = 0;
    float maxForce = 1;
    float maxTorque = 1;
    float correctionFactor = 0.3f; ///< 0 to 1.
};

/// Pulls the anchor of B, a dynamic body, to a point in the world.
struct MouseJoint {
    Vec2 target{0, 0};
    float maxForce = 1000;
    JointSpring spring{5, 0.7f};
};

/// Top-down friction. Box2D 3 gets a motor joint that holds still.
struct FrictionJoint {
    float maxForce = 0;
    float maxTorque = 0;
};

/// Keeps `lengthA + ratio × lengthB` constant. Skipped on Box2D 3.
struct PulleyJoint {
    Vec2 groundAnchorA{-1, 1}; ///< In the world.
    Vec2 groundAnchorB{1, 1};
    float lengthA = 1;
    float lengthB = 1;
    float ratio = 1; ///< Above 0.
};

/// Couples two revolute or prismatic joints, whose B bodies are dynamic. Skipped on Box2D 3.
struct GearJoint {
    std::size_t joint1 = 0; ///< An index into Level::joints.
    std::size_t joint2 = 0;
    float ratio = 1;
};

using JointKind = std::variant<RevoluteJoint, PrismaticJoint, DistanceJoint, WheelJoint, WeldJoint, RopeJoint,
                               MotorJoint, MouseJoint, FrictionJoint, PulleyJoint, GearJoint>;

struct JointDef {
    JointKind kind{};
    std::size_t bodyA = 0; ///< An index into Level::bodies.
    std::size_t bodyB = 0;
    Vec2 anchorA{0, 0}; ///< In A's frame.
    Vec2 anchorB{0, 0}; ///< In B's frame.
    bool collideConnected = false;
    std::string name{};
    Properties properties{};
};

} // namespace knack::inline KNACK_PORT::levels
