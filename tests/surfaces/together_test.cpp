// Surfaces with the other mechanics.

#include "belt_world.hpp"

namespace surface_tests {
namespace {

using Together = SurfaceTest;

TEST_F(Together, AOneWayBeltLetsAJumpThroughUntouchedAndThenCarriesIt) {
    for (const SurfaceOptions& options :
         {SurfaceOptions{.speed = 2}, SurfaceOptions{.regions = {{.where = byPlace(0, 20), .speed = 2}}}}) {
        const Body ledge = addFloor(20);
        ASSERT_OK(mechanics.oneWay().add(ledge));
        ASSERT_OK(surfaces.add(ledge, options));
        const Body player = addCrate({0, -2.5f});
        setVelocity(player, {0, 8});
        run(0.9f);
        EXPECT_EQ(velocity(player).x, 0);
        run(1.1f);
        EXPECT_VEC_NEAR(velocity(player), {2, 0}, 0.001);
        EXPECT_NEAR(position(player).y, 0.5, 0.02);

        ASSERT_OK(mechanics.oneWay().dropThrough(player));
        run(1);
        EXPECT_VEC_NEAR(velocity(player), {2, -10}, 0.01);
        world.destroy(ledge);
        world.destroy(player);
    }
}

TEST_F(Together, RemovingEitherLeavesTheOtherWorking) {
    const Body ledge = addFloor();
    const knack::OneWayId platform = must(mechanics.oneWay().add(ledge));
    const SurfaceOptions options{.regions = {{.where = byNormal(1, 2), .speed = 2}}};
    ASSERT_OK(surfaces.remove(must(surfaces.add(ledge, options))));
    const Body player = addCrate({0, -2.5f});
    setVelocity(player, {0, 8});
    run(2);
    EXPECT_VEC_NEAR(position(player), {0, 0.5f}, 0.02);

    ASSERT_OK(surfaces.add(ledge, options));
    ASSERT_OK(mechanics.oneWay().remove(platform));
    const Body late = addCrate({-5, 0});
    run(1);
    EXPECT_NEAR(velocity(late).x, 2, 0.001);
}

TEST_F(Together, TheSupportQueryAddsTheBeltsSpeedThereToThatOfItsBody) {
    const Body platform =
        world.add({.type = BodyType::kinematic, .position = {0, -0.5f}, .velocity = {1, 0}, .shapes = {{box(40, 1)}}});
    ASSERT_OK(surfaces.add(platform, {.speed = 2, .regions = {{.where = byPlace(0, 20), .speed = -3}}}));
    const Body left = addCrate({-5, 0});
    const Body right = addCrate({5, 0});
    ASSERT_OK(surfaces.add(right, {.speed = 0.5f}));
    run(1);
    EXPECT_VEC_NEAR(must(mechanics.supportOf(left)).velocity, {-2, 0}, 0.001);
    EXPECT_VEC_NEAR(must(mechanics.supportOf(right)).velocity, {3, 0}, 0.001);
    EXPECT_TRUE(knack::same(must(mechanics.supportOf(left)).shape, shape(platform)));
}

TEST_F(Together, ABoxCrossesATiledBeltWithSmoothSeams) {
    BodyDef tiles;
    for (int i = 0; i < 40; ++i) {
        tiles.shapes.push_back({box(0.5f, 0.5f, {0.5f * static_cast<float>(i) - 2, -0.25f})});
    }
    const Body belt = world.add(tiles);
    ASSERT_OK(surfaces.add(belt, {.regions = {{.where = byNormal(1, 2), .speed = 3}}}));
    ASSERT_OK(mechanics.smoothSeams(belt));
    const Body crate = addCrate();
    setFixedRotation(crate, true);
    run(1);
    for (int step = 0; step < 240; ++step) {
        run(defaultTimeStep);
        ASSERT_VEC_NEAR(velocity(crate), {3, 0}, 0.02);
    }
}

TEST_F(Together, ALookAheadForeseesBeltsAndDrivesAndLeavesTheirDistancesAlone) {
    const SurfaceId belt =
        must(surfaces.add(addFloor(), {.speed = 1, .regions = {{.where = byPlace(0, 90), .speed = -2}}}));
    const std::array bodies{addCrate({-20, 0}), addCrate({0, 0}), addCrate({10, 0})};
    ASSERT_OK(surfaces.add(bodies[2], {.regions = {{.where = knack::underside, .speed = 3, .maxAcceleration = 1.0f}}}));
    run(0.5f);
    knack::LookAheadBuffer buffer;
    const knack::Forecast forecast = must(mechanics.lookAhead({.steps = 120, .follow = bodies}, buffer));
    EXPECT_NEAR(must(surfaces.distance(belt)), 0.5, 1e-6);
    run(2);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        EXPECT_VEC_NEAR(forecast.tracks[i].poses.back().position, position(bodies[i]), 0.01);
    }
}

} // namespace
} // namespace surface_tests
