#pragma once

#include "engine/free_step.hpp"
#include "math/vec2d.hpp"

namespace knack::inline KNACK_PORT::detail {

/// The sums of the recurrence v ← r v + d, x ← x + h v, which each sub-step of both engines is while no cap acts.
/// `r` and `d` are the engine's rounded floats, as their rounding is the same in every sub-step and would add up.
/// docs/flight.md has the derivation.
class ClosedForm {
public:
    explicit ClosedForm(const IntegratorParams& params);

    /// A body launched at v has moved by `perVelocity * v + drift`.
    struct Move {
        double perVelocity = 0;
        Vec2d drift{};

        [[nodiscard]] Vec2d of(Vec2d launch) const { return perVelocity * launch + drift; }
    };

    /// After a whole number of steps.
    [[nodiscard]] Move afterSteps(double steps) const;
    /// At any time, on the straight line between two steps.
    [[nodiscard]] Move afterTime(double time) const;
    [[nodiscard]] Vec2d velocityAfter(Vec2d launch, double steps) const;

    /// Along one axis.
    struct Progress {
        double shift = 0;
        double velocity = 0;
    };
    /// As afterSteps() and velocityAfter(), and also allowing for how the engine rounds each velocity. `gain` is one
    /// axis of the integrator's. It takes one sum for each power of two that the velocity passes.
    [[nodiscard]] Progress roundedAfter(double velocity, float gain, double steps) const;

    /// The step at which the motion along `axis` turns round, or 0 if it never does.
    [[nodiscard]] double turningStep(Vec2d launch, Vec2d axis) const;
    /// Whether the speed cap leaves a flight alone for this many steps.
    [[nodiscard]] bool staysUnderCap(Vec2d launch, double steps) const;

    /// Whether the two functions below hold for this spin.
    [[nodiscard]] bool coversSpin(double spin) const;
    [[nodiscard]] double spinAfter(double spin, double steps) const;
    [[nodiscard]] double turnAfter(double spin, double steps) const;

    /// The velocity that each sub-step adds.
    [[nodiscard]] Vec2d gain() const { return gain_; }

private:
    /// A factor that is applied once a sub-step.
    struct Decay {
        explicit Decay(double factor);
        /// 1 + r + … + rⁿ⁻¹
        [[nodiscard]] double sum(double n) const { return loss > 0 ? -portable::expm1(n * logarithm) / loss : n; }

        double keep;
        double loss;
        double logarithm;
    };

    /// What a launch velocity of 1 (`x`) and a gain of 1 (`y`) move a body by in n sub-steps.
    [[nodiscard]] Vec2d weightsAfter(double n) const;

    IntegratorParams params_;
    Decay decay_;
    Vec2d gain_;
};

} // namespace knack::inline KNACK_PORT::detail
