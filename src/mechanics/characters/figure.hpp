// A character's shapes: their materials, and crouching.
#pragma once

#include "mechanics/characters/tables.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Takes over the solid shapes of a character's body that are new.
void adoptShapes(Registry& registry, Character& character, Slot slot, Body body);
/// Gives them all back as they were.
void releaseShapes(Registry& registry, Character& character);

/// Lowers the shapes towards the soles until they are `height` tall, or as low as their radii allow.
/// `up` is in the body's frame, here and below.
void squash(Registry& registry, Character& character, Vec2 up, float height);
/// How much taller unsquash() would make the character.
float squashedBy(const Registry& registry, const Character& character, Vec2 up);
void unsquash(Registry& registry, Character& character);

} // namespace knack::inline KNACK_PORT::detail
