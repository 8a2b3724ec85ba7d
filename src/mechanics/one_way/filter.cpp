#include "mechanics/one_way/filter.hpp"

#include "mechanics/one_way/seam_cover.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

using Kind = SideDecision::Kind;

/// A rider that leaves the face faster than this, in m/s, is on its way out of a jump and is not landing.
constexpr MetresPerSecond leavingSpeed{0.25f};

FaceState faceStateFor(PairState state) {
    switch (state) {
    case PairState::solid: return FaceState::held;
    case PairState::passing: return FaceState::passing;
    case PairState::dropping: return FaceState::dropping;
    default: return FaceState::undecided;
    }
}

/// Raises the state of the strip's faces on one part. Passing outranks being held, but a rider may be passing the
/// stretch of a cropped face that is not in the strip.
void mark(FaceStrip& strip, ShapeRef shape, int child, FaceState state) {
    for (StripFace& face : strip.faces()) {
        if (face.record->self == shape && face.child == child && face.state != FaceState::ordinary &&
            !(face.cropped && state == FaceState::passing)) {
            face.state = std::max(face.state, state);
        }
    }
}

/// Whether a part's face carries on from the strip's own, though it has no seam link because one of them is dynamic,
/// as the planks of a rope bridge do.
bool isHingedTo(const FaceStrip& strip, const PairTable& pairTable, const LocalPair& localPair,
                const PlatformPart& other) {
    const Part part = pairTable.nativeOf(other);
    const Body body = isNone(part.shape) ? Body{} : port::bodyOf(part.shape);
    if (isNone(body) || strip.faces().empty() || !(port::isDynamic(body) || port::isDynamic(localPair.record.body))) {
        return false;
    }
    const auto pose = localPair.poseOf(pairTable.context, body);
    const Convex convex = transformed(port::convexOf(part), pose.value_or(Transform{}));
    const StripFace& own = strip.faces().front();
    const int face = faceTowards(convex, own.normal);
    return pose && face >= 0 && dot(convex.normals[face], own.normal) > sameGround &&
           std::min(length(convex.vertices[face] - own.to), length(convex.vertices[convex.next(face)] - own.from)) <
               sameLevel + convex.radius;
}

/// A group passes as one, but each of its bodies is held by itself.
void markPairs(FaceStrip& strip, const PairTable& pairTable, const LocalPair& localPair, const Group& group) {
    const BodyRecord* own = pairTable.context.registry.find(*group.begin());
    pairTable.forEachPair(group, [&](const Pair& pair) {
        if (pair.isPass() || (own != nullptr && pair.rider == own->self)) {
            mark(strip, pair.part.shape, pair.part.child, faceStateFor(pair.state));
        }
        if (pair.isPass() && isHingedTo(strip, pairTable, localPair, pair.part)) {
            mark(strip, localPair.record.self, localPair.groundPart.child, faceStateFor(pair.state));
        }
    });
}

SideDecision passIfInside(const RiderSample& now) {
    return {now.between.distance < 0 ? Kind::pass : Kind::ignore};
}

bool isLeaving(const RiderSample& sample, const Front& front) {
    return sample.between.distance > -faceTolerance && dot(sample.velocity, front.normal) > leavingSpeed;
}

} // namespace

OneWayFilter::OneWayFilter(const PairTable& pairTable, const LocalPair& localPair)
    : pairTable_{pairTable}, localPair_{localPair}, platform_{*pairTable.platformOf(&localPair.record)},
      part_{pairTable.partOf(localPair.record, localPair.groundPart.child)}, group_{localPair.rider} {}

template <typename Visit>
void OneWayFilter::forEachOtherPart(const Transform& pose, Visit&& visit) const {
    for (const Body body : group_) {
        if (const auto seen = same(body, localPair_.rider) ? pose : localPair_.poseOf(pairTable_.context, body)) {
            pairTable_.forEachRiderPart(body, localPair_.groundPart.shape, [&](Part part) {
                if (!same(part.shape, localPair_.riderPart.shape)) {
                    visit(part, transformed(port::convexOf(part), *seen));
                }
            });
        }
    }
}

