// The platforms' part in a step.

#include "mechanics/one_way/system.hpp"

namespace knack::inline KNACK_PORT::detail {

// Nearly every contact is a rider that stands as it stood in the last step, so this is tried first.
bool OneWaySystem::isHeldAsBefore(const PreSolveContext& call, Side side) const {
    const ShapeRecord& record = *call.record(side);
    const Slot slot =
        pairTable_.slotOfPair(call.body(opposite(side)), pairTable_.partOf(record, call.contact.part(side).child));
    if (slot == noSlot) {
        return false;
    }
    const Pair& pair = tables.pairs[slot];
    if (pair.state != PairState::solid || pair.dormant || pair.awaited || !pairTable_.holds(pair)) {
        return false;
    }
    const float alignment = dot(call.contact.normal(), rotate(port::transformOf(record.body).q, pair.front.normal));
    if (!((side == Side::a ? alignment : -alignment) >= sameDirection)) {
        return false;
    }
    pair.seen.set(context_.step);
    return true;
}

// Only dynamic bodies pass, so a platform that is itself dynamic doesn't fall through the level.
bool OneWaySystem::actsAsPlatform(const PreSolveContext& call, Side side) const {
    const Platform* platform = pairTable_.platformOf(call.record(side));
    return platform != nullptr && port::isDynamic(call.body(opposite(side))) &&
           platform->admits(call.part(opposite(side)).shape);
}

bool OneWaySystem::preSolve(const PreSolveContext& call) {
    for (const Side side : {Side::a, Side::b}) {
        if (call.slot(side, ShapeRole::oneWay) != noSlot && isHeldAsBefore(call, side)) {
            return true;
        }
    }
    return !call.involves(ShapeRole::seam) || decideContact(call);
}

// Two platforms that meet are both dynamic, and collide if either has the other on its solid side.
bool OneWaySystem::decideContact(const PreSolveContext& call) {
    KNACK_ASSERT(context_.phase == Phase::during);
    std::array<std::optional<ContactDecision>, 2> decisions;
    bool held = false;
    for (const Side side : {Side::a, Side::b}) {
        std::optional<ContactDecision>& decision = decisions[static_cast<std::size_t>(side)];
        if (!held && actsAsPlatform(call, side)) {
            decision = decidePlatformContact(pairTable_, memory_, call, side);
            held = decision->solid;
        }
        // A platform that holds a rider has looked at its own seams already.
        const bool isOrdinary = !decision || (decision->solid && !decision->command);
        const Slot node = call.slot(side, ShapeRole::seam);
        if (isOrdinary && node != noSlot && !tables.seams[node].links.empty() &&
            isSeamContact(pairTable_, call, side)) {
            return false;
        }
    }
    for (const std::optional<ContactDecision>& decision : decisions) {
        if (decision && decision->command && decision->solid == held) {
            memory_.commands.add(call.contact.order(), *decision->command);
        }
    }
    return held || (!decisions[0] && !decisions[1]);
}

void OneWaySystem::overrule(const PreSolveContext& call) {
    if (!port::solvesImpactsAtOnce && call.contact.isContinuous()) {
        return;
    }
    for (const Side side : {Side::a, Side::b}) {
        if (actsAsPlatform(call, side)) {
            const PlatformPart part = pairTable_.partOf(*call.record(side), call.part(side).child);
            memory_.commands.add(call.contact.order(), {part, call.body(opposite(side))});
        }
    }
}

void OneWaySystem::beforeStep() {
    seams_.scanWaiting();
    pairs_.followUnreported();
}

void OneWaySystem::afterStep() {
    // An overruled contact's command comes straight after its own, and takes it back.
    std::optional<PairCommand> last;
    const auto commitLast = [&] {
        if (last && pairs_.commit(*last)) {
            seams_.refresh(last->part.shape, last->part.child);
        }
    };
    memory_.commands.drain([&](const PairCommand& command) {
        if (command.state || !last || last->part != command.part || !same(last->rider, command.rider)) {
            commitLast();
        }
        last = command;
    });
    commitLast();
    memory_.reaches.clear();
    memory_.pasts.clear();
    memory_.shapesBehind.clear();
    for (const auto& [part, ref] : tables.expected) {
        if (const Body rider = context_.registry.body(ref);
            !isNone(rider) && !isNone(pairTable_.nativeOf(part).shape)) {
            pairs_.commit({.part = part, .rider = rider, .state = PairState::passing, .reported = false});
        }
    }
    tables.expected.clear();
    pairs_.review();
    tables.landed.publish();
    tables.beganPassing.publish();
    tables.endedPassing.publish();
}

void OneWaySystem::expectPass(Body rider, Part part) {
    const PlatformPart entered = pairTable_.partOf(*context_.registry.find(part.shape), part.child);
    tables.expected.push_back({entered, context_.registry.track(rider).self});
}

void OneWaySystem::fill(Events& events) const {
    events.landed = tables.landed.published();
    events.beganPassing = tables.beganPassing.published();
    events.endedPassing = tables.endedPassing.published();
}

void OneWaySystem::hash(Hasher& hasher) const {
    tables.platforms.forEach([&](Slot slot, const Platform& platform) {
        const OneWayOptions& options = platform.options;
        hasher.add(slot, options.facing, options.solidArc, options.solidEnds, options.categories, options.mode);
    });
    tables.pairs.forEach([&](Slot, const Pair& pair) {
        hasher.add(pair.part.shape.slot, pair.part.child, pair.rider.slot, pair.state, pair.front.normal,
                   pair.dropDepth, pair.heldUpFor, pair.awaited, pair.beganAsDrop);
    });
    tables.seams.forEach(
        [&](Slot, const SeamNode& node) { hasher.add(node.shape.slot, node.smoothed, node.links.size()); });
}

} // namespace knack::inline KNACK_PORT::detail
