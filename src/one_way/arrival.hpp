#pragma once

#include "engine/types.hpp"

#include <span>

namespace knack::inline KNACK_PORT::detail {

enum class PassingStage {
    projectile, ///< A projectile's rules let it through.
    begun,      ///< It was found inside a platform at the start of this step.
    continued,  ///< It was found inside a platform in an earlier step, and still is.
};

/// A part that a previewed body doesn't collide with until it is clear: a one-way platform, or a target it pierced.
struct Passing {
    Part part{};
    Vec2 entry{0, 0}; ///< The normal of the face that it pierced, or zero.
    PassingStage stage = PassingStage::projectile;
};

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
    std::span<const Passing> passing{};    ///< What a previewed mover is inside at that moment.
    bool swept = false;                    ///< Whether continuous collision finds it, and not the start of a step.
};

} // namespace knack::inline KNACK_PORT::detail
