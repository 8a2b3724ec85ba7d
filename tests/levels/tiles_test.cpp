#include "helpers.hpp"

#include <sandbox/random.hpp>

#include <algorithm>
#include <array>

namespace levels_tests {
namespace {

using Rows = std::vector<std::vector<std::uint32_t>>;

constexpr std::uint32_t block = 1, ledgeLine = 3, belt = 4, glass = 6, ledgeBlock = 7;

std::vector<ShapeDef> mergedShapes(const Rows& rows) {
    return must(loadTmx(sampleTiles + tileLayer(rows))).bodies.at(0).shapes;
}

TEST(TiledTiles, EveryEncodingGivesTheSameOutline) {
    for (const char* file : {"tiled/encodings.tmx", "tiled/encodings.tmj"}) {
        sandbox::World world;
        const BuiltLevel built = world.addLevel(must(load(dataFolder + file)));
        EXPECT_GE(built.bodies.size(), 5U);
        for (const BuiltBody& layer : built.bodies) {
            SCOPED_TRACE(layer.name);
            EXPECT_EQ(layer.shapes.size(), 1U);
            EXPECT_TRUE(isSolidAt(layer.body, {0.5f, -0.5f}));
            EXPECT_FALSE(isSolidAt(layer.body, {1.5f, -0.5f}));
            EXPECT_TRUE(isSolidAt(layer.body, {2.1f, -0.5f}));
            EXPECT_FALSE(isSolidAt(layer.body, {2.9f, -0.5f}));
            EXPECT_TRUE(isSolidAt(layer.body, {2.9f, -1.9f}));
        }
    }
}

TEST(TiledTiles, NeighboursOfOneKindBecomeOneShape) {
    const auto floor = mergedShapes({{block, block, block}, {block, block, block}});
    ASSERT_EQ(floor.size(), 1U);
    EXPECT_EQ(std::get<Chain>(floor[0].geometry).points.size(), 4U);

    EXPECT_EQ(mergedShapes({{block, block, block}, {block, 0, block}, {block, block, block}}).size(), 2U);
    EXPECT_EQ(mergedShapes({{block, 0}, {0, block}}).size(), 2U);

    const auto line = mergedShapes({{ledgeLine, ledgeLine, ledgeLine}});
    ASSERT_EQ(line.size(), 1U);
    EXPECT_EQ(sandbox::distance(std::get<Edge>(line[0].geometry).point1, std::get<Edge>(line[0].geometry).point2), 3);

    const auto pane = mergedShapes({{glass}, {glass}, {glass}});
    ASSERT_EQ(pane.size(), 1U);
    EXPECT_EQ(std::get<Polygon>(pane[0].geometry).points.size(), 4U);

    EXPECT_EQ(mergedShapes({{ledgeBlock, ledgeBlock}, {ledgeBlock, ledgeBlock}}).size(), 2U) << "a ledge for each row";
}

TEST(TiledTiles, ChunksMergeAcrossTheirBordersAtNegativeCoordinates) {
    sandbox::World world;
    const auto ground = world.addLevel(must(load(dataFolder + "tiled/yard.tmx"))).findBody("Ground");
    EXPECT_TRUE(isSolidAt(ground, {-3.5f, -0.5f}));
    EXPECT_TRUE(isSolidAt(ground, {-0.5f, 1.5f}));
    EXPECT_FALSE(world.castRay({-2, -0.5f}, {2, -0.5f}));
    EXPECT_FALSE(world.castRay({2, -0.5f}, {-2, -0.5f}));
}

TEST(TiledTiles, ABoxSlidesOverEverySeamEvenBetweenKinds) {
    std::vector<std::uint32_t> row(60, block);
    for (std::size_t i = 2; i < row.size(); i += 3) {
        row[i] = belt;
    }
    sandbox::World world;
    world.addLevel(must(loadTmx(sampleTiles + tileLayer({row}))));
    const auto crate = world.add({.type = BodyType::dynamic,
                                  .position = {1, 0.5f},
                                  .gravityScale = 5,
                                  .fixedRotation = true,
                                  .shapes = {{.geometry = box(1, 1), .friction = 0}}});
    sandbox::setVelocity(crate, {5, 0});
    for (int step = 0; step < 600; ++step) {
        world.step();
        ASSERT_NEAR(sandbox::velocity(crate).x, 5, 1e-3) << "at x = " << sandbox::position(crate).x;
    }
    EXPECT_NEAR(sandbox::position(crate).y, 0.5f, 0.02f);
}

TEST(TiledTiles, ShapesDrawnFreehandToTheBorderStillMerge) {
    const Level level = must(loadTmx(R"(<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0"><objectgroup>
        <object x="0.18" y="4" width="15.6" height="12.3"/></objectgroup></tile></tileset>)" +
                                     tileLayer({{1, 1, 1}})));
    ASSERT_EQ(level.bodies[0].shapes.size(), 1U);
    EXPECT_EQ(std::get<Chain>(level.bodies[0].shapes[0].geometry).points.size(), 4U);
}

TEST(TiledTiles, ATilesetCanFitItsTilesToTheGrid) {
    const auto boundsWith = [](const std::string& attributes) {
        sandbox::World world;
        const auto built = world.addLevel(must(
            loadTmx("<tileset firstgid='1' " + attributes +
                    "><tile id='0'><image width='64' height='32'/></tile></tileset>" + tileLayer({{1}}, "Collision"))));
        return sandbox::bounds(built.bodies[0].body);
    };
    EXPECT_VEC_NEAR(boundsWith("").upper, {4, 1}, 0);
    EXPECT_VEC_NEAR(boundsWith("tilerendersize='grid'").upper, {1, 0}, 0);
    EXPECT_VEC_NEAR(boundsWith("tilerendersize='grid' fillmode='preserve-aspect-fit'").upper, {1, -0.25f}, 0);
}

/// Tiles 24 wide and 16 high on a grid of 16, so they overlap, in two kinds. `paints` says the same as the XML.
std::string awkwardTiles(const std::string& shared) {
    return "<tileset firstgid='1' tilewidth='24' tileheight='16'>" + shared + R"(
        <tile id="0"><objectgroup><object width="24" height="16"/></objectgroup></tile>
        <tile id="1"><objectgroup><object><polygon points="0,16 24,16 24,0"/></object></objectgroup></tile>
        <tile id="2" type="ice"><objectgroup><object y="10" width="16" height="6"/>
            <object x="3" width="5" height="12"/></objectgroup></tile></tileset>)";
}

