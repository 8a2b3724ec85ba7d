// A player jumps up through a ledge, lands on it, and drops back down.

#include "game.hpp"

#include <knack/knack.hpp>

#include <cmath>
#include <cstdio>

namespace {

struct Controls {
    bool jump = false;
    bool down = false;
    bool up = false;
};

void control(knack::Mechanics& mechanics, knack::Body player, Controls pressed) {
    // [controls]
    if (const auto ground = mechanics.supportOf(player); ground && pressed.jump) {
        Game::setVelocity(player, {Game::speedOf(player), ground->velocity.y + 8});
    }
    if (pressed.down && mechanics.oneWay().dropThrough(player)) {
        std::puts("dropping");
    }
    // [/controls]

    // [cancel]
    if (pressed.up && mechanics.oneWay().cancelDrop(player)) {
        std::puts("staying on top");
    }
    // [/cancel]
}

/// Presses the controls once, and says whether the player is at a height two seconds later.
bool endsAt(knack::Mechanics& mechanics, knack::Body player, Controls pressed, float height) {
    control(mechanics, player, pressed);
    for (int step = 0; step < 120 && mechanics.step(1.0f / 60); ++step) {
        // [events]
        for (const knack::LandedEvent& landing : mechanics.events().landed) {
            std::printf("landed at %.1f m/s\n", landing.speed);
        }
        // [/events]
    }
    return std::abs(Game::positionOf(player).y - height) < 0.02f;
}

} // namespace

int main() {
    Game game;
    knack::Mechanics mechanics{game.world};
    const knack::Body floor = game.addBox(Motion::fixed, {0, -0.5f}, 40, 1);
    const knack::Body ledge = game.addBox(Motion::fixed, {0, 1.75f}, 5, 0.5f);
    const knack::Body gate = game.addBox(Motion::fixed, {10, 2}, 0.2f, 4);
    const knack::Body player = game.addBox(Motion::dynamic, {0, 0.5f}, 1, 1);

    // [add]
    const auto platform = mechanics.oneWay().add(ledge);
    // [/add]

    // [options]
    const auto door = mechanics.oneWay().add(gate, {.facing = {-1, 0}, .solidEnds = true});
    const auto opened = mechanics.oneWay().setMode(*door, knack::OneWayMode::open);
    // [/options]

    // [seams]
    const auto smoothed = mechanics.smoothSeams(floor);
    // [/seams]

    return platform && opened && smoothed && endsAt(mechanics, player, {}, 0.5f) &&
                   endsAt(mechanics, player, {.jump = true}, 2.5f) &&
                   endsAt(mechanics, player, {.down = true, .up = true}, 2.5f) &&
                   endsAt(mechanics, player, {.down = true}, 0.5f)
               ? 0
               : 1;
}
