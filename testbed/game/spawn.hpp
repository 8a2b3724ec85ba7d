#pragma once

// Where a player starts in a level that may never have been meant for one.

#include "scene/scene_context.hpp"

namespace testbed {

/// Metres: the height of a player whose marker doesn't give one.
inline constexpr float usualPlayerHeight = 1.6f;

struct Spawn {
    std::optional<Vec2> feet{}; ///< Empty if the level doesn't say.
    float height = usualPlayerHeight;
};

/// What the level asks for, by a marker or a body with a name such as "spawn" or "player".
Spawn spawnOf(const Level& level);

/// A place with room for a player's feet: the nearest to `wanted`, or else on a floor near the dynamic bodies.
Vec2 freePlace(const sandbox::World& world, Bounds area, std::optional<Vec2> wanted, float height);

} // namespace testbed
