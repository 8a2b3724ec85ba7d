#pragma once

#include <knack/engine.hpp>

#include <cstddef>
#include <memory>
#include <vector>

namespace knack::inline KNACK_PORT::detail::c {

/// Holds the lists that are handed to C. Each has a block of its own, so none moves when another is made, and writing
/// the same lists again puts them in the same places.
class Arena {
public:
    void clear() { used_ = 0; }

    template <typename Item>
    Item* take(std::size_t count) {
        if (used_ == blocks_.size()) {
            blocks_.emplace_back();
        }
        std::vector<std::byte>& block = blocks_[used_++];
        block.resize(count * sizeof(Item));
        auto* items = reinterpret_cast<Item*>(block.data());
        std::uninitialized_default_construct_n(items, count);
        return items;
    }

private:
    std::vector<std::vector<std::byte>> blocks_;
    std::size_t used_ = 0;
};

} // namespace knack::inline KNACK_PORT::detail::c
