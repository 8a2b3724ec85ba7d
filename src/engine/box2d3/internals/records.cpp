// Reading and changing single private fields.

#include <knack/engine.hpp>

#if KNACK_BOX2D != 24

#include "engine/box2d3/internals/engine_heap.hpp"

#include <algorithm>

namespace knack::inline KNACK_PORT::detail::port::internals {
namespace {

Body idOf(const WorldEntry& world, const BodyEntry& body) {
    return {body.index + 1, world.index, body.generation};
}

} // namespace

bool hasCustomFiltering([[maybe_unused]] Shape shape) {
#if KNACK_BOX2D == 31
    return true;
#else
    return !isLayoutKnown() || layout().entryOf(shape).customFiltering;
#endif
}

// A step empties the move events first, and makes room for the new ones when it solves.
bool isPastSolver(World world) {
    return layout().entryOf(world).events.moves.count > 0;
}

MixedMaterial& mixedMaterialOf(b2Manifold& manifold) {
    return neighboursOf(manifold).material;
}

HiddenBodyState hiddenStateOf(Body body) {
    const Layout& known = layout();
    const BodySim& sim = known.simOf(body);
    return {sim.force, sim.torque, known.entryOf(body).sleepTime};
}

Body bodyAt(World world, std::size_t index1) {
    const WorldEntry& entry = layout().entryOf(world);
    const BodyEntry& body = entry.bodies.data[index1 - 1];
    return body.set != noIndex ? idOf(entry, body) : Body{};
}

void listAwakeBodies(World world, std::vector<Body>& out) {
    const WorldEntry& entry = layout().entryOf(world);
    for (const BodySim& sim : entry.sets.data[awakeSet].bodies.items()) {
        out.push_back(idOf(entry, entry.bodies.data[sim.body]));
    }
}

std::size_t bodyIndexLimit(World world) {
    return layout().entryOf(world).bodies.items().size() + 1;
}

void forgetMoveEvent(Body body) {
    layout().entryOf(body).moveEvent = noIndex;
}

EventArrayGuard::EventArrayGuard(World world) : world_{world} {
    std::size_t next = 0;
    layout().entryOf(world_).events.forEach([&]<typename Event>(Array<Event>& array) {
        originals_[next++] = {array.data, array.count, array.capacity};
        const std::span<const Event> events = array.items();
        array = allocateArray<Event>(array.count);
        array.count = static_cast<int>(events.size());
        std::copy(events.begin(), events.end(), array.data);
    });
}

EventArrayGuard::~EventArrayGuard() {
    std::size_t next = 0;
    layout().entryOf(world_).events.forEach([&]<typename Event>(Array<Event>& array) {
        freeArray(array);
        const Original& original = originals_[next++];
        array = {static_cast<Event*>(original.data), original.count, original.capacity};
    });
}

} // namespace knack::inline KNACK_PORT::detail::port::internals

#endif
