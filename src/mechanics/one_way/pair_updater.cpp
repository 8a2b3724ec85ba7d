#include "mechanics/one_way/pair_updater.hpp"

#include "mechanics/one_way/rider_path.hpp"
#include "world/near_side.hpp"

#include <limits>
#include <utility>

namespace knack::inline KNACK_PORT::detail {

Slot PairUpdater::make(Body rider, const PlatformPart& part) {
    KNACK_ASSERT(pairTable_.slotOfPair(rider, part) == noSlot);
    BodyRecord& record = context_.registry.track(rider);
    Slot& first = record.roles[BodyRole::rider];
    first = tables_.pairs.insert({.part = part, .rider = record.self, .next = first}).slot;
    tables_.activePairs.push_back(first);
    return first;
}

void PairUpdater::activate(Slot slot) {
    if (tables_.pairs[slot].dormant) {
        tables_.pairs[slot].dormant = false;
        tables_.activePairs.push_back(slot);
    }
}

void PairUpdater::erase(Slot slot) {
    if (BodyRecord* record = context_.registry.record(tables_.pairs[slot].rider)) {
        Slot* link = &record->roles[BodyRole::rider];
        while (*link != slot) {
            KNACK_ASSERT(*link != noSlot);
            link = &tables_.pairs[*link].next;
        }
        *link = tables_.pairs[slot].next;
    }
    tables_.pairs.erase(slot);
}

bool PairUpdater::commit(const PairCommand& command) {
    KNACK_ASSERT(context_.phase != Phase::during);
    Slot slot = pairTable_.slotOfPair(command.rider, command.part);
    const bool isNew = slot == noSlot;
    if (!command.state) {
        if (!isNew && tables_.pairs[slot].state == PairState::solid) {
            activate(slot);
            tables_.pairs[slot].overruled = true;
            tables_.pairs[slot].seen.set(0);
        }
        return false;
    }
    // Where one shape of a body lands in the step in which another is found inside, passing wins.
    if (!isNew && tables_.pairs[slot].isPass()) {
        return false;
    }
    const bool awaited =
        !command.reported && (isNew || tables_.pairs[slot].state != PairState::solid || tables_.pairs[slot].awaited);
    if (command.state == PairState::solid && command.reported) {
        announceLanding(command);
    }
    // A drop that goes on to the next part is the same request.
    const Pair* drop =
        pairTable_.findPair(Group{command.rider}, [](const Pair& other) { return other.state == PairState::dropping; });
    const float heldUpFor = drop != nullptr ? drop->heldUpFor : 0;
    slot = isNew ? make(command.rider, command.part) : slot;
    activate(slot);
    Pair& pair = tables_.pairs[slot];
    pair.state = *command.state;
    pair.front = command.front;
    pair.overruled = false;
    pair.awaited = awaited;
    pair.beganAsDrop = false;
    pair.dropDepth = 0;
    pair.heldUpFor = heldUpFor;
    if (pair.state == PairState::solid && std::exchange(pair.announced, false)) {
        announce(tables_.endedPassing, pair, command.rider);
    }
    pair.seen.set(context_.step);
    return isNew;
}

void PairUpdater::announceLanding(const PairCommand& command) {
    const auto isSameGround = [&](const Pair& pair) {
        const Part part = pair.state == PairState::solid && !pair.awaited ? pairTable_.nativeOf(pair.part) : Part{};
        if (isNone(part.shape)) {
            return false;
        }
        const Vec2 normal = rotate(frameOf(part).q, pair.front.normal);
        return (pair.part == command.part || dot(normal, command.normal) > sameGround);
    };
    if (pairTable_.arcOf(command.part).isFace(command.front.normal) &&
        pairTable_.findPair(Group{command.rider}, isSameGround) == nullptr) {
        tables_.landed.add({context_.handleOf<OneWayId>(command.part.platform), pairTable_.nativeOf(command.part).shape,
                            command.rider, onNearSide(context_.world, port::centreOf(command.rider), command.point),
                            command.normal, command.speed});
    }
}

void PairUpdater::announce(EventList<PassEvent>& events, const Pair& pair, Body rider) {
    const auto isOtherPartOfIt = [&](const Pair& other) {
        return &other != &pair && other.announced && other.part.platform == pair.part.platform;
    };
    if (pairTable_.findPair(Group{rider}, isOtherPartOfIt) == nullptr) {
        events.add({context_.handleOf<OneWayId>(pair.part.platform), rider});
    }
}

// No contact confirmed this pair in the last step.
PairUpdater::Disposition PairUpdater::reviewSolid(Pair& pair, Body rider, Part part) const {
    const Body groundBody = port::bodyOf(part.shape);
    if (!pairTable_.holds(pair)) {
        return Disposition::end;
    }
    // A rider that was woken in the middle of the step, or wasn't colliding at all, may still be deep in the face.
    const RiderPath path = lastPathOf(context_, rider, groundBody);
    const bool stepped = isSimulated(rider) && port::isAwake(rider);
    const Convex ground = port::convexOf(part);
    const SolidArc& arc = pairTable_.arcOf(pair.part);
    bool onFace = false;
    bool sunk = false;
    bool through = true;
    pairTable_.forEachRiderPart(rider, part.shape, [&](Part own) {
        const Convex now = transformed(port::convexOf(own), path.now);
        const Convex before = stepped ? transformed(port::convexOf(own), path.start) : now;
        const Front front = pair.front.face >= 0 ? pair.front : nearestFront(ground, arc, now);
        const auto isSunk = [&](const Convex& convex) {
            return separation(ground, convex).distance < 0 &&
                   (front.face < 0 || manifoldOnFace(ground, front.face, convex).count > 0);
        };
        const auto isOnFace = [&](const Convex& convex) {
            return gapAlong(ground, convex, pair.front.normal) > -faceTolerance &&
                   !isBeside(ground, pair.front, convex) && separation(ground, convex).distance < partedGap;
        };
        onFace = onFace || isOnFace(now);
        sunk = sunk || isSunk(before) || (isOnFace(before) && isSunk(now));
        through = through && isPastMiddle(ground, front.normal, now);
    });
    const bool held = onFace || (sunk && !through);
    if (port::isDynamic(rider) && !stepped) {
        return held || distanceTo(rider, part) < 0 ? Disposition::sleep : Disposition::end;
    }
    return held ? Disposition::keep : Disposition::end;
}

template <typename Visit>
void PairUpdater::forEachGroupPart(Body rider, Part part, Visit&& visit) const {
    const Transform frame = frameOf(part);
    const Convex ground = port::convexOf(part);
    for (const Body body : Group{rider}) {
        pairTable_.forEachRiderPart(body, part.shape, [&](Part own) { visit(ground, convexIn(frame, own)); });
    }
}

bool PairUpdater::isInside(const Pair& pair, Body rider, Part part) const {
    const SolidArc& arc = pairTable_.arcOf(pair.part);
    bool inside = false;
    forEachGroupPart(rider, part, [&](const Convex& ground, const Convex& own) {
        inside = inside || (separation(ground, own).distance <= 0 && !faceUnder(ground, arc, own, clearedTolerance));
    });
    return inside;
}

float PairUpdater::distanceTo(Body rider, Part part) const {
    float nearest = std::numeric_limits<float>::max();
    forEachGroupPart(rider, part, [&](const Convex& ground, const Convex& own) {
        nearest = std::min(nearest, separation(ground, own).distance);
    });
    return nearest;
}

float PairUpdater::depthIn(const Pair& pair, Body rider, Part part) const {
    const SolidArc& arc = pairTable_.arcOf(pair.part);
    float depth = 0;
    forEachGroupPart(rider, part, [&](const Convex& ground, const Convex& own) {
        // A platform that is solid all round has faces that no rise would bring a rider out of.
        const Vec2 normal = nearestFront(ground, arc, own).normal;
        depth = std::max(depth, riseOver(ground, own, dot(normal, arc.up) > 0.5f ? arc.up : normal));
    });
    return depth;
}

std::optional<float> PairUpdater::sinkInGround(const Pair& pair, Body rider, Part part) const {
    const Vec2 up = rotate(frameOf(part).q, pairTable_.arcOf(pair.part).up);
    const Group group{rider};
    std::optional<float> sink;
    for (const Body body : group) {
        port::forEachTouching(body, [&](const Touching& touching) {
            if (dot(touching.normal, up) > sameGround && !group.contains(port::bodyOf(touching.other.shape))) {
                const Convex ground = port::worldConvexOf(touching.other);
                const Convex own = port::worldConvexOf(touching.own);
                const float gap = gapAlong(ground, own, touching.normal);
                // Past the ground's end only level ground says where the feet belong.
                if (gap < touchingGap &&
                    (dot(touching.normal, up) > sameDirection || separation(ground, own).distance < touchingGap)) {
                    const bool isLevel = dot(touching.normal, up) > sameDirection;
                    sink = std::max({sink.value_or(0), isLevel ? -gap : 0, riseOutOf(ground, own, up)});
                }
            }
        });
    }
    return sink;
}

void PairUpdater::holdAgain(Pair& pair, Body rider, Part part) {
    const Transform frame = frameOf(part);
    const SolidArc& arc = pairTable_.arcOf(pair.part);
    const Convex centre = disc(toLocal(frame, port::centreOf(rider)));
    pair.front = nearestFront(port::convexOf(part), arc, centre);
    pair.state = PairState::solid;
    if (std::exchange(pair.announced, false)) {
        announce(tables_.endedPassing, pair, rider);
    }
}

// A group that stands on other ground is on top of this part if it is no deeper in it than in that ground.
PairUpdater::Disposition PairUpdater::reviewPassing(Pair& pair, Body rider, Part part) {
    if (!isInside(pair, rider, part)) {
        return followStraddle(pair, rider, part) ? Disposition::keep : Disposition::end;
    }
    const std::optional<float> sink = sinkInGround(pair, rider, part);
    if (sink && depthIn(pair, rider, part) <= faceTolerance + *sink && !followStraddle(pair, rider, part)) {
        holdAgain(pair, rider, part);
    }
    return Disposition::keep;
}

// A thin platform can fit between a head and its feet, touching neither, and the body can drift on to the next tile.
bool PairUpdater::followStraddle(Pair& pair, Body rider, Part part) {
    const Convex ground = port::worldConvexOf(part);
    std::optional<Vec2> hub;
    std::optional<PlatformPart> straddled;
    const auto tryLine = [&](const Convex& line) {
        port::query(context_.world, boundsOf(line), [&](Part other) {
            const ShapeRecord* record = context_.registry.find(other.shape);
            if (pairTable_.platformOf(record) != nullptr && straddled != pair.part) {
                const Convex convex = port::worldConvexOf(other);
                if (separation(convex, line).distance < 0 && separation(convex, ground).distance < partedGap) {
                    straddled = pairTable_.partOf(*record, other.child);
                }
            }
            return true;
        });
    };
    for (const Body body : Group{rider}) {
        pairTable_.forEachRiderPart(body, part.shape, [&](Part own) {
            const Vec2 middle = middleOf(port::worldConvexOf(own));
            if (hub) {
                tryLine(segment(*hub, middle));
            }
            hub = hub ? hub : middle;
        });
    }
    if (!straddled || (straddled != pair.part && pairTable_.slotOfPair(rider, *straddled) != noSlot)) {
        return false;
    }
    if (straddled->platform != pair.part.platform) {
        announce(tables_.endedPassing, pair, rider);
        pair.announced = false;
    }
    pair.part = *straddled;
    return true;
}

void PairUpdater::review() {
    KNACK_ASSERT(tables_.activePairs.size() <= tables_.pairs.size());
    if (tables_.pairs.size() > tables_.activePairs.size()) {
        activateDormant();
    }
    tables_.passes.clear();
    std::erase_if(tables_.activePairs, [this](Slot slot) {
        Pair& pair = tables_.pairs[slot];
        KNACK_ASSERT(tables_.pairs.isUsed(slot) && !pair.dormant);
        if (pair.state == PairState::solid && pair.seen.get() == context_.step) {
            return false;
        }
        const Body rider = context_.registry.body(pair.rider);
        const Part part = pairTable_.nativeOf(pair.part);
        const Disposition disposition =
            isNone(rider) || isNone(part.shape) ? Disposition::end : reviewPair(pair, rider, part);
        pair.dormant = disposition == Disposition::sleep;
        if (disposition == Disposition::end) {
            if (pair.announced && !isNone(rider)) {
                announce(tables_.endedPassing, pair, rider);
            }
            erase(slot);
        } else if (pair.isPass()) {
            tables_.passes.push_back(tables_.pairs.refAt(slot));
        }
        return disposition != Disposition::keep;
    });
}

// Sleepers cost nothing, but one that has moved again is reviewed at once, and one that is gone must be found in the
// end.
void PairUpdater::activateDormant() {
    for (const Body body : context_.history.moved()) {
        for (Slot slot = context_.registry.slotOf(body, BodyRole::rider); slot != noSlot;
             slot = tables_.pairs[slot].next) {
            activate(slot);
        }
    }
    tables_.nextDormantToCheck = (tables_.nextDormantToCheck + 1) % tables_.pairs.slotCount();
    if (tables_.pairs.isUsed(tables_.nextDormantToCheck)) {
        activate(tables_.nextDormantToCheck);
    }
}

PairUpdater::Disposition PairUpdater::reviewPair(Pair& pair, Body rider, Part part) {
    if (pair.state == PairState::solid) {
        return reviewSolid(pair, rider, part);
    }
    if (pair.state == PairState::cleared) {
        return Disposition::end;
    }
    const Disposition disposition =
        pair.state == PairState::dropping ? reviewDropping(pair, rider, part) : reviewPassing(pair, rider, part);
    if (pair.state != PairState::solid && !pair.announced) {
        announce(tables_.beganPassing, pair, rider);
        pair.announced = true;
    }
    return disposition;
}

} // namespace knack::inline KNACK_PORT::detail
