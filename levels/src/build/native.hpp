#pragma once

/// @file
/// The engine's side of building, in box2d2.cpp and box2d3.cpp. Every description has been checked by now.

#include "build/plan.hpp"

#include <knack/levels/build.hpp>

namespace knack::inline KNACK_PORT::levels::detail::native {

inline constexpr bool hasRoundedShapes = KNACK_BOX2D != 24;
inline constexpr bool hasChainSensors = KNACK_BOX2D == 24;
inline constexpr Categories usableCategories = KNACK_BOX2D == 24 ? 0xFFFF : allCategories;
inline constexpr bool jointsCanDiverge = KNACK_BOX2D != 24;

/// Whether the world exists and is not in its step.
[[nodiscard]] bool isOpen(World world);

/// The body's world, or `World{}` if it is not a body.
[[nodiscard]] World worldOf(Body body);
[[nodiscard]] bool inSameWorld(Body a, Body b);
[[nodiscard]] bool isDynamic(Body body);

/// What this engine would skip or approximate about a joint. The note has no place.
[[nodiscard]] std::optional<Note> jointNote(const JointDef& joint);

/// A body at rest, with no shapes.
[[nodiscard]] Body createBody(World world, const BodyDef& body);

/// Leaves the body's mass as it is, since updating it for each shape takes quadratic time.
[[nodiscard]] BuiltShape createShape(Body body, const ShapeDef& shape, const ShapePlan& plan);
void updateMass(Body body);
/// For a body that has been given a shape of no density.
void keepMass(Body body);

/// Sets what has to wait for the shapes: a mass that overrides theirs, and the velocity of the centre of mass.
void finishBody(Body body, const BodyDef& def);

/// Keeps the sensors that aren't dynamic from sensing the level that they lie in, as on Box2D 2.4 they never do.
void silenceFixedSensors(const BuiltLevel& level);

/// `joints` holds the joints that a gear refers to.
[[nodiscard]] Joint createJoint(Body a, Body b, const JointDef& joint, const std::vector<Joint>& joints);

} // namespace knack::inline KNACK_PORT::levels::detail::native
