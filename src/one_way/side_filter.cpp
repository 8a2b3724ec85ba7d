#include "one_way/side_filter.hpp"

#include "one_way/seam_cover.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

using Kind = SideDecision::Kind;

/// A rider that leaves the face faster than this, in m/s, is on its way out of a jump and is not landing.
constexpr float leavingSpeed = 0.25f;

Standing standingFor(PairState state) {
    switch (state) {
    case PairState::solid: return Standing::held;
    case PairState::passing: return Standing::passing;
    case PairState::dropping: return Standing::dropping;
    default: return Standing::undecided;
    }
}

/// Raises the standing of the strip's faces on one part. Passing outranks being held, but a rider may be passing the
/// stretch of a cropped face that is not in the strip.
void mark(FaceStrip& strip, ShapeRef shape, int child, Standing standing) {
    for (StripFace& face : strip.faces()) {
        if (face.record->self == shape && face.child == child && face.standing != Standing::ordinary &&
            !(face.cropped && standing == Standing::passing)) {
            face.standing = std::max(face.standing, standing);
        }
    }
}

/// Whether a part's face carries on from the strip's own, though it has no seam link because one of them is dynamic,
/// as the planks of a rope bridge do.
bool isHingedTo(const FaceStrip& strip, const Ledger& ledger, const Meeting& meeting, const PlatformPart& other) {
    const Part part = ledger.nativeOf(other);
    const Body body = isNone(part.shape) ? Body{} : port::bodyOf(part.shape);
    if (isNone(body) || strip.faces().empty() || !(port::isDynamic(body) || port::isDynamic(meeting.record.body))) {
        return false;
    }
    const auto pose = meeting.poseOf(ledger.context, body);
    const Convex convex = transformed(port::convexOf(part), pose.value_or(Transform{}));
    const StripFace& own = strip.faces().front();
    const int face = faceTowards(convex, own.normal);
    return pose && face >= 0 && dot(convex.normals[face], own.normal) > sameGround &&
           std::min(length(convex.vertices[face] - own.to), length(convex.vertices[convex.next(face)] - own.from)) <
               sameLevel + convex.radius;
}

/// A group passes as one, but each of its bodies is held by itself.
void markPairs(FaceStrip& strip, const Ledger& ledger, const Meeting& meeting, const Group& group) {
    const BodyRecord* own = ledger.context.registry.find(*group.begin());
    ledger.forEachPair(group, [&](const Pair& pair) {
        if (pair.isPass() || (own != nullptr && pair.rider == own->self)) {
            mark(strip, pair.part.shape, pair.part.child, standingFor(pair.state));
        }
        if (pair.isPass() && isHingedTo(strip, ledger, meeting, pair.part)) {
            mark(strip, meeting.record.self, meeting.groundPart.child, standingFor(pair.state));
        }
    });
}

SideDecision passIfInside(const Moment& now) {
    return {now.between.distance < 0 ? Kind::pass : Kind::ignore};
}

bool isLeaving(const Moment& moment, const Front& front) {
    return moment.between.distance > -faceTolerance && dot(moment.velocity, front.normal) > leavingSpeed;
}

} // namespace

SideFilter::SideFilter(const Ledger& ledger, const Meeting& meeting)
    : ledger_{ledger}, meeting_{meeting}, platform_{*ledger.platformOf(&meeting.record)},
      part_{ledger.partOf(meeting.record, meeting.groundPart.child)}, group_{meeting.rider} {}

template <typename Visit>
void SideFilter::forEachOtherPart(const Transform& pose, Visit&& visit) const {
    for (const Body body : group_) {
        if (const auto seen = same(body, meeting_.rider) ? pose : meeting_.poseOf(ledger_.context, body)) {
            ledger_.forEachRiderPart(body, meeting_.groundPart.shape, [&](Part part) {
                if (!same(part.shape, meeting_.riderPart.shape)) {
                    visit(part, transformed(port::convexOf(part), *seen));
                }
            });
        }
    }
}

std::optional<SideDecision> SideFilter::decideAtOnce() const {
    if (ledger_.findPair(group_, [&](const Pair& pair) { return pair.part == part_ && pair.isPass(); }) != nullptr) {
        return SideDecision{};
    }
    switch (platform_.options.mode) {
    case OneWayMode::solid: return SideDecision{Kind::ordinary};
    case OneWayMode::open: return meeting_.isContinuous() ? SideDecision{} : passIfInside(meeting_.now());
    default: return std::nullopt;
    }
}

