#pragma once

#include "mechanics/blasts/query.hpp"

namespace knack::inline KNACK_PORT::detail::blast {

/// Whether a point of a part has sunk through an edge or chain that shields, by no more than a
/// resting body does. The wall hides such a point from a viewer straight ahead, but it can show past the wall's corner.
bool hasSunkThroughWall(const BlastQuery& query, Part part, Vec2 point, Vec2 viewer);

} // namespace knack::inline KNACK_PORT::detail::blast
