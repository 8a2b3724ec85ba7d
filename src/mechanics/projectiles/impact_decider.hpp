#pragma once

#include "mechanics/projectiles/event_queue.hpp"
#include "mechanics/projectiles/targets.hpp"
#include "query/collision_rule.hpp"

namespace knack::inline KNACK_PORT::detail {

/// What an impact does, by the projectile's past, the target's hardness and the game's veto.
class ImpactDecider final : public ImpactRule {
public:
    ImpactDecider(Context& context, const CollisionRule& rule, const ProjectileTables& tables, const Targets& targets,
                  const EventQueue& eventQueue)
        : context_{context}, rule_{rule}, tables_{tables}, targets_{targets}, eventQueue_{eventQueue} {}

    [[nodiscard]] ImpactDecision decide(const Approach& approach, float closing,
                                        const ImpactHistory& history) const override;
    [[nodiscard]] Body shooterOf(Body body) const override;

    Veto veto;

private:
    [[nodiscard]] ImpactDecision decideFirstTouch(Slot slot, const Approach& approach) const;

    Context& context_;
    const CollisionRule& rule_;
    const ProjectileTables& tables_;
    const Targets& targets_;
    const EventQueue& eventQueue_;
};

/// The rebound that a bounce begins at the time `clock`.
Rebound reboundFrom(const Approach& approach, double clock, float timeStep);
/// Whether a touch is part of the last rebound, and so gets no decision of its own.
bool continuesRebound(const ProjectileRow& row, const Approach& approach, const ImpactHistory& history);

} // namespace knack::inline KNACK_PORT::detail
