#include "harness/comparison.hpp"

#include <knack/mechanics.hpp>
#include <sandbox/must.hpp>
#include <sandbox/sandbox.hpp>

#include <array>
#include <memory>

namespace {

using sandbox::must;

/// Stacks of ten crates along a floor, each on a one-way platform of its own.
struct Stacks {
    sandbox::World world;
    knack::Mechanics mechanics{world.native()};
    knack::Snapshot snapshot;
    knack::LookAheadBuffer buffer;
    std::array<knack::Body, 1> shot{};

    /// Adds 11 bodies a stack, 3 m apart. The crates of a restless stack never sleep.
    void add(float firstX, int stacks, bool restless) {
        for (int stack = 0; stack < stacks; ++stack) {
            const float x = firstX + 3 * static_cast<float>(stack);
            must(mechanics.oneWay().add(world.add({.position = {x, -0.25f}, .shapes = {{sandbox::box(3, 0.5f)}}})));
            for (int i = 0; i < 10; ++i) {
                const int row = i / 2;
                world.add({.type = sandbox::BodyType::dynamic,
                           .position = {x + (i % 2 == 0 ? -0.52f : 0.52f), 0.51f + 1.01f * static_cast<float>(row)},
                           .allowSleep = !restless,
                           .shapes = {{sandbox::box(1, 1)}}});
            }
        }
    }

    void run(int steps) {
        for (int i = 0; i < steps; ++i) {
            must(mechanics.step(sandbox::defaultTimeStep));
        }
    }

    void lookAhead(std::optional<knack::Vicinity> vicinity, int aims) {
        const auto launch = [this](knack::Future& future) {
            const knack::Body ball = future.body(shot[0]);
            sandbox::setEnabled(ball, true);
            sandbox::setVelocity(ball, {15, 3});
        };
        const auto again = [aims](const knack::Forecast& forecast) { return forecast.attempt + 1 < aims; };
        bench::keep(must(mechanics.lookAhead(
            {.steps = 180, .follow = shot, .vicinity = vicinity, .start = launch, .again = again}, buffer)));
    }
};

template <typename Work>
bench::Pair besideOneStep(Work work) {
    const auto scene = std::make_shared<Stacks>();
    scene->add(0, 100, true);
    scene->run(30);
    if (const knack::Status saved = scene->mechanics.save(scene->snapshot); !saved) {
        return {.skipped = saved.error().message()};
    }
    // The step comes between any two runs, so that each finds the caches as it would in a game.
    return {.knack = {[=] { must(work(*scene)); }, [=] { scene->run(1); }}, .baseline = {[=] { scene->run(1); }}};
}

bench::Pair setUpSnapshot() {
    return besideOneStep([](Stacks& scene) { return scene.mechanics.save(scene.snapshot); });
}

bench::Pair setUpRestore() {
    return besideOneStep([](Stacks& scene) { return scene.mechanics.restore(scene.snapshot); });
}

bench::Pair setUpHash() {
    const auto scene = std::make_shared<Stacks>();
    scene->add(0, 100, true);
    scene->run(30);
    return {.knack = {[=] { bench::keep(must(scene->mechanics.stateHash())); }}, .baseline = {[=] { scene->run(1); }}};
}

/// 10,000 bodies, of which 1,000 are awake from 100 m away. The shot hits the first of five stacks in the vicinity.
bench::Pair setUpLocal() {
    const auto scene = std::make_shared<Stacks>();
    scene->add(-400, 100, true);
    scene->add(0, 809, false);
    scene->shot[0] = scene->world.add({.type = sandbox::BodyType::dynamic,
                                       .position = {-10, 3},
                                       .enabled = false,
                                       .shapes = {{.geometry = sandbox::circle(0.3f), .density = 8}}});
    scene->run(90);
    return {.knack = {[=] { scene->lookAhead(knack::Vicinity{{-12, -1}, {13, 10}}, 1); }},
            .baseline = {[=] { scene->lookAhead(std::nullopt, 1); }}};
}

constexpr const char* oneStep = "one step of 1,000 awake bodies";
const bench::Registration snapshots{
    {.name = "snapshot", .baseline = oneStep, .target = bench::targetFor(0.15, 0.25), .setUp = setUpSnapshot}};
const bench::Registration restores{
    {.name = "restore", .baseline = oneStep, .target = bench::targetFor(0.15, 0.25), .setUp = setUpRestore}};
const bench::Registration hashes{{.name = "state_hash", .baseline = oneStep, .setUp = setUpHash}};
const bench::Registration localLookAheads{
    {.name = "lookahead_local", .baseline = "the whole look-ahead", .target = 0.02, .setUp = setUpLocal, .setUps = 1}};

} // namespace
