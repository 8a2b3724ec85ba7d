#pragma once

#include "mechanics/one_way/pair_table.hpp"
#include "query/touch_query.hpp"

namespace knack::inline KNACK_PORT::detail {

/// What kind of touch is being judged, which decides what may be read and what may be remembered.
enum class Occasion {
    discrete,   ///< The start of a step. Any body may be read.
    impact,     ///< Continuous collision that is solved at once. The pair is at the pose of impact.
    candidate,  ///< Continuous collision that may come to nothing. The pair is at the end of its move.
    present,    ///< Between steps, with the rider where it is. Any body may be read.
    imminent,   ///< A sweep ahead of the coming step.
    prediction, ///< A sweep further ahead, when today's pairs will no longer hold.
};

/// One part of a rider beside one part of some ground, seen from the ground's body.
struct LocalPair {
    /// A contact of the step, with the ground on `side`.
    LocalPair(const PreSolveContext& call, Side side);
    LocalPair(const ShapeRecord& target, const TouchQuery& query);
    /// Two parts where they are, between steps.
    LocalPair(const ShapeRecord& target, int child, Part own);

    /// In continuous collision, other workers may be moving any body but the pair's own and the static ones.
    [[nodiscard]] bool mayRead(Body body) const {
        return !isContinuous() || same(body, record.body) || same(body, rider) || port::kindOf(body) == BodyKind::fixed;
    }
    /// Another body in the ground's frame. Where it may not be read, it is as it was when the step began, if that is
    /// known.
    [[nodiscard]] std::optional<Transform> poseOf(const Context& context, Body body) const;
    /// The rider where the engine has it now.
    [[nodiscard]] RiderSample now() const;
    [[nodiscard]] bool isContinuous() const { return occasion == Occasion::impact || occasion == Occasion::candidate; }

    Occasion occasion;
    const ShapeRecord& record;
    Part groundPart;
    Part riderPart;
    Body rider;
    Transform frame; ///< Of the ground's body.
    Convex ground;
};

/// A part where it is now, in some body's frame.
inline Convex convexIn(const Transform& frame, Part part) {
    return transformed(port::convexOf(part), toLocal(frame, frameOf(part)));
}

/// The rider of a predicted touch, in the frame of the target's body.
RiderSample sampleOf(const TouchQuery& query);

} // namespace knack::inline KNACK_PORT::detail
