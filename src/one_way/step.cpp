// The platforms' part in a step, and their answers to the collision rule.

#include "one_way/system.hpp"

namespace knack::inline KNACK_PORT::detail {

// Nearly every contact is a rider that stands as it stood in the last step, so this is tried first.
bool OneWaySystem::isHeldAsBefore(const Encounter& encounter, Side side) const {
    const ShapeRecord& record = *encounter.record(side);
    const Slot slot =
        ledger_.slotOfPair(encounter.body(opposite(side)), ledger_.partOf(record, encounter.contact.part(side).child));
    if (slot == noSlot) {
        return false;
    }
    const Pair& pair = tables.pairs[slot];
    if (pair.state != PairState::solid || pair.dormant || pair.awaited || !ledger_.holds(pair)) {
        return false;
    }
    const float alignment =
        dot(encounter.contact.normal(), rotate(port::transformOf(record.body).q, pair.front.normal));
    if (!((side == Side::a ? alignment : -alignment) >= sameDirection)) {
        return false;
    }
    pair.seen.set(context_.step);
    return true;
}

// Only dynamic bodies pass, so a platform that is itself dynamic doesn't fall through the level.
bool OneWaySystem::actsAsPlatform(const Encounter& encounter, Side side) const {
    const Platform* platform = ledger_.platformOf(encounter.record(side));
    return platform != nullptr && port::isDynamic(encounter.body(opposite(side))) &&
           platform->admits(encounter.part(opposite(side)).shape);
}

bool OneWaySystem::judge(const Encounter& encounter) {
    for (const Side side : {Side::a, Side::b}) {
        if (encounter.slot(side, ShapeRole::oneWay) != noSlot && isHeldAsBefore(encounter, side)) {
            return true;
        }
    }
    return !encounter.involves(ShapeRole::seam) || judgeAfresh(encounter);
}

// Two platforms that meet are both dynamic, and collide if either has the other on its solid side.
bool OneWaySystem::judgeAfresh(const Encounter& encounter) {
    std::array<std::optional<Decision>, 2> decisions;
    bool held = false;
    for (const Side side : {Side::a, Side::b}) {
        std::optional<Decision>& decision = decisions[static_cast<std::size_t>(side)];
        if (!held && actsAsPlatform(encounter, side)) {
            decision = ruleOn(ledger_, notes_, encounter, side);
            held = decision->solid;
        }
        // A platform that holds a rider has looked at its own seams already.
        const bool isOrdinary = !decision || (decision->solid && !decision->note);
        const Slot node = encounter.slot(side, ShapeRole::seam);
        if (isOrdinary && node != noSlot && !tables.seams[node].links.empty() &&
            isSeamContact(ledger_, encounter, side)) {
            return false;
        }
    }
    for (const std::optional<Decision>& decision : decisions) {
        if (decision && decision->note && decision->solid == held) {
            notes_.add(encounter.contact.order(), *decision->note);
        }
    }
    return held || (!decisions[0] && !decisions[1]);
}

void OneWaySystem::overrule(const Encounter& encounter) {
    if (!port::solvesImpactsAtOnce && encounter.contact.isContinuous()) {
        return;
    }
    for (const Side side : {Side::a, Side::b}) {
        if (actsAsPlatform(encounter, side)) {
            const PlatformPart part = ledger_.partOf(*encounter.record(side), encounter.part(side).child);
            notes_.add(encounter.contact.order(), {part, encounter.body(opposite(side))});
        }
    }
}

void OneWaySystem::beforeStep() {
    seams_.scanWaiting();
    pairs_.followUnreported();
}

void OneWaySystem::afterStep() {
    // An overruled contact's note comes straight after its own, and takes it back.
    std::optional<PairNote> last;
    const auto commitLast = [&] {
        if (last && pairs_.commit(*last)) {
            seams_.refresh(last->part.shape);
        }
    };
    notes_.drain([&](const PairNote& note) {
        if (note.state || !last || last->part != note.part || !same(last->rider, note.rider)) {
            commitLast();
        }
        last = note;
    });
    commitLast();
    pairs_.review();
    tables.landed.publish();
    tables.beganPassing.publish();
    tables.endedPassing.publish();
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
                   pair.dropDepth, pair.heldUpFor);
    });
    tables.seams.forEach(
        [&](Slot, const SeamNode& node) { hasher.add(node.shape.slot, node.smoothed, node.links.size()); });
}

bool OneWaySystem::isPassing(Body body, Part part) const {
    const ShapeRecord* record = context_.registry.find(part.shape);
    if (ledger_.platformOf(record) == nullptr) {
        return false;
    }
    const PlatformPart wanted = ledger_.partOf(*record, part.child);
    const auto matches = [&](const Pair& pair) { return pair.part == wanted && pair.isPass(); };
    return ledger_.findPair(Group{body}, matches) != nullptr;
}

bool OneWaySystem::stops(const Arrival& arrival) const {
    const ShapeRecord* record = context_.registry.find(arrival.target.shape);
    return record == nullptr || !record->roles.has(ShapeRole::seam) || isSolidTouch(ledger_, *record, arrival);
}

bool OneWaySystem::isOneWay(Shape shape) const {
    const Platform* platform = ledger_.platformOf(context_.registry.find(shape));
    return platform != nullptr && platform->options.mode != OneWayMode::solid;
}

bool OneWaySystem::isOnFace(Part part, const Convex& rider) const {
    const Platform* platform = ledger_.platformOf(context_.registry.find(part.shape));
    return platform != nullptr && faceUnder(port::convexOf(part), platform->arc, rider, clearedTolerance);
}

bool OneWaySystem::stopsRay(Shape shape, Vec2 normal, Categories categories) const {
    const ShapeRecord* record = context_.registry.find(shape);
    const Platform* platform = ledger_.platformOf(record);
    if (platform == nullptr || (platform->options.categories & categories) == 0 ||
        platform->options.mode == OneWayMode::solid) {
        return true;
    }
    return platform->options.mode == OneWayMode::oneWay &&
           platform->arc.isSolid(unrotate(port::transformOf(record->body).q, normal));
}

} // namespace knack::inline KNACK_PORT::detail
