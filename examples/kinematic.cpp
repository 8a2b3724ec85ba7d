// A game with uneven frames and y down moves its own hero, which jumps up through a ledge and rides it as a belt.

#include "game.hpp"

#include <knack/knack.hpp>

#include <algorithm>

namespace {

struct Hero {
    knack::Body body{};
    knack::Slide last{};

    bool update(knack::Mechanics& mechanics, float timeStep, float run, bool jump) {
        // [slide]
        knack::Vec2 velocity{run, last.velocity.y + 25 * timeStep}; // In this game, y is down.
        if (last.ground && jump) {
            velocity.y = -12;
        }
        const auto slide = mechanics.moveAndSlide(body, velocity, timeStep);
        last = *slide;
        // [/slide]
        return static_cast<bool>(slide);
    }
};

} // namespace

int main() {
    // [y-down]
    knack::setYAxis(knack::YAxis::down); // Once, at start-up.
    // [/y-down]
    Game game{{0, 10}};
    knack::Mechanics mechanics{game.world};
    game.addBox(Motion::fixed, {0, 0.5f}, 40, 1);
    const knack::Body ledge = game.addBox(Motion::fixed, {0, -1.9f}, 20, 0.2f);
    Hero hero{game.addBox(Motion::kinematic, {0, -0.92f}, 0.6f, 1.8f)};
    bool ok = mechanics.oneWay().add(ledge) && mechanics.surfaces().add(ledge, {.speed = 2});

    knack::Vec2 before = Game::positionOf(hero.body);
    knack::Vec2 drawn = before;
    float owed = 0;
    for (int frame = 0; frame < 200; ++frame) {
        const float frameTime = frame % 3 == 0 ? 0.021f : 0.006f;
        // [loop]
        constexpr float timeStep = 1.0f / 60;
        for (owed += std::min(frameTime, 0.25f); owed >= timeStep; owed -= timeStep) {
            before = Game::positionOf(hero.body);
            ok = ok && hero.update(mechanics, timeStep, 0, frame < 20) && mechanics.step(timeStep);
            // Read mechanics.events() here: they last for one step, not for one frame.
        }
        drawn = before + (owed / timeStep) * (Game::positionOf(hero.body) - before);
        // [/loop]
    }
    return ok && mechanics.supportOf(hero.body) && drawn.x > 2 && std::abs(drawn.y + 2.9f) < 0.03f ? 0 : 1;
}
