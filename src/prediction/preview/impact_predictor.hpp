#pragma once

#include "mechanics/projectiles/system.hpp"
#include "prediction/preview/buffer.hpp"
#include "prediction/preview/previewer.hpp"

namespace knack::inline KNACK_PORT::detail {

/// A touch that a sticky projectile doesn't bounce from.
struct ImpactPrediction {
    Push push{};
    HitOutcome outcome = HitOutcome::sticks;
};

/// Does for a previewed projectile what the step does for a real one before the engine moves it: sweeps it, and asks
/// for the decision on each touch.
class ImpactPredictor {
public:
    ImpactPredictor(const Previewer& previewer, Body body, const Flight& flight, PreviewBuffer& buffer);

    /// Takes over the bounce and the passages that the real projectile is in the middle of.
    void resume(const Registry& registry);

    /// Whether the flyer is a sticky projectile at all.
    [[nodiscard]] bool isActive() const { return row_ != nullptr; }
    /// Takes the fields' load for the coming step.
    void beginStep(const Load& load) { params_ = port::paramsOf(flight_, load); }
    /// The next such impact in a step, if there is one. If it pierces, the body is slowed, and there may be another.
    std::optional<ImpactPrediction> next(BodyState& body, int step);
    /// Whether the last sweep ended at a bounce for which the step makes the projectile a bullet.
    [[nodiscard]] bool isBullet() const { return bullet_; }

private:
    void sweep(const Motion& motion, int step);
    /// Does to the body what the step does so that the engine sees a bounce.
    void prepareBounce(const Motion& motion, const PredictedTouch& touch, BodyState& body);

    World world_;
    const ProjectileSystem& projectiles_;
    const CollisionRule& rule_;
    const ImpactRule& impacts_;
    const ProjectileRow* row_;
    Flight flight_;
    IntegratorParams params_{};
    PreviewBuffer& buffer_;
    Rebound rebound_{};
    bool bullet_ = false;
};

} // namespace knack::inline KNACK_PORT::detail
