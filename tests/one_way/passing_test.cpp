#include "one_way/platform_world.hpp"

namespace one_way_tests {
namespace {

using Passing = PlatformWorld;

float speedToRise(float height) {
    return std::sqrt(20 * height) + (sandbox::engine::hasSubSteps ? 0.021f : 0.083f);
}

TEST_F(Passing, AJumpThatPeaksShortFliesFreelyAndOneThatClearsLands) {
    addPlatform(slab({0, 0}));
    expectFreeFlight(playerAt({0, -3}, {0, speedToRise(2.9f)}), 120);
    const Body player = world.add(playerAt({0, -3}, {0, speedToRise(3.1f)}));
    run(120);
    EXPECT_NEAR(position(player).y, 0, resting);
}

TEST_F(Passing, ABoxThatEntersTheEndOrStartsInsideKeepsItsVelocity) {
    world.setGravity({0, 0});
    addPlatform(slab({0, 0.25f}));
    for (const auto& [start, speed] :
         {std::pair<Vec2, Vec2>{{-4, 0}, {5, 0}}, {{-4, 0.1f}, {5, -0.1f}}, {{0, 0.3f}, {5, -0.1f}}}) {
        expectFreeFlight(
            {.type = BodyType::dynamic, .position = start, .velocity = speed, .shapes = {{box(0.5f, 0.5f)}}}, 100);
    }
}

TEST_F(Passing, APlayerStaysOnARisingLift) {
    for (const float speed : {0.5f, 3.0f, 10.0f}) {
        BodyDef def = slab({speed * 20, 0});
        def.type = BodyType::kinematic;
        const Body lift = addPlatform(def);
        const Body player = world.add(playerAt(def.position));
        run(10);
        setVelocity(lift, {0, speed});
        for (int i = 0; i < 180; ++i) {
            run(1);
            ASSERT_NEAR(position(player).y, position(lift).y, 0.02) << speed << " m/s, step " << i;
        }
    }
}

TEST_F(Passing, ASpawnedPlayerRestsThenJumpsToTheNextPlatform) {
    addPlatform(slab({0, 0}));
    addPlatform(slab({0, 2}));
    for (const float gap : {-0.005f, 0.0f, 0.005f, 0.05f}) {
        const Body player = world.add(playerAt({0, gap}));
        run(60);
        EXPECT_NEAR(position(player).y, 0, resting) << gap;
        setVelocity(player, {0, 7});
        run(120);
        EXPECT_NEAR(position(player).y, 2, resting) << gap;
        world.destroy(player);
    }
}

TEST_F(Passing, ABulletLosesNothingGoingUpAndStopsGoingDown) {
    addPlatform(slab({0, 0}, 5, 0.1f));
    BodyDef bullet{.type = BodyType::dynamic,
                   .position = {0, -4},
                   .velocity = {0, 100},
                   .bullet = true,
                   .shapes = {{circle(0.05f)}}};
    expectFreeFlight(bullet, 10);
    bullet.position = {0, 4};
    bullet.velocity = {0, -100};
    const Body falling = world.add(bullet);
    run(30);
    EXPECT_NEAR(position(falling).y, 0.05, resting);
}

TEST_F(Passing, RoundPlatformsAreSolidOnTopAndOpenBelow) {
    const std::vector<ShapeDef> kinds{{circle(1, {0, -1})}, {knack::levels::Capsule{{-1, -0.3f}, {1, -0.3f}, 0.3f}}};
    for (const ShapeDef& kind : kinds) {
        const Body platform = addPlatform({.shapes = {kind}});
        expectFreeFlight(playerAt({0, -5}, {0, speedToRise(4.9f)}), 130);
        const Body jumper = world.add(playerAt({0, -5}, {0, speedToRise(5.5f)}));
        const Body faller = world.add(playerAt({0, 150}, {0, -60}));
        run(100);
        EXPECT_NEAR(position(jumper).y, 0, resting);
        world.destroy(jumper);
        run(100);
        EXPECT_NEAR(position(faller).y, 0, resting);
        world.destroy(faller);
        world.destroy(platform);
    }
}

TEST_F(Passing, AFastEdgeMeetsAnEdgePlatformWithoutHarm) {
    addPlatform({.shapes = {{knack::levels::Edge{{-2, 0}, {2, 0}}}}});
    const Body blade = world.add({.type = BodyType::dynamic,
                                  .position = {0, 3},
                                  .velocity = {0, -50},
                                  .fixedRotation = true,
                                  .shapes = {{circle(0.2f, {0, 0.5f})}, {knack::levels::Edge{{0, 0}, {0, 0.5f}}}}});
    run(1);
    run(30);
    EXPECT_NEAR(position(blade).y, -0.3, resting); // The ball rests on the platform; edges never collide.
}

TEST_F(Passing, AWallFacesAnyWay) {
    world.setGravity({0, 0});
    addPlatform({.shapes = {{box(0.2f, 6)}}}, {.facing = {-3, 0}});
    expectFreeFlight(playerAt({3, 0}, {-5, 0}), 80);
    const Body player = world.add(playerAt({-3, 0}, {5, 0}));
    run(80);
    EXPECT_NEAR(position(player).x, -0.6, resting);
}

TEST_F(Passing, TheSolidArcDecidesWhichSlopesHold) {
    const knack::levels::Polygon hill{{{-2, 0}, {2, 0}, {0, 2}}}; // Its sides slope at 45°.
    const BodyDef ball{.type = BodyType::dynamic, .position = {1, 3}, .shapes = {{circle(0.2f)}}};
    const Body platform = addPlatform({.shapes = {{hill}}}, {.solidArc = radians(80)});
    expectFreeFlight(ball, 60);
    ASSERT_OK(mechanics.oneWay().set(idOf(platform), {.solidArc = radians(100)}));
    const Body rolling = world.add(ball);
    run(70);
    EXPECT_GT(position(rolling).x, 2);
}

TEST_F(Passing, SolidEndsStopABodyButTheBackStaysOpen) {
    world.setGravity({0, 0});
    addPlatform(slab({0, 0}), {.solidEnds = true});
    expectFreeFlight(playerAt({0, -3}, {0, 5}), 60);
    const Body player = world.add(playerAt({-5, -0.75f}, {5, 0}));
    run(60);
    EXPECT_NEAR(position(player).x, -3, resting);
    EXPECT_TRUE(landings.empty());
}

TEST_F(Passing, OnlyTheChosenCategoriesPass) {
    addPlatform(slab({0, 0}), {.categories = 2});
    BodyDef ghost = playerAt({0, -3}, {0, 7});
    ghost.shapes[0].filter.category = 2;
    expectFreeFlight(ghost, 80);
    const Body other = world.add(playerAt({0, -3}, {0, 9}));
    for (int i = 0; i < 40; ++i) {
        run(1);
        ASSERT_LT(position(other).y, -1.8f);
    }
}

TEST_F(Passing, SwitchingAndFlippingWakeSleepersAndNeverPopOutABodyInside) {
    const Body platform = addPlatform(slab({0, 0}));
    for (const OneWayOptions& change : {OneWayOptions{.mode = OneWayMode::open}, OneWayOptions{.facing = {0, -1}}}) {
        ASSERT_OK(mechanics.oneWay().set(idOf(platform), {}));
        const Body player = world.add(playerAt({0, 0}));
        run(90);
        ASSERT_FALSE(isAwake(player));
        ASSERT_OK(mechanics.oneWay().set(idOf(platform), change));
        run(15);
        ASSERT_OK(mechanics.oneWay().set(idOf(platform), {.mode = OneWayMode::solid}));
        run(45);
        EXPECT_NEAR(velocity(player).y, -10, 0.01);
        world.destroy(player);
    }
}

TEST_F(Passing, ARemovedPlatformIsAnOrdinarySolid) {
    const Body platform = addPlatform(slab({0, 0}));
    const knack::OneWayId id = idOf(platform);
    ASSERT_OK(mechanics.oneWay().remove(id));
    const Body player = world.add(playerAt({0, -3}, {0, 9}));
    run(20);
    EXPECT_LT(position(player).y, -1.9f);
    EXPECT_ERROR(mechanics.oneWay().remove(id), ErrorCode::staleHandle, "platform");
}

TEST_F(Passing, DynamicPlatformsRestOnTheLevelAndStackInEitherOrder) {
    world.add(slab({0, 0}, 20));
    addPlatform(slab({5, 3}));
    const auto plank = [](Vec2 at) {
        BodyDef def = slab(at, 2);
        def.type = BodyType::dynamic;
        return def;
    };
    const Body upperFirst = addPlatform(plank({0, 2}));
    const Body lower = addPlatform(plank({0, 1}));
    const Body upperLast = addPlatform(plank({0, 3}));
    const Body onPlatform = addPlatform(plank({5, 4}));
    run(150);
    EXPECT_NEAR(position(lower).y, 0.5, resting);
    EXPECT_NEAR(position(upperFirst).y, 1, 2 * resting);
    EXPECT_NEAR(position(upperLast).y, 1.5, 3 * resting);
    EXPECT_NEAR(position(onPlatform).y, 3.5, resting);
}

TEST_F(Passing, AFootSensorBelowTheFeetChangesNothing) {
    addPlatform(slab({0, 0}));
    BodyDef def = playerAt({0, -3}, {0, speedToRise(3.1f)});
    def.shapes.push_back({.geometry = box(0.5f, 0.6f), .density = 0, .sensor = true});
    const Body player = world.add(def);
    run(120);
    EXPECT_NEAR(position(player).y, 0, resting);
}

TEST_F(Passing, APlayerTeleportedIntoItsPlatformFallsThrough) {
    addPlatform(slab({0, 0}));
    const Body player = world.add(playerAt({0, 0}));
    run(10);
    setPose(player, {{0, -1.7f}, 0});
    run(30);
    EXPECT_NEAR(velocity(player).y, -5, 0.01);
}

TEST_F(Passing, APlayerWalksThroughTheBackOfARampAndKeepsItsFloor) {
    for (int i = -6; i <= 6; ++i) {
        addPlatform(slab({static_cast<float>(i), 0}, 1, 0.25f));
    }
    addPlatform({.shapes = {{knack::levels::Edge{{2, 0}, {-1, 2}}}}});
    BodyDef def = playerAt({-5, 0}, {3, 0});
    def.shapes[0].friction = 0;
    const Body player = world.add(def);
    run(200);
    EXPECT_VEC_NEAR(position(player), {5, 0}, 0.03);
}

TEST_F(Passing, ABodyWithAChainLandsWithoutHarmingTheEngine) {
    addPlatform(slab({0, 0}));
    const knack::levels::Chain keel{.points = {{-2, 1}, {-1, 0}, {1, 0}, {2, 1}}};
    const Body boat = world.add({.type = BodyType::dynamic,
                                 .position = {0, 3},
                                 .velocity = {0, -10},
                                 .fixedRotation = true,
                                 .shapes = {{circle(0.3f, {0, 1})}, {keel}}});
    run(120);
    EXPECT_NEAR(position(boat).y, 0, resting);
}

TEST_F(Passing, ABoxOnARoundFootEntersAnEndWithTheBoxLevelWithTheFace) {
    addPlatform({.shapes = {{knack::levels::Edge{{-2.5f, 0}, {2.5f, 0}}}}});
    BodyDef player = playerAt({2.761f, 0.019f}, {-0.1f, 0});
    player.gravityScale = 0;
    player.shapes = {{box(0.52f, 1, {0, 0.5f})}, {circle(0.26f)}};
    const Body body = world.add(player);
    run(120);
    EXPECT_VEC_NEAR(position(body), {2.561f, 0.019f}, 1e-3);
    EXPECT_TRUE(landings.empty());
}

TEST_F(Passing, ADoorKeepsItsFacingThroughBeingOpenedAndShut) {
    const Body door = addPlatform({.shapes = {{box(0.2f, 40)}}}, {.facing = {-1, 0}});
    ASSERT_OK(mechanics.oneWay().setMode(idOf(door), OneWayMode::open));
    expectFreeFlight(playerAt({-2, 0}, {8, 0}), 30);
    ASSERT_OK(mechanics.oneWay().setMode(idOf(door), OneWayMode::oneWay));
    const Body player = world.add(playerAt({-2, 0}, {8, 0}));
    run(30);
    EXPECT_NEAR(position(player).x, -0.6, resting);
    EXPECT_ERROR(mechanics.oneWay().setMode({}, OneWayMode::open), ErrorCode::staleHandle, "platform");
}

} // namespace
} // namespace one_way_tests
