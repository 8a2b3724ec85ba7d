#pragma once

#include "engine/port.hpp"

namespace knack::inline KNACK_PORT::detail::port {

/// How far the broad phase's bounds may reach past those of a part that has just been placed, in metres: the engine's
/// margin on both sides, and the skin.
inline constexpr Metres looseMargin{0.25f};

/// As query(), but calls `visit(part, bounds)`. A query of a box that misses the bounds would not find the part.
template <typename Visit>
void queryLoosely(World world, const Box& box, Visit&& visit) {
    queryFattened(world, box,
                  [&](Part part, const b2AABB& fat) { return visit(part, Box{fat.lowerBound, fat.upperBound}); });
}

} // namespace knack::inline KNACK_PORT::detail::port
