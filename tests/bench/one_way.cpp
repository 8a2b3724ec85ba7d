// The cost of one-way platforms: under 1,000 riders that are kept awake, and when nothing touches them.

#include "recipes/one_way.hpp"
#include "harness/comparison.hpp"

#include <knack/mechanics.hpp>
#include <sandbox/sandbox.hpp>

#include <memory>
#include <optional>

namespace {

using namespace sandbox;

enum class Ledges { plain, knack, recipe, besideIdlePlatforms };

constexpr int ridersPerLedge = 10;

/// Boxes that stand on ledges, ten to each.
class RiderScene {
public:
    RiderScene(Ledges ledges, int riders, int idleShapes = 0, recipes::OneWayKind kind = recipes::OneWayKind::normal) {
        if (ledges == Ledges::recipe) {
            recipe_.emplace(world_.native(), kind);
        } else if (ledges != Ledges::plain) {
            mechanics_.emplace(world_.native());
        }
        for (int row = 0; row < riders / ridersPerLedge; ++row) {
            addLedge(ledges, {static_cast<float>(row % 10) * 25, std::floor(static_cast<float>(row) / 10) * 3});
        }
        for (int i = 0; i < idleShapes; ++i) {
            const Vec2 at{static_cast<float>(i % 100) * 3, -10 - std::floor(static_cast<float>(i) / 100) * 3};
            const Body idle = world_.add({.position = at, .shapes = {{box(2, 0.5f)}}});
            if (mechanics_) {
                must(mechanics_->oneWay().add(idle));
            }
        }
        for (int i = 0; i < 30; ++i) {
            step();
        }
    }

    void step() {
        if (mechanics_) {
            must(mechanics_->step(defaultTimeStep));
        } else {
            world_.step();
        }
    }

private:
    void addLedge(Ledges ledges, Vec2 at) {
        const Body ledge = world_.add({.position = at, .shapes = {{box(22, 0.5f, {0, -0.25f})}}});
        if (ledges == Ledges::knack) {
            must(mechanics_->oneWay().add(ledge));
        } else if (recipe_) {
            recipe_->add(shape(ledge), 0);
        }
        for (int i = 0; i < ridersPerLedge; ++i) {
            world_.add({.type = BodyType::dynamic,
                        .position = at + Vec2{static_cast<float>(2 * i - 9), 0.52f},
                        .allowSleep = false,
                        .shapes = {{box(1, 1)}}});
        }
    }

    World world_{{.workers = 1}};
    std::optional<knack::Mechanics> mechanics_;
    std::optional<recipes::OneWayRecipe> recipe_;
};

template <typename... Arguments>
bench::Side steppingRiders(Arguments... arguments) {
    return {[scene = std::make_shared<RiderScene>(arguments...)] { scene->step(); }};
}

const bench::Registration oneWayComparisons{+[] {
    return std::vector<bench::Comparison>{
        {"one_way_riders", "the normal recipe, the cheapest", 1.05,
         [] { return bench::steps(steppingRiders(Ledges::knack, 1000), steppingRiders(Ledges::recipe, 1000)); }},
        {"one_way_riders_feet", "the feet recipe, the most reliable", 1.1,
         [] {
             return bench::steps(steppingRiders(Ledges::knack, 1000),
                                 steppingRiders(Ledges::recipe, 1000, 0, recipes::OneWayKind::feet));
         }},
        {"idle", "the plain step", 1.02,
         [] {
             return bench::steps(steppingRiders(Ledges::besideIdlePlatforms, 1000, 10000),
                                 steppingRiders(Ledges::plain, 1000, 10000));
         },
         5},
        {"one_way_riders_x10", "Knack with a tenth of the riders", 11,
         [] { return bench::steps(steppingRiders(Ledges::knack, 10000), steppingRiders(Ledges::knack, 1000)); }},
    };
}};

} // namespace
