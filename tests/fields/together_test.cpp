// Fields with previews, aiming, rollback, projectiles and characters. The oracle is the real step.

#include "fields/pond.hpp"

namespace fields_test {
namespace {

struct AmongFields : Pond {
    float missOf(Body ball, const knack::Shot& shot, Vec2 target) {
        setVelocity(ball, shot.velocity);
        const float before = std::floor(shot.time / timeStep) * timeStep;
        run(before);
        const Vec2 from = centreOfMass(ball);
        run(timeStep);
        return distance(from + (shot.time - before) / timeStep * (centreOfMass(ball) - from), target);
    }

    void spawn(Vec2 feet) {
        body = world.add({.type = BodyType::dynamic,
                          .position = feet,
                          .fixedRotation = true,
                          .shapes = {{knack::levels::Capsule{{0, 0.3f}, {0, 1.5f}, 0.3f}}}});
        hero = must(mechanics.characters().add(body));
    }

    void hold(const knack::CharacterInput& input, float seconds, const std::function<void()>& watch = {}) {
        must(mechanics.characters().control(hero, input));
        run(seconds, watch);
    }

    [[nodiscard]] knack::CharacterState state() const { return must(mechanics.characters().state(hero)); }

    Body body{};
    knack::CharacterId hero{};
    knack::Preview preview;
};
INSTANTIATE_TEST_SUITE_P(SubSteps, AmongFields, eachSubStepCount);

TEST_P(AmongFields, APreviewFollowsABallIntoWaterBitForBit) {
    addSea();
    const Body ball = addBody({0, 2}, circle(0.1f), 2, {12, -5});
    knack::Preview ofBall;
    ASSERT_OK(mechanics.preview(ball, {12, -5}, preview, {.steps = 120}));
    const knack::Flight written{
        .position = {0, 2}, .velocity = {12, -5}, .mass = mass(ball), .stepping = mechanics.stepping()};
    ASSERT_OK(mechanics.preview(knack::Ball{.radius = 0.1f}, written, ofBall, {.steps = 120, .shooter = ball}));
    std::size_t step = 0;
    run(2, [&] { ASSERT_VEC_NEAR(preview.path()[++step].centre, position(ball), 0); });
    EXPECT_VEC_NEAR(ofBall.path().back().centre, position(ball), 0.001);
}

TEST_P(AmongFields, AShotIsAimedAtATargetUnderWater) {
    addSea();
    const Body ball = addBody({0, 2}, circle(0.1f), 2);
    const knack::Flight flight = must(mechanics.flightOf(ball));
    EXPECT_ERROR(knack::aimWithSpeed(flight, {40, -1}, 13), ErrorCode::outOfRange, "target");
    EXPECT_LT(missOf(ball, must(knack::aimWithSpeed(flight, {4, -1}, 13)).low, {4, -1}), 0.02f);
}

TEST_P(AmongFields, HeightsAndRangesAllowForAWindAndLowGravity) {
    ASSERT_OK(fields.addUniform(wholeWorld, {.acceleration = {0, -4}, .blend = FieldBlend::replaceGravity}));
    ASSERT_OK(fields.addUniform(addSensor({3, 0}, box(2, 50)), {.acceleration = {-3, 0}, .priority = 1}));
    const Body ball = addBody({0, 0}, circle(0.1f));
    const knack::Flight flight = must(mechanics.flightOf(ball));
    EXPECT_NEAR(must(knack::aimForHeight(flight, 2)).speed, 4, 0.04f);
    const knack::LongestShot longest = must(knack::maxRange(flight, 8));
    for (const knack::Shot& shot :
         {must(knack::aimWithApex(flight, {9, 1}, 4)), must(knack::aimToPeakAt(flight, {9, 3})), longest.shot}) {
        setPose(ball, {{0, 0}, 0});
        EXPECT_LT(missOf(ball, shot, shot.arrival), 0.02f);
    }
}

TEST_P(AmongFields, AClearShotGoesRoundAPlanet) {
    world.setGravity({0, 0});
    const Body planet = world.add({.shapes = {{circle(3)}, {.geometry = circle(30), .sensor = true}}});
    ASSERT_OK(fields.addRadial(planet, {.acceleration = 10, .falloff = RadialFalloff::inverseSquare, .radius = 3}));
    const Body shell = addBody({-5, 0}, circle(0.1f));
    const knack::Flight flight = must(mechanics.flightOf(shell));
    EXPECT_ERROR(mechanics.findClearShot(shell, flight, {0, 0}, 12, preview), ErrorCode::blocked);
    EXPECT_LT(missOf(shell, must(mechanics.findClearShot(shell, flight, {6, 0.5f}, 12, preview)), {6, 0.5f}), 0.02f);
}

TEST_P(AmongFields, ABankShotIsTakenOnlyIfAllowed) {
    world.setGravity({0, 0});
    addFloor(-3);
    world.add({.position = {4, 0}, .shapes = {{box(0.3f, 2)}}});
    const Body ball = addBody({0, 0}, circle(0.1f));
    setRestitution(shape(ball), 0.9f);
    const knack::Flight flight = must(mechanics.flightOf(ball));
    EXPECT_ERROR(mechanics.findClearShot(ball, flight, {8, 0}, 20, preview), ErrorCode::blocked);
    EXPECT_ERROR(mechanics.findClearShot(ball, flight, {8, 0}, 20, preview, {.bounces = -1}),
                 ErrorCode::invalidArgument, "bounces");
    const knack::Shot shot = must(mechanics.findClearShot(ball, flight, {8, 0}, 20, preview, {.bounces = 1}));
    EXPECT_EQ(preview.hits().size(), 1U);
    EXPECT_LT(missOf(ball, shot, {8, 0}), 0.02f);
}

TEST_P(AmongFields, ThePreviewOfAShotKeepsTheForceThatItWasAimedIn) {
    const Body ball = addBody({0, 0}, circle(0.1f));
    knack::Flight flight = must(mechanics.flightOf(ball));
    flight.force = {3 * mass(ball), 0};
    ASSERT_OK(mechanics.preview(ball, must(knack::aimWithTime(flight, {12, 1}, 2)), preview, {.steps = 120}));
    EXPECT_VEC_NEAR(preview.path().back().centre, {12, 1}, 0.005);
}

TEST_P(AmongFields, AFlightIsRefusedOnceItsBodyOrItsMechanicsIsGone) {
    addSea();
    const Body ball = addBody({0, 2}, circle(0.1f));
    const knack::Flight ofDestroyed = must(mechanics.flightOf(ball));
    const knack::Flight ofDetached = must(mechanics.flightOf(addBody({5, 2}, circle(0.1f))));
    world.destroy(ball);
    EXPECT_ERROR(knack::stateAt(ofDestroyed, 9), ErrorCode::staleHandle, "fields");
    mechanics = knack::Mechanics{world.native()};
    EXPECT_ERROR(knack::aimWithSpeed(ofDetached, {9, 2}, 20), ErrorCode::staleHandle, "fields");
}

TEST_P(AmongFields, AnArrowSticksInTheSeabedWhereItsPreviewSays) {
    addSea();
    ASSERT_OK(mechanics.projectiles().addTarget(addFloor(-2), {.hardness = 0}));
    const Body arrow = addFloat({{0, 2}, -0.8f}, box(0.8f, 0.04f), 8);
    ASSERT_OK(mechanics.projectiles().add(arrow));
    ASSERT_OK(mechanics.preview(arrow, {15, -15}, preview));
    setVelocity(arrow, {15, -15});
    std::vector<knack::StuckEvent> stuck;
    run(1, [&] { stuck.insert(stuck.end(), mechanics.events().stuck.begin(), mechanics.events().stuck.end()); });
    ASSERT_EQ(stuck.size(), 1U);
    ASSERT_EQ(preview.hits().size(), 1U);
    EXPECT_VEC_NEAR(preview.hits()[0].point, stuck[0].point, 0.001);
}

TEST_P(AmongFields, RollbackAndLookAheadIncludeThem) {
    const knack::FieldId sea = addSea({.current = {1, 0}});
    ASSERT_OK(fields.addRadial(addSensor({2, 2}, circle(3)), {.acceleration = 5}));
    const Body raft = addBody({0, 3}, box(2, 0.5f), 0.5f);
    run(0.5f);
    knack::Snapshot snapshot;
    ASSERT_OK(mechanics.save(snapshot));
    const std::uint64_t saved = must(mechanics.stateHash());
    knack::LookAheadBuffer buffer;
    Vec2 foreseen{0, 0};
    ASSERT_OK(mechanics.lookAhead(
        {.steps = 60, .eachStep = [&](knack::Future& future) { foreseen = position(future.body(raft)); }}, buffer));
    run(1 - timeStep);
    EXPECT_VEC_NEAR(position(raft), foreseen, 0);
    const std::uint64_t later = must(mechanics.stateHash());
    ASSERT_OK(mechanics.restore(snapshot));
    ASSERT_OK(fields.setWater(sea, {.density = 2}));
    EXPECT_NE(must(mechanics.stateHash()), saved);
    ASSERT_OK(fields.remove(sea));
    ASSERT_OK(mechanics.restore(snapshot));
    run(1 - timeStep);
    EXPECT_EQ(must(mechanics.stateHash()), later);
}

TEST_P(AmongFields, ACharacterFloatsSwimsDivesAndJumpsOut) {
    addSea();
    world.add({.position = {26, -4.5f}, .shapes = {{box(40, 10)}}});
    spawn({0, 3});
    hold({}, 8);
    EXPECT_TRUE(state().swimming);
    EXPECT_NEAR(must(fields.submergedShare(body)), 0.75f, 0.02f);
    EXPECT_FALSE(isAwake(body));
    hold({.move = -1, .climb = -1}, 1);
    EXPECT_VEC_NEAR(velocity(body), {-3, -3}, 0.01);
    hold({.move = 1, .jump = true}, 4, [&] { ASSERT_TRUE(state().swimming); });
    hold({.move = 1}, 0.5f);
    hold({.move = 1, .jump = true}, 1.5f);
    EXPECT_TRUE(state().grounded);
    EXPECT_FALSE(state().swimming);
    EXPECT_NEAR(position(body).y, 0.5f, 0.03f);
}

TEST_P(AmongFields, ASwimmerTakesStepsAndDropsThroughPlatforms) {
    addSea({.current = {-1, 0}});
    must(mechanics.oneWay().add(world.add({.position = {-20, -3.1f}, .shapes = {{box(40, 0.2f)}}})));
    world.add({.position = {22, -6.15f}, .shapes = {{box(40, 10)}}}); // 0.2 m above the feet of one that floats.
    spawn({0, -1.35f});
    hold({}, 2);
    EXPECT_NEAR(velocity(body).x, -1, 0.01f);
    EXPECT_NEAR(state().speed, 0, 0.01f);
    hold({.climb = -1}, 1);
    EXPECT_NEAR(position(body).y, -3, 0.03f);
    hold({.climb = -1, .drop = true}, 1);
    EXPECT_LT(position(body).y, -5);
    hold({.climb = 1}, 4);
    hold({.move = 1}, 8);
    EXPECT_GT(position(body).x, 3);
}

TEST_P(AmongFields, ASearchThroughAWindCanBeSpreadOverFrames) {
    must(fields.addUniform(addSensor({5, 0}, box(4, 100)), {.acceleration = {0, 25}}));
    const Body ball = addBody({0, 0}, circle(0.1f));
    int progress = 0;
    int calls = 0;
    knack::Result<knack::Shot> shot = knack::Error{ErrorCode::unfinished, {}, {}};
    for (; shot.error().code == ErrorCode::unfinished && calls < 1000; ++calls) {
        shot = mechanics.findClearShot(ball, must(mechanics.flightOf(ball)), {10, 0}, 20, preview,
                                       {.budget = 5, .progress = &progress});
    }
    EXPECT_GT(calls, 128 / 5);
    EXPECT_LT(missOf(ball, must(shot), {10, 0}), 0.02f);
}

TEST_P(AmongFields, ACharacterWadesIsBlownAlongAndRidesAnUpdraught) {
    addFloor();
    addSea({}, 0.5f);
    const knack::FieldId air = must(fields.addUniform(wholeWorld, {.acceleration = {4, 0}}));
    spawn({0, 0.02f});
    hold({}, 1);
    EXPECT_TRUE(state().grounded);
    EXPECT_NEAR(state().speed, 1, 0.01f);
    ASSERT_OK(fields.setUniform(air, {.acceleration = {0, 15}}));
    hold({}, 1);
    EXPECT_GT(position(body).y, 3);
}

TEST_P(AmongFields, ACharacterWalksRoundAPlanetAndSleepsOnIt) {
    const Body planet = world.add({.shapes = {{circle(5)}, {.geometry = circle(30), .sensor = true}}});
    ASSERT_OK(fields.addRadial(planet, {.acceleration = 10, .blend = FieldBlend::replaceGravity}));
    spawn({0, 5.02f});
    hold({}, 0.3f);
    hold({.move = 1}, 3, [&] { ASSERT_TRUE(state().grounded); });
    hold({}, 2);
    EXPECT_LT(position(body).y, -4);
    EXPECT_VEC_NEAR(worldVector(body, {0, 1}), normalised(position(body)), 0.01);
    EXPECT_FALSE(isAwake(body));
}

} // namespace
} // namespace fields_test
