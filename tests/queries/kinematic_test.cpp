#include "game.hpp"
#include "helpers/allocations.hpp"

namespace queries_test {
namespace {

struct KinematicHero : Game {
    /// Runs at a speed under gravity for some steps.
    void play(int steps, float run = 0) {
        for (int i = 0; i < steps; ++i) {
            slide = must(mechanics.moveAndSlide(hero, {run, slide.velocity.y - 25 * defaultTimeStep}, defaultTimeStep));
            must(mechanics.step(defaultTimeStep));
        }
    }

    [[nodiscard]] Vec2 feet() const { return position(hero) - Vec2{0, 0.9f}; }

    Body hero = addBox(BodyType::kinematic, {0, 0.92f}, 0.6f, 1.8f);
    knack::Slide slide;
};

TEST_F(KinematicHero, ItJumpsThroughALedgeLandsAndDropsBack) {
    const Body ledge = addLedge(2);
    slide.velocity.y = 11;
    play(12);
    EXPECT_TRUE(mechanics.oneWay().isPassing(hero));
    EXPECT_ERROR(mechanics.supportOf(hero), ErrorCode::airborne);
    play(60);
    EXPECT_NEAR(feet().y, 2.01, 0.011);
    EXPECT_TRUE(knack::same(must(mechanics.supportOf(hero)).body, ledge));
    EXPECT_OK(mechanics.oneWay().dropThrough(hero));
    play(60);
    EXPECT_NEAR(feet().y, 0.01, 0.011);
    EXPECT_ERROR(mechanics.oneWay().dropThrough(hero), ErrorCode::airborne);
}

TEST_F(KinematicHero, AJumpThatFallsShortIsNotPulledUp) {
    addLedge(2);
    slide.velocity.y = 10;
    float highest = 0;
    for (int i = 0; i < 60; ++i) {
        play(1);
        highest = std::max(highest, feet().y);
    }
    EXPECT_NEAR(highest, 1.93, 0.03);
    EXPECT_NEAR(feet().y, 0.01, 0.011);
}

TEST_F(KinematicHero, ABeltCarriesIt) {
    must(mechanics.surfaces().add(floor, {.speed = 2}));
    play(5);
    const float start = feet().x;
    play(60, 1);
    EXPECT_NEAR(feet().x - start, 3, 0.01);
    EXPECT_VEC_NEAR(must(mechanics.supportOf(hero)).velocity, {2, 0}, 1e-4);
}

TEST_F(KinematicHero, ItRidesALiftUpAndDown) {
    const Body lift = addLedge(-0.5f, BodyType::kinematic);
    for (const Vec2 speed : {Vec2{1, 8}, Vec2{-2, -6}}) {
        setVelocity(lift, speed);
        play(30);
        EXPECT_NEAR(feet().y, bounds(lift).upper.y + 0.01, 0.011);
    }
}

TEST_F(KinematicHero, ItClimbsStepsAndStopsAtWalls) {
    addBox(BodyType::fixed, {4, 0}, 4, 0.5f);
    addBox(BodyType::fixed, {5, 0}, 2, 1.3f);
    play(90, 6);
    EXPECT_TRUE(slide.hitWall && slide.ground);
    EXPECT_EQ(slide.velocity.x, 0);
    EXPECT_VEC_NEAR(feet(), {3.69f, 0.26f}, 0.015);
    const support::AllocationCounter allocations;
    play(10, 6);
    EXPECT_EQ(allocations.count(), 0);
}

TEST_F(KinematicHero, ItShovesOnlyBodiesUnderTheGivenMass) {
    const Body crate = addBox(BodyType::dynamic, {2, 0.5f}, 1, 1);
    play(60, 3);
    EXPECT_NEAR(position(crate).x, 2, 0.02);
    for (int i = 0; i < 60; ++i) {
        must(mechanics.moveAndSlide(hero, {3, 0}, defaultTimeStep, {.minMass = 2}));
        run(1);
    }
    EXPECT_GT(position(crate).x, 4.9f);
}

TEST_F(KinematicHero, BadInputNamesItsField) {
    EXPECT_ERROR(mechanics.moveAndSlide(floor, {0, 0}, 0.01f), ErrorCode::invalidArgument, "body");
    EXPECT_ERROR(mechanics.moveAndSlide(hero, {NAN, 0}, 0.01f), ErrorCode::invalidArgument, "velocity");
    EXPECT_ERROR(mechanics.moveAndSlide(hero, {0, 0}, 0), ErrorCode::invalidArgument, "timeStep");
    EXPECT_ERROR(mechanics.moveAndSlide(hero, {0, 0}, 0.01f, {.maxSlope = 50}), ErrorCode::invalidArgument, "maxSlope");
}

} // namespace
} // namespace queries_test
