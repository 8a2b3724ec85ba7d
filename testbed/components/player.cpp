#include "components/player.hpp"

#include "components/props.hpp"

namespace testbed {
namespace {

/// Every length and rate is in proportion to the player's height and speed.
knack::CharacterOptions characterOptionsOf(const PlayerOptions& player, Vec2 worldGravity, float mass) {
    const float gravity = player.gravityScale * sandbox::length(worldGravity);
    const float jumpTime = gravity > 0 ? std::sqrt(2 * player.jumpHeight / gravity) : 1;
    return {.runSpeed = player.runSpeed,
            .jumpHeight = player.jumpHeight,
            .jumpTime = jumpTime,
            .acceleration = 10 * player.runSpeed,
            .braking = 12 * player.runSpeed,
            .airAcceleration = 5 * player.runSpeed,
            .airBraking = 5 * player.runSpeed,
            .stepHeight = 0.2f * player.height,
            .maxFallSpeed = 4 * player.jumpHeight / jumpTime,
            .cornerCorrection = 0.1f * player.height,
            .climbSpeed = player.runSpeed / 2,
            .pushForce = 10 * player.runSpeed * mass};
}

} // namespace

knack::CharacterInput characterInputOf(const Input& input) {
    return {.move = input.horizontal(),
            .jump = input.held(Button::jump),
            .crouch = input.held(Button::down),
            .climb = input.vertical(),
            .drop = input.pressed(Button::down)};
}

Player::Player(SceneContext& context, Vec2 feet, const PlayerOptions& chosen) : options{chosen} {
    const float radius = options.height / 4;
    const ShapeDef figure{.geometry = knack::levels::Capsule{{0, radius}, {0, 3 * radius}, radius},
                          .density = 3,
                          .filter = {.group = group}};
    body_ = context.world.add(
        {.name = "player", .type = BodyType::dynamic, .position = feet, .fixedRotation = true, .shapes = {figure}});
    character_ = must(context.mechanics.characters().add(paint(body_, palette::player)));
}

void Player::moveTo(Vec2 feet) const {
    putAt(body_, feet);
}

void Player::update(SceneContext& context) {
    const Input& input = context.input;
    knack::Characters& characters = context.mechanics.characters();
    grounded_ = must(characters.state(character_)).grounded;
    facing_ = input.horizontal() == 0 ? facing_ : input.horizontal();
    must(characters.set(character_, characterOptionsOf(options, context.world.gravity(), sandbox::mass(body_))));
    must(characters.control(character_, characterInputOf(input)));
    // In a level seen from above there is nothing to jump off, so up and down steer as left and right do.
    if (sandbox::length(context.world.gravity()) == 0) {
        const Vec2 velocity = options.runSpeed * Vec2{input.horizontal(), input.vertical()};
        must(characters.startMove(character_, {velocity, context.clock.timeStep}));
    }
}

void Player::draw(Canvas& canvas) const {
    drawFace(canvas, body_, facing_);
}

void drawFace(Canvas& canvas, Body body, float facing) {
    const auto [lower, upper] = sandbox::bounds(body);
    const float width = upper.x - lower.x;
    for (const float eye : {0.04f, 0.28f}) {
        canvas.fill(ring({(lower.x + upper.x) / 2 + facing * eye * width, upper.y - 0.45f * width}, 0.08f * width),
                    palette::text);
    }
}

} // namespace testbed
