#pragma once

#include "base/hasher.hpp"
#include "world/registry.hpp"

#include <knack/events.hpp>

#include <concepts>

namespace knack::inline KNACK_PORT::detail {

/// One mechanic's state, and its part in a step. Listing it in Core::systemsOf() is all that its events, snapshots,
/// hash and clean-up need.
template <typename T>
concept System = requires(T& system, const T& reader, const ShapeRecord& shape, const BodyRecord& body, Hasher& hasher,
                          Events& events) {
    // All that outlasts a step is in one plain member, so a snapshot is a copy.
    requires std::copyable<decltype(system.tables)>;
    reader.tables.heapBytes();
    system.onGone(shape); // It was destroyed or forgotten.
    system.onGone(body);
    system.beforeStep(); // It may change the world.
    system.afterStep();  // It carries out the commands that contacts queued, and publishes events.
    system.detach();     // It puts back whatever it changed on the game's shapes.
    reader.hash(hasher); // It folds in the state that affects later steps.
    reader.fill(events); // It points the lists that are its own at its published events.
    T::eventKinds;       // A tuple with an EventKind for each of those lists, so that a look-ahead can log them.
};

} // namespace knack::inline KNACK_PORT::detail
