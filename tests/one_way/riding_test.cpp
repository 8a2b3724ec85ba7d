// Dropping through, the support query, and events.

#include "one_way/platform_world.hpp"

#include <limits>

namespace one_way_tests {
namespace {

using Riding = PlatformWorld;

TEST_F(Riding, OnlyThePlayerDropsFromSleepAndLandsOnTheNextPlatform) {
    addPlatform(slab({0, 0}));
    addPlatform(slab({0, -2}));
    const Body player = world.add(playerAt({-1, 0}));
    const Body crate = world.add(playerAt({1, 0}));
    run(90);
    ASSERT_FALSE(isAwake(player));
    ASSERT_OK(mechanics.oneWay().dropThrough(player));
    EXPECT_ERROR(mechanics.supportOf(player), ErrorCode::airborne);
    run(90);
    EXPECT_NEAR(position(player).y, -2, resting);
    EXPECT_NEAR(position(crate).y, 0, resting);
}

TEST_F(Riding, ADropEndsAtAPlatformThatIsOnlyALittleLower) {
    addPlatform(slab({0, 0}, 5, 0.1f));
    addPlatform(slab({0, -0.2f}, 5, 0.1f));
    const Body player = addWheeledPlayer({0, 0});
    run(20);
    ASSERT_OK(mechanics.oneWay().dropThrough(player));
    run(60);
    EXPECT_NEAR(position(player).y, -0.2, resting);
}

TEST_F(Riding, AJointedPlayerLandsJustAsOnSolidGround) {
    addPlatform(slab({-4, 0}));
    world.add(slab({4, 0}));
    const Body onPlatform = addWheeledPlayer({-4, 3});
    const Body onGround = addWheeledPlayer({4, 3});
    for (int i = 0; i < 120; ++i) {
        run(1);
        ASSERT_NEAR(position(onPlatform).y, position(onGround).y, 0.002) << "at step " << i;
    }
}

TEST_F(Riding, ADropThatSolidGroundHoldsUpIsForgotten) {
    world.add(slab({-2.5f, 0}));
    addPlatform(slab({2.5f, 0}));
    const Body player = world.add(playerAt({0, 0}));
    run(10);
    ASSERT_OK(mechanics.oneWay().dropThrough(player));
    run(45);
    for (int i = 0; i < 40; ++i) {
        setVelocity(player, {3, velocity(player).y});
        run(1);
    }
    EXPECT_NEAR(position(player).y, 0, resting);
}

TEST_F(Riding, DroppingFromSolidGroundOrTheAirSaysWhy) {
    world.add(slab({0, 0}));
    const Body player = world.add(playerAt({0, 0}));
    run(10);
    EXPECT_ERROR(mechanics.oneWay().dropThrough(player), ErrorCode::airborne, "body");
}

TEST_F(Riding, SupportGivesTheGroundItsNormalAndItsVelocity) {
    BodyDef def = slab({0, 0}, 10);
    def.type = BodyType::kinematic;
    def.velocity = {1, 0.5f};
    def.angle = 0.2f;
    const Body lift = addPlatform(def);
    const Body player = addWheeledPlayer({0, 0.1f});
    run(60);
    const auto ground = mechanics.supportOf(player, {.jointed = true});
    ASSERT_OK(ground);
    EXPECT_TRUE(knack::same(ground->body, lift));
    EXPECT_VEC_NEAR(ground->normal, rotated({0, 1}, 0.2f), 1e-3);
    EXPECT_VEC_NEAR(ground->velocity, {1, 0.5f}, 1e-4);
    EXPECT_ERROR(mechanics.supportOf(player, {.maxSlope = 0.1f, .jointed = true}), ErrorCode::airborne);
    EXPECT_ERROR(mechanics.supportOf(player, {.up = {0, -1}, .jointed = true}), ErrorCode::airborne);
}

TEST_F(Riding, ThereIsNoSupportFromTakeOffUntilTheLandingAbove) {
    world.add(slab({0, 0}));
    const Body upper = addPlatform(slab({0, 2}));
    const Body player = world.add(playerAt({0, 0}));
    run(60);
    ASSERT_OK(mechanics.supportOf(player)) << "asleep";
    setVelocity(player, {0, 7});
    bool wasPassing = false;
    for (int i = 0; i < 55; ++i) {
        run(1);
        wasPassing = wasPassing || mechanics.oneWay().isPassing(player);
        ASSERT_FALSE(mechanics.supportOf(player)) << "at step " << i;
    }
    run(15);
    EXPECT_TRUE(wasPassing);
    EXPECT_TRUE(knack::same(mechanics.supportOf(player)->body, upper));
}

TEST_F(Riding, AJumpThroughHasOneEventOfEachKindAndALandingHasItsSpeed) {
    const Body platform = addPlatform(slab({0, 0}));
    const Body player = world.add(playerAt({0, -3}, {0, 10}));
    run(240);
    EXPECT_EQ(passesBegun, 1);
    EXPECT_EQ(passesEnded, 1);
    ASSERT_EQ(landings.size(), 1U);
    EXPECT_EQ(landings[0].platform, idOf(platform));
    EXPECT_TRUE(knack::same(landings[0].body, player));
    EXPECT_VEC_NEAR(landings[0].normal, {0, 1}, 1e-4);
    EXPECT_NEAR(landings[0].speed, std::sqrt(40.0), 0.25); // It falls 2 m from its peak.

    ASSERT_FALSE(isAwake(player));
    setAwake(player, true);
    run(10);
    EXPECT_EQ(landings.size(), 1U) << "waking is not landing";
}

TEST_F(Riding, RunningOverTilesIsOneLanding) {
    for (int i = 0; i < 10; ++i) {
        addPlatform(slab({static_cast<float>(i), 0}, 1));
    }
    BodyDef def = playerAt({0, 0.2f}, {5, 0});
    def.shapes[0].friction = 0;
    world.add(def);
    run(90);
    EXPECT_EQ(landings.size(), 1U);
    EXPECT_EQ(passesBegun, 0);
}

TEST_F(Riding, BadOptionsAreRefusedByNameAndChangeNothing) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const Body slabBody = world.add(slab({0, 0}));
    knack::OneWay& oneWay = mechanics.oneWay();
    EXPECT_ERROR(oneWay.add(slabBody, {.facing = {0, 0}}), ErrorCode::invalidArgument, "facing");
    EXPECT_ERROR(oneWay.add(slabBody, {.facing = {nan, 1}}), ErrorCode::invalidArgument, "facing");
    EXPECT_ERROR(oneWay.add(slabBody, {.solidArc = 160}), ErrorCode::invalidArgument, "solidArc");
    EXPECT_ERROR(oneWay.add(Shape{}), ErrorCode::invalidArgument, "shapes");
    EXPECT_ERROR(oneWay.add(world.add({.shapes = {{.geometry = circle(1), .sensor = true}}})),
                 ErrorCode::invalidArgument, "shapes");
    EXPECT_ERROR(oneWay.add(std::vector{shape(slabBody), shape(slabBody)}), ErrorCode::invalidArgument, "shapes");
    EXPECT_FALSE(idOf(slabBody));

