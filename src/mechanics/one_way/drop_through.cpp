// A request to drop through: its beginning, its progress and its cancelling.

#include "mechanics/one_way/pair_updater.hpp"
#include "world/forces.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// A drop is given up when other ground has held the rider up for this many seconds.
constexpr float longestHoldUp = 0.5f;
/// A dropping rider that has sunk by this many metres is plainly inside, and passes like any other.
constexpr Metres dropDone{2 * faceTolerance.metres};
/// A rider stands on a face that leans against its gravity by at least this cosine, which leaves out walls.
constexpr float leastUpward = 0.1f;

} // namespace

bool PairUpdater::isUnderfoot(Body rider, Part part, Vec2 normal) const {
    const Vec2 up = unit(-context_.fields->gravityOn(rider));
    const Rotation turn = frameOf(part).q;
    return pairTable_.platformOf(context_.registry.find(part.shape))->arc.isFace(normal) &&
           (lengthSquared(up) == 0 || dot(rotate(turn, normal), up) > leastUpward);
}

void PairUpdater::beginDrop(Body rider, Part native, PlatformPart part) {
    commit({part, rider, PairState::dropping, {pairTable_.arcOf(part).up}});
    Pair& pair = tables_.pairs[pairTable_.slotOfPair(rider, part)];
    pair.dropDepth = depthIn(pair, rider, native);
}

bool PairUpdater::standsOn(Part rider, const ShapeRecord& record, int child) const {
    const Body body = port::bodyOf(rider.shape);
    const Slot slot = pairTable_.slotOfPair(body, pairTable_.partOf(record, child));
    if (slot != noSlot && tables_.pairs[slot].state == PairState::dropping) {
        return true;
    }
    const LocalPair localPair{record, child, rider};
    const SideDecision decision = OneWayFilter{pairTable_, localPair}.decideDiscrete();
    const Separation between = localPair.now().between;
    const Vec2 normal = decision.face >= 0 ? localPair.ground.normals[decision.face] : between.normal;
    return (decision.kind == SideDecision::Kind::hold || decision.kind == SideDecision::Kind::drop) &&
           between.distance < partedGap && isUnderfoot(body, {record.shape, child}, normal);
}

// A part that the rider has just left would hold it again when it sank.
void PairUpdater::dropFromHolds(Body body) {
    for (Slot slot = context_.registry.slotOf(body, BodyRole::rider); slot != noSlot; slot = tables_.pairs[slot].next) {
        Pair& pair = tables_.pairs[slot];
        pair.beganAsDrop = false;
        const Part part = pair.state == PairState::solid ? pairTable_.nativeOf(pair.part) : Part{};
        if (!isNone(part.shape) && isUnderfoot(body, part, pair.front.normal)) {
            beginDrop(body, part, pair.part);
        }
    }
}

bool PairUpdater::dropThrough(Body body) {
    bool dropped = false;
    for (const Body member : Group{body}) {
        forEachPlatformNear(member, port::transformOf(member), partedGap,
                            [&](Part own, const ShapeRecord& record, int child) {
                                if (!standsOn(own, record, child)) {
                                    return;
                                }
                                const PlatformPart part = pairTable_.partOf(record, child);
                                const Slot known = pairTable_.slotOfPair(member, part);
                                if (known == noSlot || !tables_.pairs[known].isPass()) {
                                    beginDrop(member, {record.shape, child}, part);
                                }
                                dropped = true;
                            });
    }
    for (const Body member : Group{body}) {
        if (dropped) {
            dropFromHolds(member);
            port::wake(member);
        }
    }
    return dropped;
}

// A rider that has left this part keeps its pair for one more step, so that the next part along can take the drop on.
PairUpdater::Disposition PairUpdater::reviewDropping(Pair& pair, Body rider, Part part) {
    if (distanceTo(rider, part) >= partedGap) {
        return pair.seen.get() + 1 >= context_.step ? Disposition::keep : Disposition::end;
    }
    pair.seen.set(context_.step);
    if (depthIn(pair, rider, part) > pair.dropDepth + dropDone) {
        pair.state = PairState::passing;
        pair.beganAsDrop = true;
    } else if (sinkInGround(pair, rider, part)) {
        pair.heldUpFor += context_.stepping.timeStep;
    }
    if (pair.state == PairState::dropping && pair.heldUpFor >= longestHoldUp) {
        cancelDrop(rider);
    }
    return Disposition::keep;
}

// The whole group goes one way, or it would be held by one tile while it hangs through the next.
void PairUpdater::cancelDrop(Body body) {
    const Group group{body};
    const bool sunk = pairTable_.findPair(group, [&](const Pair& pair) {
        const Part part = pair.isPass() ? pairTable_.nativeOf(pair.part) : Part{};
        return !isNone(part.shape) &&
               (pair.state == PairState::passing ? pair.beganAsDrop : depthIn(pair, body, part) > faceTolerance);
    }) != nullptr;
    for (const Body member : group) {
        for (Slot slot = context_.registry.slotOf(member, BodyRole::rider); slot != noSlot;
             slot = tables_.pairs[slot].next) {
            Pair& pair = tables_.pairs[slot];
            const Part part = pair.state == PairState::dropping ? pairTable_.nativeOf(pair.part) : Part{};
            if (!isNone(part.shape)) {
                pair.state = PairState::passing;
                if (!sunk) {
                    holdAgain(pair, member, part);
                }
                port::wake(member);
            }
        }
    }
}

} // namespace knack::inline KNACK_PORT::detail
