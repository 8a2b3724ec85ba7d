// Previews of throws that graze a corner or a face, where a touch may or may not push.

#include "range.hpp"

namespace preview_tests {
namespace {

constexpr int throws = 300;
constexpr int watchedSteps = 40;

class PreviewingGrazes : public ShootingRange {
protected:
    /// Throws a weightless box at a point near the origin, and expects its first knock in the step that was foretold.
    /// Returns whether there was one.
    bool throwBox(float heading) {
        const Vec2 target = random.point({-0.4f, -0.4f}, {0.4f, 0.4f});
        const Vec2 launch = random.uniform(8, 30) * direction(heading);
        const Body crate = world.add({.type = BodyType::dynamic,
                                      .position = target - 3.0f * direction(heading),
                                      .angle = random.angle(),
                                      .velocity = launch,
                                      .angularVelocity = random.uniform(-10, 10),
                                      .gravityScale = 0,
                                      .shapes = {{box(0.5f, 0.5f)}}});
        must(mechanics.preview(crate, launch, preview, {.steps = watchedSteps}));
        int knocked = 0;
        for (int step = 1; step <= watchedSteps && knocked == 0; ++step) {
            run(1);
            knocked = distance(velocity(crate), launch) > 0 ? step : 0;
        }
        EXPECT_EQ(preview.hits().empty() ? 0 : preview.hits()[0].step, knocked);
        world.destroy(crate);
        return knocked > 0;
    }

