// A character among dynamic bodies, the game's own calls and the rest of Knack.

#include "characters/game.hpp"
#include "helpers/allocations.hpp"

#include <limits>

namespace characters_test {
namespace {

using InWorld = Game;
INSTANTIATE_TEST_SUITE_P(Character, InWorld, bothFigures);

TEST_P(InWorld, ItWeighsAsMuchAsACrateOfItsMassOnASeeSaw) {
    const Body floor = addSlab({-9, -2}, {9, -1});
    for (const float crateMass : {55.0f, 85.0f}) {
        const Body plank = addSlab({-3, -0.2f}, {3, 0}, BodyType::dynamic, 20);
        world.addJoint(floor, plank,
                       {.kind = knack::levels::RevoluteJoint{}, .anchorA = {0, 1.4f}, .collideConnected = true});
        const Body crate = addSlab({-2.5f, 0.02f}, {-1.5f, 1.02f}, BodyType::dynamic, crateMass);
        spawn({2, 0});
        hold({}, 180);
        EXPECT_NEAR(angle(plank), crateMass < 70 ? -0.27f : 0.27f, 0.02f);
        EXPECT_NEAR(localPoint(plank, feet()).x, 2, 0.2f);
        EXPECT_TRUE(state().grounded);
        EXPECT_TRUE(events.empty() || crateMass > 70) << "Only the end that goes up can throw it.";
        for (const Body each : {plank, crate, body}) {
            world.destroy(each);
        }
    }
}

TEST_P(InWorld, ItSleepsOnALightCrateAndJumpsOffIt) {
    addFloor();
    const Body crate = addSlab({-0.5f, 0}, {0.5f, 1}, BodyType::dynamic, 5);
    spawn({0, 1.5f});
    hold({}, 120);
    EXPECT_FALSE(isAwake(body));
    EXPECT_NEAR(position(crate).x, 0, 0.02f);
    EXPECT_NEAR(feet().y, 1, 0.05f);
    EXPECT_NEAR(peak({.jump = true}, 40), 3, 0.06f);
}

TEST_P(InWorld, AHeavyBodyShovesItAndALightOneDoesNotLiftIt) {
    addFloor();
    spawn({0, 0});
    const Body ram = addSlab({-4, 0.5f}, {-2, 1.5f}, BodyType::dynamic, 1000);
    setGravityScale(ram, 0);
    setVelocity(ram, {5, 0});
    hold({}, 60);
    EXPECT_GT(feet().x, 2.5f);
    world.destroy(ram);

    hold({.jump = true}, 24);
    const float apex = feet().y;
    const Body card = addSlab(feet() + Vec2{-1.5f, -1}, feet() + Vec2{1.5f, -0.9f}, BodyType::dynamic, 0.01f);
    setVelocity(card, {0, 10});
    EXPECT_LT(peak({}, 60), apex + 0.2f);
    EXPECT_LT(feet().y, 0.2f);
}

TEST_P(InWorld, ABlastThrowsItAndACatapultDoesUnlessItClings) {
    const Body lift = addSlab({-20, -1}, {20, 0}, BodyType::kinematic);
    spawn({0, 0}, {.clings = false});
    setVelocity(lift, {0, 10});
    hold({}, 6);
    setVelocity(lift, {0, 0});
    EXPECT_NEAR(peak({}, 60), 3, 0.03f);
    must(mechanics.blast({.origin = {-0.6f, 1.1f}, .area = knack::disc(5), .impulse = 3000}));
    EXPECT_GT(peak({}, 30), 1.1f);
    EXPECT_GT(feet().x, 1);
}

TEST_P(InWorld, ItWakesWhenItsGroundGoesOrMoves) {
    addFloor();
    const Body ledge = addSlab({-2, 2}, {2, 3});
    spawn({0, 3});
    hold({}, 60);
    ASSERT_FALSE(isAwake(body));
    setPose(ledge, {position(ledge) + Vec2{0.3f, 0.2f}, 0});
    hold({}, 60);
    EXPECT_VEC_NEAR(feet(), {0.3f, 3.2f}, 0.025);
    world.destroy(ledge);
    hold({}, 60);
    EXPECT_VEC_NEAR(feet(), {0.3f, 0}, 0.025);
}

TEST_P(InWorld, SettingItsVelocityToNothingCostsNoControl) {
    addFloor();
    spawn({0, 0});
    hold({.move = 1}, 30);
    setVelocity(body, {0, 0});
    hold({.move = -1}, 8);
    EXPECT_NEAR(velocity(body).x, -6, 0.001f);
}

TEST_P(InWorld, TheGamesPreSolveCanLetItThrough) {
    World own;
    const ShapeDef slab{box(9, 0.5f)};
    const Body veil = own.add({.position = {0, 3}, .shapes = {slab}});
    own.add({.position = {0, -0.25f}, .shapes = {slab}});
    own.setHooks({.preSolve = [&](const Contact& contact) {
        return !knack::same(bodyOf(contact.shapeA), veil) && !knack::same(bodyOf(contact.shapeB), veil);
    }});
    knack::Mechanics attached{own.native(), own.callbacks()};
    const ShapeDef figure{box(0.6f, 1.8f, {0, 0.9f})};
    const Body faller =
        own.add({.type = BodyType::dynamic, .position = {0, 5}, .fixedRotation = true, .shapes = {figure}});
    must(attached.characters().add(faller));
    for (int i = 0; i < 90; ++i) {
        must(attached.step(defaultTimeStep));
    }
    EXPECT_NEAR(position(faller).y, 0, 0.025f);
}

TEST_P(InWorld, RemovingItGivesTheBodyBack) {
    addFloor();
    spawn({0, 0}, {.crouchHeight = 0.9f});
    setGravityScale(body, 2);
    setLinearDamping(body, 0.5f);
    hold({.move = 1, .crouch = true}, 20);
    EXPECT_NEAR(velocity(body).x, 3, 1e-4f);
    ASSERT_OK(characters.remove(hero));
    EXPECT_NEAR(height(), 1.8f, 1e-4f);
    EXPECT_EQ(friction(shape(body)), 0.6f);
    EXPECT_EQ(gravityScale(body), 2);
    EXPECT_EQ(linearDamping(body), 0.5f);
    EXPECT_ERROR(characters.state(hero), ErrorCode::staleHandle, "character");
    EXPECT_FALSE(characters.find(body));
}

TEST_P(InWorld, BadInputIsRefusedByName) {
    const Body floor = addFloor();
    spawn({0, 0});
    constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();
    EXPECT_ERROR(characters.add(body), ErrorCode::alreadyRegistered, "body");
    EXPECT_ERROR(characters.add(floor), ErrorCode::invalidArgument, "body");
    EXPECT_ERROR(characters.add(addSlab({5, 0}, {6, 1}, BodyType::dynamic)), ErrorCode::invalidArgument, "body");
    EXPECT_ERROR(characters.set(hero, {.jumpTime = 0}), ErrorCode::invalidArgument, "jumpTime");
    EXPECT_ERROR(characters.set(hero, {.braking = -1}), ErrorCode::invalidArgument, "braking");
    EXPECT_ERROR(characters.set(hero, {.maxSlope = 50}), ErrorCode::invalidArgument, "maxSlope");
    EXPECT_ERROR(characters.set(hero, {.pushForce = notANumber}), ErrorCode::invalidArgument, "pushForce");
    EXPECT_ERROR(characters.control(hero, {.move = notANumber}), ErrorCode::invalidArgument, "move");
    EXPECT_ERROR(characters.control(hero, {.climb = notANumber}), ErrorCode::invalidArgument, "climb");
    EXPECT_ERROR(characters.startMove(hero, {.duration = -1}), ErrorCode::invalidArgument, "duration");
    EXPECT_ERROR(characters.setLadder(floor), ErrorCode::invalidArgument, "shapes");
    EXPECT_EQ(characters.get(hero)->jumpTime, 0.4f);
    world.destroy(body);
    EXPECT_ERROR(characters.control(hero, {}), ErrorCode::staleHandle, "character");
}

TEST_P(InWorld, ARestoreReplaysFromTheMiddleOfACrouchedJump) {
    addFloor();
    addSlab({4, 0}, {9, 0.25f});
    spawn({0, 0}, {.crouchHeight = 0.9f});
    hold({.move = 1, .jump = true, .crouch = true}, 10);
    knack::Snapshot snapshot;
    ASSERT_OK(mechanics.save(snapshot));
    const auto playOn = [&] {
        hold({.move = 1, .jump = true, .crouch = true}, 5);
        hold({.move = 1}, 70);
        return std::pair{world.hash(), must(mechanics.stateHash())};
    };
    const auto first = playOn();
    ASSERT_OK(mechanics.restore(snapshot));
    EXPECT_NEAR(height(), 0.9f, 0.001f);
    EXPECT_EQ(playOn(), first);
    must(characters.control(hero, {.move = -1}));
    EXPECT_NE(must(mechanics.stateHash()), first.second);
}

TEST_P(InWorld, LookAheadSaysWhetherAJumpReachesALedge) {
    addSlab({-9, -1}, {1, 0});
    addSlab({4.5f, -1}, {30, 1});
    spawn({-2, 0});
    hold({.move = 1}, 33);
    knack::LookAheadBuffer buffer;
    const auto forecastOf = [&](bool jump, bool alwaysCopy) {
        const auto start = [&](knack::Future& future) {
            must(future.mechanics().characters().control(hero, {.move = 1, .jump = jump}));
        };
        return must(
            mechanics.lookAhead({.steps = 60, .follow = body, .alwaysCopy = alwaysCopy, .start = start}, buffer));
    };
    EXPECT_LT(forecastOf(false, false).tracks[0].poses.back().position.y, -1);
    const Vec2 copied = forecastOf(true, true).tracks[0].poses.back().position;
    const knack::Forecast forecast = forecastOf(true, false);
    EXPECT_EQ(forecast.events.characters.back().kind, CharacterEventKind::landed);
    hold({.move = 1, .jump = true}, 60);
    EXPECT_VEC_NEAR(feet(), forecast.tracks[0].poses.back().position, 0);
    EXPECT_VEC_NEAR(feet(), copied, 0.001);
    EXPECT_NEAR(feet().y, 1, 0.025f);
}

TEST_P(InWorld, AWarmStepAllocatesNothing) {
    addFloor();
    addSlab({2, 0}, {3, 0.25f});
    must(mechanics.oneWay().add(addSlab({-9, 1.3f}, {9, 1.5f})));
    spawn({0, 0}, {.crouchHeight = 0.9f});
    const auto lap = [&] {
        for (int i = 0; i < 240; ++i) {
            must(characters.control(
                hero, {.move = i < 120 ? 0.5f : -0.5f, .jump = i / 30 == 3, .crouch = i > 200, .drop = i == 160}));
            must(mechanics.step(defaultTimeStep));
        }
    };
    lap();
    lap();
    const support::AllocationCounter allocations;
    lap();
    EXPECT_EQ(allocations.count(), 0);
}

TEST_P(InWorld, ArrowsStuckInItTakeNothingOffItsJump) {
    addFloor();
    spawn({0, 0});
    for (const float height : {0.6f, 0.9f, 1.2f}) {
        const Body arrow = addSlab({-3, height}, {-2.2f, height + 0.05f}, BodyType::dynamic, 80);
        setVelocity(arrow, {30, 0});
        const knack::ProjectileId id = must(mechanics.projectiles().add(arrow));
        hold({}, 60);
        ASSERT_TRUE(mechanics.projectiles().stuck(id));
    }
    const float floor = feet().y;
    EXPECT_NEAR(peak({.jump = true}, 60) - floor, 2, 0.01f);
}

} // namespace
} // namespace characters_test
