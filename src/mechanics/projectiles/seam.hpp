#pragma once

#include "mechanics/projectiles/impact.hpp"
#include "mechanics/projectiles/targets.hpp"
#include "query/collision_rule.hpp"

#include <optional>

namespace knack::inline KNACK_PORT::detail {

/// If a projectile that skims a row of tiles has met the face that the next tile covers, the normal of the surface
/// that the two share, in the world. A neighbour that can be pierced covers nothing.
std::optional<Vec2> normalAtSeam(World world, const CollisionRule& rule, const Targets& targets,
                                 const Approach& approach);

} // namespace knack::inline KNACK_PORT::detail