bool paints(std::uint32_t gid, Vec2 pixel) {
    const bool diagonal = (gid & 0x2000'0000U) != 0;
    const Vec2 size = diagonal ? Vec2{16, 24} : Vec2{24, 16};
    float x = (gid & 0x8000'0000U) != 0 ? size.x - pixel.x : pixel.x;
    float y = pixel.y + size.y - 16;
    y = (gid & 0x4000'0000U) != 0 ? size.y - y : y;
    if (diagonal) {
        std::swap(x, y);
    }
    const std::array inside{false, true, y > 16 - x * 2 / 3, (y > 10 && x < 16) || (x > 3 && x < 8 && y < 12)};
    return x > 0 && x < 24 && y > 0 && y < 16 && inside[gid & 3U];
}

bool anyPaints(const Rows& rows, Vec2 pixel) {
    bool painted = false;
    for (std::size_t y = 0; y < rows.size(); ++y) {
        for (std::size_t x = 0; x < rows[y].size(); ++x) {
            painted |= paints(rows[y][x], pixel - Vec2{static_cast<float>(16 * x), static_cast<float>(16 * y)});
        }
    }
    return painted;
}

TEST(TiledTiles, RandomFlippedAndOverlappingTilesAreSolidExactlyWhereTheyAreDrawn) {
    sandbox::Random random{7};
    std::array<int, 3> sampled{};
    for (int trial = 0; trial < 45; ++trial) {
        Rows rows(6, std::vector<std::uint32_t>(6));
        for (auto& row : rows) {
            for (std::uint32_t& gid : row) {
                gid = static_cast<std::uint32_t>(random.integer(0, 3));
                gid |= static_cast<std::uint32_t>(random.integer(0, 7)) << 29U;
            }
        }
        const std::array<std::string, 3> merging{"", properties({{"sensor", "1"}}), properties({{"one_way", "1"}})};
        sandbox::World world{{.workers = 1}};
        const auto built = world.addLevel(must(loadTmx(awkwardTiles(merging[trial % 3]) + tileLayer(rows))));
        if (!built.notes.empty() && trial % 3 != 0) {
            EXPECT_THAT(textOf(built.notes), testing::ContainsRegex("hollow loops|separate edges|no size"));
            continue;
        }
        ++sampled[trial % 3];
        for (int sample = 0; sample < 100; ++sample) {
            // The middle of a pixel is never on an edge of these tiles.
            const Vec2 pixel{static_cast<float>(random.integer(0, 104)) + 0.5f,
                             static_cast<float>(random.integer(-8, 96)) + 0.5f};
            ASSERT_EQ(isSolidAt(built.bodies[0].body, {pixel.x / 16, -pixel.y / 16}), anyPaints(rows, pixel))
                << "trial " << trial << ", pixel " << pixel.x << ", " << pixel.y;
        }
    }
    EXPECT_THAT(sampled, testing::Each(testing::Ge(10)));
}

} // namespace
} // namespace levels_tests
