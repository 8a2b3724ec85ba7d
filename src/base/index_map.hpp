#pragma once

#include "base/slot_table.hpp"

#include <cstdint>
#include <vector>

namespace knack::inline KNACK_PORT::detail {

/// A KeyMap for keys that are indices. Neighbouring keys share cache lines, where a hash would scatter them.
class IndexMap {
public:
    [[nodiscard]] Slot find(std::uint64_t key) const {
        return key < slots_.size() ? slots_[static_cast<std::size_t>(key)] : noSlot;
    }

    void insert(std::uint64_t key, Slot slot) {
        KNACK_ASSERT(find(key) == noSlot);
        const auto index = static_cast<std::size_t>(key);
        if (index >= slots_.size()) {
            slots_.resize(2 * index, noSlot);
        }
        slots_[index] = slot;
    }

    void erase(std::uint64_t key) {
        KNACK_ASSERT(find(key) != noSlot);
        slots_[static_cast<std::size_t>(key)] = noSlot;
    }

    void clear() { slots_.clear(); }

    [[nodiscard]] std::size_t heapBytes() const { return heapBytesOf(slots_); }

private:
    std::vector<Slot> slots_;
};

} // namespace knack::inline KNACK_PORT::detail
