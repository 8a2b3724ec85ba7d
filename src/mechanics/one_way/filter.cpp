#include "mechanics/one_way/filter.hpp"

#include "mechanics/one_way/seam_cover.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

using Kind = SideDecision::Kind;

/// A rider that leaves the face faster than this, in m/s, is on its way out of a jump and is not landing.
constexpr MetresPerSecond leavingSpeed{0.25f};

SideDecision passIfInside(const RiderSample& now) {
    return {now.between.distance < 0 ? Kind::pass : Kind::ignore};
}

bool isLeaving(const RiderSample& sample, const Front& front) {
    return sample.between.distance > -faceTolerance && dot(sample.velocity, front.normal) > leavingSpeed;
}

} // namespace

OneWayFilter::OneWayFilter(const PairTable& pairTable, const LocalPair& localPair, StepMemory* memory)
    : pairTable_{pairTable}, localPair_{localPair}, platform_{*pairTable.platformOf(&localPair.record)},
      facts_{pairTable, localPair, memory} {}

std::optional<SideDecision> OneWayFilter::decideAtOnce() const {
    if (facts_.isPassing()) {
        return SideDecision{};
    }
    switch (platform_.options.mode) {
    case OneWayMode::solid: return SideDecision{Kind::ordinary};
    case OneWayMode::open: return localPair_.isContinuous() ? SideDecision{} : passIfInside(localPair_.now());
    default: return std::nullopt;
    }
}

SideDecision OneWayFilter::decideDiscrete() const {
    if (const auto decision = decideAtOnce()) {
        return *decision;
    }
    const RiderSample now = localPair_.now();
    const RiderApproach rider{port::convexOf(localPair_.riderPart),
                              lastPathOf(pairTable_.context, localPair_.rider, localPair_.record.body)};
    const Pair* held = facts_.ownHeldPair();
    // The solver keeps a rider on the front, however deep. One that got deep without it is judged as a solid would.
    const bool bypassedSolver = !port::isDynamic(localPair_.rider) || rider.path.wasAbsent ||
                                (held != nullptr && held->dormant) || wasPlacedFar(rider, platform_.arc.up);
    if (held != nullptr && !bypassedSolver) {
        return keepHolding(now, *held);
    }
    const FaceStrip strip = facts_.stripFor(rider);
    if (bypassedSolver && !faceUnder(localPair_.ground, platform_.arc, now.rider, faceTolerance) &&
        !facts_.wouldSolidKeepBody(strip, rider)) {
        return passIfInside(now);
    }
    if (held != nullptr) {
        return keepHolding(now, *held);
    }
    if (strip.has(FaceState::passing) || (wasTeleported(rider) && facts_.wasPassingOnLevel(rider, strip.up))) {
        return passIfInside(now);
    }
    return decideFirstContact(strip, rider, facts_.entryWithPast(strip, localPair_.rider, rider), now);
}

// The discrete phase is over by now, so the commands and the pairs that it confirmed say how the step began.
SideDecision OneWayFilter::decideContinuous() const {
    if (const auto decision = decideAtOnce()) {
        return *decision;
    }
    const bool candidate = localPair_.occasion == Occasion::candidate;
    if (const Pair* held = facts_.ownHeldPair(); held != nullptr && held->seen.get() == pairTable_.context.step) {
        return candidate ? SideDecision{Kind::hold} : keepHolding(localPair_.now(), *held);
    }
    RiderApproach rider{port::convexOf(localPair_.riderPart),
                        currentPathOf(pairTable_.context, localPair_.rider, localPair_.record.body)};
    if (candidate) {
        return decideCandidate(rider);
    }
    FaceStrip strip = facts_.stripFor(rider);
    facts_.markThisStep(strip);
    if (facts_.ownStateThisStep() > FaceState::held || strip.isBeingPassed()) {
        return {};
    }
    const RiderSample now = localPair_.now();
    rider.heading = now.velocity;
    return decideFirstContact(strip, rider, entryOf(strip, rider), now);
}

bool OneWayFilter::wasPassingBeforeTeleport() const {
    RiderApproach rider{port::convexOf(localPair_.riderPart),
                        lastPathOf(pairTable_.context, localPair_.rider, localPair_.record.body)};
    if (platform_.options.mode != OneWayMode::oneWay || !wasTeleported(rider) ||
        separation(localPair_.ground, transformed(rider.part, rider.path.end)).distance >= -faceTolerance) {
        return false;
    }
    rider.path.now = rider.path.end;
    const FaceStrip strip = facts_.stripFor(rider);
    return strip.isBeingPassed() || !facts_.entryWithPast(strip, localPair_.rider, rider);
}

