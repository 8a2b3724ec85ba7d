#pragma once

/// @file
/// A level as plain data, the same for both engines. The readers make one from a file, or write one in code:
///
///     Level level{.bodies = {{.name = "ground", .shapes = {{box(40, 1)}}},
///                            {.name = "ball", .type = BodyType::dynamic, .position = {0, 4},
///                             .shapes = {{.geometry = circle(0.5f), .restitution = 0.8f}}}}};

#include <knack/levels/joints.hpp>
#include <knack/levels/report.hpp>
#include <knack/levels/shapes.hpp>

namespace knack::inline KNACK_PORT::levels {

enum class BodyType {
    fixed, ///< What Box2D calls static.
    kinematic,
    dynamic,
};

/// A dynamic body's mass, in place of what its shapes would give it.
struct Mass {
    float mass = 1;    ///< kg, above 0.
    Vec2 centre{0, 0}; ///< In the body's frame.
    float inertia = 0; ///< kg·m², about `centre`. With 0, nothing turns the body.
};

struct BodyDef {
    std::string name{};
    BodyType type = BodyType::fixed;
    Vec2 position{0, 0};       ///< Of its origin, in metres.
    float angle = 0;           ///< Radians, anticlockwise.
    Vec2 velocity{0, 0};       ///< Of its centre of mass, in m/s.
    float angularVelocity = 0; ///< rad/s.
    float linearDamping = 0;   ///< 1/s, 0 or more.
    float angularDamping = 0;  ///< 1/s, 0 or more.
    float gravityScale = 1;
    bool bullet = false;
    bool fixedRotation = false;
    bool allowSleep = true;
    bool awake = true; ///< A body with a velocity starts awake regardless.
    bool enabled = true;
    std::optional<Mass> mass{};
    std::vector<ShapeDef> shapes{};
    Properties properties{};
    std::string place{}; ///< Where it is in its file, for messages. May be empty.
    std::string id{}; ///< A Tiled object's id or an LDtk entity's iid, which referenceProperty() gives. May be empty.
};

/// Something placed in the level that doesn't collide, such as a spawn point or a goal.
struct Marker {
    std::string name{};
    std::string type{};  ///< Its type or class in the editor.
    Vec2 position{0, 0}; ///< Its centre, in metres.
    float angle = 0;     ///< Radians, anticlockwise.
    Vec2 size{0, 0};     ///< The width and height of its box. Zero for a point.
    Properties properties{};
    std::string layer{}; ///< The name of its layer.
    std::string id{};    ///< As in BodyDef.
};

/// What an IntGrid value, a tile tag or a kind of entity of an LDtk project is taken to be.
struct Meaning {
    std::string name{};
    Properties properties{}; ///< It collides, unless `collides` is false.
};

struct Level {
    Vec2 gravity{0, -10}; ///< m/s². For the game to give its world: building leaves the world's settings alone.
    std::vector<BodyDef> bodies{};
    std::vector<JointDef> joints{};
    std::vector<Marker> markers{};
    Properties properties{};
    float pixelsPerMetre = 0; ///< For Tiled and LDtk, whose pixel (x, y) is at (x, −y) / pixelsPerMetre. Otherwise 0.
    std::vector<std::string> files{}; ///< Every file that it was read from, its own first. Watch these to reload.
    std::vector<Note> notes{};        ///< What the reader skipped, approximated or doubted.
    std::vector<Meaning> meanings{};  ///< What was decided for each IntGrid value and tile tag of an LDtk project.

    /// The first body or marker of exactly that name, or null.
    [[nodiscard]] const BodyDef* findBody(std::string_view name) const;
    [[nodiscard]] const Marker* findMarker(std::string_view name) const;
    /// The body or marker that has an id, or null.
    [[nodiscard]] const BodyDef* bodyWithId(std::string_view id) const;
    [[nodiscard]] const Marker* markerWithId(std::string_view id) const;
};

} // namespace knack::inline KNACK_PORT::levels
