#include "belt_world.hpp"

namespace surface_tests {
namespace {

/// A 3 × 1 vehicle with good grip, on a floor.
class Drive : public SurfaceTest {
protected:
    void SetUp() override { run(1); }

    void control(float speed, bool coasting = false) {
        must(surfaces.setRegion(
            tracks, 0, {.where = knack::underside, .speed = speed, .maxAcceleration = 2.0f, .coasting = coasting}));
    }

    double rolled() { return must(surfaces.distance(tracks, 0)); }

    Body floor = addFloor(200, 1);
    Body vehicle = world.add({.type = BodyType::dynamic,
                              .position = {0, 0.5f + restingGap},
                              .shapes = {{.geometry = box(3, 1), .friction = 1}}});
    SurfaceId tracks = must(surfaces.add(vehicle, {.regions = {{.where = knack::underside}}}));
};

TEST_F(Drive, WakesAndGainsSpeedAtItsLimitThenBrakesAndSleeps) {
    ASSERT_FALSE(isAwake(vehicle));
    control(3);
    run(1);
    EXPECT_NEAR(velocity(vehicle).x, 2, 0.01);
    run(1);
    EXPECT_NEAR(velocity(vehicle).x, 3, 0.001);
    control(0);
    run(1);
    EXPECT_NEAR(velocity(vehicle).x, 1, 0.01);
    run(1.5f);
    EXPECT_FALSE(isAwake(vehicle));
    EXPECT_NEAR(rolled(), position(vehicle).x, 0.01);
}

TEST_F(Drive, ALowLimitStillGetsItGoing) {
    ASSERT_OK(surfaces.setRegion(tracks, 0, {.where = knack::underside, .speed = 1, .maxAcceleration = 0.01f}));
    EXPECT_EQ(stepsAsleep(vehicle, 10), 0);
    EXPECT_NEAR(velocity(vehicle).x, 0.1, 0.005);
}

TEST_F(Drive, CoastsWithoutLosingSpeedAndTakesUpTheDriveFromThere) {
    control(3);
    run(1);
    control(0, true);
    run(3);
    EXPECT_NEAR(velocity(vehicle).x, 2, 0.01);
    control(-3);
    run(0.5f);
    EXPECT_NEAR(velocity(vehicle).x, 1, 0.02);
    EXPECT_NEAR(rolled(), position(vehicle).x, 0.01);
}

TEST_F(Drive, CarriesALoadOnItsRoofWhileDrivingAndCoasting) {
    const Body load = addCrate({0, 1.02f});
    run(0.5f);
    control(3);
    run(1);
    EXPECT_NEAR(velocity(vehicle).x, 2, 0.05);
    control(3, true);
    run(1);
    EXPECT_NEAR(position(load).x, position(vehicle).x, 0.02);
}

TEST_F(Drive, KeepsToItsLimitAfterPushingAtAWall) {
    const Body wall = world.add({.position = {2.1f, 1.05f}, .shapes = {{box(1, 2)}}});
    control(5);
    run(4);
    world.destroy(wall);
    run(0.5f);
    EXPECT_NEAR(velocity(vehicle).x, 1, 0.05);
}

TEST_F(Drive, HoldsOnASlopeAndRollsDownItWhenCoasting) {
    world.setGravity(rotated({0, -10}, 0.3f));
    control(0);
    run(1);
    const float held = position(vehicle).x;
    run(2);
    EXPECT_NEAR(position(vehicle).x, held, 0.001);
    control(0, true);
    run(1);
    EXPECT_NEAR(velocity(vehicle).x, 10 * std::sin(0.3), 0.01);
    EXPECT_NEAR(rolled(), position(vehicle).x, 0.06);
}

TEST_F(Drive, ALowLimitStillClimbsASlopeUnderAHeavyLoad) {
    setDensity(shape(addCrate({0, 1.02f}, 1)), 10);
    world.setGravity(rotated({0, -10}, -0.4f));
    run(1);
    ASSERT_OK(surfaces.setRegion(tracks, 0, {.where = knack::underside, .speed = 1, .maxAcceleration = 0.05f}));
    run(10);
    EXPECT_NEAR(velocity(vehicle).x, 0.5, 0.01);
}

TEST_F(Drive, OnABeltItsSpeedIsAgainstTheBelt) {
    ASSERT_OK(surfaces.add(floor, {.speed = -1}));
    control(3);
    run(2);
    EXPECT_NEAR(velocity(vehicle).x, 2, 0.001);
    const double before = rolled();
    run(1);
    EXPECT_NEAR(rolled() - before, 3, 0.001);
}

TEST_F(Drive, InTheAirItsTracksSpinUpButDoNotMoveIt) {
    world.setGravity({0, 0});
    setPose(vehicle, {{0, 10}, 0});
    control(3);
    run(2.5f);
    EXPECT_VEC_NEAR(velocity(vehicle), {0, 0}, 1e-6);
    EXPECT_NEAR(rolled(), 0.5 * 2 * 1.5 * 1.5 + 3, 1e-4);
    control(0, true);
    run(1);
    EXPECT_NEAR(rolled(), 0.5 * 2 * 1.5 * 1.5 + 6, 1e-4);
}

TEST_F(Drive, ACoastingWheelStopsTurningWhenItsBodySleeps) {
    control(0, true);
    setVelocity(vehicle, {0.008f, 0});
    run(1);
    ASSERT_FALSE(isAwake(vehicle));
    const double before = rolled();
    EXPECT_NEAR(before, position(vehicle).x, 0.001);
    run(10);
    EXPECT_EQ(rolled(), before);
}

TEST_F(Drive, ADiscClimbsARampButNotAWall) {
    const Body hill =
        world.add({.shapes = {{.geometry = Chain{.points = {{20, 12}, {20, 2}, {16, 2}, {12, 0}}}, .friction = 1}}});
    const Body disc = world.add({.type = BodyType::dynamic,
                                 .position = {10, 0.52f},
                                 .fixedRotation = true,
                                 .shapes = {{.geometry = circle(0.5f), .friction = 4}}});
    ASSERT_OK(
        surfaces.add(disc, {.friction = 0.0f, .regions = {{.where = knack::underside, .speed = 3, .friction = 4.0f}}}));
    run(8);
    EXPECT_TRUE(touching(disc, hill));
    EXPECT_VEC_NEAR(position(disc), {19.5f, 2.5f}, 0.02);
}

} // namespace
} // namespace surface_tests