    Random random{1};
};

TEST_F(PreviewingGrazes, BallBouncesOutOfTheCornerOfAFixedAndAKinematicBodyAsTheRealOneDoes) {
    addFloor(-0.25f);
    world.add({.type = BodyType::kinematic, .position = {0.5f, 0}, .angle = -0.3f, .shapes = {{box(0.5f, 4)}}});
    knack::Snapshot fresh; // Box2D 3.2 orders the two contacts by indices, which a used world deals in any order.
    must(mechanics.save(fresh));
    for (int i = 0; i < 20; ++i) {
        const Body ball = addBall({-0.03f, 0.01f}, 0.7f);
        must(mechanics.preview(ball, random.point({4, -9}, {9, -4}), preview, {.steps = 10, .bounces = 9}));
        EXPECT_GE(preview.hits().size(), 1U);
        EXPECT_LT(strayOf(ball), 0.005f);
        must(mechanics.restore(fresh));
    }
}

// The older polygon lends the contact its face.
TEST_F(PreviewingGrazes, BoxThatIsOlderThanItsObstacleLandsAsTheRealOneDoes) {
    if (!sandbox::engine::ordersShapesByAge) {
        GTEST_SKIP() << "This engine orders shapes by indices that it keeps private.";
    }
    for (int i = 0; i < 40; ++i) {
        World own;
        knack::Mechanics attached{own.native()};
        const Vec2 launch = random.point({-3, -3}, {3, 0});
        const Body crate = own.add({.type = BodyType::dynamic,
                                    .position = {0, 0.76f},
                                    .angle = random.uniform(-0.02f, 0.02f),
                                    .velocity = launch,
                                    .shapes = {{box(0.5f, 0.5f)}}});
        own.add({.shapes = {{box(0.6f, 1)}}});
        must(attached.preview(crate, launch, preview, {.steps = 10, .bounces = 9}));
        own.run(10);
        EXPECT_VEC_NEAR(centreOfMass(crate), preview.path().back().centre, 1e-4) << i;
    }
}

TEST_F(PreviewingGrazes, BallFarFromTheOriginBouncesWithTheRealOnesSpin) {
    const Vec2 far{9000, 9000};
    world.add({.position = far, .angle = 0.4f, .shapes = {{box(20, 1)}}});
    for (int i = 0; i < 20; ++i) {
        const Body ball = addBall(far + Vec2{0, 2}, 0.7f);
        must(mechanics.preview(ball, random.point({-4, -9}, {4, -4}), preview, {.steps = 30, .bounces = 9}));
        EXPECT_LT(strayOf(ball), 0.02f);
        EXPECT_NEAR(angularVelocity(ball), preview.path().back().spin, 1e-3);
        world.destroy(ball);
    }
}

TEST_F(PreviewingGrazes, FastBallIsPushedOutOfAWallAsFarAsTheRealOne) {
    world.add({.position = {4, 0}, .angle = 0.3f, .shapes = {{box(1, 30)}}});
    for (int i = 0; i < throws; ++i) {
        const Body ball = addBall({0, 0}, 0.7f);
        must(mechanics.preview(ball, random.point({20, -9}, {40, 9}), preview, {.steps = 20, .bounces = 1}));
        EXPECT_EQ(preview.hits().size(), 1U);
        EXPECT_LT(strayOf(ball), 1e-4f) << i;
        world.destroy(ball);
    }
}

TEST_F(PreviewingGrazes, ChainPushesAtItsCornerWhenTheEngineDoes) {
    world.add({.shapes = {{knack::levels::Chain{{{0, 0}, {-1, 0.3f}, {-1, -0.3f}}, true}}}});
    int knocks = 0;
    for (int i = 0; i < throws; ++i) {
        SCOPED_TRACE(i);
        knocks += throwBox(random.angle()) ? 1 : 0;
    }
    EXPECT_GT(knocks, throws / 2);
}

TEST_F(PreviewingGrazes, BoxInsideOnePlatformIsNotCaughtByTheCornerOfTheNext) {
    const Body gate = world.add({.position = {-0.3f, 0}, .angle = -pi / 2, .shapes = {{box(6, 0.3f)}}});
    const Body ledge = world.add({.position = {1.5f, -0.15f}, .shapes = {{box(3, 0.3f)}}});
    ASSERT_OK(mechanics.oneWay().add(gate));
    ASSERT_OK(mechanics.oneWay().add(ledge));
    int knocks = 0;
    for (int i = 0; i < throws; ++i) {
        SCOPED_TRACE(i);
        knocks += throwBox(random.uniform(-1.2f, 0)) ? 1 : 0;
    }
    EXPECT_GT(knocks, throws / 10);
}

TEST_F(PreviewingGrazes, BoxThatHasJustEnteredOneTileFliesOnIntoTheNext) {
    const Body left = world.add({.position = {-1.5f, -0.15f}, .shapes = {{box(3, 0.3f)}}});
    const Body right = world.add({.position = {1.5f, -0.15f}, .angle = pi, .shapes = {{box(3, 0.3f)}}});
    ASSERT_OK(mechanics.oneWay().add(left));
    ASSERT_OK(mechanics.oneWay().add(right));
    int knocks = 0;
    for (int i = 0; i < throws; ++i) {
        SCOPED_TRACE(i);
        knocks += throwBox(random.uniform(0.3f, 1.2f)) ? 1 : 0;
    }
    EXPECT_GT(knocks, throws / 10);
}

TEST_F(PreviewingGrazes, JumpThatBarelyClearsAPlatformLandsWhenTheRealOneDoes) {
    const Body ledge = addFloor(2, 4);
    ASSERT_OK(mechanics.oneWay().add(ledge));
    int landings = 0;
    for (int i = 0; i < throws; ++i) {
        SCOPED_TRACE(i);
        const Body ball = addBall();
        const Vec2 launch{0, random.uniform(6.5f, 7)};
        must(mechanics.preview(ball, launch, preview, {.steps = 90}));
        setVelocity(ball, launch);
        run(90);
        const bool landed = centreOfMass(ball).y > 2;
        EXPECT_EQ(same(firstBodyHit(), ledge), landed);
        landings += landed ? 1 : 0;
        world.destroy(ball);
    }
    EXPECT_GT(landings, throws / 5);
    EXPECT_LT(landings, throws - throws / 5);
}

} // namespace
} // namespace preview_tests
