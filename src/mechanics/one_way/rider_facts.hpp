#pragma once

#include "mechanics/one_way/entry_side.hpp"
#include "mechanics/one_way/step_memory.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Raises the state of the strip's faces on one part. Passing outranks being held, but a rider may be passing the
/// stretch of a cropped face that is not in the strip.
void mark(FaceStrip& strip, ShapeRef shape, int child, FaceState state);
/// A group passes as one, but each of its bodies is held by itself.
void markPairs(FaceStrip& strip, const PairTable& pairTable, const LocalPair& localPair, const Group& group);

/// What is known of a real rider beyond one contact: its pairs, its past, and the rest of its shapes and joints.
class RiderFacts {
public:
    /// The local pair's ground must be a platform. `memory` is for a contact of the step under way.
    RiderFacts(const PairTable& pairTable, const LocalPair& localPair, StepMemory* memory);

    [[nodiscard]] bool isPassing() const { return pairTable_.isPassing(group_, part_); }
    [[nodiscard]] const Pair* ownHeldPair() const;
    [[nodiscard]] FaceStrip stripFor(const RiderApproach& rider) const;
    /// How this step's commands leave the pair's own part.
    [[nodiscard]] FaceState ownStateThisStep() const;
    void markThisStep(FaceStrip& strip) const;
    /// entryOf() for one part of a body of the group, with what the rest of that body and its pairs say about it.
    [[nodiscard]] std::optional<Front> entryWithPast(const FaceStrip& strip, Body body, RiderApproach rider) const;
    [[nodiscard]] bool wouldSolidKeepBody(const FaceStrip& strip, const RiderApproach& rider) const;
    /// Whether another shape of the rider's body rests on the face.
    [[nodiscard]] bool standsOnAnotherShape() const;
    /// Whether the game has just taken the group out of this platform, or one level with it, as a wrap does.
    [[nodiscard]] bool wasPassingOnLevel(const RiderApproach& rider, Vec2 up) const;
    /// Whether some body of the group stands on the strip.
    [[nodiscard]] bool hasGroupLanded(const FaceStrip& strip) const;
    /// Whether another shape of the group is among the ShapesBehind.
    [[nodiscard]] bool isRestBehind(const FaceStrip& strip, const RiderPath& path, const Transform& pose) const;

private:
    /// Calls `visit(part, state)` for what this step's commands say of the rider.
    template <typename Visit>
    void forEachCommand(Visit&& visit) const;
    [[nodiscard]] BodyPast pastOf(const FaceStrip& strip, Body body, const RiderPath& path) const;
    void addLifts(const FaceStrip& strip, Body body, float growth, RiderApproach& rider) const;
    [[nodiscard]] ShapesBehind shapesBehind(const FaceStrip& strip, const Transform& pose, Shape except) const;
    /// Calls `visit(part, convex)` for the group's parts, as far as they may be read on this occasion. `pose` is that
    /// of the rider's own body.
    template <typename Visit>
    void forEachPart(const Transform& pose, Shape except, Visit&& visit) const;
    /// `workOut()`, or what it gave for another contact of this step.
    template <typename Answer, typename WorkOut>
    Answer shared(StepCache<BodyQuestion, Answer> StepMemory::* cache, std::span<const StripFace> faces, Body body,
                  const Transform& riderPose, const Transform& askedPose, WorkOut&& workOut) const;

    const PairTable& pairTable_;
    const LocalPair& localPair_;
    const Platform& platform_;
    PlatformPart part_;
    Group group_;
    StepMemory* memory_;
    bool shares_; ///< A look over the group costs more than a look in the caches.
};

} // namespace knack::inline KNACK_PORT::detail