std::optional<SideDecision> OneWayFilter::decideAtOnce() const {
    if (pairTable_.isPassing(group_, part_)) {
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
    RiderApproach rider{port::convexOf(localPair_.riderPart),
                        lastPathOf(pairTable_.context, localPair_.rider, localPair_.record.body)};
    const Pair* held = ownHeldPair();
    // The solver keeps a rider on the front, however deep. One that got deep without it is judged as a solid would.
    const bool bypassedSolver = !port::isDynamic(localPair_.rider) || rider.path.wasAbsent ||
                                (held != nullptr && held->dormant) || wasPlacedFar(rider, platform_.arc.up);
    if (held != nullptr && !bypassedSolver) {
        return keepHolding(now, *held);
    }
    const FaceStrip strip = stripFor(rider);
    if (bypassedSolver && !faceUnder(localPair_.ground, platform_.arc, now.rider, faceTolerance) &&
        !wouldSolidKeepBody(strip, rider)) {
        return passIfInside(now);
    }
    if (held != nullptr) {
        return keepHolding(now, *held);
    }
    if (strip.has(FaceState::passing) || (wasTeleported(rider) && wasPassingOnLevel(rider, strip.up))) {
        return passIfInside(now);
    }
    addPast(strip, localPair_.rider, rider);
    return decideFirstContact(strip, rider, now);
}

// The discrete phase is over by now, so the commands and the pairs that it confirmed say how the step began.
SideDecision OneWayFilter::decideContinuous(const CommandQueue<PairCommand>& commands) const {
    if (const auto decision = decideAtOnce()) {
        return *decision;
    }
    const bool candidate = localPair_.occasion == Occasion::candidate;
    if (const Pair* held = ownHeldPair(); held != nullptr && held->seen.get() == pairTable_.context.step) {
        return candidate ? SideDecision{Kind::hold} : keepHolding(localPair_.now(), *held);
    }
    RiderApproach rider{port::convexOf(localPair_.riderPart),
                        currentPathOf(pairTable_.context, localPair_.rider, localPair_.record.body)};
    FaceStrip strip = stripFor(rider);
    const FaceState own = markThisStep(strip, commands);
    if (own > FaceState::held || strip.isBeingPassed()) {
        return {};
    }
    if (candidate) {
        return {own == FaceState::held || isCandidateSolid(strip, rider) ? Kind::hold : Kind::ignore};
    }
    const RiderSample now = localPair_.now();
    rider.heading = now.velocity;
    return decideFirstContact(strip, rider, now);
}

bool OneWayFilter::wasPassingBeforeTeleport() const {
    RiderApproach rider{port::convexOf(localPair_.riderPart),
                        lastPathOf(pairTable_.context, localPair_.rider, localPair_.record.body)};
    if (platform_.options.mode != OneWayMode::oneWay || !wasTeleported(rider) ||
        separation(localPair_.ground, transformed(rider.part, rider.path.end)).distance >= -faceTolerance) {
        return false;
    }
    rider.path.now = rider.path.end;
    const FaceStrip strip = stripFor(rider);
    addPast(strip, localPair_.rider, rider);
    return strip.isBeingPassed() || !entryOf(strip, rider);
}

SideDecision OneWayFilter::decideFirstContact(const FaceStrip& strip, const RiderApproach& rider,
                                              const RiderSample& now) const {
    const auto front = entryOf(strip, rider);
    if (front && strip.has(FaceState::dropping)) {
        return {Kind::drop, front->face};
    }
    const bool landed = hasGroupLanded(strip);
    if (front && isBeside(localPair_.ground, *front, now.rider) && !strip.isJunction(now.between.point)) {
        return {};
    }
    if (front && (landed || !isRestBehind(strip, rider.path.now))) {
        const bool leaving = !landed && localPair_.occasion != Occasion::present && isLeaving(now, *front);
        return leaving ? SideDecision{} : SideDecision{Kind::hold, front->face};
    }
    // A limb that swings into the platform doesn't take a group that stands on it through.
    return localPair_.isContinuous() || (landed && !wasTeleported(rider)) ? SideDecision{} : passIfInside(now);
}

bool OneWayFilter::isCandidateSolid(const FaceStrip& strip, RiderApproach rider) const {
    const auto touch = candidateTouch(localPair_.ground, rider.part, rider.path);
    if (!touch || dot(touch->sample.velocity, touch->sample.between.normal) >= 0) {
        return false;
    }
    const RiderSample& sample = touch->sample;
    rider.path.end = rider.path.now = touch->pose;
    rider.heading = sample.velocity;
    addPast(strip, localPair_.rider, rider);
    const auto front = entryOf(strip, rider);
    return front && stopsSweep(strip, *front, sample) &&
           !isSeam(pairTable_, localPair_, sample.rider, sample.between.normal) &&
           (hasGroupLanded(strip) || !isRestBehind(strip, touch->pose));
}

SideDecision OneWayFilter::keepHolding(const RiderSample& now, const Pair& pair) const {
    if (localPair_.occasion == Occasion::present && isBehindChain(localPair_.ground, middleOf(now.rider))) {
        return {};
    }
    if (const auto front = faceUnder(localPair_.ground, platform_.arc, now.rider, faceTolerance)) {
        return {Kind::hold, front->face};
    }
    // The face holds a rider that has sunk in, but must not pull up a shape that hangs below the one that stands.
    bool sunk = now.between.distance < (localPair_.isContinuous() ? -faceTolerance : 0);
    forEachOtherPart(toLocal(localPair_.frame, port::transformOf(localPair_.rider)),
                     [&](Part part, const Convex& convex) {
                         sunk = sunk && !(same(port::bodyOf(part.shape), localPair_.rider) &&
                                          separation(localPair_.ground, convex).distance < touchingGap &&
                                          faceUnder(localPair_.ground, platform_.arc, convex, faceTolerance));
                     });
    if (!sunk) {
        return {Kind::hold};
    }
    return {Kind::hold,
            (pair.front.face >= 0 ? pair.front : nearestFront(localPair_.ground, platform_.arc, now.rider)).face};
}

const Pair* OneWayFilter::ownHeldPair() const {
    return pairTable_.findPair(localPair_.rider,
                               [&](const Pair& pair) { return pair.part == part_ && pair.state == PairState::solid; });
}

FaceStrip OneWayFilter::stripFor(const RiderApproach& rider) const {
    Box reach = reachOf(rider);
    forEachOtherPart(rider.path.now, [&](Part, const Convex& convex) { reach = merged(reach, boundsOf(convex)); });
    FaceStrip strip{pairTable_, localPair_, platform_.arc, reach};
    markPairs(strip, pairTable_, localPair_, group_);
    return strip;
}

FaceState OneWayFilter::markThisStep(FaceStrip& strip, const CommandQueue<PairCommand>& commands) const {
    for (StripFace& face : strip.faces()) {
        face.state = face.state == FaceState::held ? FaceState::undecided : face.state;
    }
    pairTable_.forEachPair(localPair_.rider, [&](const Pair& pair) {
        if (pair.state == PairState::solid && pair.seen.get() == pairTable_.context.step) {
            mark(strip, pair.part.shape, pair.part.child, FaceState::held);
        }
    });
    FaceState own = FaceState::undecided;
    commands.forEach([&](const PairCommand& command) {
        if (command.state && (command.state == PairState::solid ? same(command.rider, localPair_.rider)
                                                                : group_.contains(command.rider))) {
            mark(strip, command.part.shape, command.part.child, faceStateFor(*command.state));
            own = command.part == part_ ? std::max(own, faceStateFor(*command.state)) : own;
        }
    });
    return own;
}

void OneWayFilter::addPast(const FaceStrip& strip, Body body, RiderApproach& rider) const {
    addLifts(strip, body, rider);
    Box bounds = boundsOf(rider.part);
    pairTable_.forEachRiderPart(body, localPair_.groundPart.shape, [&](Part part) {
        const Convex convex = port::convexOf(part);
        bounds = merged(bounds, boundsOf(convex));
        rider.wasOnOrdinary = rider.wasOnOrdinary || (strip.has(FaceState::ordinary) &&
                                                      isOnOrdinary(strip, transformed(convex, rider.path.start)));
    });
    rider.middle = lerp(bounds.lower, bounds.upper, 0.5f);
}

void OneWayFilter::addLifts(const FaceStrip& strip, Body body, RiderApproach& rider) const {
    float sinkAtStart = 0;
    float sinkAtEnd = 0;
    pairTable_.forEachPair(body, [&](const Pair& pair) {
        const Part part = pair.state == PairState::solid ? pairTable_.nativeOf(pair.part) : Part{};
        if (isNone(part.shape) || !localPair_.mayRead(port::bodyOf(part.shape))) {
            return;
        }
        const Body holder = port::bodyOf(part.shape);
        const RiderPath path =
            (localPair_.isContinuous() ? currentPathOf : lastPathOf)(pairTable_.context, body, holder);
        const Convex convex = port::convexOf(part);
        const Vec2 up = unrotate(localPair_.poseOf(pairTable_.context, holder)->q, strip.up);
        if (dot(pair.front.normal, up) > sameGround) {
            sinkAtStart = std::max(sinkAtStart, riseOutOf(convex, transformed(rider.part, path.start), up));
            sinkAtEnd = std::max(sinkAtEnd, riseOutOf(convex, transformed(rider.part, path.end), up));
        }
    });
    const PoseRecord* record = localPair_.isContinuous() ? nullptr : pairTable_.context.history.find(body);
    const Vec2 normal = strip.faces().empty() ? strip.up : strip.faces().front().normal;
    const float growth =
        record != nullptr ? BodyExtents{body}.growthSince(record->outline, unrotate(rider.path.now.q, -normal)) : 0;
    rider.liftAtStart = sinkAtStart + growth / dot(normal, strip.up);
    rider.liftAtEnd = std::min(sinkAtStart, sinkAtEnd) + growth / dot(normal, strip.up);
}

// A solid pushes each shape out by its own shortest way, so one shape is enough to keep a body on it.
bool OneWayFilter::wouldSolidKeepBody(const FaceStrip& strip, const RiderApproach& rider) const {
    bool kept = wouldSolidKeep(strip, transformed(rider.part, rider.path.now));
    forEachOtherPart(rider.path.now, [&](Part part, const Convex& convex) {
        kept = kept || (same(port::bodyOf(part.shape), localPair_.rider) && wouldSolidKeep(strip, convex));
    });
    return kept;
}

bool OneWayFilter::wasPassingOnLevel(const RiderApproach& rider, Vec2 up) const {
    const bool wasLower = gapAlong(localPair_.ground, transformed(rider.part, rider.path.end), up) < -faceTolerance;
    return pairTable_.findPair(group_, [&](const Pair& pair) {
        const Part part = pair.state == PairState::cleared ? pairTable_.nativeOf(pair.part) : Part{};
        return !isNone(part.shape) &&
               (pair.part.platform == part_.platform ||
                (wasLower && isOnLevel(localPair_.ground, up, convexIn(localPair_.frame, part))));
    });
}

bool OneWayFilter::hasGroupLanded(const FaceStrip& strip) const {
    return strip.has(FaceState::held) || pairTable_.findPair(group_, [&](const Pair& pair) {
        return pair.state == PairState::solid &&
               (pair.part == part_ || std::ranges::any_of(strip.faces(), [&](const StripFace& face) {
                    return face.record->self == pair.part.shape && face.child == pair.part.child;
                }));
    });
}

bool OneWayFilter::isRestBehind(const FaceStrip& strip, const Transform& pose) const {
    const auto isIn = [&](const Convex& convex) {
        return separation(strip.ground, convex).distance < -faceTolerance ||
               std::ranges::any_of(
                   strip.faces(),
                   [&](const StripFace& face) {
                       return face.state != FaceState::ordinary && isInOrUnder(face.convex(), face.normal, convex);
                   });
    };
    bool behind = false;
    forEachOtherPart(pose, [&](Part part, const Convex& convex) {
        if (behind || localPair_.isContinuous()) {
            behind = behind || isIn(convex);
            return;
        }
        const Body body = port::bodyOf(part.shape);
        RiderApproach other{port::convexOf(part), lastPathOf(pairTable_.context, body, localPair_.record.body)};
        if (isIn(convex) || (!wasTeleported(other) && isIn(transformed(other.part, other.path.start)))) {
            addPast(strip, body, other);
            behind = !entryOf(strip, other);
        }
    });
    return behind;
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
