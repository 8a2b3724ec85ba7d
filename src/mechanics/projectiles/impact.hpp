#pragma once

// What an impact comes to. It only reads, and serves the step and previews alike.

#include "mechanics/projectiles/tables.hpp"

namespace knack::inline KNACK_PORT::detail {

/// A projectile at the moment it touches a part, or nearly does, now or in a prediction. All in the world's frame.
struct Approach {
    Body body{};         ///< The projectile. Only its mass and shapes are read, so it may be disabled.
    Transform transform; ///< Of `body` at that moment.
    Part target;
    Transform targetTransform; ///< Of the target's body at that moment.
    Separation between;        ///< From the target to the projectile.
    /// Of the projectile's centre of mass, less that of the target's touching point. The spin is left out, so the
    /// decision on a throwing star doesn't depend on which way its point happens to be moving.
    Vec2 velocity{0, 0};
};

enum class Outcome { bounce, stick, pierce, pass };

struct ImpactDecision {
    Outcome outcome = Outcome::bounce;
    ImpactData data{};
    Vec2 toSeat{0, 0};   ///< If it sticks: the move from Approach::transform to where it rests.
    float keptSpeed = 1; ///< If it pierces: the share of Approach::velocity that it keeps.
};

/// A bounce, with the figures of the impact.
ImpactDecision measureImpact(const Approach& approach);
/// The outcome by hardness, angle and thickness.
ImpactDecision decideImpact(const ProjectileRow& row, const TargetOptions& target, const Approach& approach);

/// The mass of a body as an impact feels it: 0 stands for one that nothing moves.
inline float movableMassOf(Body body) {
    return port::isDynamic(body) ? port::massOf(body) : 0;
}

} // namespace knack::inline KNACK_PORT::detail
