#pragma once

#include <cstdint>

namespace support {

/// Counts the calls of `operator new`, on every thread, from its own construction on.
/// Box2D allocates with `malloc`, so the engine's own allocations are left out.
class AllocationCounter {
public:
    AllocationCounter();

    [[nodiscard]] std::int64_t count() const;
    /// The blocks allocated and not freed, less the older blocks that were freed: 0 when memory use is flat.
    [[nodiscard]] std::int64_t growth() const;
    /// The size of all blocks of 2 kB or more, freed or not. It shows a table that keeps growing.
    [[nodiscard]] std::int64_t bytesInLargeBlocks() const;
    /// The bytes allocated, less those freed by a delete that gives the size, as the standard containers' does.
    [[nodiscard]] std::int64_t bytesHeld() const;

private:
    std::int64_t allocatedBefore_;
    std::int64_t freedBefore_;
    std::int64_t largeBytesBefore_;
    std::int64_t heldBytesBefore_;
};

} // namespace support
