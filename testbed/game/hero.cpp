#include "game/hero.hpp"

#include "game/spawn.hpp"

namespace testbed {
namespace {

// In m/s, at the usual height and a gravity of 10 m/s².
constexpr float heroRunSpeed = 7.2f;
constexpr float heroArrowSpeed = 19.5f;
constexpr float heroThrowSpeed = 14;

constexpr float jumpPerHeight = 2.1f;

/// With speeds in proportion to the root of height × gravity, every arc keeps its shape.
float paceOf(const SceneContext& context, float height) {
    const float gravity = sandbox::length(context.world.gravity());
    return std::sqrt(height / usualPlayerHeight * (gravity > 0 ? std::clamp(gravity / 10, 0.1f, 10.0f) : 1));
}

} // namespace

Hero::Hero(SceneContext& context, Vec2 feet, float height)
    : player_{context, feet, {.height = height}}, pace_{paceOf(context, height)} {
    bow_.configure(context, {.speed = heroArrowSpeed * pace_, .scale = 0.35f * height, .group = Player::group});
    grenades_ = Grenades{context, player_, heroThrowSpeed * pace_};
    must(context.mechanics.projectiles().addTarget(player_.body(), {.hardness = knack::impenetrable}));
    setAgility(1, 1);
}

void Hero::setAgility(float run, float jump) {
    player_.options.runSpeed = run * heroRunSpeed * pace_;
    player_.options.jumpHeight = jump * jumpPerHeight * player_.options.height;
}

Vec2 Hero::target() const {
    return pointer_.value_or(hand() + player_.options.height * Vec2{4 * facing_, 1.5f});
}

void Hero::update(SceneContext& context, const Grenades::Warning& warn) {
    const Input& input = context.input;
    player_.update(context);
    facing_ = input.horizontal() == 0 ? facing_ : input.horizontal();
    if (input.pointerMoved) {
        pointer_ = input.pointer;
    }
    if (input.pressed(Button::next)) {
        weapon_ = weapon_ == Weapon::bow ? Weapon::grenade : Weapon::bow;
    }

    grenades_.update(context, warn);
    if (input.pressed(Button::fire) && weapon_ == Weapon::bow) {
        bow_.shoot(context, hand(), angleOf(target() - hand()));
    } else if (input.pressed(Button::fire) || input.pressed(Button::secondary)) {
        grenades_.lob(context, hand(), grenades_.throwTo(context, hand(), target()));
    }
}

void Hero::drawAim(const SceneContext& context, Canvas& canvas) const {
    if (weapon_ == Weapon::bow) {
        bow_.drawAim(context, canvas, hand(), angleOf(target() - hand()));
    } else {
        grenades_.drawAim(context, canvas, hand(), grenades_.throwTo(context, hand(), target()));
    }
}

void Hero::draw(const SceneContext& context, Canvas& canvas) const {
    const float height = player_.options.height;
    const float angle = angleOf(target() - hand());
    const Vec2 held = hand() + 0.55f * height * sandbox::direction(angle);
    player_.draw(canvas);
    bow_.drawShots(canvas);
    if (weapon_ == Weapon::bow) {
        bow_.drawNocked(canvas, held, angle);
    } else {
        canvas.fill(ring(0.3f * hand() + 0.7f * held, 0.13f * height), palette::blast);
    }
    grenades_.draw(context, canvas);
}

} // namespace testbed
