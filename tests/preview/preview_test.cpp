#include "helpers/allocations.hpp"
#include "range.hpp"

#include <future>
#include <limits>

namespace preview_tests {
namespace {

using Previewing = ShootingRange;

TEST_F(Previewing, ReportsWhereAndHowTheShotArrives) {
    const Body wall = addWall(5);
    const Body ball = addBall();
    ASSERT_OK(mechanics.preview(ball, {20, 0}, preview));
    ASSERT_EQ(preview.hits().size(), 1u);
    const PreviewHit hit = preview.hits()[0];
    EXPECT_TRUE(same(hit.shape, shape(wall)));
    EXPECT_VEC_NEAR(hit.point, {5, hit.state.centre.y}, 0.001);
    EXPECT_VEC_NEAR(hit.normal, {-1, 0}, 1e-5);
    EXPECT_NEAR(hit.state.centre.x, 4.75, 0.02);
    EXPECT_VEC_NEAR(hit.state.velocity, {20, -2.5f}, 0.01);
    EXPECT_VEC_NEAR(preview.path().back().centre, hit.state.centre, 0);
    setVelocity(ball, {20, 0});
    run(hit.step - 1);
    EXPECT_EQ(velocity(ball).x, 20);
    run(1);
    EXPECT_LT(velocity(ball).x, 1);
}

TEST_F(Previewing, FollowsTheSpeedCapBitForBit) {
    const Body ball = addBall();
    ASSERT_OK(mechanics.preview(ball, {700, 300}, preview));
    ASSERT_EQ(preview.path().size(), 181u);
    EXPECT_EQ(strayOf(ball), 0);
}

TEST_F(Previewing, PassesSensorsAndMaskedWallsAsTheShotDoes) {
    const knack::levels::Filter shots{.category = 2};
    world.add({.position = {3, 0}, .shapes = {{.geometry = box(0.5f, 40), .sensor = true}}});
    setFilter(shape(addWall(5)), {.mask = 1});
    const Body last = addWall(8);
    setFilter(shape(last), {.mask = 2});
    const Body ball = addBall();
    setFilter(shape(ball), shots);
    for (const knack::Flyer flyer : {knack::Flyer{ball}, knack::Flyer{Ball{.category = 2}}}) {
        ASSERT_OK(mechanics.preview(flyer, Flight{.velocity = {30, 0}}, preview));
        EXPECT_TRUE(same(firstBodyHit(), last));
    }
    setVelocity(ball, {30, 0});
    run(40);
    EXPECT_NEAR(position(ball).x, 7.75, 0.03);
}

TEST_F(Previewing, SweepsTheSpinningShapeWhereARayWouldPass) {
    const Body post = world.add({.position = {6, 0.8f}, .shapes = {{box(3, 0.2f)}}});
    const Body plank = world.add({.type = BodyType::dynamic, .gravityScale = 0, .shapes = {{box(2, 0.1f)}}});
    ASSERT_OK(mechanics.preview(plank, {8, 0}, preview));
    EXPECT_TRUE(preview.hits().empty());
    setAngularVelocity(plank, 9);
    ASSERT_OK(mechanics.preview(plank, {8, 0}, preview, {.ray = true}));
    EXPECT_TRUE(preview.hits().empty());
    ASSERT_OK(mechanics.preview(plank, {8, 0}, preview));
    EXPECT_TRUE(same(firstBodyHit(), post));
    EXPECT_LT(strayOf(plank), 0.001);
    run(2);
    EXPECT_GT(std::abs(angularVelocity(plank) - 9), 0.5f);
}

TEST_F(Previewing, RayMeetsOutlinesExactlyAndBounces) {
    for (const knack::levels::Geometry& ground : std::vector<knack::levels::Geometry>{
             box(90, 2, {0, -1}), knack::levels::Edge{{-45, 0}, {45, 0}}, knack::levels::Chain{{{45, 0}, {-45, 0}}}}) {
        const Body floor = world.add({.shapes = {{ground}}});
        ASSERT_OK(mechanics.preview(Ball{.friction = 0, .restitution = 0.5f},
                                    {.position = {0, 1}, .velocity = {7, -7}, .gravity = {0, 0}}, preview,
                                    {.bounces = 1}));
        ASSERT_EQ(preview.hits().size(), 1u);
        EXPECT_VEC_NEAR(preview.hits()[0].point, {1, 0}, 0.001);
        EXPECT_VEC_NEAR(preview.hits()[0].normal, {0, 1}, 1e-5);
        EXPECT_VEC_NEAR(preview.path().back().velocity, {7, 3.5f}, 1e-4);
        world.destroy(floor);
    }
}

TEST_F(Previewing, FliesThroughTheShooterAndStopsAtOtherDynamicBodies) {
    const Body shooter = world.add({.type = BodyType::dynamic, .shapes = {{box(1, 1.5f)}}});
    const Body friendly = addWall(2);
    const Body crate = world.add({.type = BodyType::dynamic, .position = {5, 0}, .shapes = {{box(1, 4)}}});
    ASSERT_OK(mechanics.preview(Ball{0.1f}, {.velocity = {30, 0}}, preview,
                                {.bounces = 3, .shooter = shooter, .ignore = friendly}));
    ASSERT_EQ(preview.hits().size(), 1u);
    EXPECT_TRUE(same(firstBodyHit(), crate));
    EXPECT_EQ(preview.hits()[0].outcome, HitOutcome::shoves);
}

TEST_F(Previewing, DisabledTemplateStandsForAShotNotYetFired) {
    addFloor(-3);
    const BodyDef description{.type = BodyType::dynamic, .position = {1, 2}, .shapes = {{box(1, 0.4f, {0.2f, 0})}}};
    const Body model = world.add(description);
    setPose(model, {{-50, 80}, 0});
    setEnabled(model, false);
    Flight flight = must(mechanics.flightOf(model));
    flight.position = description.position;
    flight.velocity = {6, 8};
    flight.spin = 4;
    ASSERT_OK(mechanics.preview(model, flight, preview));
    ASSERT_EQ(preview.hits().size(), 1u);
    const Body shot = world.add(description);
    setAngularVelocity(shot, 4);
    EXPECT_LT(strayOf(shot), 0.002);
}

TEST_F(Previewing, GoesUpThroughAOneWayPlatformAndLandsOnIt) {
    const Body ledge = addFloor(3);
    ASSERT_OK(mechanics.oneWay().add(ledge, {.categories = 1}));
    ASSERT_OK(mechanics.preview(Ball{.category = 2}, {.velocity = {1, 10}}, preview));
    EXPECT_VEC_NEAR(preview.hits()[0].normal, {0, -1}, 1e-4);
    ASSERT_OK(mechanics.preview(Ball{}, {.velocity = {1, 10}}, preview));
    EXPECT_VEC_NEAR(preview.hits()[0].normal, {0, 1}, 1e-4);
    const Body ball = addBall();
    ASSERT_OK(mechanics.preview(ball, {1, 7.9f}, preview));
    EXPECT_TRUE(preview.hits().empty()) << "a jump that peaks inside the platform falls back";
    ASSERT_OK(mechanics.preview(ball, {1, 10}, preview, {.bounces = 5}));
    ASSERT_EQ(preview.hits().size(), 1u);
    EXPECT_NEAR(preview.path().back().centre.y, 3.25, 0.02);
    EXPECT_LT(strayOf(ball), 0.01);
}

TEST_F(Previewing, BouncesWithRestitutionFrictionAndSpinUntilItRolls) {
    addFloor(-2);
    const Body ball = addBall({0, 0}, 0.6f);
    setAngularVelocity(ball, 20);
    ASSERT_OK(mechanics.preview(ball, {4, 2}, preview, {.bounces = 2}));
    EXPECT_EQ(preview.hits().size(), 3u);
    ASSERT_OK(mechanics.preview(ball, {4, 2}, preview, {.steps = 300, .bounces = 100}));
    EXPECT_LT(preview.hits().size(), 10u) << "below the threshold it stops bouncing, and rolling is one hit";
    EXPECT_LT(strayOf(ball), 0.01);
    EXPECT_NEAR(preview.path().back().spin, angularVelocity(ball), 0.01);
}

TEST_F(Previewing, BallOfPlainNumbersBouncesLikeARealOneOffABelt) {
    ASSERT_OK(mechanics.surfaces().add(addFloor(-2), {.speed = -5}));
    ASSERT_OK(
        mechanics.preview(Ball{.radius = 0.25f, .restitution = 0.7f}, {.velocity = {1, 0}}, preview, {.bounces = 2}));
    EXPECT_LT(preview.path().back().velocity.x, -0.5f);
    EXPECT_LT(strayOf(addBall({0, 0}, 0.7f)), 0.01);
}

TEST_F(Previewing, BoxLandsFlatAndSlidesToRest) {
    addFloor(-1);
    const Body crate = world.add({.type = BodyType::dynamic, .shapes = {{box(1, 0.4f)}}});
    ASSERT_OK(mechanics.preview(crate, {6, 0}, preview, {.steps = 120, .bounces = 10}));
    EXPECT_VEC_NEAR(preview.path().back().velocity, {0, 0}, 0.01);
    EXPECT_LT(strayOf(crate), 0.03);
}

TEST_F(Previewing, KinematicBodiesMoveOnIfAsked) {
    const Body door =
        world.add({.type = BodyType::kinematic, .position = {8, 30}, .velocity = {0, -30}, .shapes = {{box(1, 8)}}});
    const Body ball = addBall({0, 0}, 0.5f);
    ASSERT_OK(mechanics.preview(ball, {7, 5}, preview));
    EXPECT_TRUE(preview.hits().empty());
    ASSERT_OK(mechanics.preview(ball, {7, 5}, preview, {.steps = 90, .bounces = 1, .moveKinematic = true}));
    EXPECT_TRUE(same(firstBodyHit(), door));
    EXPECT_LT(strayOf(ball), 0.02);
}

TEST_F(Previewing, LeavesTheWorldAloneAllocatesNothingAndRunsOnAnyThread) {
    addFloor(-2);
    addWall(6);
    const Body ball = addBall({0, 0}, 0.8f);
    const std::uint64_t before = must(mechanics.stateHash());
    const auto look = [&](knack::Preview& out) {
        return mechanics.preview(ball, {9, 3}, out, {.bounces = 4, .moveKinematic = true});
    };
    ASSERT_OK(look(preview));
    ASSERT_OK(look(preview));
    const support::AllocationCounter allocations;
    const bool again = static_cast<bool>(look(preview));
    EXPECT_EQ(allocations.count(), 0);
    EXPECT_TRUE(again);
    std::array<knack::Preview, 2> others;
    {
        const auto one = std::async(std::launch::async, [&] { EXPECT_OK(look(others[0])); });
        const auto two = std::async(std::launch::async, [&] { EXPECT_OK(look(others[1])); });
        one.wait();
        two.wait();
    }
    for (const knack::Preview& other : others) {
        EXPECT_VEC_NEAR(other.path().back().centre, preview.path().back().centre, 0);
    }
    EXPECT_EQ(must(mechanics.stateHash()), before);
}

TEST_F(Previewing, RefusesBadInputAndKeepsTheLastAnswer) {
    const ErrorCode invalid = ErrorCode::invalidArgument;
    const Body wall = addWall(3);
    const Body ball = addBall();
    const Body gone = addBall();
    world.destroy(gone);
    ASSERT_OK(mechanics.preview(ball, {20, 0}, preview));
    EXPECT_ERROR(mechanics.flightOf(Body{}), invalid, "body");
    EXPECT_ERROR(mechanics.preview(gone, {1, 0}, preview), invalid, "body");
    EXPECT_ERROR(mechanics.preview(wall, {1, 0}, preview), invalid, "body");
    EXPECT_ERROR(mechanics.preview(ball, {std::numeric_limits<float>::infinity(), 0}, preview), invalid, "velocity");
    EXPECT_ERROR(mechanics.preview(ball, {1, 0}, preview, {.steps = -1}), invalid, "steps");
    EXPECT_ERROR(mechanics.preview(ball, {1, 0}, preview, {.bounces = -1}), invalid, "bounces");
    EXPECT_ERROR(mechanics.preview(ball, {1, 0}, preview, {.shooter = gone}), invalid, "shooter");
    EXPECT_ERROR(mechanics.preview(ball, {1, 0}, preview, {.ignore = {gone}}), invalid, "ignore");
    EXPECT_ERROR(mechanics.preview(Ball{-1}, {}, preview), invalid, "radius");
    EXPECT_ERROR(mechanics.findClearShot(ball, {}, {1, 0}, 0, preview), invalid, "maxSpeed");
    EXPECT_ERROR(mechanics.findClearShot(ball, {}, {1, 0}, 9, preview, {.attempts = 0}), invalid, "attempts");
    ASSERT_OK(mechanics.beforeStep(defaultTimeStep));
    EXPECT_ERROR(mechanics.preview(ball, {1, 0}, preview), ErrorCode::wrongPhase);
    ASSERT_OK(mechanics.afterStep());
    EXPECT_TRUE(same(firstBodyHit(), wall));
}

} // namespace
} // namespace preview_tests
