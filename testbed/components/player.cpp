#include "components/player.hpp"

#include "components/props.hpp"

namespace testbed {
namespace {

/// Seconds. A jump still counts this long after running off an edge, or before landing.
constexpr double jumpGrace = 0.1;
/// Seconds to reach running speed.
constexpr float groundResponse = 0.08f;
constexpr float airResponse = 0.2f;

} // namespace

Player::Player(SceneContext& context, Vec2 feet, const PlayerOptions& chosen) : options{chosen} {
    const float height = options.height;
    const Vec2 hub = feet + Vec2{0, wheelRadius()};
    const knack::levels::Filter filter{.group = group};
    // The box has no friction and is wider than the wheel, so the player neither sticks to walls nor climbs them.
    const auto outline = slab({-height / 4, 0}, {height / 4, height - wheelRadius()});
    torso_ = context.world.add({.name = "player",
                                .type = BodyType::dynamic,
                                .position = hub,
                                .gravityScale = options.gravityScale,
                                .fixedRotation = true,
                                .shapes = {{.geometry = outline, .density = 2, .friction = 0, .filter = filter}}});
    wheel_ = context.world.add(
        {.name = "player's wheel",
         .type = BodyType::dynamic,
         .position = hub,
         .gravityScale = options.gravityScale,
         .shapes = {{.geometry = circle(wheelRadius()), .density = 4, .friction = 5, .filter = filter}}});
    axle_ = hinge(context, paint(torso_, palette::player), paint(wheel_, palette::player), hub);
}

Vec2 Player::feet() const {
    return sandbox::position(wheel_) - Vec2{0, wheelRadius()};
}

void Player::moveTo(Vec2 feet) const {
    for (const Body part : {torso_, wheel_}) {
        putAt(part, feet + Vec2{0, wheelRadius()});
    }
}

void Player::update(SceneContext& context) {
    const Input& input = context.input;
    const double now = context.clock.time;
    const knack::Result<knack::Support> support = context.mechanics.supportOf(torso_, {.jointed = true});
    grounded_ = static_cast<bool>(support);
    if (grounded_) {
        groundVelocity_ = support->velocity;
        jumpAllowedUntil_ = now + jumpGrace;
    }

    const float wish = input.horizontal();
    facing_ = wish == 0 ? facing_ : wish;
    const float force = (sandbox::mass(torso_) + sandbox::mass(wheel_)) * options.runSpeed / groundResponse;
    sandbox::setMotor(axle_, {.speed = -wish * options.runSpeed / wheelRadius(), .maxForce = force * wheelRadius()});
    if (!grounded_) {
        steerInAir(context, wish);
    }

    if (input.pressed(Button::jump) || input.pressed(Button::up)) {
        jumpWantedUntil_ = now + jumpGrace;
    }
    if (input.pressed(Button::down) && context.mechanics.oneWay().dropThrough(torso_)) {
        jumpAllowedUntil_ = -1;
    } else if (now < jumpWantedUntil_ && now < jumpAllowedUntil_) {
        jump(context);
    }
}

void Player::addVelocity(Vec2 change) const {
    for (const Body part : {torso_, wheel_}) {
        sandbox::applyImpulse(part, sandbox::mass(part) * change);
    }
}

void Player::steerInAir(const SceneContext& context, float wish) const {
    // Speed is relative to the ground last stood on, so a jump from a moving platform comes down on it again.
    const float wanted = groundVelocity_.x + wish * options.runSpeed;
    const float most = options.runSpeed / airResponse * context.clock.timeStep;
    addVelocity({std::clamp(wanted - sandbox::velocity(torso_).x, -most, most), 0});
}

void Player::jump(const SceneContext& context) {
    const float gravity = options.gravityScale * sandbox::length(context.world.gravity());
    const float speed = std::sqrt(2 * gravity * options.jumpHeight);
    addVelocity({0, std::max(groundVelocity_.y, 0.0f) + speed - sandbox::velocity(torso_).y});
    jumpWantedUntil_ = jumpAllowedUntil_ = -1;
}

void Player::draw(Canvas& canvas) const {
    const float height = options.height;
    for (const float eye : {0.0f, 0.13f}) {
        const Vec2 centre = feet() + height * Vec2{facing_ * (0.02f + eye), 0.8f};
        canvas.fill(ring(centre, 0.045f * height), palette::text);
    }
}

} // namespace testbed
