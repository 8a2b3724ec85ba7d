// A stone is aimed through a wind and past a well, at a mark under water, while a crate floats.

#include "game.hpp"

#include <knack/knack.hpp>

#include <algorithm>
#include <cstdio>

int main() {
    Game game;
    knack::Mechanics mechanics{game.world};
    const knack::Body duct = game.addSensor({4, 5}, 3, 10);
    const knack::Body planet = game.addSensor({8, 6}, 4, 4);
    const knack::Body pool = game.addSensor({20, -5}, 30, 10);
    const knack::Body crate = game.addBox(Motion::dynamic, {25, 1}, 2, 1);
    const knack::Body stone = game.addBox(Motion::dynamic, {0, 2}, 1, 1);
    Game::fixRotation(stone);

    // [add]
    auto wind = mechanics.fields().addUniform(duct, {.acceleration = {4, 0}});
    auto well = mechanics.fields().addRadial(planet, {.acceleration = 10});
    auto water = mechanics.fields().addWater(pool, {.density = 2});
    // [/add]
    // [aim]
    auto shot = knack::aimWithSpeed(*mechanics.flightOf(stone), {12, -0.5f}, 14);
    // [/aim]
    bool ok = wind && well && water && shot;
    Game::setVelocity(stone, shot->low.velocity);

    float nearest = 100;
    for (int i = 0; i < 600; ++i) {
        ok = ok && mechanics.step(1.0f / 60);
        nearest = std::min(nearest, std::hypot(Game::positionOf(stone).x - 12, Game::positionOf(stone).y + 0.5f));
        // [events]
        for (const knack::FieldEvent& event : mechanics.events().fields) {
            if (event.kind == knack::FieldEventKind::splashed) {
                std::printf("splash at x = %.1f, %.1f m/s\n", event.point.x, event.speed);
            }
        }
        // [/events]
    }
    return ok && nearest < 0.15f && std::abs(*mechanics.fields().submergedShare(crate) - 0.5f) < 0.02f ? 0 : 1;
}
