#pragma once

#include "one_way/arrival.hpp"
#include "one_way/ledger.hpp"

namespace knack::inline KNACK_PORT::detail {

/// What kind of touch is being judged, which decides what may be read and what may be remembered.
enum class Occasion {
    discrete,   ///< The start of a step. Any body may be read.
    impact,     ///< Continuous collision that is solved at once. The pair is at the pose of impact.
    candidate,  ///< Continuous collision that may come to nothing. The pair is at the end of its move.
    imminent,   ///< A sweep ahead of the coming step.
    prediction, ///< A sweep further ahead, when today's pairs will no longer hold.
};

/// One part of a rider beside one part of some ground, seen from the ground's body.
struct Meeting {
    /// A contact of the step, with the ground on `side`.
    Meeting(const Encounter& encounter, Side side);
    Meeting(const ShapeRecord& record, const Arrival& arrival);

    /// Another part in the ground's frame, unless its body may not be read on this occasion.
    [[nodiscard]] std::optional<Convex> see(Part other) const;
    /// A body of the rider's group in the ground's frame. In continuous collision, where most can't be read, it is
    /// as it was when the step began, if that is known.
    [[nodiscard]] std::optional<Transform> seeRider(const Context& context, Body body) const;
    /// The rider where the engine has it now.
    [[nodiscard]] Moment now() const;
    /// The rider as it was when its last move began, on a discrete occasion.
    [[nodiscard]] Convex riderBefore(const Context& context) const;
    /// A part when it first came within `gap` of the ground on its way to where it is, if it did.
    [[nodiscard]] std::optional<Moment> firstMoment(const Context& context, Part other, float gap = 0) const;
    /// The rider when continuous collision would stop it.
    [[nodiscard]] std::optional<Moment> candidateMoment(const Context& context) const;

    Occasion occasion;
    const ShapeRecord& record;
    Part groundPart;
    Part riderPart;
    Body rider;
    Transform frame; ///< Of the ground's body.
    Convex ground;
};

/// The rider of a predicted touch, in the frame of the target's body.
Moment momentOf(const Arrival& arrival);

} // namespace knack::inline KNACK_PORT::detail
