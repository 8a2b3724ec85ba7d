#pragma once

#include <knack/engine.hpp>

#include <algorithm>
#include <bit>

namespace knack::inline KNACK_PORT::detail {

/// Calls `visit(index)` for each index below `count`, in short runs that are taken in bit-reversed order. Box2D 3
/// doesn't rebalance its tree for a shape that is moved or refiltered, so doing that along a row turns it into a list.
template <typename Visit>
void forEachScattered(std::size_t count, Visit&& visit) {
    constexpr std::size_t run = 16;
    const std::size_t span = std::bit_ceil(std::max(count, run));
    std::size_t first = 0;
    for (std::size_t left = span / run; left > 0; --left) {
        for (std::size_t index = first; index < std::min(first + run, count); ++index) {
            visit(index);
        }
        std::size_t bit = span / 2;
        for (; (first & bit) != 0; bit /= 2) {
            first ^= bit;
        }
        first |= bit;
    }
}

} // namespace knack::inline KNACK_PORT::detail
