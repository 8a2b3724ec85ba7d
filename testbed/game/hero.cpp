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
float paceOf(const Stage& stage, float height) {
    const float gravity = sandbox::length(stage.world.gravity());
    return std::sqrt(height / usualPlayerHeight * (gravity > 0 ? std::clamp(gravity / 10, 0.1f, 10.0f) : 1));
}

} // namespace

Hero::Hero(Stage& stage, Vec2 feet, float height)
    : player_{stage, feet, {.height = height}}, pace_{paceOf(stage, height)} {
    bow_.configure(stage, {.speed = heroArrowSpeed * pace_, .scale = 0.35f * height, .group = Player::group});
    grenades_ = Grenades{stage, player_, heroThrowSpeed * pace_};
    for (const Body part : {player_.body(), player_.wheel()}) {
        must(stage.mechanics.projectiles().addTarget(part, {.hardness = knack::impenetrable}));
    }
    setAgility(1, 1);
}

void Hero::setAgility(float run, float jump) {
    player_.options.runSpeed = run * heroRunSpeed * pace_;
    player_.options.jumpHeight = jump * jumpPerHeight * player_.options.height;
}

Vec2 Hero::target() const {
    return pointer_.value_or(hand() + player_.options.height * Vec2{4 * facing_, 1.5f});
}

void Hero::update(Stage& stage, const Grenades::Warning& warn) {
    const Input& input = stage.input;
    player_.update(stage);
    if (sandbox::length(stage.world.gravity()) == 0) {
        floatAbout(stage);
    }
    facing_ = input.horizontal() == 0 ? facing_ : input.horizontal();
    if (input.pointerMoved) {
        pointer_ = input.pointer;
    }
    if (input.pressed(Button::next)) {
        weapon_ = weapon_ == Weapon::bow ? Weapon::grenade : Weapon::bow;
    }

    grenades_.update(stage, warn);
    if (input.pressed(Button::fire) && weapon_ == Weapon::bow) {
        bow_.shoot(stage, hand(), angleOf(target() - hand()));
    } else if (input.pressed(Button::fire) || input.pressed(Button::secondary)) {
        grenades_.lob(stage, hand(), grenades_.throwTo(stage, hand(), target()));
    }
}

/// In a level seen from above there is nothing to jump off, so up and down steer as left and right do.
void Hero::floatAbout(const Stage& stage) const {
    const float wanted = stage.input.vertical() * player_.options.runSpeed;
    for (const Body part : {player_.body(), player_.wheel()}) {
        sandbox::setVelocity(part, {sandbox::velocity(part).x, wanted});
    }
}

void Hero::drawAim(const Stage& stage, Canvas& canvas) const {
    if (weapon_ == Weapon::bow) {
        bow_.drawAim(stage, canvas, hand(), angleOf(target() - hand()));
    } else {
        grenades_.drawAim(stage, canvas, hand(), grenades_.throwTo(stage, hand(), target()));
    }
}

void Hero::draw(const Stage& stage, Canvas& canvas) const {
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
    grenades_.draw(stage, canvas);
}

} // namespace testbed
