// Saving and restoring are one walk over a world's memory, with a Writer or with a Reader.

#include <knack/engine.hpp>

#if KNACK_BOX2D != 24

#include "base/assert.hpp"
#include "engine/box2d3/internals/engine_heap.hpp"

#include <algorithm>
#include <cstring>

namespace knack::inline KNACK_PORT::detail::port {
namespace internals {
namespace {

class Writer {
public:
    explicit Writer(WorldImage& image) : image_{image} { image_.used = 0; }

    template <typename... Values>
    void values(const Values&... each) {
        (bytes(static_cast<const void*>(&each), sizeof each), ...);
    }

    /// The used part of an array.
    template <typename Item>
    void items(const Array<Item>& array, std::size_t itemSize = sizeof(Item)) {
        values(array.count);
        bytes(array.data, itemSize * static_cast<std::size_t>(array.count));
    }

#if KNACK_BOX2D == 31
    /// All of a block whose size matters to what the engine does next.
    template <typename Item, typename Count>
    void block(Item* data, Count capacity, std::size_t itemSize = sizeof(Item)) {
        const Count count = data != nullptr ? capacity : 0;
        values(count);
        bytes(data, itemSize * static_cast<std::size_t>(count));
    }

    void bits(const BitSet& set) { block(set.blocks, set.count); }

    /// The length of an array whose items own memory.
    template <typename Owner>
    void length(const Array<Owner>& array) {
        values(array.count);
    }

    void dropIfFree(const SolverSet& /*set*/) {}
#else
    /// The engine's own snapshot. It says what room it needs only by writing all of it.
    void engineImage(World world) {
        const auto fill = [&] {
            std::byte* start = room(sizeof(int) + 1) + sizeof(int);
            const auto space = static_cast<int>(image_.storage.size() - image_.used - sizeof(int));
            return b2World_Snapshot(world, reinterpret_cast<std::uint8_t*>(start), space);
        };
        const int size = fill();
        const std::size_t needed = sizeof size + static_cast<std::size_t>(size);
        if (image_.used + needed > image_.storage.size()) {
            room(needed);
            fill();
        }
        values(size);
        image_.used += static_cast<std::size_t>(size);
    }
#endif

private:
    /// Where the next `size` bytes go.
    std::byte* room(std::size_t size) {
        if (const std::size_t needed = image_.used + size; needed > image_.storage.size()) {
            constexpr std::size_t spareDivisor = 8;
            image_.storage.reserve(needed + needed / spareDivisor);
            image_.storage.resize(image_.storage.capacity());
        }
        return image_.storage.data() + image_.used;
    }

    void bytes(const void* data, std::size_t size) {
        if (size > 0) {
            std::memcpy(room(size), data, size);
            image_.used += size;
        }
    }

    WorldImage& image_;
};

class Reader {
public:
    Reader(const WorldImage& image, const Layout& known)
        : next_{image.storage.data()}, contactSimSize_{known.contactSimSize} {}

    template <typename... Values>
    void values(Values&... each) {
        (bytes(static_cast<void*>(&each), sizeof each), ...);
    }

    template <typename Item>
    void items(Array<Item>& array, std::size_t itemSize = sizeof(Item)) {
        const int count = take<int>();
        if (count > array.capacity) {
            freeArray(array, itemSize);
            array = allocateArray<Item>(count, itemSize);
        }
        array.count = count;
        bytes(array.data, itemSize * static_cast<std::size_t>(count));
    }

#if KNACK_BOX2D == 31
    template <typename Item, typename Count>
    void block(Item*& data, Count& capacity, std::size_t itemSize = sizeof(Item)) {
        const auto count = take<Count>();
        if (data == nullptr || count != capacity) {
            freeBlock(data, itemSize * static_cast<std::size_t>(capacity));
            data = static_cast<Item*>(allocateBlock(itemSize * static_cast<std::size_t>(count)));
            capacity = count;
        }
        bytes(data, itemSize * static_cast<std::size_t>(count));
    }

    /// The engine takes the blocks past the count to be clear when it grows a set into them.
    void bits(BitSet& set) {
        std::fill_n(set.blocks, set.count, 0);
        values(set.count);
        KNACK_ASSERT(set.count <= set.capacity);
        bytes(set.blocks, sizeof(std::uint64_t) * set.count);
    }

    /// The engine never shrinks such an array, so it has room.
    template <typename Owner>
    void length(Array<Owner>& array) {
        const int count = take<int>();
        KNACK_ASSERT(count <= array.capacity);
        for (int i = count; i < array.count; ++i) {
            release(array.data[i]);
        }
        for (int i = array.count; i < count; ++i) {
            array.data[i] = {};
        }
        array.count = count;
    }

    void dropIfFree(SolverSet& set) const {
        if (set.index == noIndex) {
            release(set);
        }
    }
#else
    void engineImage(World world) {
        const int size = take<int>();
        [[maybe_unused]] const bool restored =
            b2World_Restore(world, reinterpret_cast<const std::uint8_t*>(next_), size);
        KNACK_ASSERT(restored);
        next_ += size;
    }
#endif

private:
    void release(SolverSet& set) const {
        freeArray(set.bodies);
        freeArray(set.motions);
        freeArray(set.joints);
        freeArray(set.contacts, contactSimSize_);
        freeArray(set.islands);
    }

