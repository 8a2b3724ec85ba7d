#pragma once

// How far a projectile gets into its target.

#include "mechanics/projectiles/tables.hpp"

namespace knack::inline KNACK_PORT::detail {

/// How much of the line through a point lies inside a piece.
float chordOf(const Convex& convex, Vec2 point, Vec2 direction);

/// One hit on a target, for projectiles and hitscan alike.
class Penetration {
public:
    /// `speed` and `impulse` are along the normal. `deepest` is the depth at an infinite speed.
    Penetration(const TargetOptions& target, float speed, float impulse, float deepest);

    [[nodiscard]] float depth() const;
    /// The share of its speed that is left beyond a thickness, which must be less than depth().
    [[nodiscard]] float keptSpeed(float thickness) const;

private:
    float speed_;
    float deepest_;
    float leastSpeed_;
};

/// A bounce, with the figures of the impact.
ImpactDecision measureImpact(const Approach& approach);
/// The outcome by hardness, angle and thickness.
ImpactDecision decidePenetration(const ProjectileRow& row, const TargetOptions& target, const Approach& approach);

} // namespace knack::inline KNACK_PORT::detail
