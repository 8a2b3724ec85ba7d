#pragma once

// A platform character: a box that rides on a jointed foot wheel. It runs, jumps and drops through.

#include "scene/scene.hpp"

namespace testbed {

struct PlayerOptions {
    float height = 1.5f;    ///< Metres. It is half as wide.
    float runSpeed = 7;     ///< m/s.
    float jumpHeight = 3;   ///< Metres that the feet rise.
    float gravityScale = 3; ///< Jumps at real gravity feel floaty.
};

class Player {
public:
    /// The filter group of its shapes. Give it to what the player shoots, and the two never collide.
    static constexpr int group = -1;

    Player() = default;
    /// Adds the bodies "player" and "player's wheel".
    Player(SceneContext& context, Vec2 feet, const PlayerOptions& chosen = {});

    /// Acts on left, right, jump or up, and down. Call it before each step.
    void update(SceneContext& context);
    /// Its face. The bodies are drawn with the world.
    void draw(Canvas& canvas) const;
    /// Puts it somewhere else, at rest.
    void moveTo(Vec2 feet) const;

    [[nodiscard]] Body body() const { return torso_; }
    [[nodiscard]] Body wheel() const { return wheel_; }
    [[nodiscard]] Vec2 feet() const;
    [[nodiscard]] bool isGrounded() const { return grounded_; }

    PlayerOptions options{}; ///< The run speed and the jump height may be changed at any time.

private:
    [[nodiscard]] float wheelRadius() const { return 0.22f * options.height; }
    void addVelocity(Vec2 change) const;
    void steerInAir(const SceneContext& context, float wish) const;
    void jump(const SceneContext& context);

    Body torso_{};
    Body wheel_{};
    knack::Joint axle_{};
    bool grounded_ = false;
    Vec2 groundVelocity_{0, 0};
    float facing_ = 1;
    double jumpAllowedUntil_ = -1;
    double jumpWantedUntil_ = -1;
};

} // namespace testbed
