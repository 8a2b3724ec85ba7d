#pragma once

#include "base/assert.hpp"
#include "base/heap_bytes.hpp"

#include <knack/engine.hpp>

#include <cstdint>
#include <utility>
#include <vector>

namespace knack::inline KNACK_PORT::detail {

using Slot = std::uint32_t;
inline constexpr Slot noSlot = ~Slot{0};

/// Names a row of a SlotTable<T>, and goes stale when the row is erased.
template <typename T>
struct Ref {
    Slot slot = noSlot;
    std::uint32_t generation = 0;

    explicit operator bool() const { return generation != 0; }
    friend bool operator==(const Ref&, const Ref&) = default;
};

/// Rows that keep their place, with generations. Which slot is reused depends only on the order of calls.
template <typename T>
class SlotTable {
public:
    Ref<T> insert(const T& value) {
        if (firstFree_ == noSlot) {
            firstFree_ = slotCount();
            rows_.emplace_back();
        }
        const Slot slot = firstFree_;
        KNACK_ASSERT(!isUsed(slot));
        Row& row = rows_[slot];
        firstFree_ = row.nextFree;
        row.value = value; // Assigning keeps the capacity of any vectors in a reused row.
        ++row.generation;
        ++size_;
        return {slot, row.generation};
    }

    void erase(Slot slot) {
        KNACK_ASSERT(isUsed(slot));
        Row& row = rows_[slot];
        ++row.generation;
        row.nextFree = firstFree_;
        firstFree_ = slot;
        --size_;
    }

    [[nodiscard]] bool isUsed(Slot slot) const { return slot < rows_.size() && rows_[slot].generation % 2 == 1; }
    [[nodiscard]] bool contains(Ref<T> ref) const { return isUsed(ref.slot) && refAt(ref.slot) == ref; }
    [[nodiscard]] Ref<T> refAt(Slot slot) const {
        KNACK_ASSERT(slot < slotCount());
        return {slot, rows_[slot].generation};
    }
    [[nodiscard]] T* find(Ref<T> ref) { return contains(ref) ? &rows_[ref.slot].value : nullptr; }
    [[nodiscard]] const T* find(Ref<T> ref) const { return contains(ref) ? &rows_[ref.slot].value : nullptr; }
    T& operator[](Slot slot) {
        KNACK_ASSERT(slot < slotCount());
        return rows_[slot].value;
    }
    const T& operator[](Slot slot) const {
        KNACK_ASSERT(slot < slotCount());
        return rows_[slot].value;
    }

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    /// One more than the highest slot ever used.
    [[nodiscard]] Slot slotCount() const { return static_cast<Slot>(rows_.size()); }

    /// Calls `visit(slot, row)` for each row. It may erase rows, but not insert any.
    template <typename Visit>
    void forEach(Visit&& visit) {
        std::as_const(*this).forEach([&](Slot slot, const T&) { visit(slot, rows_[slot].value); });
    }

    template <typename Visit>
    void forEach(Visit&& visit) const {
        for (Slot slot = 0; slot < slotCount(); ++slot) {
            if (isUsed(slot)) {
                visit(slot, rows_[slot].value);
            }
        }
    }

    [[nodiscard]] std::size_t heapBytes() const { return heapBytesOf(rows_); }

private:
    struct Row {
        T value{};
        std::uint32_t generation = 0; ///< Odd while the row is in use.
        Slot nextFree = noSlot;

        [[nodiscard]] std::size_t heapBytes() const { return heapBytesOf(value); }
    };

    std::vector<Row> rows_;
    Slot firstFree_ = noSlot;
    std::uint32_t size_ = 0;
};

} // namespace knack::inline KNACK_PORT::detail
