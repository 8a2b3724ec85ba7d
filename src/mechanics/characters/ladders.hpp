#pragma once

#include "query/colliders.hpp"

#include <optional>

namespace knack::inline KNACK_PORT::detail {

/// The ladders that the lower half of a character is on.
struct LadderHold {
    Vec2 velocity{0, 0};
    float rise = 0;         ///< From its soles up to where it would stand on their top.
    bool leadsDown = false; ///< They go on below its soles.
};

/// `mover` has begun with the character's body.
std::optional<LadderHold> findLadder(const Context& context, const Colliders& mover);

} // namespace knack::inline KNACK_PORT::detail
