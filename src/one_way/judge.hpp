#pragma once

#include "one_way/side_filter.hpp"

namespace knack::inline KNACK_PORT::detail {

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
