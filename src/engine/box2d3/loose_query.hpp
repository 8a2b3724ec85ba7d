#pragma once

#include "engine/port.hpp"

namespace knack::inline KNACK_PORT::detail::port {

inline constexpr Metres looseMargin{0.15f};

/// This engine doesn't show its fattened bounds. They reach further than these only beside a part that has turned on
/// the spot, over ground that it has left.
template <typename Visit>
void queryLoosely(World world, const Box& box, Visit&& visit) {
    query(world, box, [&](Part part) { return visit(part, grown(boxOf(part), looseMargin)); });
}

} // namespace knack::inline KNACK_PORT::detail::port
