#pragma once

// Memory that the engine may free as its own. It comes from the game's allocator, and counts in b2GetByteCount().

#include "engine/box2d3/internals/layout.hpp"

namespace knack::inline KNACK_PORT::detail::port::internals {

/// Null for no bytes. Sizes are multiples of 4.
void* allocateBlock(std::size_t bytes);
void freeBlock(void* block, std::size_t bytes);

template <typename Item>
void freeArray(Array<Item>& array, std::size_t itemSize = sizeof(Item)) {
    freeBlock(array.data, itemSize * static_cast<std::size_t>(array.capacity));
    array = {};
}

/// An array with room for at least `count` items, and none in it.
template <typename Item>
Array<Item> allocateArray(int count, std::size_t itemSize = sizeof(Item)) {
    // Six of any item are a size that allocateBlock() gets exactly, which matters to an allocator with a sized free.
    const int capacity = (count + 5) / 6 * 6;
    return {static_cast<Item*>(allocateBlock(itemSize * static_cast<std::size_t>(capacity))), 0, capacity};
}

} // namespace knack::inline KNACK_PORT::detail::port::internals
