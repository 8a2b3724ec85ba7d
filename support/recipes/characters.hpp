#pragma once

#include <sandbox/world.hpp>

namespace recipes {

/// In metres and seconds.
struct Gait {
    float runSpeed = 6;
    float jumpHeight = 2;
    float jumpTime = 0.4f;

    [[nodiscard]] float gravity() const { return 2 * jumpHeight / (jumpTime * jumpTime); }
    [[nodiscard]] float launchSpeed() const { return 2 * jumpHeight / jumpTime; }
};

/// The usual platformer recipe: set the velocity before each step, and jump while a sensor under the feet touches
/// something. The body has no friction, so that it doesn't stick to walls.
class FootSensorCharacter {
public:
    FootSensorCharacter() = default;
    /// The body's origin is at its feet.
    FootSensorCharacter(sandbox::World& world, knack::Body body, const Gait& gait);

    void setGait(const sandbox::World& world, const Gait& gait);
    void beforeStep(float move, bool jump);
    [[nodiscard]] bool isGrounded() const;

private:
    knack::Body body_{};
    knack::Shape sensor_{};
    Gait gait_{};
    bool jumpHeld_ = false;
};

/// The other well-known design: the body floats on a spring, which a ray holds over the ground.
class FloatingCharacter {
public:
    FloatingCharacter() = default;
    /// The body's origin is at its feet, and its shapes begin `legs` above that.
    FloatingCharacter(const sandbox::World& world, knack::Body body, const Gait& gait, float legs);

    void beforeStep(const sandbox::World& world, float timeStep, float move, bool jump);
    [[nodiscard]] bool isGrounded() const { return grounded_; }

private:
    knack::Body body_{};
    Gait gait_{};
    float legs_ = 0;
    bool jumpHeld_ = false;
    bool rising_ = false;
    bool grounded_ = false;
};

} // namespace recipes
