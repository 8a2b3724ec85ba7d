#pragma once

#include "base/slot_table.hpp"

#include <cstdint>
#include <vector>

namespace knack::inline KNACK_PORT::detail {

/// A flat hash map from a non-zero key to a slot. Keys may be addresses, so it offers no iteration.
class KeyMap {
public:
    [[nodiscard]] Slot find(std::uint64_t key) const {
        return size_ != 0 && mayHold(key) ? cells_[cellOf(key)].slot : noSlot;
    }

    /// The key must not be in the map.
    void insert(std::uint64_t key, Slot slot);
    /// The key must be in the map.
    void erase(std::uint64_t key);
    void clear();

    [[nodiscard]] std::size_t heapBytes() const { return heapBytesOf(cells_, filter_); }

private:
    struct Cell {
        std::uint64_t key = 0;
        Slot slot = noSlot;
    };

    /// Most look-ups are of shapes that Knack doesn't know. A filter with this many more bits of the hash than a cell's
    /// index has answers nearly all of those from one word, and so with a branch that the processor predicts.
    static constexpr int finerBits = 4;

    [[nodiscard]] std::size_t filterBitOf(std::uint64_t key) const {
        constexpr std::uint64_t goldenRatio = 0x9E3779B97F4A7C15;
        return static_cast<std::size_t>((key * goldenRatio) >> (shift_ - finerBits));
    }

    [[nodiscard]] std::size_t homeOf(std::uint64_t key) const { return filterBitOf(key) >> finerBits; }
    [[nodiscard]] bool mayHold(std::uint64_t key) const { return (filter_[homeOf(key)] & maskOf(key)) != 0; }
    [[nodiscard]] std::uint16_t maskOf(std::uint64_t key) const {
        return static_cast<std::uint16_t>(1U << (filterBitOf(key) % (1U << finerBits)));
    }

    /// The cell that holds the key, or the empty one where it would go.
    [[nodiscard]] std::size_t cellOf(std::uint64_t key) const {
        std::size_t cell = homeOf(key);
        while (cells_[cell].key != key && cells_[cell].key != 0) {
            cell = (cell + 1) & (cells_.size() - 1);
        }
        return cell;
    }

    std::vector<Cell> cells_;
    std::vector<std::uint16_t> filter_; ///< For each cell, a bit for each key whose home it is.
    std::size_t size_ = 0;
    int shift_ = 0;
};

} // namespace knack::inline KNACK_PORT::detail
