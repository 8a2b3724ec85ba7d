#pragma once

#include "helpers/checks.hpp"

#include <knack/mechanics.hpp>
#include <sandbox/must.hpp>
#include <sandbox/sandbox.hpp>

#include <optional>
#include <vector>

namespace lookahead_test {

using namespace knack;
using sandbox::BodyType;
using sandbox::box;
using sandbox::circle;
using sandbox::must;

inline constexpr float timeStep = 1.0f / 60;

/// A world whose ground is at y = 0, from x = -200 to 200, with Knack on it.
struct Game {
    explicit Game(const sandbox::Hooks& hooks = {}) : mechanics{attach(world, hooks)} {}

    static Mechanics attach(sandbox::World& world, const sandbox::Hooks& hooks) {
        world.setHooks(hooks);
        return Mechanics{world.native(), world.callbacks()};
    }

    Body crate(Vec2 at) { return world.add({.type = BodyType::dynamic, .position = at, .shapes = {{box(1, 1)}}}); }

    static sandbox::BodyDef ballAt(Vec2 at, Vec2 velocity = {0, 0}) {
        return {.type = BodyType::dynamic, .position = at, .velocity = velocity, .shapes = {{circle(0.25f)}}};
    }
    Body ball(Vec2 at, Vec2 velocity = {0, 0}) { return world.add(ballAt(at, velocity)); }
    Body ledge(Vec2 at) { return world.add({.position = at, .shapes = {{box(5, 0.5f)}}}); }

    /// Ten crates, four in the bottom row.
    std::vector<Body> pyramid(float x) {
        std::vector<Body> crates;
        for (int row = 0; row < 4; ++row) {
            for (int i = 0; i < 4 - row; ++i) {
                crates.push_back(crate({x + 1.05f * i + 0.5f * row, 0.5f + 1.02f * row}));
            }
        }
        return crates;
    }

    void run(int steps) {
        for (int i = 0; i < steps; ++i) {
            must(mechanics.step(timeStep));
            world.deliverEvents();
        }
    }

    /// The sandbox's own hash of the bodies after some steps.
    std::uint64_t hashAfter(int steps) {
        run(steps);
        return world.hash();
    }

    Forecast lookAhead(const LookAheadOptions& options) { return must(mechanics.lookAhead(options, buffer)); }

    sandbox::World world;
    Mechanics mechanics;
    LookAheadBuffer buffer;
    Body ground = world.add({.position = {0, -0.5f}, .shapes = {{box(400, 1)}}});
};

inline Snapshot saved(Game& game) {
    Snapshot snapshot;
    must(game.mechanics.save(snapshot));
    return snapshot;
}

inline Body addHills(Game& game, int points, float height) {
    levels::Chain chain;
    for (int i = 0; i < points; ++i) {
        chain.points.push_back({10 - 20.0f * i / (points - 1), height + 0.3f * (i % 2)});
    }
    return game.world.add({.shapes = {{chain}}});
}

enum class Mode { whole, local, copy, localCopy };

/// Runs a test in every mode of look-ahead. The vicinity is from x = -10 to 10.
class EveryMode : public testing::TestWithParam<Mode> {
protected:
    static bool isLocal() { return GetParam() == Mode::local || GetParam() == Mode::localCopy; }
    static bool isCopy() { return GetParam() == Mode::copy || GetParam() == Mode::localCopy; }

    static Forecast lookAhead(Game& game, LookAheadOptions options) {
        options.alwaysCopy = GetParam() == Mode::copy || GetParam() == Mode::localCopy;
        if (isLocal()) {
            options.vicinity = Vicinity{{-10, -1}, {10, 10}};
        }
        return game.lookAhead(options);
    }

    /// Steps the real world, calling `logic` before each step, and checks that the track's body keeps to the track:
    /// exactly if the forecast says so, or else within `tolerance` metres.
    static void expectComesTrue(Game& game, const Forecast& forecast, float tolerance,
                                const std::function<void(int)>& logic = {}) {
        for (int step = 1; step <= forecast.steps; ++step) {
            if (logic) {
                logic(step - 1);
            }
            game.run(1);
            for (const Track& track : forecast.tracks) {
                ASSERT_VEC_NEAR(track.poses[step].position, sandbox::position(track.body),
                                forecast.exact ? 0 : tolerance)
                    << "in step " << step;
            }
        }
    }
};

} // namespace lookahead_test
