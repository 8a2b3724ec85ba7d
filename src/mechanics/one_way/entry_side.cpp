#include "mechanics/one_way/entry_side.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

enum class Overlap { none, onFront, inside };

/// How far a point is in front of a face's plane.
float heightOver(const StripFace& face, Vec2 point) {
    return dot(point - face.from, face.normal);
}

bool isOverMiddle(const StripFace& face, Vec2 point) {
    return heightOver(face, point) > -0.5f * face.thickness - faceTolerance;
}

/// Calls `visit(convex, face)` for the strip's own part, with a null face, and for each face of its other parts.
template <typename Visit>
void forEachPiece(const FaceStrip& strip, Visit&& visit) {
    visit(strip.ground, nullptr);
    for (const StripFace& face : strip.faces()) {
        if (!face.own) {
            visit(face.convex(), &face);
        }
    }
}

bool isOrdinary(const StripFace* face) {
    return face != nullptr && face->state == FaceState::ordinary;
}

std::optional<Front> frontOfPiece(const FaceStrip& strip, const Convex& piece, const RiderSample& sample) {
    return frontOf(piece, strip.arc, sample, strip.isJunction(sample.between.point));
}

Overlap overlapAt(const FaceStrip& strip, const Convex& rider, Vec2 heading) {
    Overlap worst = Overlap::none;
    forEachPiece(strip, [&](const Convex& piece, const StripFace* face) {
        if (worst != Overlap::inside && !isOrdinary(face)) {
            if (const Separation between = separation(piece, rider); between.distance <= touchTolerance) {
                worst = frontOfPiece(strip, piece, {rider, between, heading}) ? Overlap::onFront : Overlap::inside;
            }
        }
    });
    return worst;
}

/// Where a move first brings a rider against the strip.
struct FirstTouch {
    float fraction = 0;
    std::optional<Front> front{};
    bool atOpenCorner = false; ///< Of the strip's own part.
};

std::optional<FirstTouch> firstTouchOf(const FaceStrip& strip, const Convex& part, const Motion& motion) {
    std::optional<FirstTouch> first;
    forEachPiece(strip, [&](const Convex& piece, const StripFace* face) {
        const std::optional<Touch> touch = timeOfImpact(piece, {}, part, motion);
        if (touch && (!first || touch->fraction < first->fraction) && (touch->fraction > 0 || !isOrdinary(face))) {
            const Vec2 point = touch->between.point;
            const RiderSample sample{transformed(part, motion.at(touch->fraction)), touch->between,
                                     motion.shiftAt(touch->fraction, point)};
            // Nothing comes into ordinary ground from the side, unless more of it is already holding the rider up.
            const bool isKept = isOrdinary(face) && isOverMiddle(*face, middleOf(sample.rider));
            const std::optional<Front> front = isKept ? Front{face->normal} : frontOfPiece(strip, piece, sample);
            first = {touch->fraction, front, front && front->face < 0 && face == nullptr && !strip.isJunction(point)};
        }
    });
    return first;
}

/// Whether a face that held the rider when the last step began goes on into this part.
bool wasCarriedOn(const FaceStrip& strip, const Convex& before) {
    return std::ranges::any_of(strip.faces(), [&](const StripFace& face) {
        return face.state == FaceState::held && separation(face.convex(), before).distance < partedGap;
    });
}

/// The engines say nothing of a chain's segment while a shape's centre is behind it, so no pair tells of this.
bool wasUnderStrip(const FaceStrip& strip, const Convex& before) {
    const StripFace* face = strip.faceAcross(middleOf(before));
    if (face == nullptr) {
        return isBehindChain(strip.ground, middleOf(before));
    }
    return face->state != FaceState::held && heightOver(*face, middleOf(before)) < 0;
}

