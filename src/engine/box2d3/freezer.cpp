#include "engine/world_copy.hpp"

#if KNACK_BOX2D != 24

namespace knack::inline KNACK_PORT::detail::port {

void Freezer::freezeAllBut(World world, std::span<const Body> keep) {
    entries_.assign(internals::bodyIndexLimit(world), {});
    for (const Body body : keep) {
        thaw(body);
    }
    awake_.clear();
    internals::listAwakeBodies(world, awake_);
    std::erase_if(awake_, [this](Body body) { return !isFrozen(body); });
    for (const Body body : awake_) {
        entries_[body.index1] = {State::frozenAwake, body.generation, velocityOf(body), spinOf(body)};
        internals::forgetMoveEvent(body);
    }
    for (const Body body : awake_) {
        b2Body_SetAwake(body, false);
    }
}

void Freezer::thaw(Body body) {
    thawOne(body);
    while (!unvisited_.empty()) {
        const Body next = unvisited_.back();
        unvisited_.pop_back();
        forEachTouching(next, [this](const Touching& touching) { thawOne(bodyOf(touching.other.shape)); });
        forEachJointed(next, [this](Body other, bool /*collide*/) { thawOne(other); });
    }
}

void Freezer::thaw(Joint joint) {
    if (b2Joint_IsValid(joint)) {
        thaw(b2Joint_GetBodyA(joint));
        thaw(b2Joint_GetBodyB(joint));
    }
}

// A body that the engine woke has been pushed already, so its own velocity is added to what it has.
void Freezer::thawOne(Body body) {
    if (!isFrozen(body)) {
        return;
    }
    Entry& entry = entries_[body.index1];
    if (std::exchange(entry.state, State::thawed) == State::frozenAwake) {
        wake(body);
        setVelocity(body, velocityOf(body) + entry.velocity);
        setSpin(body, spinOf(body) + entry.spin);
    }
    unvisited_.push_back(body);
}

void Freezer::thawJoined(World world) {
    awake_.clear();
    internals::listAwakeBodies(world, awake_);
    for (const Body body : awake_) {
        thaw(body);
    }
}

// A body that is made later may take the index of a frozen one that was destroyed, so it is told by its generation.
bool Freezer::isFrozen(Body body) const {
    if (keyOf(body) >= entries_.size()) {
        return false;
    }
    const Entry& entry = entries_[body.index1];
    return entry.state != State::thawed && kindOf(body) != BodyKind::fixed &&
           (entry.state == State::frozenAsleep || entry.generation == body.generation);
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