    const auto id = oneWay.add(shapes(slabBody), {.solidArc = 1});
    ASSERT_OK(id);
    EXPECT_ERROR(oneWay.add(slabBody), ErrorCode::alreadyRegistered, "shapes");
    EXPECT_ERROR(oneWay.set(*id, {.solidArc = -1}), ErrorCode::invalidArgument, "solidArc");
    EXPECT_EQ(oneWay.get(*id)->solidArc, 1);
    EXPECT_ERROR(oneWay.dropThrough(slabBody), ErrorCode::invalidArgument, "body");
    EXPECT_ERROR(mechanics.supportOf(slabBody, {.maxSlope = nan}), ErrorCode::invalidArgument, "maxSlope");
}

TEST_F(Riding, ATetheredCrateIsNoSupportButARollingWheelIsOnRequest) {
    addPlatform(slab({0, 0}, 200));
    const Body crate = world.add(playerAt({-5, 0}));
    const Body jumper = world.add(playerAt({-3, 0}, {0, 8}));
    world.addJoint(crate, jumper, {.kind = knack::levels::RopeJoint{20}});
    const Body wheel = world.add({.type = BodyType::dynamic,
                                  .position = {0, 0.3f},
                                  .velocity = {10, 0},
                                  .angularVelocity = -10 / 0.3f,
                                  .shapes = {{circle(0.3f)}}});
    const Body torso = world.add(playerAt({0, 0.3f}, {10, 0}));
    world.addJoint(torso, wheel, {.kind = knack::levels::RevoluteJoint{}});
    run(10);
    for (int i = 0; i < 30; ++i) {
        run(1);
        EXPECT_ERROR(mechanics.supportOf(jumper), ErrorCode::airborne);
        EXPECT_ERROR(mechanics.supportOf(torso), ErrorCode::airborne);
        ASSERT_OK(mechanics.supportOf(torso, {.jointed = true})) << "at step " << i;
    }
    EXPECT_GT(position(jumper).y, 2);
}

} // namespace
} // namespace one_way_tests
