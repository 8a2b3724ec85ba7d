#pragma once

/// @file
/// Checks that a description's numbers are ones that Box2D can take. Each call fails with the field and its range.

#include <knack/levels/level.hpp>

namespace knack::inline KNACK_PORT::levels::detail {

/// Metres. Box2D 3 asserts that every box is under 100 km across, and a float resolves only 2 mm out here.
inline constexpr double farthest = 20'000;

void checkRange(std::string_view field, double value, double lowest, double highest);
void checkGravity(Vec2 gravity);
void checkShape(const ShapeDef& shape);

/// Only the points of a polygon, edge or chain.
void checkPoints(const Geometry& geometry);

/// All but its shapes.
void checkBody(const BodyDef& body);

/// All but which bodies and joints it refers to.
void checkJoint(const JointDef& joint);

} // namespace knack::inline KNACK_PORT::levels::detail
