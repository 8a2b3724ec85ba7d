#pragma once

#include "world/parts.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Brings a point of contact to the same side of each nearby edge or chain segment as `from`, such as the centre of the
/// body that made the contact. Bodies sink a little into each other, so a point on one surface can lie just beyond
/// another: in a corner, or on a crate that leans on the far side of a wall.
Vec2 onNearSide(World world, Vec2 from, Vec2 point);

} // namespace knack::inline KNACK_PORT::detail
