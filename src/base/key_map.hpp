#pragma once

#include "base/slot_table.hpp"

#include <cstdint>
#include <vector>

namespace knack::inline KNACK_PORT::detail {

/// A flat hash map from a non-zero key to a slot. Keys may be addresses, so it offers no iteration.
class KeyMap {
public:
    [[nodiscard]] Slot find(std::uint64_t key) const {
        return size_ != 0 && isTaken(homeOf(key)) ? cells_[cellOf(key)].slot : noSlot;
    }

    /// The key must not be in the map.
    void insert(std::uint64_t key, Slot slot);
    /// The key must be in the map.
    void erase(std::uint64_t key);
    void clear();

private:
    struct Cell {
        std::uint64_t key = 0;
        Slot slot = noSlot;
    };

    [[nodiscard]] std::size_t homeOf(std::uint64_t key) const {
        constexpr std::uint64_t goldenRatio = 0x9E3779B97F4A7C15;
        return static_cast<std::size_t>((key * goldenRatio) >> shift_);
    }

    /// Most look-ups are of shapes that Knack doesn't know. One bit a cell answers those without leaving the cache.
    [[nodiscard]] bool isTaken(std::size_t cell) const { return (taken_[cell / 64] >> (cell % 64) & 1U) != 0; }
    void put(std::size_t cell, const Cell& value);

    /// The cell that holds the key, or the empty one where it would go.
    [[nodiscard]] std::size_t cellOf(std::uint64_t key) const {
        std::size_t cell = homeOf(key);
        while (cells_[cell].key != key && cells_[cell].key != 0) {
            cell = (cell + 1) & (cells_.size() - 1);
        }
        return cell;
    }

    std::vector<Cell> cells_;
    std::vector<std::uint64_t> taken_;
    std::size_t size_ = 0;
    int shift_ = 0;
};

} // namespace knack::inline KNACK_PORT::detail
