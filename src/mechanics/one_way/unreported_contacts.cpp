// Keeps the pairs true where the engine reports no contact. It says nothing of a rider that sleeps, is disabled or is
// not dynamic, nor of one that is a little way off. A chain is often silent at its ends and about a deep overlap, and
// Box2D 2.4 takes a step to find the contacts of a body that was placed.

#include "mechanics/one_way/pair_updater.hpp"

namespace knack::inline KNACK_PORT::detail {

void PairUpdater::followUnreported() {
    const PoseHistory& history = context_.history;
    riders_.clear();
    for (const Body body : history.moved()) {
        const PoseRecord* record = history.find(body);
        if (record != nullptr && record->polledAt == context_.step && !record->isGround &&
            lengthSquared(record->polled.p - record->end.p) > faceTolerance * faceTolerance) {
            noticePassesLeft(body, record->end);
            riders_.push_back(body);
        }
    }
    followPasses();
    for (const Body body : riders_) {
        if (isSimulated(body)) {
            follow(body, Unreported::deep);
        }
    }
    for (const Body body : history.absent()) {
        follow(body, Unreported::all);
    }
    for (const Body ground : history.placed()) {
        followRidersAround(ground);
    }
    for (const Body body : tables_.hasChains ? history.moved() : std::span<const Body>{}) {
        if (port::isValid(context_.world, body) && isSimulated(body)) {
            follow(body, Unreported::chains);
        }
    }
}

void PairUpdater::noticePassesLeft(Body rider, const Transform& left) {
    forEachPlatformNear(rider, left, 0, [&](Part own, const ShapeRecord& record, int child) {
        const PlatformPart part = pairTable_.partOf(record, child);
        const LocalPair localPair{record, child, own};
        if (pairTable_.slotOfPair(rider, part) == noSlot &&
            OneWayFilter{pairTable_, localPair}.wasPassingBeforeTeleport()) {
            commit({part, rider, PairState::cleared});
        }
    });
}

void PairUpdater::followPasses() {
    for (const Ref<Pair> ref : tables_.passes) {
        Pair* pair = tables_.pairs.find(ref);
        const Body rider = pair != nullptr ? context_.registry.body(pair->rider) : Body{};
        const Part part = pair != nullptr ? pairTable_.nativeOf(pair->part) : Part{};
        if (isNone(rider) || isNone(part.shape)) {
            continue;
        }
        if (pair->state == PairState::dropping) {
            follow(rider, Unreported::drops);
        } else if (pair->state == PairState::passing && !isInside(*pair, rider, part) &&
                   !followStraddle(*pair, rider, part)) {
            pair->state = PairState::cleared;
        }
    }
}

void PairUpdater::follow(Body rider, Unreported which) {
    const float within = which == Unreported::deep || which == Unreported::chains ? -faceTolerance : partedGap;
    forEachPlatformNear(
        rider, port::transformOf(rider), std::max(0.0f, within), [&](Part own, const ShapeRecord& record, int child) {
            const LocalPair localPair{record, child, own};
            if (which == Unreported::chains && !localPair.ground.oneSided) {
                return;
            }
            const RiderSample now = localPair.now();
            if (now.between.distance >= within) {
                return;
            }
            const SideDecision decision = OneWayFilter{pairTable_, localPair}.decideDiscrete();
            PairCommand command{.part = pairTable_.partOf(record, child), .rider = rider, .reported = false};
            if (decision.kind == SideDecision::Kind::drop) {
                command.state = PairState::dropping;
            } else if (which == Unreported::drops) {
                return;
            } else if (decision.kind == SideDecision::Kind::pass) {
                command.state = PairState::passing;
            } else if (decision.kind == SideDecision::Kind::hold && now.between.distance < 0) {
                command.state = PairState::solid;
                command.front = nearestFront(localPair.ground, pairTable_.platformOf(&record)->arc, now.rider);
            }
            if (command.state) {
                commit(command);
            }
        });
}

void PairUpdater::followRidersAround(Body ground) {
    if (!port::isValid(context_.world, ground) || !port::isEnabled(ground)) {
        return;
    }
    const Vec2 centre = port::centreOf(ground);
    std::optional<Box> bounds;
    forEachPartOf(ground, [&](Part part) { bounds = merged(bounds.value_or(port::boxOf(part)), port::boxOf(part)); });
    riders_.clear();
    port::query(context_.world, bounds.value_or(Box{centre, centre}), [&](Part part) {
        const Body body = port::bodyOf(part.shape);
        if (port::isDynamic(body) && (riders_.empty() || !same(riders_.back(), body))) {
            riders_.push_back(body);
        }
        return true;
    });
    for (const Body rider : riders_) {
        follow(rider, port::isAwake(rider) ? Unreported::deep : Unreported::all);
    }
}

} // namespace knack::inline KNACK_PORT::detail
