#pragma once

#include "mechanics/one_way/filter.hpp"

namespace knack::inline KNACK_PORT::detail {

/// What a platform makes of one contact.
struct ContactDecision {
    bool solid = true;
    std::optional<PairCommand> command{};
};

/// Decides a contact whose `side` is a platform and whose other side is dynamic. It may replace the manifold.
ContactDecision decidePlatformContact(const PairTable& pairTable, StepMemory& memory, const PreSolveContext& call,
                                      Side side);
/// Whether a contact is false because it is with a seam of the ordinary solid on `side`.
bool isSeamContact(const PairTable& pairTable, const PreSolveContext& call, Side side);
/// Whether a predicted touch with a shape that Knack knows is solid.
bool isSolidTouch(const PairTable& pairTable, const ShapeRecord& target, const TouchQuery& query);

} // namespace knack::inline KNACK_PORT::detail
