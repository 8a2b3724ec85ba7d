#include "mechanics/one_way/rider_facts.hpp"

#include "base/hasher.hpp"
#include "mechanics/one_way/seam_cover.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

constexpr int fewParts = 3;

FaceState faceStateFor(PairState state) {
    switch (state) {
    case PairState::solid: return FaceState::held;
    case PairState::passing: return FaceState::passing;
    case PairState::dropping: return FaceState::dropping;
    default: return FaceState::undecided;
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

} // namespace

void mark(FaceStrip& strip, ShapeRef shape, int child, FaceState state) {
    for (StripFace& face : strip.faces()) {
        if (face.record->self == shape && face.child == child && face.state != FaceState::ordinary &&
            !(face.cropped && state == FaceState::passing)) {
            face.state = std::max(face.state, state);
        }
    }
}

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

RiderFacts::RiderFacts(const PairTable& pairTable, const LocalPair& localPair, StepMemory* memory)
    : pairTable_{pairTable}, localPair_{localPair}, platform_{*pairTable.platformOf(&localPair.record)},
      part_{pairTable.partOf(localPair.record, localPair.groundPart.child)}, group_{localPair.rider}, memory_{memory},
      shares_{memory != nullptr && !port::hasFewParts(localPair.rider, fewParts)} {}

template <typename Visit>
void RiderFacts::forEachPart(const Transform& pose, Shape except, Visit&& visit) const {
    for (const Body body : group_) {
        if (const auto seen = same(body, localPair_.rider) ? pose : localPair_.poseOf(pairTable_.context, body)) {
            pairTable_.forEachRiderPart(body, localPair_.groundPart.shape, except,
                                        [&](Part part) { visit(part, transformed(port::convexOf(part), *seen)); });
        }
    }
}

template <typename Answer, typename WorkOut>
Answer RiderFacts::shared(StepCache<BodyQuestion, Answer> StepMemory::* cache, std::span<const StripFace> faces,
                          Body body, const Transform& riderPose, const Transform& askedPose, WorkOut&& workOut) const {
    if (!shares_) {
        return workOut();
    }
    Hasher strip;
    for (const StripFace& face : faces) {
        strip.add(face.record->self.slot, face.child, face.state);
    }
    const BodyQuestion question{port::keyOf(localPair_.rider), port::keyOf(body), part_,    strip.value(),
                                localPair_.occasion,           riderPose,         askedPose};
    Hasher key;
    key.add(question.rider, question.body, part_.shape.slot, part_.child, question.strip);
    return (memory_->*cache).get(key.value() | 1U, question, workOut);
}

template <typename Visit>
void RiderFacts::forEachCommand(Visit&& visit) const {
    for (const Body body : group_) {
        memory_->commands.forEachAbout(port::keyOf(body), [&](const PairCommand& command) {
            if (command.state && (command.state != PairState::solid || same(body, localPair_.rider))) {
                visit(command.part, faceStateFor(*command.state));
            }
        });
    }
}

const Pair* RiderFacts::ownHeldPair() const {
    return pairTable_.findPair(localPair_.rider,
                               [&](const Pair& pair) { return pair.part == part_ && pair.state == PairState::solid; });
}

// It spans the whole group, so every shape of a body gets the same strip.
FaceStrip RiderFacts::stripFor(const RiderApproach& rider) const {
    const auto reachOfGroup = [&] {
        const Shape except =
            shares_ || port::childCount(localPair_.riderPart.shape) > 1 ? Shape{} : localPair_.riderPart.shape;
        std::optional<Box> reach = isNone(except) ? std::nullopt : std::optional{reachOf(rider)};
        forEachPart(rider.path.now, except, [&](Part part, const Convex& convex) {
            const bool isOwn = same(port::bodyOf(part.shape), localPair_.rider);
            const Box box = isOwn ? reachOf({port::convexOf(part), rider.path}) : boundsOf(convex);
            reach = merged(reach.value_or(box), box);
        });
        return reach ? *reach : boundsOf(localPair_.ground);
    };
    const Box reach =
        shared(&StepMemory::reaches, {}, localPair_.rider, rider.path.now, rider.path.start, reachOfGroup);
    FaceStrip strip{pairTable_, localPair_, platform_.arc, reach};
    markPairs(strip, pairTable_, localPair_, group_);
    return strip;
}

FaceState RiderFacts::ownStateThisStep() const {
    FaceState own = FaceState::undecided;
    forEachCommand(
        [&](const PlatformPart& part, FaceState state) { own = part == part_ ? std::max(own, state) : own; });
    return own;
}

void RiderFacts::markThisStep(FaceStrip& strip) const {
    for (StripFace& face : strip.faces()) {
        face.state = face.state == FaceState::held ? FaceState::undecided : face.state;
    }
    pairTable_.forEachPair(localPair_.rider, [&](const Pair& pair) {
        if (pair.state == PairState::solid && pair.seen.get() == pairTable_.context.step) {
            mark(strip, pair.part.shape, pair.part.child, FaceState::held);
        }
    });
    forEachCommand([&](const PlatformPart& part, FaceState state) { mark(strip, part.shape, part.child, state); });
}

std::optional<Front> RiderFacts::entryWithPast(const FaceStrip& strip, Body body, RiderApproach rider) const {
    if (const std::optional<Front> front = plainEntryOf(strip, rider)) {
        return front;
    }
    const BodyPast past = shared(&StepMemory::pasts, strip.faces(), body, rider.path.now, rider.path.start,
                                 [&] { return pastOf(strip, body, rider.path); });
    rider.wasOnOrdinary = past.wasOnOrdinary;
    rider.middle = past.middle;
    addLifts(strip, body, past.growth, rider);
    return tracedEntryOf(strip, rider);
}

BodyPast RiderFacts::pastOf(const FaceStrip& strip, Body body, const RiderPath& path) const {
    BodyPast past;
    std::optional<Box> bounds;
    pairTable_.forEachRiderPart(body, localPair_.groundPart.shape, [&](Part part) {
        const Convex convex = port::convexOf(part);
        bounds = merged(bounds.value_or(boundsOf(convex)), boundsOf(convex));
        past.wasOnOrdinary = past.wasOnOrdinary ||
                             (strip.has(FaceState::ordinary) && isOnOrdinary(strip, transformed(convex, path.start)));
    });
    past.middle = bounds ? lerp(bounds->lower, bounds->upper, 0.5f) : path.localCentre;
    if (const PoseRecord* record = localPair_.isContinuous() ? nullptr : pairTable_.context.history.find(body)) {
        const Vec2 normal = strip.faces().empty() ? strip.up : strip.faces().front().normal;
        past.growth =
            BodyExtents{body}.growthSince(record->outline, unrotate(path.now.q, -normal)) / dot(normal, strip.up);
    }
    return past;
}

void RiderFacts::addLifts(const FaceStrip& strip, Body body, float growth, RiderApproach& rider) const {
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
    rider.liftAtStart = sinkAtStart + growth;
    rider.liftAtEnd = std::min(sinkAtStart, sinkAtEnd) + growth;
}

// A solid pushes each shape out by its own shortest way, so one shape is enough to keep a body on it.
bool RiderFacts::wouldSolidKeepBody(const FaceStrip& strip, const RiderApproach& rider) const {
    bool kept = wouldSolidKeep(strip, transformed(rider.part, rider.path.now));
    forEachPart(rider.path.now, localPair_.riderPart.shape, [&](Part part, const Convex& convex) {
        kept = kept || (same(port::bodyOf(part.shape), localPair_.rider) && wouldSolidKeep(strip, convex));
    });
    return kept;
}

bool RiderFacts::standsOnAnotherShape() const {
    bool stands = false;
    forEachPart(toLocal(localPair_.frame, port::transformOf(localPair_.rider)), localPair_.riderPart.shape,
                [&](Part part, const Convex& convex) {
                    stands = stands || (same(port::bodyOf(part.shape), localPair_.rider) &&
                                        separation(localPair_.ground, convex).distance < touchingGap &&
                                        faceUnder(localPair_.ground, platform_.arc, convex, faceTolerance));
                });
    return stands;
}

bool RiderFacts::wasPassingOnLevel(const RiderApproach& rider, Vec2 up) const {
    const bool wasLower = gapAlong(localPair_.ground, transformed(rider.part, rider.path.end), up) < -faceTolerance;
    return pairTable_.findPair(group_, [&](const Pair& pair) {
        const Part part = pair.state == PairState::cleared ? pairTable_.nativeOf(pair.part) : Part{};
        return !isNone(part.shape) &&
               (pair.part.platform == part_.platform ||
                (wasLower && isOnLevel(localPair_.ground, up, convexIn(localPair_.frame, part))));
    });
}

bool RiderFacts::hasGroupLanded(const FaceStrip& strip) const {
    return strip.has(FaceState::held) || pairTable_.findPair(group_, [&](const Pair& pair) {
        return pair.state == PairState::solid &&
               (pair.part == part_ || std::ranges::any_of(strip.faces(), [&](const StripFace& face) {
                    return face.record->self == pair.part.shape && face.child == pair.part.child;
                }));
    });
}

bool RiderFacts::isRestBehind(const FaceStrip& strip, const RiderPath& path, const Transform& pose) const {
    const Shape own = localPair_.riderPart.shape;
    const ShapesBehind behind = shared(&StepMemory::shapesBehind, strip.faces(), localPair_.rider, path.now, pose,
                                       [&] { return shapesBehind(strip, pose, shares_ ? Shape{} : own); });
    return behind.several || (!isNone(behind.first) && !same(behind.first, own));
}

ShapesBehind RiderFacts::shapesBehind(const FaceStrip& strip, const Transform& pose, Shape except) const {
    const auto isIn = [&](const Convex& convex) {
        return separation(strip.ground, convex).distance < -faceTolerance ||
               std::ranges::any_of(
                   strip.faces(),
                   [&](const StripFace& face) {
                       return face.state != FaceState::ordinary && isInOrUnder(face.convex(), face.normal, convex);
                   });
    };
    const auto isBehind = [&](Part part, const Convex& convex) {
        if (localPair_.isContinuous()) {
            return isIn(convex);
        }
        const Body body = port::bodyOf(part.shape);
        const RiderApproach other{port::convexOf(part), lastPathOf(pairTable_.context, body, localPair_.record.body)};
        return (isIn(convex) || (!wasTeleported(other) && isIn(transformed(other.part, other.path.start)))) &&
               !entryWithPast(strip, body, other);
    };
    ShapesBehind behind;
    forEachPart(pose, except, [&](Part part, const Convex& convex) {
        if (!behind.several && !same(part.shape, behind.first) && isBehind(part, convex)) {
            behind = {part.shape, !isNone(behind.first)};
        }
    });
    return behind;
}

} // namespace knack::inline KNACK_PORT::detail
