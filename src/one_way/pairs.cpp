#include "one_way/pairs.hpp"

#include <limits>

namespace knack::inline KNACK_PORT::detail {
namespace {

/// Shapes further apart than this, in metres, have parted. It is beyond the gap of any resting contact.
constexpr float partedGap = 0.05f;
/// Box2D 3 lets a body sink by a quarter of its size before it stops it. More than this, in metres, is no landing.
constexpr float deepestLanding = 0.3f;
/// A drop is given up after this many seconds if something else holds the rider up.
constexpr float longestDrop = 0.5f;
/// Contacts whose normals are within 45° are the same ground, so a second one is not a new landing.
constexpr float sameGround = 0.7f;
/// A rider stands on a face that leans against its gravity by at least this cosine, which leaves out walls.
constexpr float leastUpward = 0.1f;

Convex seenFrom(const Transform& frame, Part part) {
    return transformed(port::convexOf(part), toLocal(frame, port::transformOf(port::bodyOf(part.shape))));
}

} // namespace

Slot PairKeeper::make(Body rider, const PlatformPart& part) {
    BodyRecord& record = context_.registry.track(rider);
    Slot& first = record.roles[BodyRole::rider];
    first = tables_.pairs.insert({.part = part, .rider = record.self, .next = first}).slot;
    tables_.activePairs.push_back(first);
    return first;
}

void PairKeeper::activate(Slot slot) {
    if (tables_.pairs[slot].dormant) {
        tables_.pairs[slot].dormant = false;
        tables_.activePairs.push_back(slot);
    }
}

void PairKeeper::erase(Slot slot) {
    if (BodyRecord* record = context_.registry.record(tables_.pairs[slot].rider)) {
        Slot* link = &record->roles[BodyRole::rider];
        while (*link != slot) {
            link = &tables_.pairs[*link].next;
        }
        *link = tables_.pairs[slot].next;
    }
    tables_.pairs.erase(slot);
}

bool PairKeeper::commit(const PairNote& note) {
    Slot slot = ledger_.findPair(note.rider, note.part);
    const bool isNew = slot == noSlot;
    if (!note.state) {
        if (!isNew && tables_.pairs[slot].state == PairState::solid) {
            activate(slot);
            tables_.pairs[slot].overruled = true;
            tables_.pairs[slot].seen.set(0);
        }
        return false;
    }
    // Where one shape of a body lands in the step in which another is found inside, passing wins.
    if (!isNew && tables_.pairs[slot].state != PairState::solid) {
        return false;
    }
    if (note.state == PairState::solid) {
        announceLanding(note);
    }
    slot = isNew ? make(note.rider, note.part) : slot;
    activate(slot);
    Pair& pair = tables_.pairs[slot];
    pair.state = *note.state;
    pair.front = note.front;
    pair.overruled = false;
    pair.seen.set(context_.step);
    return isNew;
}

void PairKeeper::announceLanding(const PairNote& note) {
    const auto isSameGround = [&](const Pair& pair) {
        const Part part = pair.state == PairState::solid ? ledger_.nativeOf(pair.part) : Part{};
        if (isNone(part.shape)) {
            return false;
        }
        const Body rider = context_.registry.body(pair.rider);
        const Vec2 normal = rotate(port::transformOf(port::bodyOf(part.shape)).q, pair.front.normal);
        return ledger_.holds(pair, [&] { return context_.hook.lastMove(rider).start.p; }) &&
               (pair.part == note.part || dot(normal, note.normal) > sameGround);
    };
    if (tables_.platforms[note.part.platform.slot].arc.isFace(note.front.normal) &&
        ledger_.findPair(Group{note.rider}, isSameGround) == nullptr) {
        tables_.landed.add({context_.handleOf<OneWayId>(note.part.platform), ledger_.nativeOf(note.part).shape,
                            note.rider, note.point, note.normal, note.speed});
    }
}

void PairKeeper::announce(EventList<PassEvent>& events, const Pair& pair, Body rider) {
    const auto isOtherPartOfIt = [&](const Pair& other) {
        return &other != &pair && other.announced && other.part.platform == pair.part.platform;
    };
    if (ledger_.findPair(Group{rider}, isOtherPartOfIt) == nullptr) {
        events.add({context_.handleOf<OneWayId>(pair.part.platform), rider});
    }
}

PairKeeper::Fate PairKeeper::reviewSolid(Pair& pair, Body rider, Part part) const {
    if (!ledger_.holds(pair, [] { return Vec2{0, 0}; }) || !port::isEnabled(rider)) {
        return Fate::end;
    }
    if (!port::isAwake(rider)) {
        pair.restingAt = port::transformOf(rider).p;
        return Fate::sleep;
    }
    const Transform frame = port::transformOf(port::bodyOf(part.shape));
    const Convex ground = port::convexOf(part);
    // A rider woken in the middle of a step gets no contact until the next, and may have slept deep in the face.
    const float tolerance = context_.step - pair.seen.get() <= 1 ? partedGap : faceTolerance;
    bool inFront = false;
    ledger_.forEachRiderPart(rider, part.shape, [&](Part own) {
        const Convex convex = seenFrom(frame, own);
        inFront = inFront || (gapAlong(ground, convex, pair.front.normal) > -tolerance &&
                              separation(ground, convex).distance < partedGap);
    });
    return inFront ? Fate::keep : Fate::end;
}

// A group that has landed on one tile is on top of the next by the same measure, or it would be half on each.
float PairKeeper::toleranceOnTop(const Group& group) const {
    float tolerance = clearedTolerance;
    ledger_.findPair(group, [&](const Pair& pair) {
        const Part part = pair.state == PairState::solid ? ledger_.nativeOf(pair.part) : Part{};
        if (!isNone(part.shape)) {
            const Transform frame = port::transformOf(port::bodyOf(part.shape));
            const Convex ground = port::convexOf(part);
            ledger_.forEachRiderPart(context_.registry.body(pair.rider), part.shape, [&](Part own) {
                const Convex convex = seenFrom(frame, own);
                const bool onFace = pair.front.face >= 0 && separation(ground, convex).distance < partedGap;
                const float sink = onFace ? -gapAlong(ground, convex, pair.front.normal) : 0;
                tolerance = std::max(tolerance, faceTolerance + std::clamp(sink, 0.0f, deepestLanding));
            });
        }
        return false;
    });
    return tolerance;
}

PairKeeper::Fate PairKeeper::reviewPassing(Pair& pair, Body rider, Part part) {
    if (!port::isEnabled(rider) || !port::isEnabled(port::bodyOf(part.shape))) {
        return Fate::end;
    }
    const Transform frame = port::transformOf(port::bodyOf(part.shape));
    const Convex ground = port::convexOf(part);
    const Platform& platform = tables_.platforms[pair.part.platform.slot];
    float nearest = std::numeric_limits<float>::max();
    bool inside = false;
    const Group group{rider};
    const float tolerance = toleranceOnTop(group);
    for (const Body body : group) {
        ledger_.forEachRiderPart(body, part.shape, [&](Part own) {
            const Convex convex = seenFrom(frame, own);
            const float distance = separation(ground, convex).distance;
            nearest = std::min(nearest, distance);
            inside = inside || (distance <= 0 && !faceUnder(ground, platform.arc, convex, tolerance));
        });
    }
    if (pair.state == PairState::dropping) {
        pair.dropTime += context_.stepping.timeStep;
        if (nearest > -2 * faceTolerance && nearest < partedGap && pair.dropTime < longestDrop) {
            return Fate::keep;
        }
        pair.state = PairState::passing;
    }
    return inside || followStraddle(pair, rider, part) ? Fate::keep : Fate::end;
}

// A thin platform can fit between a head and its feet, touching neither, and the body can drift on to the next tile.
bool PairKeeper::followStraddle(Pair& pair, Body rider, Part part) {
    const Convex ground = port::worldConvexOf(part);
    std::optional<Vec2> hub;
    std::optional<PlatformPart> straddled;
    const auto tryLine = [&](const Convex& line) {
        port::query(context_.world, boundsOf(line), [&](Part other) {
            const ShapeRecord* record = context_.registry.find(other.shape);
            if (ledger_.platformOf(record) != nullptr && straddled != pair.part) {
                const Convex convex = port::worldConvexOf(other);
                if (separation(convex, line).distance < 0 && separation(convex, ground).distance < partedGap) {
                    straddled = ledger_.partOf(*record, other.child);
                }
            }
            return true;
        });
    };
    for (const Body body : Group{rider}) {
        ledger_.forEachRiderPart(body, part.shape, [&](Part own) {
            const Vec2 middle = middleOf(port::worldConvexOf(own));
            if (hub) {
                tryLine(segment(*hub, middle));
            }
            hub = hub ? hub : middle;
        });
    }
    if (!straddled || (straddled != pair.part && ledger_.findPair(rider, *straddled) != noSlot)) {
        return false;
    }
    if (straddled->platform != pair.part.platform) {
        announce(tables_.endedPassing, pair, rider);
        pair.announced = false;
    }
    pair.part = *straddled;
    return true;
}

void PairKeeper::review() {
    // Sleepers cost nothing, but one whose body is gone must still be found in the end.
    if (tables_.pairs.size() > tables_.activePairs.size()) {
        tables_.nextDormantToCheck = (tables_.nextDormantToCheck + 1) % tables_.pairs.slotCount();
        if (tables_.pairs.isUsed(tables_.nextDormantToCheck)) {
            const Pair& pair = tables_.pairs[tables_.nextDormantToCheck];
            if (pair.dormant) {
                activate(tables_.nextDormantToCheck);
            }
        }
    }
    std::erase_if(tables_.activePairs, [this](Slot slot) {
        Pair& pair = tables_.pairs[slot];
        if (pair.state == PairState::solid && pair.seen.get() == context_.step) {
            return false;
        }
        const Body rider = context_.registry.body(pair.rider);
        const Part part = ledger_.nativeOf(pair.part);
        Fate fate = Fate::end;
        if (!isNone(rider) && !isNone(part.shape)) {
            if (pair.state != PairState::solid && !pair.announced) {
                announce(tables_.beganPassing, pair, rider);
                pair.announced = true;
            }
            fate = pair.state == PairState::solid ? reviewSolid(pair, rider, part) : reviewPassing(pair, rider, part);
        }
        pair.dormant = fate == Fate::sleep;
        if (fate == Fate::end) {
            if (pair.announced && !isNone(rider)) {
                announce(tables_.endedPassing, pair, rider);
            }
            erase(slot);
        }
        return fate != Fate::keep;
    });
}

bool PairKeeper::standsOn(Part rider, const ShapeRecord& record, int child) const {
    const Platform& platform = *ledger_.platformOf(&record);
    if (platform.options.mode != OneWayMode::oneWay || !platform.admits(rider.shape) ||
        !ledger_.wouldCollide(rider.shape, record.shape)) {
        return false;
    }
    const Body body = port::bodyOf(rider.shape);
    const Transform frame = port::transformOf(record.body);
    const Convex ground = port::convexOf({record.shape, child});
    const Convex convex = seenFrom(frame, rider);
    const Moment moment{convex, separation(ground, convex), {0, 0}};
    const Slot slot = ledger_.findPair(body, ledger_.partOf(record, child));
    std::optional<Front> front = frontOf(ground, platform.arc, moment, faceTolerance);
    if (slot != noSlot) {
        const Pair& pair = tables_.pairs[slot];
        front = pair.state == PairState::passing ? std::nullopt : std::optional{front.value_or(pair.front)};
    }
    const Vec2 up = unit(-port::gravityScaleOf(body) * port::gravityOf(context_.world));
    return front && moment.between.distance < partedGap && platform.arc.isFace(front->normal) &&
           (lengthSquared(up) == 0 || dot(rotate(frame.q, front->normal), up) > leastUpward);
}

bool PairKeeper::dropThrough(Body body) {
    bool dropped = false;
    const auto dropFrom = [&](Part own) {
        port::query(context_.world, grown(boundsOf(port::worldConvexOf(own)), partedGap), [&](Part other) {
            const ShapeRecord* record = context_.registry.find(other.shape);
            if (ledger_.platformOf(record) != nullptr && standsOn(own, *record, other.child)) {
                const PlatformPart part = ledger_.partOf(*record, other.child);
                const Vec2 up = tables_.platforms[part.platform.slot].arc.up;
                commit({part, port::bodyOf(own.shape), PairState::dropping, {up}});
                dropped = true;
            }
            return true;
        });
    };
    for (const Body member : Group{body}) {
        port::forEachShape(member, [&](Shape shape) { port::forEachPart(shape, dropFrom); });
    }
    if (dropped) {
        for (const Body member : Group{body}) {
            port::wake(member);
        }
    }
    return dropped;
}

} // namespace knack::inline KNACK_PORT::detail