    static void release(const ChainEntry& chain) {
        freeBlock(chain.shapes, sizeof(int) * static_cast<std::size_t>(chain.shapeCount));
        freeBlock(chain.materials, sizeof(b2SurfaceMaterial) * static_cast<std::size_t>(chain.materialCount));
    }

    static void release(SensorEntry& sensor) {
        freeArray(sensor.overlaps[0]);
        freeArray(sensor.overlaps[1]);
    }

    template <typename Value>
    Value take() {
        Value value{};
        values(value);
        return value;
    }

    void bytes(void* data, std::size_t size) {
        if (size > 0) {
            std::memcpy(data, next_, size);
            next_ += size;
        }
    }

    const std::byte* next_;
    std::size_t contactSimSize_;
};

#if KNACK_BOX2D == 31

/// A tree's free list and a hash set's slots depend on the capacity, so these keep theirs exactly.
template <typename Pass>
void walkBroadPhase(Pass& pass, BroadPhase& broadPhase) {
    for (b2DynamicTree& tree : broadPhase.trees) {
        pass.values(tree.root, tree.nodeCount, tree.freeList, tree.proxyCount);
        pass.block(tree.nodes, tree.nodeCapacity, treeNodeSize);
    }
    for (HashSet* set : {&broadPhase.moved, &broadPhase.pairs}) {
        pass.values(set->count);
        pass.block(set->items, set->capacity);
    }
    pass.items(broadPhase.moves);
}

template <typename Pass>
void walkSolver(Pass& pass, WorldEntry& world, std::size_t contactSimSize) {
    for (GraphColour& colour : world.colours) {
        pass.bits(colour.bodies);
        pass.items(colour.contacts, contactSimSize);
        pass.items(colour.joints);
    }
    pass.length(world.sets);
    for (SolverSet& set : world.sets.items()) {
        pass.values(set.index);
        pass.items(set.bodies);
        pass.items(set.motions);
        pass.items(set.joints);
        pass.items(set.contacts, contactSimSize);
        pass.items(set.islands);
        pass.dropIfFree(set);
    }
}

template <typename Pass>
void walkState(Pass& pass, const Layout& known, World id) {
    WorldEntry& world = known.entryOf(id);
    pass.values(world.stepCount, world.islandToSplit, world.gravity, world.tuning, world.inverseSubStep, world.sleeps,
                world.solverSwitches);
    for (IdPool* pool : {&world.bodyIds, &world.setIds, &world.jointIds, &world.contactIds, &world.islandIds,
                         &world.shapeIds, &world.chainIds}) {
        pass.values(pool->next);
        pass.items(pool->free);
    }
    pass.items(world.bodies);
    pass.items(world.shapes);
    pass.items(world.joints);
    pass.items(world.contacts);
    pass.items(world.islands);
    pass.length(world.chains);
    for (ChainEntry& chain : world.chains.items()) {
        pass.values(chain.index, chain.links, chain.generation);
        pass.block(chain.shapes, chain.shapeCount);
        pass.block(chain.materials, chain.materialCount);
    }
    pass.length(world.sensors);
    for (SensorEntry& sensor : world.sensors.items()) {
        pass.values(sensor.shape);
        pass.items(sensor.overlaps[0]);
        pass.items(sensor.overlaps[1]);
    }
    walkBroadPhase(pass, world.broadPhase);
    walkSolver(pass, world, known.contactSimSize);
}

#else

/// The engine's snapshot leaves out the user data.
template <typename Pass>
void walkState(Pass& pass, const Layout& known, World id) {
    pass.engineImage(id);
    const auto walkUserData = [&pass](const auto& array) {
        for (auto& entry : array.items()) {
            pass.values(entry.userData);
        }
    };
    const WorldEntry& world = known.entryOf(id);
    walkUserData(world.bodies);
    walkUserData(world.shapes);
    walkUserData(world.joints);
}

#endif

// The events are state too: bodies hold the indices of their move events, and some end events wait for the next step.
template <typename Pass>
void walkWorld(Pass pass, const Layout& known, World world) {
    walkState(pass, known, world);
    EventArrays& events = known.entryOf(world).events;
    pass.values(events.pendingEnds);
    events.forEach([&pass](auto& array) { pass.items(array); });
}

} // namespace

void saveWorld(const Layout& known, World world, WorldImage& image) {
    walkWorld(Writer{image}, known, world);
}

void restoreWorld(const Layout& known, World world, const WorldImage& image) {
    walkWorld(Reader{image, known}, known, world);
}

} // namespace internals

void WorldSnapshot::save(World world) {
    internals::saveWorld(internals::layout(), world, image_);
}

void WorldSnapshot::restore(World world) const {
    internals::restoreWorld(internals::layout(), world, image_);
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
