#pragma once

/// @file
/// Builds a level and turns its properties, such as `one_way` and `conveyor_speed`, into mechanics.

#include <knack/levels/build.hpp>
#include <knack/mechanics.hpp>

namespace knack::inline KNACK_PORT::levels {

/// Adds a level to the world of `mechanics`, and registers what its properties ask for. A failed call changes nothing.
/// To change one of those registrations later, look it up by shape: `mechanics.surfaces().find(shape)`.
LevelResult<BuiltLevel> build(Mechanics& mechanics, const Level& level);
/// The same, in the game's coordinates if asked. Speeds, forces and hardnesses in properties are converted too.
LevelResult<BuiltLevel> build(Mechanics& mechanics, const Level& level, Conversion conversion);

} // namespace knack::inline KNACK_PORT::levels
