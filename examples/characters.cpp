// A character runs at a gap, asks whether a jump would reach the far ledge, takes it, and dashes on.
// Another climbs a ladder.

#include "game.hpp"

#include <knack/knack.hpp>

#include <cstdio>

namespace {

bool wouldReach(knack::Mechanics& mechanics, knack::CharacterId hero, knack::Body ledge) {
    // [reach]
    knack::LookAheadBuffer buffer;
    bool reaches = false;
    const auto jump = [&](knack::Future& future) {
        knack::Characters& characters = future.mechanics().characters();
        reaches = reaches || knack::same(characters.state(hero)->ground.body, future.body(ledge));
        static_cast<void>(characters.control(hero, {.move = 1, .jump = true}));
    };
    const auto forecast = mechanics.lookAhead({.steps = 60, .eachStep = jump}, buffer);
    // [/reach]
    return forecast && reaches;
}

bool climbsALadder() {
    Game game;
    knack::Mechanics mechanics{game.world};
    game.addBox(Motion::fixed, {0, -0.5f}, 10, 1);
    const knack::Body rungs = game.addSensor({0, 3}, 1, 6);
    const knack::Body body = game.addBox(Motion::dynamic, {0, 0.92f}, 0.6f, 1.8f);
    Game::fixRotation(body);
    const auto hero = mechanics.characters().add(body);
    // [ladder]
    auto marked = mechanics.characters().setLadder(rungs); // Sensor shapes, or a body of them.
    auto steered = mechanics.characters().control(*hero, {.climb = 1});
    // [/ladder]
    for (int i = 0; i < 30 && mechanics.step(1.0f / 60); ++i) {
    }
    return marked && steered && mechanics.characters().state(*hero)->climbing && Game::positionOf(body).y > 1.5f;
}

} // namespace

int main() {
    Game game;
    knack::Mechanics mechanics{game.world};
    game.addBox(Motion::fixed, {0, -0.5f}, 10, 1);
    const knack::Body ledge = game.addBox(Motion::fixed, {28, 0}, 40, 1);
    const knack::Body body = game.addBox(Motion::dynamic, {0, 0.92f}, 0.6f, 1.8f);
    Game::fixRotation(body);

    // [add]
    auto hero = mechanics.characters().add(body, {.runSpeed = 6, .jumpHeight = 2, .jumpTime = 0.4f});
    // [/add]
    bool ok = static_cast<bool>(hero);
    bool jumpHeld = false;
    int landings = 0;
    for (int i = 0; i < 150; ++i) {
        const float stick = 1;
        jumpHeld = jumpHeld || wouldReach(mechanics, *hero, ledge);
        // [control]
        auto steered = mechanics.characters().control(*hero, {.move = stick, .jump = jumpHeld});
        bool grounded = mechanics.characters().state(*hero)->grounded;
        // [/control]
        ok = ok && steered && (grounded || jumpHeld || i == 0) && mechanics.step(1.0f / 60);
        // [events]
        for (const knack::CharacterEvent& event : mechanics.events().characters) {
            if (event.kind == knack::CharacterEventKind::landed) {
                std::printf("landing %d, at %.1f m/s\n", ++landings, event.speed);
            }
        }
        // [/events]
    }
    // [dash]
    auto dashed = mechanics.characters().startMove(*hero, {.velocity = {20, 0}, .duration = 0.15f});
    // [/dash]
    ok = ok && dashed && mechanics.step(1.0f / 60) && landings == 1 && Game::speedOf(body) > 19;
    return ok && climbsALadder() ? 0 : 1;
}