SideDecision SideFilter::decideDiscrete() const {
    if (const auto decision = decideAtOnce()) {
        return *decision;
    }
    const Moment now = meeting_.now();
    RiderApproach rider{port::convexOf(meeting_.riderPart),
                        lastPathOf(ledger_.context, meeting_.rider, meeting_.record.body)};
    const Pair* held = ownHeldPair();
    // The solver keeps a rider on the front, however deep. One that got deep without it is judged as a solid would.
    const bool bypassedSolver = !port::isDynamic(meeting_.rider) || rider.path.wasAbsent ||
                                (held != nullptr && held->dormant) || wasPlacedFar(rider, platform_.arc.up);
    if (held != nullptr && !bypassedSolver) {
        return keepHolding(now, *held);
    }
    const FaceStrip strip = stripFor(rider);
    if (bypassedSolver && !faceUnder(meeting_.ground, platform_.arc, now.rider, faceTolerance) &&
        !wouldSolidKeepBody(strip, rider)) {
        return passIfInside(now);
    }
    if (held != nullptr) {
        return keepHolding(now, *held);
    }
    if (strip.has(Standing::passing) || (wasTeleported(rider) && wasPassingOnLevel(rider, strip.up))) {
        return passIfInside(now);
    }
    addPast(strip, meeting_.rider, rider);
    return decideFirstContact(strip, rider, now);
}

// The discrete phase is over by now, so the notes and the pairs that it confirmed say how the step began.
SideDecision SideFilter::decideContinuous(const NoteQueue<PairNote>& notes) const {
    if (const auto decision = decideAtOnce()) {
        return *decision;
    }
    const bool candidate = meeting_.occasion == Occasion::candidate;
    if (const Pair* held = ownHeldPair(); held != nullptr && held->seen.get() == ledger_.context.step) {
        return candidate ? SideDecision{Kind::hold} : keepHolding(meeting_.now(), *held);
    }
    RiderApproach rider{port::convexOf(meeting_.riderPart),
                        currentPathOf(ledger_.context, meeting_.rider, meeting_.record.body)};
    FaceStrip strip = stripFor(rider);
    const Standing own = markThisStep(strip, notes);
    if (own > Standing::held || strip.has(Standing::passing) || strip.has(Standing::dropping)) {
        return {};
    }
    if (candidate) {
        return {own == Standing::held || isCandidateSolid(strip, rider) ? Kind::hold : Kind::ignore};
    }
    const Moment now = meeting_.now();
    rider.heading = now.velocity;
    return decideFirstContact(strip, rider, now);
}

bool SideFilter::wasPassingBeforeTeleport() const {
    RiderApproach rider{port::convexOf(meeting_.riderPart),
                        lastPathOf(ledger_.context, meeting_.rider, meeting_.record.body)};
    if (platform_.options.mode != OneWayMode::oneWay || !wasTeleported(rider) ||
        separation(meeting_.ground, transformed(rider.part, rider.path.end)).distance >= -faceTolerance) {
        return false;
    }
    rider.path.now = rider.path.end;
    const FaceStrip strip = stripFor(rider);
    addPast(strip, meeting_.rider, rider);
    return strip.has(Standing::passing) || strip.has(Standing::dropping) || !entryOf(strip, rider);
}

SideDecision SideFilter::decideFirstContact(const FaceStrip& strip, const RiderApproach& rider,
                                            const Moment& now) const {
    const auto front = entryOf(strip, rider);
    if (front && strip.has(Standing::dropping)) {
        return {Kind::drop, front->face};
    }
    const bool landed = hasGroupLanded(strip);
    if (front && isBeside(meeting_.ground, *front, now.rider) && !strip.isJunction(now.between.point)) {
        return {};
    }
    if (front && (landed || !isRestBehind(strip, rider.path.now))) {
        const bool leaving = !landed && meeting_.occasion != Occasion::present && isLeaving(now, *front);
        return leaving ? SideDecision{} : SideDecision{Kind::hold, front->face};
    }
    // A limb that swings into the platform doesn't take a group that stands on it through.
    return meeting_.isContinuous() || (landed && !wasTeleported(rider)) ? SideDecision{} : passIfInside(now);
}

bool SideFilter::isCandidateSolid(const FaceStrip& strip, RiderApproach rider) const {
    const auto touch = candidateTouch(meeting_.ground, rider.part, rider.path);
    if (!touch || dot(touch->moment.velocity, touch->moment.between.normal) >= 0) {
        return false;
    }
    const Moment& moment = touch->moment;
    rider.path.end = rider.path.now = touch->pose;
    rider.heading = moment.velocity;
    addPast(strip, meeting_.rider, rider);
    const auto front = entryOf(strip, rider);
    return front && stopsSweep(strip, *front, moment) &&
           !isSeam(ledger_, meeting_, moment.rider, moment.between.normal) &&
           (hasGroupLanded(strip) || !isRestBehind(strip, touch->pose));
}

