#pragma once

#include "one_way/meeting.hpp"

namespace knack::inline KNACK_PORT::detail {

/// A change to a pair, to be made after the step.
struct PairNote {
    PlatformPart part{};
    Body rider{};
    std::optional<PairState> state{}; ///< None ends the pair.
    Front front{};
    Vec2 point{0, 0}; ///< In the world.
    Vec2 normal{0, 0};
    float speed = 0;
};

/// What a platform makes of one contact.
struct Decision {
    bool solid = true;
    std::optional<PairNote> note{};
};

/// Decides a contact whose `side` is a platform and whose other side is dynamic. It may replace the manifold.
Decision ruleOn(const Ledger& ledger, const NoteQueue<PairNote>& notes, const Encounter& encounter, Side side);
/// Whether a contact is false because it is with a seam of the ordinary solid on `side`.
bool isSeamContact(const Ledger& ledger, const Encounter& encounter, Side side);
/// Whether a predicted touch with a shape that Knack knows is solid.
bool isSolidTouch(const Ledger& ledger, const ShapeRecord& target, const Arrival& arrival);

} // namespace knack::inline KNACK_PORT::detail
