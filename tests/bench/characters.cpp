// 1,000 characters that run to and fro over tiled floors and jump now and then, beside the foot-sensor recipe.

#include "recipes/characters.hpp"
#include "harness/comparison.hpp"

#include <knack/mechanics.hpp>
#include <sandbox/sandbox.hpp>

#include <memory>

namespace {

using namespace sandbox;

/// Ten run on each floor, 4 m apart and in step, so they never meet.
struct Crowd {
    explicit Crowd(bool withKnack) {
        if (withKnack) {
            mechanics.emplace(world.native());
        }
        const ShapeDef tile{box(2, 1)};
        const ShapeDef figure{.geometry = knack::levels::Capsule{{0, 0.3f}, {0, 1.5f}, 0.3f}, .density = 70};
        for (int floor = 0; floor < 100; ++floor) {
            const float y = 6 * static_cast<float>(floor);
            for (int i = -2; i < 28; ++i) {
                world.add({.position = {2 * static_cast<float>(i), y - 0.5f}, .shapes = {tile}});
            }
            for (int i = 0; i < 10; ++i) {
                const Body body = world.add({.type = BodyType::dynamic,
                                             .position = {4 * static_cast<float>(i), y + 0.02f},
                                             .fixedRotation = true,
                                             .shapes = {figure}});
                if (mechanics) {
                    ids.push_back(must(mechanics->characters().add(body)));
                } else {
                    recipes.emplace_back(world, body, recipes::Gait{});
                }
            }
        }
        for (int i = 0; i < lap; ++i) {
            step();
        }
    }

    void step() {
        const float move = steps % lap < lap / 2 ? 1 : -1;
        const auto jumps = [this](std::size_t index) { return (static_cast<std::size_t>(steps) + index) % lap < 24; };
        for (std::size_t i = 0; i < ids.size(); ++i) {
            must(mechanics->characters().control(ids[i], {.move = move, .jump = jumps(i)}));
        }
        for (std::size_t i = 0; i < recipes.size(); ++i) {
            recipes[i].beforeStep(move, jumps(i));
        }
        if (mechanics) {
            must(mechanics->step(defaultTimeStep));
        } else {
            world.step();
        }
        ++steps;
    }

    static constexpr int lap = 240;
    World world{{.workers = 1}};
    std::optional<knack::Mechanics> mechanics;
    std::vector<knack::CharacterId> ids;
    std::vector<recipes::FootSensorCharacter> recipes;
    int steps = 0;
};

bench::Pair setUpCrowds() {
    const auto ours = std::make_shared<Crowd>(true);
    const auto theirs = std::make_shared<Crowd>(false);
    return bench::steps({[ours] { ours->step(); }}, {[theirs] { theirs->step(); }});
}

const bench::Registration crowds{
    {.name = "characters", .baseline = "velocity and a foot sensor", .target = 1.25, .setUp = setUpCrowds}};

} // namespace
