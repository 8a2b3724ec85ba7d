#pragma once

// A crossbow that locks on to a hero whom it can hit, and shoots a volley at where the hero is going to be.

#include "game/hero.hpp"

namespace testbed {

class Turret {
public:
    /// `range` is in metres.
    Turret(SceneContext& context, Vec2 at, float range);

    /// Call it before each step. It logs a `volley` event as it starts to reload.
    void update(SceneContext& context, const Hero& hero);
    void standDown() { phase_ = Phase::watching; }
    void drawAim(const SceneContext& context, Canvas& canvas) const;
    void draw(Canvas& canvas) const;

private:
    enum class Phase { watching, locking, shooting, reloading };

    [[nodiscard]] bool canHit(const SceneContext& context, const Hero& hero) const;
    void turnToLead(const SceneContext& context, const Hero& hero);
    void enter(Phase phase, double until);

    Vec2 at_;
    float range_;
    float angle_ = -sandbox::pi / 2;
    Bow bow_;
    Phase phase_ = Phase::watching;
    double until_ = 0; ///< When the phase ends, or the next bolt leaves.
    int boltsLeft_ = 0;
};

} // namespace testbed
