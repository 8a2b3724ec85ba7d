#pragma once

// Shoots arrows or throwing stars, and shows where they will go.

#include "components/props.hpp"

#include <deque>

namespace testbed {

enum class Missile {
    arrow, ///< A kite from -1.4 to 0.6, 0.2 wide, of 0.2 kg.
    star,  ///< It spins, has no drag, and sticks with any part.
};

struct BowOptions {
    Missile missile = Missile::arrow;
    float speed = 50; ///< m/s.
    float scale = 1;  ///< Of the missile's size. Its mass stays the same, and so does what it sticks in.
    int group = 0;    ///< The missile's filter group, such as Player::group.
    knack::ProjectileOptions projectile{};
};

class Bow {
public:
    /// Call it before anything else, and whenever the options change. It keeps a disabled body, for previews.
    void configure(SceneContext& context, const BowOptions& options);

    /// A new missile, on its way. `from` is where its origin starts. The oldest of too many is destroyed.
    Body shoot(SceneContext& context, Vec2 from, float angle);
    /// The same, but unknown to Knack.
    Body launch(SceneContext& context, Vec2 from, float angle);

    /// How a missile would fly, before it is aimed.
    [[nodiscard]] knack::Flight flight(const SceneContext& context, Vec2 from) const;
    /// The flatter of the shots that hit a point.
    [[nodiscard]] std::optional<knack::Shot> aimAt(const SceneContext& context, Vec2 from, Vec2 target) const;
    /// What a shot would hit. It lasts until the next call.
    [[nodiscard]] const knack::Preview& preview(const SceneContext& context, Vec2 from, float angle) const;

    /// The aiming line.
    void drawAim(const SceneContext& context, Canvas& canvas, Vec2 from, float angle) const;
    /// The bow itself, with a missile on its string, and the feathers of the arrows that it has shot.
    void draw(Canvas& canvas, Vec2 from, float angle) const;
    /// The two halves of draw().
    void drawNocked(Canvas& canvas, Vec2 from, float angle) const;
    void drawShots(Canvas& canvas) const;

private:
    struct Shot {
        Body body;
        Missile missile;
    };

    [[nodiscard]] BodyDef describe() const;
    [[nodiscard]] knack::ProjectileOptions projectileOptions() const;
    void drawFeathers(Canvas& canvas, knack::Pose pose) const;

    BowOptions options_;
    Body pattern_{};
    std::deque<Shot> shots_;
    Scratch<knack::Preview> preview_;
};

inline float angleOf(Vec2 direction) {
    return sandbox::portable::atan2(direction.y, direction.x);
}

} // namespace testbed
