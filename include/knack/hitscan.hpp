/// @file
/// Instant shots, which pierce or stop by the hardness of their targets. See Mechanics::hitscan().
#pragma once

#include <knack/queries.hpp>

namespace knack::inline KNACK_PORT {

struct HitscanOptions {
    float mass = 0.01f;                       ///< Of the bullet. kg, above 0.
    float speed = detail::defaultLength(800); ///< m/s, above 0. The engine's cap doesn't apply.
    /// The thickest pierceable shape that it could pass at any speed. Metres, 0 or more.
    float maxDepth = detail::defaultLength(0.5f);
    /// What it can hit. Give the shooter as `body`. Hurtboxes are always reported, and don't slow it.
    QueryOptions filter{};
};

struct HitscanHit : QueryHit {
    Tag targetTag = 0;    ///< From the TargetOptions of `shape`.
    float speed = 0;      ///< Of the bullet as it arrives, in m/s.
    Vec2 impulse{0, 0};   ///< The momentum that it leaves in the body, in N·s.
    bool pierced = false; ///< It went on.
};

} // namespace knack::inline KNACK_PORT
