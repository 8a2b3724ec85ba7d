// Replaces the global allocation functions with ones that count. They forward to malloc and free, which the
// sanitizers watch, so leaks, overflows and races are still found.

#include "helpers/allocations.hpp"

#include <atomic>
#include <cstdlib>
#include <memory>
#include <new>

namespace {

std::atomic<std::int64_t> allocated{0};
std::atomic<std::int64_t> freed{0};
std::atomic<std::int64_t> largeBytes{0};
std::atomic<std::int64_t> heldBytes{0};
constexpr std::size_t largeBlock = 2048;

void* allocate(std::size_t size, std::size_t padding = 0) noexcept {
    allocated.fetch_add(1, std::memory_order_relaxed);
    largeBytes.fetch_add(size >= largeBlock ? static_cast<std::int64_t>(size) : 0, std::memory_order_relaxed);
    heldBytes.fetch_add(static_cast<std::int64_t>(size), std::memory_order_relaxed);
    return std::malloc((size == 0 ? 1 : size) + padding);
}

/// Windows has no aligned_alloc(), so the block is padded, and its start is kept just before the part handed out.
void* allocate(std::size_t size, std::align_val_t alignment) noexcept {
    const auto unit = static_cast<std::size_t>(alignment);
    auto* start = static_cast<void**>(allocate(size, unit + sizeof(void*)));
    if (start == nullptr) {
        return nullptr;
    }
    void* block = static_cast<void*>(start + 1);
    std::size_t room = size + unit;
    static_cast<void**>(std::align(unit, size, block, room))[-1] = static_cast<void*>(start);
    return block;
}

void* startOf(void* aligned) noexcept {
    return aligned == nullptr ? nullptr : static_cast<void**>(aligned)[-1];
}

void* orThrow(void* block) {
    if (block == nullptr) {
        throw std::bad_alloc{};
    }
    return block;
}

void release(void* block, std::size_t size = 0) noexcept {
    heldBytes.fetch_sub(static_cast<std::int64_t>(size), std::memory_order_relaxed);
    freed.fetch_add(block == nullptr ? 0 : 1, std::memory_order_relaxed);
    std::free(block);
}

} // namespace

// Every form is replaced: a sanitizer supplies any that is left out, and would then report a mismatched pair.
// clang-format off
using Align = std::align_val_t;
using NoThrow = const std::nothrow_t&;
void* operator new(std::size_t size) { return orThrow(allocate(size)); }
void* operator new[](std::size_t size) { return orThrow(allocate(size)); }
void* operator new(std::size_t size, Align alignment) { return orThrow(allocate(size, alignment)); }
void* operator new[](std::size_t size, Align alignment) { return orThrow(allocate(size, alignment)); }
void* operator new(std::size_t size, NoThrow) noexcept { return allocate(size); }
void* operator new[](std::size_t size, NoThrow) noexcept { return allocate(size); }
void* operator new(std::size_t size, Align alignment, NoThrow) noexcept { return allocate(size, alignment); }
void* operator new[](std::size_t size, Align alignment, NoThrow) noexcept { return allocate(size, alignment); }
void operator delete(void* block) noexcept { release(block); }
void operator delete[](void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t size) noexcept { release(block, size); }
void operator delete[](void* block, std::size_t size) noexcept { release(block, size); }
void operator delete(void* block, Align) noexcept { release(startOf(block)); }
void operator delete[](void* block, Align) noexcept { release(startOf(block)); }
void operator delete(void* block, std::size_t size, Align) noexcept { release(startOf(block), size); }
void operator delete[](void* block, std::size_t size, Align) noexcept { release(startOf(block), size); }
// clang-format on

namespace support {

AllocationCounter::AllocationCounter()
    : allocatedBefore_{allocated}, freedBefore_{freed}, largeBytesBefore_{largeBytes}, heldBytesBefore_{heldBytes} {}

std::int64_t AllocationCounter::bytesHeld() const {
    return heldBytes - heldBytesBefore_;
}

std::int64_t AllocationCounter::bytesInLargeBlocks() const {
    return largeBytes - largeBytesBefore_;
}

std::int64_t AllocationCounter::count() const {
    return allocated - allocatedBefore_;
}

std::int64_t AllocationCounter::growth() const {
    return count() - (freed - freedBefore_);
}

} // namespace support