SideDecision SideFilter::keepHolding(const Moment& now, const Pair& pair) const {
    if (meeting_.occasion == Occasion::present && isBehindChain(meeting_.ground, middleOf(now.rider))) {
        return {};
    }
    if (const auto front = faceUnder(meeting_.ground, platform_.arc, now.rider, faceTolerance)) {
        return {Kind::hold, front->face};
    }
    // The face holds a rider that has sunk in, but must not pull up a shape that hangs below the one that stands.
    bool sunk = !meeting_.isContinuous() && now.between.distance < 0;
    forEachOtherPart(toLocal(meeting_.frame, port::transformOf(meeting_.rider)), [&](Part part, const Convex& convex) {
        sunk = sunk && !(same(port::bodyOf(part.shape), meeting_.rider) &&
                         separation(meeting_.ground, convex).distance < touchingGap &&
                         faceUnder(meeting_.ground, platform_.arc, convex, faceTolerance));
    });
    if (!sunk) {
        return {Kind::hold};
    }
    return {Kind::hold,
            (pair.front.face >= 0 ? pair.front : nearestFront(meeting_.ground, platform_.arc, now.rider)).face};
}

const Pair* SideFilter::ownHeldPair() const {
    return ledger_.findPair(meeting_.rider,
                            [&](const Pair& pair) { return pair.part == part_ && pair.state == PairState::solid; });
}

FaceStrip SideFilter::stripFor(const RiderApproach& rider) const {
    Box reach = reachOf(rider);
    forEachOtherPart(rider.path.now, [&](Part, const Convex& convex) { reach = merged(reach, boundsOf(convex)); });
    FaceStrip strip{ledger_, meeting_, platform_.arc, reach};
    markPairs(strip, ledger_, meeting_, group_);
    return strip;
}

Standing SideFilter::markThisStep(FaceStrip& strip, const NoteQueue<PairNote>& notes) const {
    for (StripFace& face : strip.faces()) {
        face.standing = face.standing == Standing::held ? Standing::undecided : face.standing;
    }
    ledger_.forEachPair(meeting_.rider, [&](const Pair& pair) {
        if (pair.state == PairState::solid && pair.seen.get() == ledger_.context.step) {
            mark(strip, pair.part.shape, pair.part.child, Standing::held);
        }
    });
    Standing own = Standing::undecided;
    notes.forEach([&](const PairNote& note) {
        if (note.state &&
            (note.state == PairState::solid ? same(note.rider, meeting_.rider) : group_.contains(note.rider))) {
            mark(strip, note.part.shape, note.part.child, standingFor(*note.state));
            own = note.part == part_ ? std::max(own, standingFor(*note.state)) : own;
        }
    });
    return own;
}

void SideFilter::addPast(const FaceStrip& strip, Body body, RiderApproach& rider) const {
    addLifts(strip, body, rider);
    Box bounds = boundsOf(rider.part);
    ledger_.forEachRiderPart(body, meeting_.groundPart.shape, [&](Part part) {
        const Convex convex = port::convexOf(part);
        bounds = merged(bounds, boundsOf(convex));
        rider.wasOnOrdinary = rider.wasOnOrdinary || (strip.has(Standing::ordinary) &&
                                                      isOnOrdinary(strip, transformed(convex, rider.path.start)));
    });
    rider.middle = lerp(bounds.lower, bounds.upper, 0.5f);
}

void SideFilter::addLifts(const FaceStrip& strip, Body body, RiderApproach& rider) const {
    float sinkAtStart = 0;
    float sinkAtEnd = 0;
    ledger_.forEachPair(body, [&](const Pair& pair) {
        const Part part = pair.state == PairState::solid ? ledger_.nativeOf(pair.part) : Part{};
        if (isNone(part.shape) || !meeting_.mayRead(port::bodyOf(part.shape))) {
            return;
        }
        const Body holder = port::bodyOf(part.shape);
        const RiderPath path = (meeting_.isContinuous() ? currentPathOf : lastPathOf)(ledger_.context, body, holder);
        const Convex convex = port::convexOf(part);
        const Vec2 up = unrotate(meeting_.turnOf(holder), strip.up);
        if (dot(pair.front.normal, up) > sameGround) {
            sinkAtStart = std::max(sinkAtStart, riseOutOf(convex, transformed(rider.part, path.start), up));
            sinkAtEnd = std::max(sinkAtEnd, riseOutOf(convex, transformed(rider.part, path.end), up));
        }
    });
    const PoseRecord* record = meeting_.isContinuous() ? nullptr : ledger_.context.history.find(body);
    const Vec2 normal = strip.faces().empty() ? strip.up : strip.faces().front().normal;
    const float growth =
        record != nullptr ? Outline{body}.growthSince(record->outline, unrotate(rider.path.now.q, -normal)) : 0;
    rider.liftAtStart = sinkAtStart + growth / dot(normal, strip.up);
    rider.liftAtEnd = std::min(sinkAtStart, sinkAtEnd) + growth / dot(normal, strip.up);
}

