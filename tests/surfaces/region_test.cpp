#include "belt_world.hpp"

namespace surface_tests {
namespace {

using Region = SurfaceTest;

TEST_F(Region, ARangeOfNormalsIncludesItsEndsAndMayCrossPi) {
    const Shape disc = shape(world.add({.angle = 1, .shapes = {{circle(1)}}}));
    const SurfaceId id = must(surfaces.add(disc));
    const auto holds = [&](knack::Stretch where, float angle) {
        must(surfaces.set(id, {.regions = {{.where = where}}}));
        return must(surfaces.sample(disc, 2 * direction(angle + 1))).region.has_value();
    };
    for (const knack::Stretch where : {byNormal(3, -3), byNormal(3, 2 * pi - 3), byNormal(3 - 4 * pi, -3 - 4 * pi)}) {
        for (const float inside : {3.0f, pi, -pi, -3.0f}) {
            EXPECT_TRUE(holds(where, inside)) << inside;
        }
        for (const float outside : {2.99f, 0.0f, -2.99f}) {
            EXPECT_FALSE(holds(where, outside)) << outside;
        }
    }
    EXPECT_TRUE(holds(byNormal(pi / 2, pi / 2), pi / 2));
    EXPECT_FALSE(holds(byNormal(pi / 2, pi / 2), -pi / 2));
    for (const float angle : {0.0f, 2.0f, pi}) {
        EXPECT_TRUE(holds(byNormal(-pi, pi), angle));
        EXPECT_TRUE(holds(byNormal(0, 2 * pi), angle));
        EXPECT_TRUE(holds({}, angle));
    }
}

TEST_F(Region, TheFirstThatAppliesCounts) {
    ASSERT_OK(surfaces.add(
        addFloor(),
        {.speed = 1, .regions = {{.where = byPlace(0, 100), .speed = -2}, {.where = byNormal(1, 2), .speed = 3}}}));
    const Body left = addCrate({-5, 0});
    const Body right = addCrate({5, 0});
    run(1);
    EXPECT_NEAR(velocity(left).x, -2, 0.001);
    EXPECT_NEAR(velocity(right).x, 3, 0.001);
}

TEST_F(Region, ACrateSlidesOverAPatchOfIceAndGripsAgainAfterIt) {
    ASSERT_OK(surfaces.add(addFloor(), {.regions = {{.where = byPlace(95, 105), .friction = 0.0f}}}));
    const Body crate = addCrate();
    setVelocity(crate, {3, 0});
    run(1.5f);
    EXPECT_NEAR(velocity(crate).x, 3, 0.001);
    run(2);
    EXPECT_NEAR(position(crate).x, 5 + 9 / 12.0, 0.06);
    EXPECT_FALSE(isAwake(crate));
}

TEST_F(Region, ABouncyOneThrowsBackAFastBallWhileTheRestDoesNot) {
    ASSERT_OK(surfaces.add(addFloor(), {.regions = {{.where = byPlace(100, 200), .restitution = 0.5f}}}));
    const auto throwAt = [&](float x) {
        return world.add({.type = BodyType::dynamic,
                          .position = {x, 5},
                          .velocity = {0, -90},
                          .gravityScale = 0,
                          .shapes = {{circle(0.1f)}}});
    };
    const Body dead = throwAt(-5);
    const Body lively = throwAt(5);
    run(0.2f);
    EXPECT_NEAR(velocity(dead).y, 0, 0.1);
    EXPECT_NEAR(velocity(lively).y, 45, 0.1);
}

// Continuous collision makes calls for this that look much like those of the step itself.
TEST_F(Region, APaddleSpinningOnTheSpotStrikesItAsItWouldAPlainShape) {
    const BodyDef paddle{.type = BodyType::dynamic,
                         .position = {0, 1.5f},
                         .angularVelocity = 40,
                         .gravityScale = 0,
                         .shapes = {{box(4, 0.1f)}}};
    World plain;
    plain.add({.position = {0, -0.5f}, .shapes = {{.geometry = box(200, 1), .friction = 0.9f}}});
    const Body twin = plain.add(paddle);
    ASSERT_OK(surfaces.add(addFloor(), {.regions = {{.friction = 0.9f}}}));
    const Body ours = world.add(paddle);
    plain.run(30);
    run(0.5f);
    ASSERT_GT(distance(position(twin), paddle.position), 1);
    EXPECT_VEC_NEAR(position(ours), position(twin), 1e-4);
}

TEST_F(Region, OneAddedUnderAStackLeavesItStanding) {
    const Body floor = addFloor();
    std::vector<Body> stack;
    for (const float y : {0.0f, 1.02f, 2.04f, 3.06f}) {
        stack.push_back(addCrate({0, y}));
    }
    run(3);
    const Vec2 top = position(stack.back());
    ASSERT_OK(surfaces.add(floor, {.regions = {{.where = byNormal(1, 2), .friction = 1.0f}}}));
    run(3);
    EXPECT_VEC_NEAR(position(stack.back()), top, 0.005);
    EXPECT_FALSE(isAwake(stack.back()));
    EXPECT_EQ(shapes(floor).size(), 1U);
}

TEST_F(Region, AProfileChangesTheSpeedSmoothlyAlongTheBelt) {
    ASSERT_OK(surfaces.add(addFloor(20), {.speed = 2, .profile = {{5, 0.5f}, {15, 1.5f}}}));
    const Body crate = addCrate({-8, 0});
    run(1);
    for (int step = 0; step < 1000 && position(crate).x < 8; ++step) {
        const float declared = 2 + 0.2f * std::clamp(position(crate).x, -5.0f, 5.0f);
        run(defaultTimeStep);
        ASSERT_NEAR(velocity(crate).x, declared, 0.005) << "at x = " << position(crate).x;
    }
    EXPECT_GE(position(crate).x, 8);
}

TEST_F(Region, AProfileThatChangesSignGathersCargoAtItsZero) {
    const Body belt = world.add({.shapes = {{chainFloor(-10, 10, 1)}}});
    ASSERT_OK(surfaces.add(belt, {.speed = 2, .profile = {{10, 1}, {14, -1}}}));
    const Body crate = addCrate({7, 0});
    run(12);
    EXPECT_NEAR(position(crate).x, 2, 0.01);
}

class Place : public SurfaceTest {
protected:
    /// The body is moved and turned, and the points are in its frame.
    void expectPlaces(const Geometry& geometry, std::initializer_list<std::pair<Vec2, float>> places) {
        const Body body = world.add({.position = {7, -3}, .angle = 2, .shapes = {{geometry}}});
        ASSERT_OK(surfaces.add(body));
        for (const auto& [local, place] : places) {
            const Vec2 point = worldPoint(body, local);
            knack::SurfaceSample nearest{.point = {1e6f, 0}};
            for (const Shape piece : shapes(body)) {
                const knack::SurfaceSample sample = must(surfaces.sample(piece, point));
                nearest = distance(sample.point, point) < distance(nearest.point, point) ? sample : nearest;
            }
            EXPECT_NEAR(nearest.place, place, 1e-4) << local.x << ", " << local.y;
        }
    }
};

TEST_F(Place, RunsClockwiseFromTheTopLeftOfABox) {
    expectPlaces(box(4, 2), {{{-1.5f, 1.1f}, 0.5f}, {{2.1f, 0.5f}, 4.5f}, {{1, -1.1f}, 7}, {{-2.1f, 0.5f}, 11.5f}});
}

TEST_F(Place, RunsFromTheLeftOfACircle) {
    expectPlaces(circle(2, {1, 1}), {{{1, 4}, pi}, {{4, 1}, 2 * pi}, {{1, -2}, 3 * pi}});
}

TEST_F(Place, RunsAlongTheTopOfAnEdgeAndBackUnderIt) {
    for (const float way : {1.0f, -1.0f}) {
        expectPlaces(knack::levels::Edge{{-2 * way, 0}, {2 * way, 0}}, {{{-1, 0.1f}, 1}, {{-1, -0.1f}, 7}});
    }
}

TEST_F(Place, RunsFromTheLastPointOfAnOpenChain) {
    expectPlaces(Chain{.points = {{9, 4}, {6, 0}, {2, 0}, {0, 0}}},
                 {{{1, 0.1f}, 1}, {{5, 0.1f}, 5}, {{7.5f, 2}, 8.5f}});
}

TEST_F(Place, RunsRoundALoopAsRoundAPolygonWhereverItsPointsStart) {
    std::vector<Vec2> points{{-2, -1}, {2, -1}, {2, 1}, {-2, 1}};
    for (int turn = 0; turn < 4; ++turn) {
        std::rotate(points.begin(), points.begin() + 1, points.end());
        expectPlaces(Chain{.points = points, .loop = true},
                     {{{-1.5f, 1.1f}, 0.5f}, {{2.1f, 0.5f}, 4.5f}, {{1, -1.1f}, 7}, {{-2.1f, 0.5f}, 11.5f}});
    }
}

TEST_F(Place, CountsTheRoundEndsOfACapsule) {
    if (!sandbox::engine::hasCapsules) {
        GTEST_SKIP() << "This engine has no capsules.";
    }
    expectPlaces(knack::levels::Capsule{{2, 0}, {-2, 0}, 1},
                 {{{0, 2}, 2}, {{4, 0}, 4 + pi / 2}, {{0, -2}, 6 + pi}, {{-3, 1}, 8 + 1.75f * pi}});
}

TEST_F(Place, ARangeMayRunOnThroughZero) {
    const Shape block = shape(world.add({.shapes = {{box(4, 2)}}}));
    ASSERT_OK(surfaces.add(
        block,
        {.speed = 1, .friction = 0.3f, .regions = {{.where = byPlace(11, 1), .speed = 5, .restitution = 0.7f}}}));
    for (const Vec2 inside : {Vec2{-2.1f, 0.5f}, Vec2{-1.5f, 1.1f}}) {
        const knack::SurfaceSample sample = must(surfaces.sample(block, inside));
        EXPECT_EQ(sample.region, 0U);
        EXPECT_EQ(sample.speed, 5);
        EXPECT_EQ(sample.friction, 0.3f);
        EXPECT_EQ(sample.restitution, 0.7f);
    }
    const knack::SurfaceSample outside = must(surfaces.sample(block, {0, 3}));
    EXPECT_FALSE(outside.region);
    EXPECT_EQ(outside.speed, 1);
    EXPECT_VEC_NEAR(outside.point, {0, 1}, 1e-6);
    EXPECT_VEC_NEAR(outside.normal, {0, 1}, 1e-6);
}

} // namespace
} // namespace surface_tests
