#pragma once

#include "mechanics/projectiles/event_queue.hpp"

namespace knack::inline KNACK_PORT::detail {

/// The life of a stuck projectile, from the hit until something lets it go.
class StuckProjectiles {
public:
    StuckProjectiles(Context& context, ProjectileTables& tables, EventQueue& eventQueue)
        : context_{context}, tables_{tables}, eventQueue_{eventQueue} {}

    /// Sticks a loose projectile where the decision says, in the frame that its target has now.
    void stick(Slot slot, const Approach& approach, const ImpactDecision& decision);
    /// The same with no event, for one that has been stuck for `age` seconds.
    void hold(Slot slot, const Approach& approach, const ImpactDecision& decision, float age);
    /// Frees a stuck projectile, or destroys it if the cause and its options say so.
    void release(Slot slot, ReleaseCause cause);
    /// Ends a registration without an event, and undoes whatever holds the projectile.
    void erase(Slot slot);
    /// The four calls above leave the projectile in its old list, so that any number of them cost one pass. Call this
    /// after them, and before a projectile can change lists again.
    void tidyLists();
    /// Whether a projectile is stuck, and both it and the shape that holds it still exist.
    [[nodiscard]] bool isHeld(Slot slot) const;
    /// Makes a stuck projectile collide or not, as its options say.
    void applySolidity(Slot slot);

    /// Before a step: catches up with what the game has destroyed or moved, and with lifetimes.
    void review();
    void enforceCap();
    /// After a step: moves merged bodies with their hosts, and breaks what was overloaded.
    void follow();

private:
    [[nodiscard]] Attachment attachmentFor(const ProjectileRow& row, Body host) const;
    [[nodiscard]] bool isHostAtRest(const StuckEntry& entry) const;
    [[nodiscard]] std::optional<ReleaseCause> reviewStuck(StuckEntry& entry, Body body);
    /// Follows a host that the game has moved, or whose type it has changed.
    void keepSeated(Slot slot, Body body, Body host);
    [[nodiscard]] float loadOn(const ProjectileRow& row, const StuckState& stuck, Vec2 velocity) const;
    /// Moves a stuck projectile to the loose ones, and back out of its host.
    void loosen(Slot slot);

    Context& context_;
    ProjectileTables& tables_;
    EventQueue& eventQueue_;
    std::vector<Slot> watched_;                   ///< What follow() must look at, as found by review() and stick().
    std::vector<std::pair<Slot, Body>> sleeping_; ///< Those that it must look at only if the step wakes the body.
    std::vector<Slot> orphaned_;                  ///< Those whose host review() has found gone.
    bool isUntidy_ = false;
};

} // namespace knack::inline KNACK_PORT::detail
