#pragma once

#include "projectiles/impact.hpp"
#include "world/context.hpp"

#include <knack/events.hpp>

namespace knack::inline KNACK_PORT::detail {

/// The projectiles' events. Bodies and shapes are looked up when the step ends, so none is a destroyed one.
class Journal {
public:
    Journal(Context& context, ProjectileTables& tables) : context_{context}, tables_{tables} {}

    /// An impact as the game sees it.
    [[nodiscard]] Impact describe(Slot projectile, const Blow& blow, Shape shape) const;
    /// The hit that holds a stuck projectile.
    [[nodiscard]] StuckEvent describeGrip(Slot projectile, const Grip& grip) const;

    void addBounced(Slot projectile, const Blow& blow, const Approach& approach);
    void addPierced(Slot projectile, const Blow& blow, const Approach& approach);
    void addStuck(Slot projectile, const Blow& blow, const Grip& grip);
    void addReleased(Slot projectile, const Grip& grip, ReleaseCause cause, Disposal disposal);

    void publish();
    void fill(Events& events) const;

private:
    Parties partiesTo(Slot projectile, const Blow& blow, const Approach& approach);
    [[nodiscard]] Parties partiesTo(Slot projectile, const Grip& grip) const;

    Context& context_;
    ProjectileTables& tables_;
};

} // namespace knack::inline KNACK_PORT::detail