/// How deep a rider is in the ordinary ground of the strip.
float sinkInOrdinary(const FaceStrip& strip, const Convex& rider) {
    float sink = 0;
    for (const StripFace& face : strip.faces()) {
        if (face.state == FaceState::ordinary) {
            const Separation between = separation(face.convex(), rider);
            if (const float lean = dot(between.normal, strip.up); lean > 0 && strip.arc.isFace(between.normal)) {
                sink = std::max(sink, -between.distance / lean);
            }
        }
    }
    return sink;
}

/// The outcome of following a path back.
struct Trace {
    std::optional<Front> front{};
    bool explained = false; ///< False if the rider was inside, or never touched the strip, all along the path.
};

// The rider is raised for all of its path, and comes down at the end. The last time that it was outside decides.
Trace traceBack(const FaceStrip& strip, const RiderApproach& rider, const Convex& before, const Convex& now) {
    const RiderPath& path = rider.path;
    const auto raised = [&](const Transform& pose, float lift) { return Transform{pose.p + lift * strip.up, pose.q}; };
    const float sink = sinkInOrdinary(strip, before);
    const std::array poses{raised(path.start, rider.liftAtStart + sink), raised(path.end, rider.liftAtEnd + sink),
                           raised(path.now, rider.liftAtEnd + sink), path.now};
    for (std::size_t to = poses.size() - 1; to > 0; --to) {
        if (to > 1 && poses[to - 1] == poses[to]) {
            continue;
        }
        const Motion motion = motionBetween(poses[to - 1], poses[to], path.localCentre);
        // Being lowered is no way of coming down on a corner.
        const bool lowering = to == poses.size() - 1;
        const Overlap overlap =
            overlapAt(strip, transformed(rider.part, motion.start), lowering ? Vec2{0, 0} : motion.shift);
        if (overlap == Overlap::onFront) {
            return {nearestFront(strip.ground, strip.arc, now), true};
        }
        const auto touch = overlap == Overlap::none ? firstTouchOf(strip, rider.part, motion) : std::nullopt;
        if (touch) {
            return {touch->front && !touch->atOpenCorner ? nearestFront(strip.ground, strip.arc, now) : touch->front,
                    true};
        }
    }
    return {};
}

/// A teleport has no path, so it is from behind if the rider's centre was below the level of the face that it is in.
bool wasTeleportedFromBehind(const FaceStrip& strip, const RiderApproach& rider, const Transform& from,
                             const Convex& now) {
    const Vec2 centre = toWorld(rider.path.now, rider.middle);
    const StripFace* face = strip.faceAcross(centre);
    const float level = face != nullptr
                            ? dot(centre, strip.up) - heightOver(*face, centre) / dot(face->normal, strip.up)
                            : dot(separation(strip.ground, now).point, strip.up);
    return dot(toWorld(from, rider.middle), strip.up) < level;
}

} // namespace

bool wasTeleported(const RiderApproach& rider) {
    return rider.path.wasPlaced() && !overlap(boundsOf(transformed(rider.part, rider.path.end)),
                                              boundsOf(transformed(rider.part, rider.path.now)));
}

bool wasPlacedFar(const RiderApproach& rider, Vec2 up) {
    const RiderPath& path = rider.path;
    const Vec2 axis = unrotate(path.now.q, up);
    const float height = extent(rider.part, axis) + extent(rider.part, -axis);
    return path.placedUnseen || wasTeleported(rider) ||
           (path.riderPlaced && dot(path.end.p - path.now.p, up) > height / 4);
}

bool wouldSolidKeep(const FaceStrip& strip, const Convex& rider) {
    const Vec2 centre = middleOf(rider);
    if (const StripFace* face = strip.faceAcross(centre)) {
        return isOverMiddle(*face, centre);
    }
    bool keeps = false;
    forEachPiece(strip, [&](const Convex& piece, const StripFace* face) {
        const Separation between = separation(piece, rider);
        keeps = keeps || ((face == nullptr || between.distance < 0) && strip.arc.isFace(between.normal));
    });
    return keeps;
}

