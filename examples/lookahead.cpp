// Looks ahead to see what a shot will hit, then tries several aims and fires the best.

#include "game.hpp"

#include <knack/knack.hpp>
#include <knack/levels/build.hpp>

#include <array>
#include <cstdio>

namespace {

// The game's own code, as it uses it in the real world.
void launch(knack::Body body, knack::Vec2 velocity) {
    Game::enable(body);
    Game::setVelocity(body, velocity);
}

void driveGate(knack::Body gate, int frame) {
    Game::setVelocity(gate, {0, frame / 90 % 2 == 0 ? 3.0f : -3.0f});
}

struct Range {
    knack::Body gate;
    knack::Body crate;
    knack::Body ball;
};

Range buildRange(knack::World world) {
    using namespace knack::levels;
    const Level level{
        .bodies = {
            {.position = {0, -0.5f}, .shapes = {{box(80, 1)}}},
            {.type = BodyType::kinematic, .position = {5, 0.5f}, .shapes = {{box(0.5f, 1)}}},
            {.type = BodyType::dynamic, .position = {12, 1}, .shapes = {{box(1, 2)}}},
            {.type = BodyType::dynamic, .position = {0, 1}, .enabled = false, .shapes = {{circle(0.25f)}}},
        }};
    const BuiltLevel built = *build(world, level);
    return {built.bodies[1].body, built.bodies[2].body, built.bodies[3].body};
}

bool play(knack::World world) {
    knack::Mechanics mechanics{world};
    const Range range = buildRange(world);
    const int frame = 0;

    // [one]
    knack::LookAheadBuffer buffer; // Keep it between frames.
    knack::LookAheadOptions options{
        .steps = 120,
        .follow = {range.ball},
        .start = [&](knack::Future& future) { launch(future.body(range.ball), {20, 2}); },
        .eachStep = [&](knack::Future& future) { driveGate(future.body(range.gate), frame + future.step()); },
    };
    const knack::Result<knack::Forecast> forecast = mechanics.lookAhead(options, buffer);
    if (!forecast) {
        return false;
    }
    for (const knack::TrackContact& contact : forecast->tracks[0].contacts) {
        std::printf("step %d: hits the %s at %.1f m/s\n", contact.step,
                    knack::same(contact.body, range.gate) ? "gate" : "ground", contact.speed);
    }
    // [/one]

    // [many]
    const std::array<knack::Vec2, 5> aims{{{20, 2}, {6, 12}, {14, 5}, {8, 7}, {12, 9}}};
    knack::Vec2 best{0, 0};
    options.vicinity = knack::Vicinity{{-2, -1}, {16, 10}};
    options.start = [&](knack::Future& future) { launch(future.body(range.ball), aims[future.attempt()]); };
    options.again = [&](const knack::Forecast& tried) {
        for (const knack::TrackContact& contact : tried.tracks[0].contacts) {
            if (knack::same(contact.body, range.crate)) {
                best = aims[tried.attempt];
                return false;
            }
        }
        return tried.attempt + 1 < static_cast<int>(aims.size());
    };
    const knack::Result<knack::Forecast> chosen = mechanics.lookAhead(options, buffer);
    // [/many]

    launch(range.ball, best);
    for (int step = 0; step < options.steps; ++step) {
        driveGate(range.gate, frame + step);
        if (!chosen || !mechanics.step(1.0f / 60)) {
            return false;
        }
    }
    const knack::Vec2 miss = Game::positionOf(range.ball) - chosen->tracks[0].poses.back().position;
    std::printf("aim %d hits the crate; the forecast was off by (%g, %g) m\n", chosen->attempt, miss.x, miss.y);
    return best.x > 0 && miss.x * miss.x + miss.y * miss.y < 0.05f * 0.05f;
}

} // namespace

int main() {
    Game game;
    return play(game.native()) ? 0 : 1;
}
