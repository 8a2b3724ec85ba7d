#include "characters/game.hpp"

namespace characters_test {
namespace {

using Moves = Game;
INSTANTIATE_TEST_SUITE_P(Character, Moves, bothFigures);

TEST_P(Moves, AJumpReportsItselfOnceHoweverLongItIsHeld) {
    addFloor();
    spawn({0, 0});
    hold({.jump = true}, 200);
    ASSERT_EQ(events.size(), 3U);
    EXPECT_EQ(events[0].kind, CharacterEventKind::jumped);
    EXPECT_EQ(events[1].kind, CharacterEventKind::leftGround);
    EXPECT_EQ(events[2].kind, CharacterEventKind::landed);
    EXPECT_NEAR(events[2].speed, 10, 0.45f);
    EXPECT_EQ(events[2].character, hero);
}

TEST_P(Moves, ATapBetweenStepsIsAShortJump) {
    addFloor();
    spawn({0, 0}, {.releaseGravity = 4});
    const float level = feet().y;
    must(characters.control(hero, {.jump = true}));
    EXPECT_NEAR(peak({}, 60) - level, 0.5f, 0.01f);
}

TEST_P(Moves, APressJustBeforeLandingCounts) {
    addFloor();
    spawn({0, 0});
    for (const int early : {4, 12}) {
        events.clear();
        hold({.jump = true}, 30);
        hold({}, 18 - early);
        hold({.jump = true}, 90);
        hold({}, 1);
        EXPECT_EQ(count(CharacterEventKind::jumped), early == 4 ? 2 : 1);
    }
}

TEST_P(Moves, AirJumpsAreCountedUntilItLands) {
    addFloor();
    spawn({0, 0}, {.airJumps = 1});
    const float level = feet().y;
    for (int flight = 0; flight < 2; ++flight) {
        float top = 0;
        for (int press = 0; press < 3; ++press) {
            top = std::max(top, peak({.jump = true}, 24));
            must(characters.control(hero, {}));
        }
        EXPECT_NEAR(top - level, 4, 0.01f);
        hold({}, 60);
    }
}

TEST_P(Moves, ACeilingEndsAJumpAndAFallHasALimit) {
    addSlab({-2, -1}, {2, 0});
    addSlab({-2, 2.8f}, {2, 4});
    spawn({0, 0}, {.maxFallSpeed = 8});
    EXPECT_NEAR(peak({.jump = true}, 30), 1, 0.025f);
    EXPECT_EQ(count(CharacterEventKind::hitCeiling), 1);
    EXPECT_TRUE(state().grounded);
    hold({.move = 1}, 90);
    EXPECT_NEAR(velocity(body).y, -8, 0.001f);
}

TEST_P(Moves, ItSlidesDownASteepSlopeAndCanJumpOutOfAWedge) {
    addPolygon({{-3, -1}, {0, -1}, {0, 0}, {-3, 6}});
    addPolygon({{3, -1}, {0, -1}, {0, 0}, {3, 6}});
    spawn({-1.5f, 4});
    EXPECT_FALSE(state().grounded);
    hold({.move = -1}, 120);
    EXPECT_LT(feet().y, 0.7f);
    EXPECT_TRUE(state().grounded);
    const float level = feet().y;
    EXPECT_NEAR(peak({.jump = true}, 40) - level, 2, 0.01f);
}

TEST_P(Moves, ItSlidesOnAWallAndJumpsOffIt) {
    addSlab({0.5f, -50}, {2, 50});
    spawn({0, 0}, {.wallSlideSpeed = 2, .wallJumpSpeed = 7});
    hold({.move = 1}, 30);
    EXPECT_TRUE(state().onWall);
    EXPECT_VEC_NEAR(state().wallNormal, {-1, 0}, 1e-4);
    EXPECT_VEC_NEAR(velocity(body), {0, -2}, 0.01);
    hold({.jump = true}, 1);
    EXPECT_VEC_NEAR(velocity(body), {-7, 10}, 0.6);
}

TEST_P(Moves, WallsCrouchingAndLaddersAreOffUntilAskedFor) {
    addSlab({0.5f, -50}, {2, 50});
    const ShapeDef rungs{.geometry = box(1, 100), .sensor = true};
    world.add({.shapes = {rungs}});
    spawn({0, 0});
    hold({.move = 1}, 20);
    hold({.move = 1, .jump = true, .crouch = true, .climb = 1}, 20);
    EXPECT_NEAR(velocity(body).y, -20, 0.001f);
    EXPECT_NEAR(height(), 1.8f, 0.001f);
}

TEST_P(Moves, ItClimbsALadderThroughAOneWayTopAndDownAgain) {
    addFloor();
    must(mechanics.oneWay().add(addSlab({-3, 3.8f}, {3, 4})));
    const ShapeDef rungs{.geometry = box(0.6f, 4, {0, 2}), .sensor = true};
    must(characters.setLadder(world.add({.shapes = {rungs}})));
    spawn({0, 0});
    hold({.climb = 1}, 40);
    hold({}, 90);
    EXPECT_TRUE(state().climbing);
    EXPECT_NEAR(feet().y, 2, 0.03f);
    EXPECT_LT(peak({.climb = 1}, 90), 4.05f);
    EXPECT_NEAR(feet().y, 4, 0.025f);
    EXPECT_TRUE(state().grounded && !state().climbing);
    hold({.climb = -1}, 40);
    EXPECT_NEAR(feet().y, 2, 0.03f);
    hold({.climb = -1}, 60);
    EXPECT_TRUE(state().grounded && !state().climbing);
    EXPECT_EQ(count(CharacterEventKind::landed), 2);

    hold({.climb = 1}, 20);
    EXPECT_NEAR(peak({.jump = true}, 40), 3, 0.03f);
}

TEST_P(Moves, ADashHoldsItsVelocityAndThenHandsBack) {
    addSlab({-2, -1}, {1, 0});
    addSlab({3, -1}, {20, 0});
    spawn({0, 0});
    ASSERT_OK(characters.startMove(hero, {.velocity = {20, 0}, .duration = 0.2f}));
    hold({.move = -1}, 11);
    EXPECT_TRUE(state().inMove);
    hold({.move = -1}, 1);
    EXPECT_VEC_NEAR(feet(), {4, 0}, 0.03);
    EXPECT_FALSE(state().inMove);
    hold({}, 20);
    EXPECT_VEC_NEAR(velocity(body), {0, 0}, 1e-4);
}

TEST_P(Moves, IceTakesAwayGripAndOnlyASurfaceBounces) {
    const Body floor = addFloor();
    setRestitution(shape(floor), 0.9f);
    spawn({0, 0});
    hold({.jump = true}, 55);
    EXPECT_TRUE(state().grounded);
    const knack::SurfaceId ice = must(mechanics.surfaces().add(floor, {.friction = 0.02f, .restitution = 0.0f}));
    hold({.move = 1}, 30);
    EXPECT_NEAR(velocity(body).x, 0.1f * 50 * 0.5f, 0.01f);
    must(mechanics.surfaces().set(ice, {.restitution = 0.8f}));
    hold({.jump = true}, 50);
    EXPECT_NEAR(peak({}, 30), 0.64f * 2, 0.12f);
}

TEST_P(Moves, ItWalksRoundAPlanet) {
    world.setGravity({0, 0});
    const ShapeDef planet{circle(5)};
    world.add({.shapes = {planet}});
    CharacterOptions options{.up = {0, 1}};
    spawn({0, 5}, options);
    float turned = 0;
    hold({.move = 1}, 400, [&] {
        const Vec2 up = normalised(centreOfMass(body));
        turned += std::asin(cross(up, options.up));
        options.up = up;
        must(characters.set(hero, options));
        ASSERT_TRUE(state().grounded);
        ASSERT_NEAR(length(feet()), 5, 0.03f);
    });
    EXPECT_GT(turned, 2 * pi);
    EXPECT_VEC_NEAR(worldVector(body, {0, 1}), options.up, 0.03);
}

TEST_P(Moves, DownWithJumpDropsEvenAsATapBetweenSteps) {
    addFloor();
    must(mechanics.oneWay().add(addSlab({-3, 2.8f}, {3, 3})));
    spawn({0, 3});
    must(characters.control(hero, {.jump = true, .drop = true}));
    hold({}, 60);
    EXPECT_EQ(count(CharacterEventKind::jumped), 0);
    EXPECT_NEAR(feet().y, 0, 0.025f);
    EXPECT_NEAR(peak({.jump = true, .drop = true}, 60), 2, 0.03f) << "Solid ground has nothing to drop through.";
}

TEST_P(Moves, AStickMayOvershootOrLeanAndADropLetsGoOfALadder) {
    addFloor();
    const ShapeDef rungs{.geometry = box(20, 9, {0, 4.5f}), .sensor = true};
    must(characters.setLadder(world.add({.shapes = {rungs}})));
    spawn({0, 0});
    hold({.move = 1.2f, .climb = 0.2f}, 30);
    EXPECT_TRUE(state().grounded);
    EXPECT_NEAR(velocity(body).x, 6, 0.001f);
    hold({.climb = 1}, 60);
    EXPECT_NEAR(state().upSpeed, 3, 0.001f);
    hold({.drop = true}, 6);
    EXPECT_FALSE(state().climbing);
    hold({}, 10);
    EXPECT_LT(velocity(body).y, -1);
    EXPECT_NEAR(state().upSpeed, velocity(body).y, 0.001f);
}

} // namespace
} // namespace characters_test
