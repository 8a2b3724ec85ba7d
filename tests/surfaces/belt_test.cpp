#include "belt_world.hpp"

namespace surface_tests {
namespace {

using Belt = SurfaceTest;

TEST_F(Belt, StartingWakesASleepingBoxAndHasItAtSpeedInHalfASecond) {
    const SurfaceId belt = must(surfaces.add(addFloor()));
    const Body crate = addCrate();
    run(2);
    ASSERT_FALSE(isAwake(crate));
    ASSERT_OK(surfaces.setSpeed(belt, 2));
    run(0.5f);
    EXPECT_VEC_NEAR(velocity(crate), {2, 0}, 0.001);
}

TEST_F(Belt, AddedUnderASleepingBoxCarriesItOff) {
    const Body floor = addFloor();
    const Body crate = addCrate();
    run(2);
    ASSERT_FALSE(isAwake(crate));
    ASSERT_OK(surfaces.add(floor, {.speed = -2}));
    run(0.5f);
    EXPECT_VEC_NEAR(velocity(crate), {-2, 0}, 0.001);
}

struct Pairing {
    Geometry belt;
    Geometry cargo;
    bool beltFirst;
};

float speedOfCargo(const Pairing& pairing, const SurfaceOptions& options) {
    World world;
    knack::Mechanics mechanics{world.native()};
    const BodyDef beltDef{.shapes = {{pairing.belt}}};
    const BodyDef cargoDef{
        .type = BodyType::dynamic, .position = {0, 0.52f}, .fixedRotation = true, .shapes = {{pairing.cargo}}};
    const Body first = world.add(pairing.beltFirst ? beltDef : cargoDef);
    const Body second = world.add(pairing.beltFirst ? cargoDef : beltDef);
    must(mechanics.surfaces().add(pairing.beltFirst ? first : second, options));
    for (int step = 0; step < 60; ++step) {
        must(mechanics.step(defaultTimeStep));
    }
    return velocity(pairing.beltFirst ? second : first).x;
}

TEST(BeltDirection, IsTheSameForEveryKindOfShapeAndOrderOfCreation) {
    const std::vector<Geometry> belts{box(20, 1, {0, -0.5f}), chainFloor(-10, 10, 7),
                                      knack::levels::Edge{{-10, 0}, {10, 0}}, knack::levels::Edge{{10, 0}, {-10, 0}},
                                      knack::levels::Capsule{{-10, -0.5f}, {10, -0.5f}, 0.5f}};
    const SurfaceOptions whole{.speed = 2};
    const SurfaceOptions top{.regions = {{.where = byNormal(1, 2), .speed = 2}}};
    for (std::size_t i = 0; i < belts.size(); ++i) {
        for (const Geometry& cargo : {Geometry{box(1, 1)}, Geometry{circle(0.5f)}}) {
            for (const bool beltFirst : {true, false}) {
                SCOPED_TRACE(testing::Message{} << "belt " << i << ", cargo " << cargo.index() << ", " << beltFirst);
                EXPECT_NEAR(speedOfCargo({belts[i], cargo, beltFirst}, whole), 2, 0.001);
                EXPECT_NEAR(speedOfCargo({belts[i], cargo, beltFirst}, top), 2, 0.001);
            }
        }
    }
}

class StoppingBelt : public SurfaceTest {
protected:
    void SetUp() override { run(1); }

    // With friction 0.5, 2 m/s is lost in 0.4 s and 0.4 m.
    void expectSlideToRestAndSleep() {
        ASSERT_NEAR(velocity(crate).x, 2, 0.001);
        const float from = position(crate).x;
        run(0.35f);
        EXPECT_GT(velocity(crate).x, 0.2f);
        run(0.07f);
        EXPECT_NEAR(velocity(crate).x, 0, 0.01);
        EXPECT_NEAR(position(crate).x - from, 0.4, 0.02);
        run(1);
        EXPECT_FALSE(isAwake(crate));
    }

