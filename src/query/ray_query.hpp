#pragma once

#include "query/hit_buffer.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Adds the hits that lie beyond the fraction `after`. Those that the ray starts in lie at 0.
void castRay(const QueryFilter& filter, Vec2 from, Vec2 to, HitBuffer& out, float after = -1);

} // namespace knack::inline KNACK_PORT::detail