// The strip may end before the ordinary ground does, so a rider can be past its end and still on it.
bool isOnOrdinary(const FaceStrip& strip, const Convex& rider) {
    const StripFace* across = strip.faceAcross(middleOf(rider));
    return (across == nullptr || isOrdinary(across)) && std::ranges::any_of(strip.faces(), [&](const StripFace& face) {
               return isOrdinary(&face) && separation(face.convex(), rider).distance < 0 &&
                      isOverMiddle(across != nullptr ? *across : face, middleOf(rider));
           });
}

bool stopsSweep(const FaceStrip& strip, const Front& front, const RiderSample& sample) {
    return strip.isJunction(sample.between.point) ||
           ((strip.arc.isSolid(sample.between.normal) || sample.between.distance < -faceTolerance) &&
            !isBeside(strip.ground, front, sample.rider));
}

std::optional<CandidateTouch> candidateTouch(const Convex& ground, const Convex& part, const RiderPath& path) {
    constexpr Metres stoppingGap{0.00625f}; // Metres: Box2D 3 stops shapes with sharp corners this far apart.
    const Motion motion = motionBetween(path.start, path.now, path.localCentre);
    std::optional<Touch> touch = timeOfImpact(ground, {}, part, motion);
    if (!touch) {
        touch = timeOfImpact(ground, {}, part, motion, stoppingGap);
    }
    if (!touch) {
        return std::nullopt;
    }
    const Transform pose = motion.at(touch->fraction);
    return {{pose, {transformed(part, pose), touch->between, motion.shiftAt(touch->fraction, touch->between.point)}}};
}

Box reachOf(const RiderApproach& rider) {
    const Box now = boundsOf(transformed(rider.part, rider.path.now));
    return wasTeleported(rider) ? now : merged(now, boundsOf(transformed(rider.part, rider.path.start)));
}

std::optional<Front> entryOf(const FaceStrip& strip, const RiderApproach& rider) {
    const std::optional<Front> front = plainEntryOf(strip, rider);
    return front ? front : tracedEntryOf(strip, rider);
}

std::optional<Front> plainEntryOf(const FaceStrip& strip, const RiderApproach& rider) {
    const RiderPath& path = rider.path;
    const Convex now = transformed(rider.part, path.now);
    const Separation between = separation(strip.ground, now);
    Vec2 heading = rider.heading;
    if (lengthSquared(heading) == 0 && !wasTeleported(rider)) {
        heading = motionBetween(path.start, path.now, path.localCentre).shiftAt(1, between.point);
    }
    const std::optional<Front> touching = frontOfPiece(strip, strip.ground, {now, between, heading});
    return touching && overlapAt(strip, now, heading) != Overlap::inside ? touching : std::nullopt;
}

std::optional<Front> tracedEntryOf(const FaceStrip& strip, const RiderApproach& rider) {
    const RiderPath& path = rider.path;
    const Convex now = transformed(rider.part, path.now);
    if (wasTeleported(rider)) {
        return wasTeleportedFromBehind(strip, rider, path.end, now)
                   ? std::nullopt
                   : std::optional{nearestFront(strip.ground, strip.arc, now)};
    }
    const Convex before = transformed(rider.part, path.start);
    const bool wasUnder = wasUnderStrip(strip, before);
    if ((!wasUnder && wasCarriedOn(strip, before)) || rider.wasOnOrdinary || isOnOrdinary(strip, before)) {
        return nearestFront(strip.ground, strip.arc, now);
    }
    const Trace trace = traceBack(strip, rider, before, now);
    const bool putInFront =
        path.carriedFrom ? !wasTeleportedFromBehind(strip, rider, *path.carriedFrom, now) && wouldSolidKeep(strip, now)
                         : path.placedUnseen && !wasUnder;
    if (!trace.explained && putInFront && separation(strip.ground, now).distance < 0) {
        return nearestFront(strip.ground, strip.arc, now);
    }
    return trace.front;
}

} // namespace knack::inline KNACK_PORT::detail
