#pragma once

#include "mechanics/projectiles/event_queue.hpp"
#include "mechanics/projectiles/targets.hpp"

namespace knack::inline KNACK_PORT::detail {

/// One straight stretch of a projectile's path in a step.
struct PathLeg {
    Transform from{};
    Transform to{};
    /// When it begins and ends, in steps from the present: negative once the step has been taken.
    float begin = 0;
    float end = 0;
    float targetReach = 0; ///< How far a hurtbox may move in the step.
};

/// Reports the hurtboxes that projectiles enter.
class HurtboxSweep {
public:
    HurtboxSweep(Context& context, ProjectileTables& tables, const Targets& targets, EventQueue& eventQueue)
        : context_{context}, tables_{tables}, targets_{targets}, eventQueue_{eventQueue} {}

    void sweep(Slot slot, Body body, const PathLeg& leg);

private:
    struct Entry {
        float fraction = 0;
        Approach approach;
        bool stays = false; ///< It is still inside at the end of the leg.
    };

    [[nodiscard]] std::optional<Entry> entryInto(Part hurtbox, Body body, const PathLeg& leg) const;

    Context& context_;
    ProjectileTables& tables_;
    const Targets& targets_;
    EventQueue& eventQueue_;
    std::vector<Entry> entries_;
};

} // namespace knack::inline KNACK_PORT::detail
