#pragma once

// A body's own colour. It is kept in the body's user data, so it is rewound with the world.

#include "canvas/colour.hpp"

#include <knack/levels/level.hpp>

#include <optional>

namespace testbed {

/// For a body that is not to be drawn with the world.
inline constexpr Colour unseen{1, 0, 0, 0};

/// Returns the body.
knack::Body paint(knack::Body body, Colour colour);
std::optional<Colour> paintOf(knack::Body body);

/// The `colour` or `color` property of a body, or else of one of its shapes: "#rrggbb" or "#aarrggbb".
std::optional<Colour> colourProperty(const knack::levels::BodyDef& body);

} // namespace testbed
