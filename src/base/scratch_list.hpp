#pragma once

#include <knack/engine.hpp>

#include <span>
#include <vector>

namespace knack::inline KNACK_PORT::detail {

/// A list that is filled afresh many times a step. Unlike a vector's, its add() is small enough to inline, so an item
/// is written straight into its place.
template <typename Item>
class ScratchList {
public:
    void add(const Item& item) {
        if (size_ == capacity_) {
            grow();
        }
        items_[size_++] = item;
    }

    void clear() { size_ = 0; }
    void swap(ScratchList& other) noexcept {
        items_.swap(other.items_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const Item* begin() const { return items_.data(); }
    [[nodiscard]] const Item* end() const { return items_.data() + size_; }
    const Item& operator[](std::size_t index) const { return items_[index]; }

private:
    void grow() { items_.resize(capacity_ = 2 * capacity_ + 16); }

    std::vector<Item> items_;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

} // namespace knack::inline KNACK_PORT::detail
