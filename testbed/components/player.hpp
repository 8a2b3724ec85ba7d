#pragma once

// A capsule that is one of Knack's characters, on the testbed's buttons.

#include "scene/scene.hpp"

namespace testbed {

struct PlayerOptions {
    float height = 1.5f;    ///< Metres. It is half as wide.
    float runSpeed = 7;     ///< m/s.
    float jumpHeight = 3;   ///< Metres that the feet rise.
    float gravityScale = 3; ///< Jumps at real gravity feel floaty.
};

/// Down drops through a platform, climbs down a ladder and crouches, whichever there is to do.
knack::CharacterInput characterInputOf(const Input& input);

class Player {
public:
    /// The filter group of its shapes. Give it to what the player shoots, and the two never collide.
    static constexpr int group = -1;

    Player() = default;
    /// Adds the body "player", whose origin is at its feet.
    Player(SceneContext& context, Vec2 feet, const PlayerOptions& chosen = {});

    /// Call it before each step.
    void update(SceneContext& context);
    /// Its face. The body is drawn with the world.
    void draw(Canvas& canvas) const;
    /// Puts it somewhere else, at rest.
    void moveTo(Vec2 feet) const;

    [[nodiscard]] Body body() const { return body_; }
    [[nodiscard]] Vec2 feet() const { return sandbox::position(body_); }
    [[nodiscard]] bool isGrounded() const { return grounded_; }

    PlayerOptions options{}; ///< The run speed and the jump height may be changed at any time.

private:
    Body body_{};
    knack::CharacterId character_{};
    bool grounded_ = false;
    float facing_ = 1;
};

/// Draws the eyes of a body that looks to the right, for 1, or to the left.
void drawFace(Canvas& canvas, Body body, float facing);

} // namespace testbed
