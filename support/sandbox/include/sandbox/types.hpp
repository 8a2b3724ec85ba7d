#pragma once

#include <sandbox/engine.hpp>

#include <knack/levels/build.hpp>

#include <array>

namespace sandbox {

using knack::Body;
using knack::Joint;
using knack::Pose;
using knack::Shape;
using knack::Vec2;

using knack::levels::BodyDef;
using knack::levels::BodyType;
using knack::levels::box;
using knack::levels::circle;
using knack::levels::JointDef;
using knack::levels::Level;
using knack::levels::ShapeDef;

struct Bounds {
    Vec2 lower{0, 0};
    Vec2 upper{0, 0};
};

struct ContactPoint {
    Vec2 position{0, 0};
    float separation = 0;    ///< Metres; negative for overlap. Box2D 3 also has points up to 2 cm apart.
    float normalImpulse = 0; ///< N·s, as the engine reports it for its last solve.
};

struct Contact {
    Shape shapeA{};
    Shape shapeB{};
    Vec2 normal{0, 0}; ///< From A to B.
    int pointCount = 0;
    std::array<ContactPoint, 2> points{};
};

struct RayHit {
    Shape shape{};
    Vec2 point{0, 0};
    Vec2 normal{0, 0};
    float fraction = 0; ///< Of the way along the ray.
};

} // namespace sandbox
