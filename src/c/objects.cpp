#include <knack/engine.hpp>

#if KNACK_BOX2D != 24

#include "c/objects.hpp"

#include <array>
#include <atomic>

namespace knack::inline KNACK_PORT::detail::c {
namespace {

struct Instance {
    Mechanics mechanics;
    Lists lists{};
    Lists simulatedLists{};
};

/// The table never moves, so threads that work on different worlds need no lock.
struct Entry {
    std::atomic<bool> isTaken = false;
    std::atomic<Instance*> instance = nullptr;
    std::atomic<std::uint32_t> generation = 0;
};

std::array<Entry, 256> entries;

constexpr Error stale{ErrorCode::staleHandle, "mechanics", "is null or has been destroyed"};

Instance* instanceOf(knMechanicsId id) {
    const bool isCurrent =
        id.index1 >= 1 && id.index1 <= entries.size() && entries[id.index1 - 1].generation == id.generation;
    return isCurrent ? entries[id.index1 - 1].instance.load() : nullptr;
}

} // namespace

Result<knMechanicsId> attach(World world, const Callbacks& callbacks) {
    if (!b2World_IsValid(world)) {
        return Error{ErrorCode::invalidArgument, "world", "is null or destroyed"};
    }
    for (std::size_t index = 0; index < entries.size(); ++index) {
        if (Entry& entry = entries[index]; !entry.isTaken.exchange(true)) {
            entry.instance = new Instance{Mechanics{world, callbacks}};
            return knMechanicsId{static_cast<std::uint16_t>(index + 1), false, entry.generation};
        }
    }
    return Error{ErrorCode::unsupported, "mechanics", "can't be made while 256 others exist"};
}

Status detach(knMechanicsId id) {
    const Instance* instance = instanceOf(id);
    if (instance == nullptr) {
        return stale;
    }
    if (id.simulated || instance->mechanics.future() != nullptr) {
        return Error{ErrorCode::wrongPhase, "mechanics", "is in a look-ahead"};
    }
    Entry& entry = entries[id.index1 - 1];
    ++entry.generation;
    delete entry.instance.exchange(nullptr);
    entry.isTaken = false;
    return {};
}

Result<Attached> attachedOf(knMechanicsId id) {
    Instance* instance = instanceOf(id);
    if (instance == nullptr) {
        return stale;
    }
    if (!id.simulated) {
        return Attached{&instance->mechanics, &instance->lists};
    }
    if (Future* future = instance->mechanics.future()) {
        return Attached{&future->mechanics(), &instance->simulatedLists};
    }
    return Error{ErrorCode::staleHandle, "mechanics", "is that of a look-ahead that is over"};
}

} // namespace knack::inline KNACK_PORT::detail::c

#endif
