#pragma once

#include "mechanics/projectiles/system.hpp"
#include "query/query_filter.hpp"

#include <knack/hitscan.hpp>

namespace knack::inline KNACK_PORT::detail {

/// Follows an instant shot, whose arguments are valid, and returns the part of `out` that it filled.
std::span<HitscanHit> traceHitscan(const QueryWorld& world, const ProjectileSystem& projectiles, Vec2 from, Vec2 to,
                                   const HitscanOptions& options, std::span<HitscanHit> out);

} // namespace knack::inline KNACK_PORT::detail
