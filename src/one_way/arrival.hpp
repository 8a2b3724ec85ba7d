#pragma once

#include "engine/types.hpp"

namespace knack::inline KNACK_PORT::detail {

/// A moving shape at the moment it touches another, now or in a prediction. All of it is in the world's frame.
struct Arrival {
    Part mover;
    const Convex& moverConvex;
    Part target;
    const Convex& targetConvex;
    Transform targetTransform; ///< Of the target's body at that moment.
    Separation between;        ///< From the target to the mover.
    Vec2 velocity;             ///< Of the mover's touching point, less that of the target's.
    /// Whether this happens in the coming step, so that what the mover's body is passing through now still counts.
    bool imminent = false;
    Categories categories = allCategories; ///< Those of a mover that has no shape.
};

} // namespace knack::inline KNACK_PORT::detail
