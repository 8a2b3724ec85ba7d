#pragma once

#include "base/command_queue.hpp"
#include "mechanics/projectiles/stuck_projectiles.hpp"
#include "mechanics/projectiles/targets.hpp"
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
                     StuckProjectiles& holds, EventQueue& eventQueue)
        : context_{context}, rule_{rule}, tables_{tables}, targets_{targets}, stuck_{holds}, eventQueue_{eventQueue},
          sweep_{context, rule}, guard_{context, rule, tables} {}

    /// Before a step: applies drag, and settles the impacts that the step holds.
    void advance();
    /// During a step, from any thread: a solid contact, which may be an impact that advance() couldn't predict.
    void notice(const PreSolveContext& call);
    /// After a step: settles those.
    void finish();

    /// What an impact comes to, with the game's veto.
    [[nodiscard]] ImpactDecision preSolve(Slot slot, const Approach& approach) const;
    /// Whether a part belongs to the same sheet as one that was pierced through a face with the normal `entry`.
    [[nodiscard]] bool continuesSheet(const ProjectileRow& row, Part pierced, Vec2 entry, Part next) const;

    Veto veto;

private:
    /// What is left of a projectile's step after an impact.
    enum class Rest {
        unchanged,
        slowed, ///< It needs a new sweep.
        over,
    };

    /// An impact that the engine resolved in the middle of its step.
    struct Surprise {
        Slot slot = noSlot;
        Approach approach;
        Vec2 velocity{0, 0}; ///< The projectile's own, just before.
        float spin = 0;
    };

    struct InFlight {
        Slot slot = noSlot;
        Body body{};
        Vec2 velocity{0, 0}; ///< As the engine's step began.
    };

    void fly(Slot slot, Body body, Part only);
    void reportKnock(const InFlight& flight);
    Rest meet(Slot slot, const Motion& motion, const PredictedTouch& touch);
    void pierce(Slot slot, const Approach& approach, const ImpactDecision& decision);
    void bounce(Slot slot, const Approach& approach, const ImpactDecision& decision);
    void settle(const Surprise& surprise);
    [[nodiscard]] bool continuesRebound(const ProjectileRow& row, const Approach& approach) const;
    /// The passage through the pierced sheet that this part is more of, or null.
    [[nodiscard]] const Passage* sheetOf(const ProjectileRow& row, const Approach& approach) const;

    Context& context_;
    const CollisionRule& rule_;
    ProjectileTables& tables_;
    const Targets& targets_;
    StuckProjectiles& stuck_;
    EventQueue& eventQueue_;
    ProjectileSweep sweep_;
    TunnellingGuard guard_;
    std::vector<InFlight> flying_;
    CommandQueue<Surprise> unpredicted_;
    std::vector<Slot> diverted_; ///< Those whose surprise was undone, so that their later ones never happened.
};

/// The rebound that a bounce begins at the time `clock`.
Rebound reboundFrom(const Approach& approach, double clock, float timeStep);
/// Whether a touch is part of a rebound, and so gets no decision of its own.
bool belongsTo(const Rebound& rebound, const ProjectileRow& row, const Approach& approach, double clock,
               float timeStep);

} // namespace knack::inline KNACK_PORT::detail
