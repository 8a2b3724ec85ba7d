#include "one_way/platform_world.hpp"

namespace one_way_tests {
namespace {

class Tiles : public PlatformWorld {
protected:
    /// Ten tiles, from x = 0 to 10.
    void layTiles() {
        for (int i = 0; i < 10; ++i) {
            addPlatform(slab({0.5f + static_cast<float>(i), 0}, 1, 0.25f));
        }
    }

    void expectRunAcross(Body player, float speed, int steps) {
        for (int i = 0; i < steps; ++i) {
            const float before = position(player).x;
            setVelocity(player, {speed, velocity(player).y});
            run(1);
            ASSERT_NEAR(position(player).x - before, speed / 60, 0.003) << "at x = " << before;
            ASSERT_NEAR(position(player).y, 0, resting) << "at x = " << before;
        }
    }
};

TEST_F(Tiles, AHundredJumpsOnASeamAndOnTheLastTwoCentimetresThenARun) {
    layTiles();
    for (const float x : {5.0f, -0.48f}) {
        const Body player = world.add(playerAt({x, 0}));
        for (int jump = 0; jump < 100; ++jump) {
            setVelocity(player, {0, 6});
            run(100);
            ASSERT_VEC_NEAR(position(player), {x, 0}, resting) << "jump " << jump;
        }
        expectRunAcross(player, 5, x < 0 ? 120 : 55);
        world.destroy(player);
    }
}

TEST_F(Tiles, GroundBuiltLaterIsSmoothToRunOnto) {
    layTiles();
    run(100);
    world.add(slab({15, 0}, 10, 3));
    const Body player = world.add(playerAt({1, 0}));
    run(5);
    expectRunAcross(player, 5, 150);
    expectRunAcross(player, -5, 150);
}

TEST_F(Tiles, SmoothingLeavesRealStepsAndWallsSolid) {
    for (int i = 0; i < 6; ++i) {
        const Body tile = world.add(slab({static_cast<float>(i), i < 5 ? 0 : 0.1f}, 1, 1));
        ASSERT_OK(mechanics.smoothSeams(tile));
    }
    const Body player = world.add(playerAt({0, 0}));
    for (int i = 0; i < 120; ++i) {
        setVelocity(player, {4, velocity(player).y});
        run(1);
    }
    EXPECT_VEC_NEAR(position(player), {4, 0}, 0.04);
}

TEST_F(Tiles, ATileWhoseNeighbourIsDestroyedHasARealSideAgain) {
    const Body first = world.add(slab({0, 0}, 1, 1));
    const Body second = world.add(slab({1, 0}, 1, 1));
    ASSERT_OK(mechanics.smoothSeams(first));
    ASSERT_OK(mechanics.smoothSeams(second));
    run(1);
    world.destroy(first);
    const Body ball = world.add({.type = BodyType::dynamic,
                                 .position = {-1, -0.5f},
                                 .velocity = {3, 0},
                                 .gravityScale = 0,
                                 .shapes = {{circle(0.2f)}}});
    run(60);
    EXPECT_NEAR(position(ball).x, 0.3, resting);
}

TEST_F(Tiles, AWallBesideALedgeStaysSolidToABallPassingTheLedge) {
    world.add({.position = {3, 0}, .shapes = {{box(1, 10)}}});
    addPlatform(slab({0, 0}, 5, 1));
    const Body ball = world.add({.type = BodyType::dynamic,
                                 .position = {0, -0.5f},
                                 .velocity = {3, 0},
                                 .gravityScale = 0,
                                 .shapes = {{circle(0.2f)}}});
    run(90);
    EXPECT_NEAR(position(ball).x, 2.3, resting);
}

TEST_F(Tiles, AJumpThatBarelyClearsASlopingSeamLandsOnBothTilesOrNeither) {
    for (const float x : {-2.0f, 2.0f}) {
        addPlatform({.angle = -0.08f, .shapes = {{box(4, 0.25f, {x, -0.125f})}}});
    }
    for (int i = 0; i < 60; ++i) {
        // The peaks span the range in which the uphill corner is just inside its tile.
        const Body player = world.add(playerAt({0.1f, -1}, {-0.75f, 4.45f + 0.004f * static_cast<float>(i)}));
        bool stood = false;
        for (int step = 0; step < 70; ++step) {
            run(1);
            stood = stood || mechanics.supportOf(player);
            setVelocity(player, {-0.75f, velocity(player).y});
        }
        EXPECT_EQ(position(player).y > -0.1f, stood) << i;
        world.destroy(player);
    }
}

TEST_F(Tiles, ADropCarriesOnThroughTheNextTileWhereverItStarts) {
    layTiles();
    addPlatform(slab({5, -3}, 30));
    for (int i = 0; i < 40; ++i) {
        const Body player = addWheeledPlayer({4 + 0.025f * static_cast<float>(i), 0});
        run(20);
        setVelocity(player, {static_cast<float>(i % 3 - 1) * 4, 0});
        ASSERT_OK(mechanics.oneWay().dropThrough(player));
        run(150);
        EXPECT_NEAR(position(player).y, -3, resting) << i;
        world.destroy(ends(joints(player)[0]).bodyB);
        world.destroy(player);
    }
}

TEST_F(Tiles, OneCallSmoothsTilesOnManyBodies) {
    std::vector<Shape> tiles;
    tiles.reserve(10);
    for (int i = 0; i < 10; ++i) {
        tiles.push_back(shape(world.add(slab({0.5f + static_cast<float>(i), 0}, 1, 1))));
    }
    EXPECT_ERROR(mechanics.oneWay().add({tiles[0], tiles[1]}), ErrorCode::invalidArgument, "shapes");
    ASSERT_OK(mechanics.smoothSeams(tiles));
    BodyDef runner = playerAt({0.6f, 0});
    runner.shapes[0].friction = 0;
    const Body player = world.add(runner);
    run(10);
    expectRunAcross(player, 4, 120);
}

using ManyShapes = PlatformWorld;

TEST_F(ManyShapes, ABodyLandsAsOneUnlessSomeOfItIsBehind) {
    addPlatform(slab({0, 0}, 100));
    for (const float speed : {2.0f, 30.0f}) {
        for (const bool withKeel : {false, true}) {
            BodyDef raft{
                .type = BodyType::dynamic, .position = {0, 0.4f}, .velocity = {0, -speed}, .fixedRotation = true};
            for (int i = 0; i < 40; ++i) {
                const float drop = withKeel && i == 17 ? 0.8f : 0.0f;
                raft.shapes.push_back({box(0.2f, 0.5f + drop, {0.2f * static_cast<float>(i), 0.25f - drop / 2})});
            }
            const Body body = world.add(raft);
            run(60);
            EXPECT_TRUE(withKeel ? position(body).y < -2 : std::abs(position(body).y) < resting) << speed << withKeel;
            world.destroy(body);
        }
    }
}

TEST_F(ManyShapes, TilesBecomeOneWayUnderHundredsOfBodies) {
    BodyDef floor;
    for (int i = 0; i < 200; ++i) {
        floor.shapes.push_back({box(2, 0.5f, {2 * static_cast<float>(i), -0.25f})});
    }
    const Body tiles = world.add(floor);
    std::vector<Body> players;
    players.reserve(200);
    for (int i = 0; i < 200; ++i) {
        players.push_back(world.add(playerAt({2 * static_cast<float>(i), 0.02f})));
    }
    run(10);
    must(mechanics.oneWay().add(tiles, {.mode = OneWayMode::open}));
    run(30);
    for (const Body player : players) {
        EXPECT_LT(position(player).y, -1);
    }
}

} // namespace
} // namespace one_way_tests
