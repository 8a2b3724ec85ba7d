#pragma once

/// @file
/// Adds a level description to a world. Everything is checked first, so a failed call leaves the world untouched.

#include <knack/levels/level.hpp>

namespace knack::inline KNACK_PORT::levels {

/// What one ShapeDef became.
struct BuiltShape {
    std::vector<Shape> shapes{}; ///< Never empty. On Box2D 3, a chain gives a shape for each segment.
#if KNACK_BOX2D != 24
    std::vector<b2ChainId> chains{}; ///< The chains that own those shapes: one for each solid side of a Chain.
#endif
};

/// What one BodyDef became.
struct BuiltBody {
    Body body{};
    std::string name{};
    std::vector<BuiltShape> shapes{}; ///< In the order of BodyDef::shapes.
    std::string id{};
};

/// What a Level became. It owns nothing: the world does.
struct BuiltLevel {
    std::vector<BuiltBody> bodies{}; ///< In the order of Level::bodies.
    std::vector<Joint> joints{};     ///< In the order of Level::joints. `Joint{}` for one that was skipped.
    std::vector<Note> notes{};       ///< The level's own notes, then all that this engine skipped or approximated.

    /// The first body of exactly that name, or `Body{}`.
    [[nodiscard]] Body findBody(std::string_view name) const;
    /// The body that has an id, or `Body{}`.
    [[nodiscard]] Body bodyWithId(std::string_view id) const;
};

/// Adds a level's bodies and joints to a world.
LevelResult<BuiltLevel> build(World world, const Level& level);

/// Whether a description's numbers are converted as it is built.
enum class Conversion {
    none,
    /// From metres with y up, as the readers give, to unitsPerMetre() and yAxis(). Masses stay as they are.
    toGame,
};

/// The same, in the game's coordinates if asked.
LevelResult<BuiltLevel> build(World world, const Level& level, Conversion conversion);

/// A level's point, velocity or gravity, or one of its markers, in the game's coordinates.
[[nodiscard]] Vec2 toGame(Vec2 vector);
[[nodiscard]] Marker toGame(Marker marker);

/// Adds one body, with its shapes.
LevelResult<BuiltBody> buildBody(World world, const BodyDef& body);
LevelResult<BuiltBody> buildBody(World world, const BodyDef& body, Conversion conversion);

/// Adds one shape to a body, and updates the body's mass if the shape has a density.
LevelResult<BuiltShape> buildShape(Body body, const ShapeDef& shape);
LevelResult<BuiltShape> buildShape(Body body, const ShapeDef& shape, Conversion conversion);

/// Joins two bodies of one world; `joint.bodyA` and `joint.bodyB` are not used.
/// A joint that this engine lacks is an error here, and so is a gear, which needs a Level for its other joints.
LevelResult<Joint> buildJoint(Body bodyA, Body bodyB, const JointDef& joint);
LevelResult<Joint> buildJoint(Body bodyA, Body bodyB, const JointDef& joint, Conversion conversion);

} // namespace knack::inline KNACK_PORT::levels