SideDecision OneWayFilter::decideFirstContact(const FaceStrip& strip, const RiderApproach& rider,
                                              const std::optional<Front>& front, const RiderSample& now) const {
    if (front && strip.has(FaceState::dropping)) {
        return {Kind::drop, front->face};
    }
    const bool landed = facts_.hasGroupLanded(strip);
    if (front && isBeside(localPair_.ground, *front, now.rider) && !strip.isJunction(now.between.point)) {
        return {};
    }
    if (front && (landed || !facts_.isRestBehind(strip, rider.path, rider.path.now))) {
        const bool leaving = !landed && localPair_.occasion != Occasion::present && isLeaving(now, *front);
        return leaving ? SideDecision{} : SideDecision{Kind::hold, front->face};
    }
    // A limb that swings into the platform doesn't take a group that stands on it through.
    return localPair_.isContinuous() || (landed && !wasTeleported(rider)) ? SideDecision{} : passIfInside(now);
}

// Most candidates are the seam ahead of a rider that runs over tiles, and need no strip.
SideDecision OneWayFilter::decideCandidate(RiderApproach rider) const {
    const FaceState own = facts_.ownStateThisStep();
    const auto touch = own < FaceState::held ? candidateTouch(localPair_.ground, rider.part, rider.path) : std::nullopt;
    const bool strikes = touch && dot(touch->sample.velocity, touch->sample.between.normal) < 0 &&
                         !isSeam(pairTable_, localPair_, touch->sample.rider, touch->sample.between.normal);
    if (own != FaceState::held && !strikes) {
        return {};
    }
    FaceStrip strip = facts_.stripFor(rider);
    facts_.markThisStep(strip);
    if (strip.isBeingPassed() || own == FaceState::held) {
        return {strip.isBeingPassed() ? Kind::ignore : Kind::hold};
    }
    const RiderPath whole = rider.path;
    rider.path.end = rider.path.now = touch->pose;
    rider.heading = touch->sample.velocity;
    const auto front = facts_.entryWithPast(strip, localPair_.rider, rider);
    RiderSample sample = touch->sample;
    sample.velocity = (1 / pairTable_.context.stepping.timeStep) * sample.velocity;
    const bool solid = front && stopsSweep(strip, *front, sample) &&
                       (facts_.hasGroupLanded(strip) ||
                        (!isLeaving(sample, *front) && !facts_.isRestBehind(strip, whole, touch->pose)));
    return {solid ? Kind::hold : Kind::ignore};
}

SideDecision OneWayFilter::keepHolding(const RiderSample& now, const Pair& pair) const {
    if (localPair_.occasion == Occasion::present && isBehindChain(localPair_.ground, middleOf(now.rider))) {
        return {};
    }
    if (const auto front = faceUnder(localPair_.ground, platform_.arc, now.rider, faceTolerance)) {
        return {Kind::hold, front->face};
    }
    // The face holds a rider that has sunk in, but must not pull up a shape that hangs below the one that stands.
    const bool sunk = now.between.distance < (localPair_.isContinuous() ? -faceTolerance : 0);
    if (!sunk || facts_.standsOnAnotherShape()) {
        return {Kind::hold};
    }
    return {Kind::hold,
            (pair.front.face >= 0 ? pair.front : nearestFront(localPair_.ground, platform_.arc, now.rider)).face};
}

bool isFrontTouch(const PairTable& pairTable, const LocalPair& localPair, const TouchQuery& query) {
    const RiderSample sample = sampleOf(query);
    const RiderApproach rider{sample.rider,
                              {query.start.value_or(Transform{}), {}, {}, query.centre},
                              query.swept || !query.start ? sample.velocity : Vec2{0, 0}};
    const Platform& platform = *pairTable.platformOf(&localPair.record);
    FaceStrip strip{pairTable, localPair, platform.arc, reachOf(rider)};
    // The tables know what a mover meets in the coming step. For later ones, a preview keeps its own list.
    if (query.imminent && !isNone(localPair.rider)) {
        const Group group{localPair.rider};
        if (pairTable.isPassing(group, pairTable.partOf(localPair.record, query.target.child))) {
            return false;
        }
        markPairs(strip, pairTable, localPair, group);
    }
    if (platform.options.mode == OneWayMode::solid) {
        return true;
    }
    for (const Passing& known : query.passing) {
        const ShapeRecord* record = pairTable.context.registry.find(known.part.shape);
        const bool held = known.stage == PassingStage::held;
        if (held && record == &localPair.record && known.part.child == query.target.child) {
            return strip.arc.isSolid(sample.between.normal);
        }
        if (record != nullptr && known.stage != PassingStage::projectile) {
            mark(strip, record->self, known.part.child, held ? FaceState::held : FaceState::passing);
        }
    }
    const auto front = strip.isBeingPassed() ? std::nullopt : entryOf(strip, rider);
    // At a corner the step has no face to put the rider on, so it goes by the way that the engine would push.
    const Vec2 push = unrotate(localPair.frame.q, query.contactNormal);
    if (front && front->face < 0 && lengthSquared(push) > 0 && !strip.arc.isSolid(push)) {
        return false;
    }
    return front && (strip.has(FaceState::held) || !isLeaving(sample, *front)) && stopsSweep(strip, *front, sample);
}

} // namespace knack::inline KNACK_PORT::detail
