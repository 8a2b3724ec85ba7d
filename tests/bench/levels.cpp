// Whether reading and building grow linearly: one map of 1,000 x 1,000 tiles beside ten of 316 x 316.

#include "harness/comparison.hpp"

#include <knack/levels/build.hpp>
#include <knack/levels/load.hpp>
#include <sandbox/must.hpp>
#include <sandbox/random.hpp>
#include <sandbox/world.hpp>

#include <cmath>
#include <memory>

namespace {

constexpr int largeSide = 1000;
constexpr int smallSide = 316;
constexpr int smallMaps = 10;

enum class Terrain { caves, noise };

/// A TMX map of square tiles, half of them solid.
std::string squareMap(int side, Terrain terrain) {
    sandbox::Random random{1};
    std::string text = "<map tilewidth='16' tileheight='16'><tileset firstgid='1'/><layer name='Collision' width='" +
                       std::to_string(side) + "' height='" + std::to_string(side) + "'><data encoding='csv'>";
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const double rock =
                std::sin(0.21 * x + 2 * std::sin(0.13 * y)) + std::sin(0.17 * y + 2 * std::sin(0.11 * x));
            text += (terrain == Terrain::caves ? rock > 0 : random.chance()) ? "1," : "0,";
        }
    }
    return text + "</data></layer></map>";
}

bench::Side reading(int side, Terrain terrain, int times) {
    return {[text = squareMap(side, terrain), times] {
        for (int i = 0; i < times; ++i) {
            bench::keep(sandbox::must(knack::levels::loadText(text)).bodies.size());
        }
    }};
}

bench::Side building(int side, int times) {
    return {[level = sandbox::must(knack::levels::loadText(squareMap(side, Terrain::caves))), times] {
        for (int i = 0; i < times; ++i) {
            const sandbox::World world{{.workers = 1}};
            bench::keep(sandbox::must(knack::levels::build(world.native(), level)).bodies.size());
        }
    }};
}

std::vector<bench::Comparison> levelComparisons() {
    const auto read = [](Terrain terrain) {
        return [=] { return bench::Pair{reading(largeSide, terrain, 1), reading(smallSide, terrain, smallMaps)}; };
    };
    const auto build = [] { return bench::Pair{building(largeSide, 1), building(smallSide, smallMaps)}; };
    const std::string baseline = "ten maps of a tenth of the tiles";
    return {{.name = "levels_read_caves", .baseline = baseline, .setUp = read(Terrain::caves), .setUps = 1},
            {.name = "levels_read_noise", .baseline = baseline, .setUp = read(Terrain::noise), .setUps = 1},
            {.name = "levels_build_caves", .baseline = baseline, .setUp = build, .setUps = 1}};
}

const bench::Registration levels{levelComparisons};

} // namespace
