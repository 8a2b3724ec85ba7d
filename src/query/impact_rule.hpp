#pragma once

#include "query/touch_query.hpp"

#include <knack/projectiles.hpp>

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

/// The figures of an impact, without the engine's identities.
struct ImpactData {
    Vec2 point{0, 0};
    Vec2 normal{0, 0};
    float speed = 0;
    float impulse = 0;
    float depth = 0;
    Tag targetTag = 0;
    Vec2 centre{0, 0}; ///< Of the projectile, which tells from what side of a thin wall it came.
};

/// The last bounce. Touches that follow at once on the same surface belong to it, and get no decision of their own.
struct Rebound {
    Vec2 point{0, 0};
    Vec2 normal{0, 0};
    double until = 0;   ///< Seconds, by the clock of whoever keeps it.
    double seen = 0;    ///< When the surface was at `point`, by the same clock.
    float timeStep = 0; ///< Of the step that held it, as the game may change the rate.
};

/// What a projectile is in the middle of. The step takes it from its tables, and a preview keeps its own.
struct ImpactHistory {
    std::span<const Passing> passing{};
    Rebound rebound{}; ///< In the world.
    double clock = 0;  ///< At the start of the step.
    float timeStep = 0;
};

enum class Outcome {
    bounce,
    stick,
    pierce,
    pass,   ///< It begins to go through, at no cost.
    ignore, ///< It is going through already, or the touch is too gentle to need Knack.
};

struct ImpactDecision {
    Outcome outcome = Outcome::bounce;
    ImpactData data{};
    Vec2 toSeat{0, 0};          ///< If it sticks: the move from Approach::transform to where it rests.
    float keptSpeed = 1;        ///< If it pierces: the share of Approach::velocity that it keeps.
    Vec2 entry{0, 0};           ///< If it passes: the normal of the pierced sheet that the part continues, or zero.
    bool beginsRebound = false; ///< If it bounces: whether this is a new hit, and not the rest of the last one.
};

/// The one rule for what an impact does. The mechanic implements it, so this layer needn't include it.
class ImpactRule {
public:
    /// It only reads, and asks the game's veto. `closing` is how fast the touching points meet, in m/s.
    [[nodiscard]] virtual ImpactDecision decide(const Approach& approach, float closing,
                                                const ImpactHistory& history) const = 0;
    /// The body that a projectile flies through. None if it has none, or is no projectile.
    [[nodiscard]] virtual Body shooterOf(Body body) const = 0;

protected:
    ~ImpactRule() = default;
};

} // namespace knack::inline KNACK_PORT::detail
