// A small platformer, from an empty world: a hero, a ledge, a pond, a bow, and an undo key.

#include "game.hpp"

#include <knack/knack.hpp>

#include <cstdio>
#include <vector>

namespace {

struct Keys {
    float move = 0;
    bool jump = false;
    bool fire = false;
};

/// In place of a player: swim across the pond, jump out, and shoot.
Keys keysAt(int frame) {
    return {.move = frame < 330 ? 1.0f : 0.0f, .jump = frame % 40 < 25 && frame < 330, .fire = frame == 420};
}

} // namespace

int main() {
    // [level]
    Game game;
    knack::Mechanics mechanics{game.world};
    game.addBox(Motion::fixed, {-5, -2}, 10, 4);
    game.addBox(Motion::fixed, {4, -5}, 8, 2);
    game.addBox(Motion::fixed, {38, -2}, 60, 4);
    const knack::Body post = game.addBox(Motion::fixed, {40, 3}, 1, 6);

    auto ledge = mechanics.oneWay().add(game.addBox(Motion::fixed, {16, 1.6f}, 4, 0.2f));
    auto pond = mechanics.fields().addWater(game.addSensor({4, -2.2f}, 8, 3.6f), {.density = 2});
    auto wood = mechanics.projectiles().addTarget(post, {.hardness = 0.2f});
    // [/level]

    // [hero]
    const knack::Body body = game.addBox(Motion::dynamic, {-3, 1}, 0.6f, 1.4f);
    Game::fixRotation(body);
    auto hero = mechanics.characters().add(body, {.runSpeed = 6, .jumpHeight = 2});
    // [/hero]

    bool ok = ledge && pond && wood && hero;
    bool swam = false;
    knack::Snapshot checkpoint;
    std::vector<knack::ProjectileId> arrows;
    for (int frame = 0; frame < 540; ++frame) {
        const Keys keys = keysAt(frame);
        // [bow]
        if (keys.fire) {
            ok = ok && mechanics.save(checkpoint);
            const knack::Body arrow = game.addBox(Motion::dynamic, Game::positionOf(body), 0.8f, 0.05f);
            Game::dampSpin(arrow, 3); // Or it swings about its path.
            ok = ok && mechanics.projectiles().add(arrow, {.shooter = body});
            knack::Flight flight = *mechanics.flightOf(arrow);
            flight.pointsAlongLaunch = true;
            if (const auto arcs = knack::aimWithSpeed(flight, {39.5f, 4}, 30)) {
                Game::place(arrow, {flight.position, arcs->low.bodyAngle});
                Game::setVelocity(arrow, arcs->low.velocity);
            } else {
                Game::destroy(arrow); // The post is out of range.
            }
        }
        // [/bow]
        // [frame]
        ok = ok && mechanics.characters().control(*hero, {.move = keys.move, .jump = keys.jump});
        ok = ok && mechanics.step(1.0f / 60);
        const knack::CharacterState state = *mechanics.characters().state(*hero); // Choose an animation from this.
        // [/frame]
        swam = swam || state.swimming;
    }
    const bool hit = mechanics.projectiles().stuckIn(post, arrows) && arrows.size() == 1;

    // [undo]
    ok = ok && mechanics.restore(checkpoint); // The arrow was never shot.
    // [/undo]
    const bool undone = mechanics.projectiles().stuckIn(post, arrows) && arrows.empty();
    std::printf("swam %d, hit %d, undone %d, x = %.1f\n", swam, hit, undone, Game::positionOf(body).x);
    return ok && swam && hit && undone && Game::positionOf(body).x > 8 ? 0 : 1;
}
