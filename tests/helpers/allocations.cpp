// Replaces the global allocation functions with ones that count. They forward to malloc and free, which the
// sanitizers watch, so leaks, overflows and races are still found.

#include "helpers/allocations.hpp"

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::int64_t> allocated{0};
std::atomic<std::int64_t> freed{0};
std::atomic<std::int64_t> largeBytes{0};
std::atomic<std::int64_t> heldBytes{0};
constexpr std::size_t largeBlock = 2048;

void* allocate(std::size_t size, std::align_val_t alignment = std::align_val_t{0}) noexcept {
    allocated.fetch_add(1, std::memory_order_relaxed);
    largeBytes.fetch_add(size >= largeBlock ? static_cast<std::int64_t>(size) : 0, std::memory_order_relaxed);
    heldBytes.fetch_add(static_cast<std::int64_t>(size), std::memory_order_relaxed);
    const auto unit = static_cast<std::size_t>(alignment);
    const std::size_t bytes = size == 0 ? 1 : size;
    return unit == 0 ? std::malloc(bytes) : std::aligned_alloc(unit, (bytes + unit - 1) / unit * unit);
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
void operator delete(void* block, Align) noexcept { release(block); }
void operator delete[](void* block, Align) noexcept { release(block); }
void operator delete(void* block, std::size_t size, Align) noexcept { release(block, size); }
void operator delete[](void* block, std::size_t size, Align) noexcept { release(block, size); }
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
