// Whether reading and building grow linearly: one map of 1,000 x 1,000 tiles beside ten of 316 x 316.
// And what reading an LDtk project costs beside parsing its JSON.

#include "harness/comparison.hpp"

#include <knack/levels/build.hpp>
#include <knack/levels/load.hpp>
#include <sandbox/must.hpp>
#include <sandbox/random.hpp>
#include <sandbox/world.hpp>

#include <nlohmann/json.hpp>

#include <cmath>
#include <memory>

namespace {

constexpr int largeSide = 1000;
constexpr int smallSide = 316;
constexpr int smallMaps = 10;

enum class Terrain { caves, noise };

bool isRock(int x, int y) {
    return std::sin(0.21 * x + 2 * std::sin(0.13 * y)) + std::sin(0.17 * y + 2 * std::sin(0.11 * x)) > 0;
}

enum class Dressing { autoTiles, none };

/// The caves as an IntGrid. With auto-tiles, each solid cell has one tile, as the editor saves it.
std::string squareProject(int side, Dressing dressing) {
    std::string cells;
    std::string tiles;
    for (int i = 0; i < side * side; ++i) {
        const bool solid = isRock(i % side, i / side);
        cells.append(i > 0 ? "," : "").append(solid ? "1" : "0");
        if (solid && dressing == Dressing::autoTiles) {
            tiles.append(tiles.empty() ? "" : ",")
                .append(R"({"px":[)")
                .append(std::to_string(i % side * 16))
                .append(",");
            tiles.append(std::to_string(i / side * 16)).append(R"(],"src":[32,16],"f":0,"t":25,"d":[7,)");
            tiles.append(std::to_string(i)).append(R"(],"a":1})");
        }
    }
    return R"({"jsonVersion":"1.5.3","defs":{"layers":[{"uid":1,"__type":"IntGrid","intGridValues":[{"value":1}]}]},
        "levels":[{"layerInstances":[{"__type":"IntGrid","layerDefUid":1,"__gridSize":16,"__cWid":)" +
           std::to_string(side) + R"(,"__cHei":)" + std::to_string(side) + R"(,"intGridCsv":[)" + cells +
           R"(],"autoLayerTiles":[)" + tiles + "]}]}]}";
}

/// A TMX map of square tiles, half of them solid.
std::string squareMap(int side, Terrain terrain) {
    sandbox::Random random{1};
    std::string text = "<map tilewidth='16' tileheight='16'><tileset firstgid='1'/><layer name='Collision' width='" +
                       std::to_string(side) + "' height='" + std::to_string(side) + "'><data encoding='csv'>";
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            text += (terrain == Terrain::caves ? isRock(x, y) : random.chance()) ? "1," : "0,";
        }
    }
    return text + "</data></layer></map>";
}

bench::Side reading(std::string file, int times) {
    return {[text = std::move(file), times] {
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
        return [=] {
            return bench::Pair{reading(squareMap(largeSide, terrain), 1),
                               reading(squareMap(smallSide, terrain), smallMaps)};
        };
    };
    const auto build = [] { return bench::Pair{building(largeSide, 1), building(smallSide, smallMaps)}; };
    const auto besideParsing = [](Dressing dressing) {
        return [=] {
            const std::string text = squareProject(smallSide, dressing);
            return bench::Pair{reading(text, 1), {[text] { bench::keep(nlohmann::json::parse(text).size()); }}};
        };
    };
    const auto growth = [] {
        return bench::Pair{reading(squareProject(largeSide, Dressing::none), 1),
                           reading(squareProject(smallSide, Dressing::none), smallMaps)};
    };
    const std::string baseline = "ten maps of a tenth of the tiles";
    return {{.name = "levels_read_caves", .baseline = baseline, .setUp = read(Terrain::caves), .setUps = 1},
            {.name = "levels_read_noise", .baseline = baseline, .setUp = read(Terrain::noise), .setUps = 1},
            {.name = "levels_build_caves", .baseline = baseline, .setUp = build, .setUps = 1},
            {.name = "levels_ldtk",
             .baseline = "parsing the JSON",
             .target = 1.5,
             .setUp = besideParsing(Dressing::autoTiles),
             .setUps = 1},
            {.name = "levels_ldtk_bare",
             .baseline = "parsing the JSON",
             .target = 1.5,
             .setUp = besideParsing(Dressing::none),
             .setUps = 1},
            {.name = "levels_ldtk_growth", .baseline = baseline, .setUp = growth, .setUps = 1}};
}

const bench::Registration levels{levelComparisons};

} // namespace