// A solid pushes each shape out by its own shortest way, so one shape is enough to keep a body on it.
bool SideFilter::wouldSolidKeepBody(const FaceStrip& strip, const RiderApproach& rider) const {
    bool kept = wouldSolidKeep(strip, transformed(rider.part, rider.path.now));
    forEachOtherPart(rider.path.now, [&](Part part, const Convex& convex) {
        kept = kept || (same(port::bodyOf(part.shape), meeting_.rider) && wouldSolidKeep(strip, convex));
    });
    return kept;
}

bool SideFilter::wasPassingOnLevel(const RiderApproach& rider, Vec2 up) const {
    const bool wasLower = gapAlong(meeting_.ground, transformed(rider.part, rider.path.end), up) < -faceTolerance;
    return ledger_.findPair(group_, [&](const Pair& pair) {
        const Part part = pair.state == PairState::cleared ? ledger_.nativeOf(pair.part) : Part{};
        return !isNone(part.shape) && (pair.part.platform == part_.platform ||
                                       (wasLower && isOnLevel(meeting_.ground, up, *meeting_.see(part))));
    });
}

bool SideFilter::hasGroupLanded(const FaceStrip& strip) const {
    return strip.has(Standing::held) || ledger_.findPair(group_, [&](const Pair& pair) {
        return pair.state == PairState::solid &&
               (pair.part == part_ || std::ranges::any_of(strip.faces(), [&](const StripFace& face) {
                    return face.record->self == pair.part.shape && face.child == pair.part.child;
                }));
    });
}

bool SideFilter::isRestBehind(const FaceStrip& strip, const Transform& pose) const {
    const auto isIn = [&](const Convex& convex) {
        return separation(strip.ground, convex).distance < -faceTolerance ||
               std::ranges::any_of(
                   strip.faces(),
                   [&](const StripFace& face) {
                       return face.standing != Standing::ordinary && isInOrUnder(face.convex(), face.normal, convex);
                   });
    };
    bool behind = false;
    forEachOtherPart(pose, [&](Part part, const Convex& convex) {
        if (behind || meeting_.isContinuous()) {
            behind = behind || isIn(convex);
            return;
        }
        const Body body = port::bodyOf(part.shape);
        RiderApproach other{port::convexOf(part), lastPathOf(ledger_.context, body, meeting_.record.body)};
        if (isIn(convex) || (!wasTeleported(other) && isIn(transformed(other.part, other.path.start)))) {
            addPast(strip, body, other);
            behind = !entryOf(strip, other);
        }
    });
    return behind;
}

bool isFrontTouch(const Ledger& ledger, const Meeting& meeting, const Arrival& arrival) {
    const Moment moment = momentOf(arrival);
    const RiderApproach rider{moment.rider,
                              {arrival.start.value_or(Transform{}), {}, {}, arrival.centre},
                              arrival.swept || !arrival.start ? moment.velocity : Vec2{0, 0}};
    const Platform& platform = *ledger.platformOf(&meeting.record);
    FaceStrip strip{ledger, meeting, platform.arc, reachOf(rider)};
    // The tables know what a mover meets in the coming step. For later ones, a preview keeps its own list.
    if (arrival.imminent && !isNone(meeting.rider)) {
        const Group group{meeting.rider};
        const PlatformPart part = ledger.partOf(meeting.record, arrival.target.child);
        if (ledger.findPair(group, [&](const Pair& pair) { return pair.part == part && pair.isPass(); }) != nullptr) {
            return false;
        }
        markPairs(strip, ledger, meeting, group);
    }
    if (platform.options.mode == OneWayMode::solid) {
        return true;
    }
    for (const Passing& known : arrival.passing) {
        const ShapeRecord* record = ledger.context.registry.find(known.part.shape);
        const bool held = known.stage == PassingStage::held;
        if (held && record == &meeting.record && known.part.child == arrival.target.child) {
            return strip.arc.isSolid(moment.between.normal);
        }
        if (record != nullptr && known.stage != PassingStage::projectile) {
            mark(strip, record->self, known.part.child, held ? Standing::held : Standing::passing);
        }
    }
    const auto front =
        strip.has(Standing::passing) || strip.has(Standing::dropping) ? std::nullopt : entryOf(strip, rider);
    // At a corner the step has no face to put the rider on, so it goes by the way that the engine would push.
    const Vec2 push = unrotate(meeting.frame.q, arrival.contactNormal);
    if (front && front->face < 0 && lengthSquared(push) > 0 && !strip.arc.isSolid(push)) {
        return false;
    }
    return front && (strip.has(Standing::held) || !isLeaving(moment, *front)) && stopsSweep(strip, *front, moment);
}

} // namespace knack::inline KNACK_PORT::detail
