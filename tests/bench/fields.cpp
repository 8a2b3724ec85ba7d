// 1,000 awake bodies in water or in wind, beside the recipes. Knack needs no sensor events, so its sensors sense
// nothing.

#include "recipes/fields.hpp"
#include "harness/comparison.hpp"

#include <knack/mechanics.hpp>
#include <sandbox/sandbox.hpp>

#include <memory>

namespace {

using namespace sandbox;

enum class Medium { water, wind, distantWind };

/// Ten rows of a hundred crates, which bob in a current, or swing to and fro between two winds.
struct Crates {
    Crates(Medium chosen, bool knackActs) : medium{chosen}, withKnack{knackActs} {
        world.setGravity({0, medium == Medium::water ? -10.0f : 0.0f});
        Random random{1};
        for (int row = 0; row < 10; ++row) {
            const float y = 20 * static_cast<float>(row);
            if (medium != Medium::distantWind) {
                addRegion({150, y - 4}, {2000, 8}, {0, 5});
            }
            if (medium == Medium::wind) {
                addRegion({150, y + 4}, {2000, 8}, {0, -5});
            }
            for (int i = 0; i < 100; ++i) {
                setSleepAllowed(world.add({.type = BodyType::dynamic,
                                           .position = {3 * static_cast<float>(i), y + random.uniform(1, 3)},
                                           .shapes = {{.geometry = box(1, 0.5f), .density = 0.5f}}}),
                                false);
            }
        }
        for (int i = 0; medium == Medium::distantWind && i < 10'000; ++i) {
            const int row = i / 1000;
            addRegion({static_cast<float>(i % 1000), 10 + 20 * static_cast<float>(row)}, {0.5f, 0.5f}, {0, 5});
        }
        for (int i = 0; i < 60; ++i) {
            step();
        }
    }

    void addRegion(Vec2 at, Vec2 size, Vec2 acceleration) {
        const bool senses = !withKnack && medium != Medium::distantWind;
        const ShapeDef sensor{
            .geometry = box(size.x, size.y), .sensor = true, .filter = {.mask = senses ? knack::allCategories : 0}};
        const Body body = world.add({.position = at, .shapes = {sensor}});
        if (withKnack) {
            must(medium == Medium::water ? mechanics.fields().addWater(body, water)
                                         : mechanics.fields().addUniform(body, {.acceleration = acceleration}));
        } else if (senses) {
            regions.emplace_back(shape(body), acceleration);
        }
    }

    void step() {
        for (const auto& [sensor, acceleration] : regions) {
            if (medium == Medium::water) {
                recipe.buoy(sensor, water, world.gravity());
            } else {
                recipe.push(sensor, {.acceleration = acceleration});
            }
        }
        if (withKnack) {
            must(mechanics.step(defaultTimeStep));
        } else {
            world.step();
        }
    }

    Medium medium;
    bool withKnack;
    knack::Water water{.current = {0.2f, 0}};
    World world{{.workers = 1}};
    World unused{{.workers = 1}}; ///< The baseline's world has no Knack attached.
    knack::Mechanics mechanics{withKnack ? world.native() : unused.native()};
    recipes::SensorForces recipe;
    std::vector<std::pair<Shape, Vec2>> regions;
};

template <Medium Chosen>
bench::Pair setUpCrates() {
    const auto ours = std::make_shared<Crates>(Chosen, true);
    const auto theirs = std::make_shared<Crates>(Chosen, false);
    return bench::steps({[ours] { ours->step(); }}, {[theirs] { theirs->step(); }});
}

const bench::Registration floats{
    {.name = "water", .baseline = "clipped polygons", .target = 0.8, .setUp = setUpCrates<Medium::water>}};
const bench::Registration winds{
    {.name = "fields", .baseline = "a sensor and a force", .target = 1, .setUp = setUpCrates<Medium::wind>}};
const bench::Registration idleWinds{
    {.name = "fields_idle", .baseline = "the same sensors, no fields", .setUp = setUpCrates<Medium::distantWind>}};

} // namespace
