#pragma once

// Bouncing grenades with a fuse.

#include "components/blast.hpp"
#include "components/player.hpp"
#include "components/props.hpp"

namespace testbed {

class Grenades {
public:
    /// Called with what a blast is about to hit, before it pushes anything.
    using Warning = std::function<void(const knack::BlastResult&)>;

    Grenades() = default;
    /// They are sized for the thrower, and never harm it. `fastestThrow` is in m/s.
    Grenades(SceneContext& context, const Player& thrower, float fastestThrow);

    /// The gentlest throw that reaches a point, or the hardest in that direction.
    [[nodiscard]] Vec2 throwTo(const SceneContext& context, Vec2 from, Vec2 target) const;
    void lob(SceneContext& context, Vec2 from, Vec2 velocity);
    /// Sets off those whose fuse has run out. Call it before each step.
    void update(SceneContext& context, const Warning& warn);

    /// The path with its bounces, and the reach of the blast at its end.
    void drawAim(const SceneContext& context, Canvas& canvas, Vec2 from, Vec2 velocity) const;
    void draw(const SceneContext& context, Canvas& canvas) const;

private:
    struct Live {
        Body body;
        double due; ///< The time at which it goes off.
    };

    [[nodiscard]] BodyDef describe() const;
    [[nodiscard]] knack::Flight flightFrom(const SceneContext& context, Vec2 from) const;
    [[nodiscard]] float reach() const { return 2.5f * size_; }

    Body thrower_{};
    float size_ = 1; ///< The thrower's height.
    float fastestThrow_ = 0;
    Body pattern_{}; ///< Disabled, for previews.
    std::vector<Live> live_;
    Flashes flashes_;
    Scratch<knack::Preview> preview_;
    Scratch<knack::BlastResult> result_;
};

} // namespace testbed
