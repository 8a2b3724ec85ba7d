#pragma once

/// @file
/// The shapes of a level description. Lengths are in metres, in the frame of the shape's body.

#include <knack/levels/properties.hpp>

namespace knack::inline KNACK_PORT::levels {

struct Circle {
    float radius = 0.5f;
    Vec2 centre{0, 0};
};

/// Everything within `radius` of the line between two centres. Box2D 2.4 gets a box and two circles.
struct Capsule {
    Vec2 centre1{0, -0.5f};
    Vec2 centre2{0, 0.5f};
    float radius = 0.5f;
};

/// A filled outline, in either winding. One that is concave or has over 8 corners becomes several native shapes.
struct Polygon {
    std::vector<Vec2> points{};
    float radius = 0; ///< Rounding, added outside the points. Box2D 2.4 gets a larger polygon and circles.
};

/// A line that is solid from both sides.
struct Edge {
    Vec2 point1{0, 0};
    Vec2 point2{1, 0};
};

/// Which sides of a chain are solid.
enum class Sides {
    right, ///< Looking along the chain. So a floor runs towards −x, and an anticlockwise loop is solid from outside.
    both,  ///< Built as two chains back to back, so that nothing snags on either side.
};

/// Joined lines that things slide along without snagging. Every segment between the points is solid.
struct Chain {
    std::vector<Vec2> points{}; ///< At least 2, or 3 for a loop. A loop doesn't repeat its first point.
    bool loop = false;
    Sides sides = Sides::right;
    std::optional<Vec2> before{}; ///< Where the ground continues before an open chain. Without it, the end is a corner.
    std::optional<Vec2> after{};  ///< The same, after the last point.
};

using Geometry = std::variant<Circle, Capsule, Polygon, Edge, Chain>;

/// The engine's collision filter.
struct Filter {
    Categories category = 1;
    Categories mask = allCategories;
    int group = 0; ///< Shapes of one positive group always collide, and of one negative group never. 16 bits.
};

struct ShapeDef {
    Geometry geometry{};
    float density = 1;     ///< kg/m², 0 or more.
    float friction = 0.6f; ///< 0 or more.
    float restitution = 0; ///< 0 or more; 1 is a perfect bounce.
    bool sensor = false;
    Filter filter{};
    std::string name{};
    Properties properties{};
    std::string place{}; ///< Where it is in its file, for messages. May be empty.
};

/// A rectangle of that full width and height, turned by `angle` radians about its centre.
[[nodiscard]] Polygon box(float width, float height, Vec2 centre = {0, 0}, float angle = 0);

[[nodiscard]] inline Circle circle(float radius, Vec2 centre = {0, 0}) {
    return {radius, centre};
}

} // namespace knack::inline KNACK_PORT::levels
