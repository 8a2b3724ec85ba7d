#pragma once

#include "base/command_queue.hpp"
#include "mechanics/projectiles/hurtboxes.hpp"
#include "mechanics/projectiles/impact_decider.hpp"
#include "mechanics/projectiles/stuck_projectiles.hpp"
#include "mechanics/projectiles/tunnelling_guard.hpp"

#include <knack/flight.hpp>

namespace knack::inline KNACK_PORT::detail {

inline TailDrag tailDragOf(const ProjectileOptions& options) {
    return {.constant = options.drag, .tail = options.tail, .forward = options.tip - options.tail};
}

/// The life of a loose projectile: drag, and what it does to whatever it meets.
class LooseProjectiles {
public:
    LooseProjectiles(Context& context, const CollisionRule& rule, ProjectileTables& tables, const Targets& targets,
                     const ImpactRule& impacts, StuckProjectiles& stuck, EventQueue& eventQueue)
        : context_{context}, tables_{tables}, targets_{targets}, impacts_{impacts}, stuck_{stuck},
          eventQueue_{eventQueue}, sweep_{context, rule}, guard_{context, rule, tables},
          hurtboxes_{context, tables, targets, eventQueue} {
        passing_.reserve(usualPassages);
    }

    /// Before a step: applies forces, and settles the impacts that the step holds.
    void advance();
    /// During a step, from any thread: a solid contact, which may be an impact that advance() couldn't predict.
    void notice(const PreSolveContext& call);
    /// After a step: settles those.
    void finish();

private:
    /// What is left of a projectile's step after an impact.
    enum class Rest {
        unchanged,
        slowed, ///< It needs a new sweep.
        over,
    };

    /// An impact that the engine resolved in the middle of its step.
    struct UnpredictedImpact {
        Slot slot = noSlot;
        Approach approach;
        Vec2 velocity{0, 0}; ///< The projectile's own, just before.
        float spin = 0;
    };

    struct FlyingProjectile {
        Slot slot = noSlot;
        Body body{};
        Vec2 velocity{0, 0};  ///< As the engine's step began.
        Transform swept{};    ///< How far its path has been swept for hurtboxes, if there are any.
        float sweptUntil = 0; ///< The same, as a share of the step.
    };

    void leaveShooter(ProjectileRow& row, Body body);
    void fly(FlyingProjectile& flight, Part only);
    void reportUnpredictedBounce(const FlyingProjectile& flight);
    Rest meet(FlyingProjectile& flight, const Motion& motion, const PredictedTouch& touch);
    void carryOut(Slot slot, const Approach& approach, const ImpactDecision& decision);
    void settle(const UnpredictedImpact& impact);
    /// It lasts until the next call.
    [[nodiscard]] ImpactHistory historyOf(const ProjectileRow& row, const Approach& approach);

    Context& context_;
    ProjectileTables& tables_;
    const Targets& targets_;
    const ImpactRule& impacts_;
    StuckProjectiles& stuck_;
    EventQueue& eventQueue_;
    ProjectileSweep sweep_;
    TunnellingGuard guard_;
    HurtboxSweep hurtboxes_;
    std::vector<FlyingProjectile> flying_;
    std::vector<Passing> passing_;
    CommandQueue<UnpredictedImpact> unpredicted_;
    std::vector<Slot> diverted_; ///< Those whose bounce was undone, so that their later impacts never happened.
};

} // namespace knack::inline KNACK_PORT::detail
