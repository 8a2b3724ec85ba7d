#pragma once

#include "world/parts.hpp"

#include <span>

namespace knack::inline KNACK_PORT::detail {

enum class PassingStage {
    projectile, ///< A projectile's rules let it through.
    inside,     ///< It was found inside a platform, and still is.
    held,       ///< It came to a platform from the front, and still touches it.
};

/// A part about which a decision stands until the body is clear: a platform, or a target that it pierced.
struct Passing {
    Part part{};
    Vec2 entry{0, 0}; ///< The normal of the face that it pierced, or zero.
    PassingStage stage = PassingStage::projectile;
};

inline bool isPassingThrough(std::span<const Passing> passing, Part part) {
    return std::any_of(passing.begin(), passing.end(), [&](const Passing& known) {
        return known.stage != PassingStage::held && samePart(known.part, part);
    });
}

/// A moving shape at the moment it touches another, now or in a prediction. All of it is in the world's frame.
struct TouchQuery {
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
    /// Whether the mover is a real body where it is now, so that all that Knack has seen of it counts.
    bool present = false;
    /// In the target's frame: takes the mover back to where its last move began, if that is known.
    std::optional<Transform> start{};
    Vec2 centre{0, 0};        ///< In the target's frame: the mover's centre of mass.
    Vec2 contactNormal{0, 0}; ///< Of the contact that the engine would make, towards the mover, or zero if unknown.
};

} // namespace knack::inline KNACK_PORT::detail
