#pragma once

/// @file
/// Tiled has no physics. These are the conventions by which a map says what collides, and how.

#include "tiled/assets.hpp"

namespace knack::inline KNACK_PORT::levels::detail::tiled {

/// What a map that has nothing solid is told.
inline constexpr std::string_view howToMarkCollision =
    "nothing in this map collides: name a layer 'Collision', give a layer, object or tile the property "
    "collides = true or a body_type, set an object's class to 'platform', or draw shapes in the Tile Collision Editor";

[[nodiscard]] bool namesCollision(std::string_view layerName);

/// Adds the property `class`, and `one_way` for the class `platform`.
void addClass(Properties& properties, const std::string& type);

/// The nearest `collides`, `collidable` or `solid`.
[[nodiscard]] std::optional<bool> statedCollision(const Properties& properties);

/// Whether a property is set that makes sense only for something that collides.
[[nodiscard]] bool impliesCollision(const Properties& properties);

/// A body with no pose or shapes yet.
[[nodiscard]] BodyDef bodyFrom(Properties properties);

/// A shape's material and filter. `nearestFirst` holds its own properties and then its body's.
[[nodiscard]] ShapeDef materialFrom(const Properties& nearestFirst);

} // namespace knack::inline KNACK_PORT::levels::detail::tiled