    Body floor = addFloor(200, 0.5f);
    Body crate = addCrate({0, 0}, 0.5f);
    SurfaceId belt = must(surfaces.add(floor, {.speed = 2}));
};

TEST_F(StoppingBelt, BySpeedLetsCargoSlideToRestAndSleep) {
    ASSERT_OK(surfaces.setSpeed(belt, 0));
    expectSlideToRestAndSleep();
}

TEST_F(StoppingBelt, ByRemovalLetsCargoSlideToRestAndSleep) {
    ASSERT_OK(surfaces.remove(belt));
    expectSlideToRestAndSleep();
}

TEST_F(StoppingBelt, ByForgettingLetsCargoSlideToRestAndSleep) {
    ASSERT_OK(mechanics.forget(floor));
    expectSlideToRestAndSleep();
}

TEST_F(Belt, AJumpPeaksAsOnStillGroundAndKeepsItsSpeed) {
    ASSERT_OK(surfaces.add(addFloor(20), {.speed = 2}));
    world.add({.position = {50, -0.5f}, .shapes = {{box(20, 1)}}});
    const Body rider = addCrate();
    const Body stander = addCrate({50, 0});
    run(1);
    setVelocity(rider, {velocity(rider).x, 6});
    setVelocity(stander, {0, 6});
    run(0.6f);
    EXPECT_NEAR(position(stander).y, 0.5 + 1.8, 0.06);
    EXPECT_NEAR(position(rider).y, position(stander).y, 0.001);
    EXPECT_NEAR(velocity(rider).x, 2, 0.001);
}

TEST_F(Belt, TwoMovingSurfacesAddUp) {
    ASSERT_OK(surfaces.add(addFloor(), {.speed = 2}));
    const Body with = addCrate({0, 0});
    const Body against = addCrate({-5, 0});
    ASSERT_OK(surfaces.add(with, {.speed = 1}));
    ASSERT_OK(surfaces.add(against, {.regions = {{.where = knack::underside, .speed = -3}}}));
    run(1);
    EXPECT_NEAR(velocity(with).x, 3, 0.001);
    EXPECT_NEAR(velocity(against).x, -1, 0.001);
}

TEST_F(Belt, OnAMovingPlatformAddsToItsVelocity) {
    const Body platform = world.add(
        {.type = BodyType::kinematic, .position = {0, -0.5f}, .velocity = {1, 0.5f}, .shapes = {{box(40, 1)}}});
    ASSERT_OK(surfaces.add(platform, {.speed = 2}));
    const Body crate = addCrate();
    run(1);
    EXPECT_VEC_NEAR(velocity(crate), {3, 0.5f}, 0.005);
}

TEST_F(Belt, ASlowOneKeepsItsCargoAwakeAtAnyStepRate) {
    const SurfaceId belt = must(surfaces.add(addFloor(), {.speed = 0.004f}));
    const Body crate = addCrate();
    run(0.5f);
    for (const float rate : {20.0f, 60.0f, 240.0f}) {
        const float from = position(crate).x;
        EXPECT_EQ(stepsAsleep(crate, 5, 1 / rate), 0);
        EXPECT_NEAR(position(crate).x - from, 0.02, 0.0005) << rate << " Hz";
    }
    ASSERT_OK(surfaces.setSpeed(belt, 0));
    run(1);
    EXPECT_FALSE(isAwake(crate));
}

TEST_F(Belt, StartedSlowlyJustBeforeItsCargoWouldSleepCarriesIt) {
    const SurfaceId belt = must(surfaces.add(addFloor()));
    const Body crate = addCrate();
    run(2);
    for (int wait = 24; wait <= 32; ++wait) {
        ASSERT_OK(surfaces.setSpeed(belt, 0));
        run(static_cast<float>(wait) / 60);
        ASSERT_OK(surfaces.setSpeed(belt, 0.005f));
        EXPECT_EQ(stepsAsleep(crate, 1), 0) << wait;
        EXPECT_NEAR(velocity(crate).x, 0.005, 0.0002);
    }
}

TEST_F(Belt, CargoWithAlmostNoGripStillComesUpToSpeed) {
    ASSERT_OK(surfaces.add(addFloor(200, 0.001f), {.speed = 0.1f}));
    const Body crate = addCrate({0, 0}, 0.001f);
    run(11);
    EXPECT_NEAR(velocity(crate).x, 0.1, 0.001);
}

TEST_F(Belt, CargoHeldByAGateMovesOnWhenTheGateIsTakenAway) {
    ASSERT_OK(surfaces.add(addFloor(), {.speed = 2}));
    const Body gate = world.add({.position = {1.1f, 1.05f}, .shapes = {{box(1, 2)}}});
    const Body crate = addCrate();
    EXPECT_EQ(stepsAsleep(crate, 3), 0);
    ASSERT_NEAR(velocity(crate).x, 0, 0.01);
    setPose(gate, {{1.1f, 10}, 0});
    run(0.5f);
    EXPECT_NEAR(velocity(crate).x, 2, 0.001);
}

TEST_F(Belt, SettingTheSameValuesInEveryStepLetsCargoSleep) {
    const SurfaceOptions options{.friction = 0.9f, .regions = {{.where = knack::underside, .speed = 3}}};
    const SurfaceId belt = must(surfaces.add(addFloor(), options));
    const Body crate = addCrate();
    run(2);
    ASSERT_OK(surfaces.set(belt, options));
    ASSERT_OK(surfaces.setSpeed(belt, 0));
    ASSERT_OK(surfaces.setRegion(belt, 0, options.regions[0]));
    EXPECT_FALSE(isAwake(crate));
}

TEST_F(Belt, SurfacesThatCancelOrCannotGripLetCargoSleep) {
    ASSERT_OK(surfaces.add(addFloor(), {.speed = 2}));
    const Body treadmill = addCrate();
    const Body ice = addCrate({5, 0}, 0);
    const SurfaceId legs = must(surfaces.add(treadmill, {.speed = -2}));
    run(2);
    EXPECT_FALSE(isAwake(treadmill));
    EXPECT_FALSE(isAwake(ice));
    ASSERT_OK(surfaces.remove(legs));
    run(0.5f);
    EXPECT_NEAR(velocity(treadmill).x, 2, 0.001);
}

TEST_F(Belt, DistanceFollowsEveryChangeOfSpeedAndStepRate) {
    const Body floor = addFloor();
    run(1);
    const SurfaceId belt = must(surfaces.add(floor, {.speed = 2, .regions = {{.where = byPlace(0, 1), .speed = -1}}}));
    EXPECT_EQ(must(surfaces.distance(belt)), 0);
    run(1.5f);
    EXPECT_NEAR(must(surfaces.distance(belt)), 3, 1e-5);
    ASSERT_OK(surfaces.setSpeed(belt, -4));
    run(1, 1.0f / 144);
    EXPECT_NEAR(must(surfaces.distance(belt)), -1, 1e-5);
    EXPECT_NEAR(must(surfaces.distance(belt, 0)), -2.5, 1e-5);
}

TEST_F(Belt, DistanceKeepsPaceWithCargo) {
    const SurfaceId belt = must(surfaces.add(addFloor(), {.speed = 1.7f}));
    const Body crate = addCrate();
    run(1);
    const double offset = position(crate).x - must(surfaces.distance(belt));
    run(10);
    EXPECT_NEAR(position(crate).x - must(surfaces.distance(belt)), offset, 0.002);
}

using TiledBelt = SurfaceTest;

TEST_F(TiledBelt, AChangeOfPaceReachesEveryTileAndWakesWhatRanAlongWithIt) {
    const Body floor = world.add({.shapes = {{box(20, 1, {-10, -0.5f})}, {box(20, 1, {10, -0.5f})}}});
    const SurfaceId belt = must(surfaces.add(floor, {.speed = 1}));
    const Body cargo = addCrate({-15, 0});
    const Body walker = addCrate({10, 0});
    must(surfaces.add(walker, {.speed = -1}));
    run(2);
    ASSERT_FALSE(isAwake(walker));
    ASSERT_OK(surfaces.setSpeed(belt, 3));
    run(1);
    EXPECT_NEAR(velocity(cargo).x, 3, 0.01);
    EXPECT_NEAR(velocity(walker).x, 2, 0.01);
    ASSERT_OK(surfaces.remove(belt));
    run(1);
    EXPECT_NEAR(velocity(cargo).x, 0, 0.01);
}

} // namespace
} // namespace surface_tests
