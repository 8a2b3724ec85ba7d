#pragma once

// A shape's own colour. It is kept in the shape's user data, so it is rewound with the world, and it stays with a
// projectile that is merged into its target.

#include "canvas/colour.hpp"

#include <knack/levels/build.hpp>

#include <optional>

namespace testbed {

/// For a shape that its scene draws itself.
inline constexpr Colour unseen{1, 0, 0, 0};

void paint(knack::Shape shape, Colour colour);
/// Paints every shape, and returns the body.
knack::Body paint(knack::Body body, Colour colour);
std::optional<Colour> paintOf(knack::Shape shape);

/// Applies the `colour` or `color` properties of a body and its shapes: "#rrggbb" or "#aarrggbb".
void paintFromProperties(const knack::levels::BuiltBody& built, const knack::levels::BodyDef& body);

} // namespace testbed
