#include "base/key_map.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace knack::inline KNACK_PORT::detail {

void KeyMap::insert(std::uint64_t key, Slot slot) {
    KNACK_ASSERT(key != 0 && find(key) == noSlot);
    if (2 * (size_ + 1) > cells_.size()) {
        const std::size_t capacity = std::max<std::size_t>(16, 2 * cells_.size());
        // The old cells wait beyond the new ones, so a map that a snapshot has shrunk grows back without allocating.
        const std::size_t before = cells_.size();
        cells_.resize(capacity + before);
        std::swap_ranges(cells_.data(), cells_.data() + before, cells_.data() + capacity);
        filter_.assign(capacity, 0);
        shift_ = 64 - std::countr_zero(capacity);
        for (const Cell& cell : std::span{cells_}.subspan(capacity)) {
            if (cell.key != 0) {
                std::size_t to = homeOf(cell.key);
                while (cells_[to].key != 0) {
                    to = (to + 1) & (capacity - 1);
                }
                cells_[to] = cell;
                filter_[homeOf(cell.key)] |= maskOf(cell.key);
            }
        }
        cells_.resize(capacity);
    }
    KNACK_ASSERT(std::has_single_bit(cells_.size()) && 2 * size_ < cells_.size());
    cells_[cellOf(key)] = {key, slot};
    filter_[homeOf(key)] |= maskOf(key);
    ++size_;
}

// Later cells of the run move back into the hole, so no tombstones build up.
void KeyMap::erase(std::uint64_t key) {
    KNACK_ASSERT(find(key) != noSlot);
    const std::size_t mask = cells_.size() - 1;
    std::size_t hole = cellOf(key);
    for (std::size_t cell = (hole + 1) & mask; cells_[cell].key != 0; cell = (cell + 1) & mask) {
        if (((cell - homeOf(cells_[cell].key)) & mask) >= ((cell - hole) & mask)) {
            cells_[hole] = cells_[cell];
            hole = cell;
        }
    }
    cells_[hole] = {};
    const std::size_t home = homeOf(key);
    filter_[home] = 0;
    for (std::size_t cell = home; cells_[cell].key != 0; cell = (cell + 1) & mask) {
        if (homeOf(cells_[cell].key) == home) {
            filter_[home] |= maskOf(cells_[cell].key);
        }
    }
    --size_;
}

void KeyMap::clear() {
    if (size_ > 0) {
        std::fill(cells_.begin(), cells_.end(), Cell{});
        std::fill(filter_.begin(), filter_.end(), std::uint16_t{0});
    }
    size_ = 0;
}

} // namespace knack::inline KNACK_PORT::detail
