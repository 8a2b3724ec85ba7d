#include "recipes/characters.hpp"

#include <sandbox/sandbox.hpp>

#include <utility>

namespace recipes {

using namespace sandbox;

namespace {

void prepare(const World& world, Body body, const Gait& gait) {
    setGravityScale(body, gait.gravity() / length(world.gravity()));
    for (const Shape each : shapes(body)) {
        setFriction(each, 0);
    }
}

} // namespace

FootSensorCharacter::FootSensorCharacter(World& world, Body body, const Gait& gait) : body_{body}, gait_{gait} {
    prepare(world, body, gait);
    const float width = bounds(body).upper.x - bounds(body).lower.x;
    const ShapeDef foot{.geometry = box(0.8f * width, 0.2f), .density = 0, .sensor = true};
    sensor_ = world.addShape(body, foot);
}

void FootSensorCharacter::setGait(const World& world, const Gait& gait) {
    gait_ = gait;
    prepare(world, body_, gait);
}

void FootSensorCharacter::beforeStep(float move, bool jump) {
    const bool jumps = !std::exchange(jumpHeld_, jump) && jump && isGrounded();
    setVelocity(body_, {move * gait_.runSpeed, jumps ? gait_.launchSpeed() : velocity(body_).y});
}

bool FootSensorCharacter::isGrounded() const {
    return senses(sensor_);
}

FloatingCharacter::FloatingCharacter(const World& world, Body body, const Gait& gait, float legs)
    : body_{body}, gait_{gait}, legs_{legs} {
    prepare(world, body, gait);
}

// The spring is solved implicitly, at the 5 Hz and damping ratio of 0.8 that Box2D's own sample has.
void FloatingCharacter::beforeStep(const World& world, float timeStep, float move, bool jump) {
    constexpr float rate = 2 * pi * 5;
    constexpr float dampingRatio = 0.8f;
    const Vec2 feet = position(body_);
    const std::optional<RayHit> hit = world.castRay(feet + Vec2{0, legs_}, feet - Vec2{0, grounded_ ? legs_ : 0},
                                                    [this](Shape shape) { return !knack::same(bodyOf(shape), body_); });
    Vec2 next{move * gait_.runSpeed, velocity(body_).y};
    rising_ = rising_ && next.y > 0;
    grounded_ = hit && !rising_;
    if (grounded_) {
        const Vec2 ground = velocityAt(bodyOf(hit->shape), hit->point);
        const float turn = rate * timeStep;
        const float relative =
            (next.y - ground.y - rate * turn * (feet.y - hit->point.y)) / (1 + 2 * dampingRatio * turn + turn * turn);
        next = {next.x + ground.x, ground.y + relative};
    }
    if (!std::exchange(jumpHeld_, jump) && jump && grounded_) {
        next.y = gait_.launchSpeed();
        rising_ = true;
        grounded_ = false;
    }
    setGravityScale(body_, grounded_ ? 0 : gait_.gravity() / length(world.gravity()));
    setVelocity(body_, next);
}

} // namespace recipes
