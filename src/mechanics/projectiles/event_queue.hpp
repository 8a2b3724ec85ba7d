#pragma once

#include "mechanics/projectiles/tables.hpp"
#include "world/context.hpp"

#include <knack/events.hpp>

namespace knack::inline KNACK_PORT::detail {

/// The projectiles' events. Bodies and shapes are looked up when the step ends, so none is a destroyed one.
class EventQueue {
public:
    EventQueue(Context& context, ProjectileTables& tables) : context_{context}, tables_{tables} {}

    /// An impact as the game sees it.
    [[nodiscard]] Impact describe(Slot projectile, const ImpactData& data, Shape shape) const;
    /// The hit that holds a stuck projectile.
    [[nodiscard]] StuckEvent describeStuck(Slot projectile, const StuckState& stuck) const;

    void addBounced(Slot projectile, const ImpactData& data, const Approach& approach);
    void addPierced(Slot projectile, const ImpactData& data, const Approach& approach);
    void addHurtboxHit(Slot projectile, const ImpactData& data, const Approach& approach);
    void addStuck(Slot projectile, const ImpactData& data, const StuckState& stuck);
    void addReleased(Slot projectile, const StuckState& stuck, ReleaseCause cause, Disposal disposal);

    void publish();
    void fill(Events& events) const;

private:
    EventSubjects subjectsOf(Slot projectile, const ImpactData& data, const Approach& approach);
    [[nodiscard]] EventSubjects subjectsOf(Slot projectile, const StuckState& stuck) const;

    Context& context_;
    ProjectileTables& tables_;
};

} // namespace knack::inline KNACK_PORT::detail
