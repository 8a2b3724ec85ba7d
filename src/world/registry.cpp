#include "world/registry.hpp"

namespace knack::inline KNACK_PORT::detail {

bool Registry::isAlive(const ShapeRecord& record) {
    return !isNone(record.shape) && port::isStillOn(record.body, record.shape) &&
           port::identityOf(record.shape) == record.identity;
}

ShapeRecord& Registry::track(Shape shape) {
    if (const ShapeRecord* known = find(shape)) {
        return shapes_[known->self.slot];
    }
    if (const Slot earlier = shapeSlots_.find(port::keyOf(shape)); earlier != noSlot) {
        markShapeDestroyed(earlier);
    }
    const ShapeRef ref =
        shapes_.insert({.shape = shape, .identity = port::identify(shape), .body = port::bodyOf(shape)});
    shapes_[ref.slot].self = ref;
    shapeSlots_.insert(port::keyOf(shape), ref.slot);
    ++madeSinceCollect_;
    return shapes_[ref.slot];
}

BodyRecord& Registry::track(Body body) {
    if (const BodyRecord* known = find(body)) {
        return bodies_[known->self.slot];
    }
    markDestroyed(body);
    const BodyRef ref = bodies_.insert({.body = body});
    bodies_[ref.slot].self = ref;
    bodySlots_.insert(port::keyOf(body), ref.slot);
    ++madeSinceCollect_;
    return bodies_[ref.slot];
}

Shape Registry::shape(ShapeRef ref) const {
    const ShapeRecord* found = shapes_.find(ref);
    return found != nullptr && isAlive(*found) ? found->shape : Shape{};
}

Body Registry::body(BodyRef ref) const {
    const BodyRecord* found = bodies_.find(ref);
    return found != nullptr && port::isValid(world_, found->body) ? found->body : Body{};
}

void Registry::listen(ShapeRef ref) {
    keepUpdated(ref);
    ShapeRecord* found = shapes_.find(ref);
    if (found != nullptr && found->listeners++ == 0 && isAlive(*found)) {
        found->reportedForKnack = port::startReporting(found->shape) || found->reportedForKnack;
    }
}

// `reportedForKnack` stays set, as the contacts that the shape has now go on being reported while they last.
void Registry::stopListening(ShapeRef ref) {
    stopUpdating(ref);
    ShapeRecord* found = shapes_.find(ref);
    KNACK_ASSERT(found == nullptr || found->listeners > 0);
    if (found != nullptr && --found->listeners == 0 && found->reportedForKnack && isAlive(*found)) {
        port::stopReporting(found->shape);
    }
}

void Registry::keepUpdated(ShapeRef ref) {
    ShapeRecord* found = shapes_.find(ref);
    if (found != nullptr && found->updaters++ == 0 && isAlive(*found)) {
        found->holdsRecycling = recycling_.hold(found->shape, found->body);
    }
}

void Registry::stopUpdating(ShapeRef ref) {
    ShapeRecord* found = shapes_.find(ref);
    if (found != nullptr && --found->updaters == 0) {
        allowRecycling(*found);
    }
}

void Registry::allowRecycling(ShapeRecord& record) {
    if (std::exchange(record.holdsRecycling, false)) {
        recycling_.release(record.body);
    }
}

void Registry::markDestroyed(Shape shape) {
    if (const Slot slot = shapeSlots_.find(port::keyOf(shape)); slot != noSlot) {
        const ShapeRecord& found = shapes_[slot];
        if (found.listeners > 0 && found.reportedForKnack && isAlive(found)) {
            port::stopReporting(shape);
        }
        markShapeDestroyed(slot);
    }
}

void Registry::markDestroyed(Body body) {
    if (const Slot slot = bodySlots_.find(port::keyOf(body)); slot != noSlot) {
        markBodyDestroyed(slot);
    }
}

void Registry::markShapeDestroyed(Slot slot) {
    KNACK_ASSERT(shapeSlots_.find(port::keyOf(shapes_[slot].shape)) == slot);
    allowRecycling(shapes_[slot]);
    destroyedShapes_.push_back(shapes_[slot]);
    shapeSlots_.erase(port::keyOf(shapes_[slot].shape));
    shapes_.erase(slot);
}

void Registry::markBodyDestroyed(Slot slot) {
    KNACK_ASSERT(bodySlots_.find(port::keyOf(bodies_[slot].body)) == slot);
    destroyedBodies_.push_back(bodies_[slot]);
    bodySlots_.erase(port::keyOf(bodies_[slot].body));
    bodies_.erase(slot);
}

void Registry::examine(Slot slot) {
    if (shapes_.isUsed(slot) && !isNone(shapes_[slot].shape) && !isAlive(shapes_[slot])) {
        markShapeDestroyed(slot);
    }
    if (bodies_.isUsed(slot) && !isNone(bodies_[slot].body) && !isAlive(bodies_[slot])) {
        markBodyDestroyed(slot);
    }
}

void Registry::collect() {
    const Slot slots = std::max(shapes_.slotCount(), bodies_.slotCount());
    for (Slot left = std::min(slots, 2 + 2 * madeSinceCollect_); left > 0; --left) {
        nextToExamine_ = nextToExamine_ + 1 < slots ? nextToExamine_ + 1 : 0;
        examine(nextToExamine_);
    }
    madeSinceCollect_ = 0;
}

void Registry::validate() {
    for (Slot slot = 0; slot < std::max(shapes_.slotCount(), bodies_.slotCount()); ++slot) {
        examine(slot);
    }
}

void Registry::moveTo(World copy) {
    world_ = copy;
    const auto unbindShape = [](ShapeRecord& record) {
        record.shape = {};
        record.body = {};
        record.holdsRecycling = false;
    };
    const auto unbindBody = [](BodyRecord& record) { record.body = {}; };
    shapes_.forEach([&](Slot, ShapeRecord& record) { unbindShape(record); });
    bodies_.forEach([&](Slot, BodyRecord& record) { unbindBody(record); });
    std::for_each(destroyedShapes_.begin(), destroyedShapes_.end(), unbindShape);
    std::for_each(destroyedBodies_.begin(), destroyedBodies_.end(), unbindBody);
    shapeSlots_.clear();
    bodySlots_.clear();
    recycling_.clear();
}

// The copy's shape may have the key of something that was destroyed in the copy.
void Registry::bind(ShapeRef ref, Shape counterpart) {
    markDestroyed(counterpart);
    if (ShapeRecord* found = shapes_.find(ref)) {
        found->shape = counterpart;
        found->identity = port::identify(counterpart);
        found->body = port::bodyOf(counterpart);
        shapeSlots_.insert(port::keyOf(counterpart), ref.slot);
    }
}

void Registry::bind(BodyRef ref, Body counterpart) {
    markDestroyed(counterpart);
    if (BodyRecord* found = bodies_.find(ref)) {
        found->body = counterpart;
        bodySlots_.insert(port::keyOf(counterpart), ref.slot);
    }
}

void Registry::detach() {
    shapes_.forEach([this](Slot, ShapeRecord& record) {
        allowRecycling(record);
        if (record.listeners > 0 && record.reportedForKnack && isAlive(record)) {
            port::stopReporting(record.shape);
        }
    });
}

} // namespace knack::inline KNACK_PORT::detail
