#include "range.hpp"

namespace preview_tests {
namespace {

class Archery : public ShootingRange {
protected:
    Body addArrow() {
        const Body body =
            world.add({.type = BodyType::dynamic,
                       .angularDamping = 3,
                       .shapes = {{knack::levels::Polygon{{{-1.4f, 0}, {0, -0.1f}, {0.6f, 0}, {0, 0.1f}}}}}});
        must(mechanics.projectiles().add(body));
        return body;
    }

    Body arrow = addArrow();
};

TEST_F(Archery, PreviewedArrowSticksWhereTheRealOneDoes) {
    addWall(30);
    ASSERT_OK(mechanics.preview(arrow, {25, 9}, preview));
    ASSERT_EQ(preview.hits().size(), 1u);
    const PreviewHit hit = preview.hits()[0];
    EXPECT_EQ(hit.outcome, HitOutcome::sticks);
    EXPECT_EQ(strayOf(arrow), 0);
    run(1);
    ASSERT_EQ(mechanics.events().stuck.size(), 1u);
    EXPECT_VEC_NEAR(mechanics.events().stuck[0].point, hit.point, 1e-4);
}

TEST_F(Archery, ArrowShotStraightUpSticksPointDownAsPreviewed) {
    addFloor(-3);
    setPose(arrow, {{0, 0}, pi / 2});
    ASSERT_OK(mechanics.preview(arrow, {0, 20}, preview, {.steps = 600}));
    ASSERT_EQ(preview.hits().size(), 1u);
    EXPECT_EQ(preview.hits()[0].outcome, HitOutcome::sticks);
    EXPECT_EQ(strayOf(arrow), 0);
    run(1);
    EXPECT_EQ(mechanics.events().stuck.size(), 1u);
    EXPECT_LT(std::sin(angle(arrow)), -0.85f);
}

TEST_F(ShootingRange, ClearShotFarFromTheOriginReallyArrives) {
    const Vec2 start{10'000, 0};
    addWall(start.x + 8, 24);
    for (const float reach : {17.0f, 21.3f, 26.9f, 33.3f}) {
        const Body ball = addBall(start);
        const Vec2 target = start + Vec2{reach, 0};
        const knack::Shot shot =
            must(mechanics.findClearShot(ball, must(mechanics.flightOf(ball)), target, 30, preview));
        setVelocity(ball, shot.velocity);
        const float steps = shot.time * 60;
        run(static_cast<int>(steps));
        const Vec2 before = centreOfMass(ball) - target;
        run(1);
        EXPECT_LE(length(before + (steps - std::floor(steps)) * (centreOfMass(ball) - target - before)), 0.02f);
        world.destroy(ball);
    }
}

TEST_F(Archery, SticksInThePreviewedStepInAWind) {
    addWall(6);
    for (int i = 0; i < 160; ++i) {
        Flight flight = must(mechanics.flightOf(arrow));
        flight.velocity = {10 + 0.01f * static_cast<float>(i), 3};
        flight.force = {60 * flight.mass, 0};
        ASSERT_OK(mechanics.preview(arrow, flight, preview));
        ASSERT_EQ(preview.hits().size(), 1u);
        setVelocity(arrow, flight.velocity);
        for (int step = 0; step < preview.hits()[0].step; ++step) {
            applyForce(arrow, flight.force);
            run(1);
        }
        EXPECT_EQ(mechanics.events().stuck.size(), 1u) << i;
        world.destroy(arrow);
        arrow = addArrow();
    }
}

TEST_F(Archery, PreviewInMidFlightKnowsWhatTheArrowIsPiercing) {
    const Body sheet = world.add({.position = {6, 0}, .shapes = {{box(0.05f, 10)}}});
    ASSERT_OK(mechanics.projectiles().addTarget(sheet, {.hardness = 1, .pierceable = true}));
    const Body wall = addWall(20);
    setVelocity(arrow, {40, 0});
    run(9);
    ASSERT_EQ(mechanics.events().pierced.size(), 1u);
    ASSERT_OK(mechanics.preview(arrow, velocity(arrow), preview));
    EXPECT_TRUE(same(firstBodyHit(), wall));
    EXPECT_EQ(strayOf(arrow), 0);
}

TEST_F(Archery, IsPushedOffALooseSteelPlateInThePreviewedStep) {
    world.setGravity({0, 0});
    for (int i = 0; i < 40; ++i) {
        const Body plate = world.add({.type = BodyType::dynamic, .position = {5, 0}, .shapes = {{box(1, 6)}}});
        ASSERT_OK(mechanics.projectiles().addTarget(plate, {.hardness = 100}));
        const Vec2 launch{20 + 0.1f * static_cast<float>(i), 0};
        ASSERT_OK(mechanics.preview(arrow, launch, preview));
        ASSERT_EQ(preview.hits().size(), 1u);
        setVelocity(arrow, launch);
        int steps = 0;
        for (; steps < 60 && velocity(plate).x == 0; ++steps) {
            run(1);
        }
        EXPECT_EQ(preview.hits()[0].step, steps) << i;
        world.destroy(plate);
        world.destroy(arrow);
        arrow = addArrow();
    }
}

TEST_F(ShootingRange, FarKinematicBodyIsMetWhereRoundingTakesIt) {
    // At 10 km, a step's 1.4 mm is rounded to 1 mm.
    world.add(
        {.type = BodyType::kinematic, .position = {10'020, 0}, .velocity = {-0.084f, 0}, .shapes = {{box(1, 200)}}});
    const Body ball = addBall({10'000, 0}, 0.8f);
    ASSERT_OK(mechanics.preview(ball, {8, 10}, preview, {.bounces = 1, .moveKinematic = true}));
    ASSERT_EQ(preview.hits().size(), 1u);
    EXPECT_LT(strayOf(ball), 0.01f);
}

TEST_F(Archery, ClearsTheEndOfAOneWayLedgeOnItsWayUpWithoutAPause) {
    must(mechanics.oneWay().add(world.add({.position = {-6, 4.9f}, .shapes = {{box(4, 0.2f)}}})));
    world.destroy(arrow);
    const Vec2 launch{20.1346f, 8.8656f};
    for (int i = 0; i < 100; ++i) {
        const Body shaft = world.add(
            {.type = BodyType::dynamic,
             .position = {-14.713f + 0.034f * static_cast<float>(i % 10), 2.65f + 0.001f * static_cast<float>(i)},
             .angle = std::atan2(launch.y, launch.x),
             .angularDamping = 3,
             .shapes = {{box(0.8f, 0.05f)}}});
        must(mechanics.projectiles().add(shaft));
        ASSERT_OK(mechanics.preview(shaft, launch, preview, {.steps = 30}));
        ASSERT_LT(strayOf(shaft), 0.001f) << i;
        world.destroy(shaft);
    }
}

TEST_F(Archery, SaysThatItWillBounceOffSteel) {
    ASSERT_OK(mechanics.projectiles().addTarget(addWall(10), {.hardness = 100}));
    ASSERT_OK(mechanics.preview(arrow, {30, 0}, preview));
    ASSERT_EQ(preview.hits().size(), 1u);
    EXPECT_EQ(preview.hits()[0].outcome, HitOutcome::bounces);
    setVelocity(arrow, {30, 0});
    run(preview.hits()[0].step);
    EXPECT_LT(velocity(arrow).x, 15);
    EXPECT_TRUE(joints(arrow).empty());
}

TEST_F(Archery, PiercesATiledSheetOnceAndFliesOnSlower) {
    for (const float y : {-5.1f, 4.9f}) {
        const Body tile = world.add({.position = {6, y}, .shapes = {{box(0.05f, 10)}}});
        ASSERT_OK(mechanics.projectiles().addTarget(tile, {.hardness = 1, .pierceable = true}));
    }
    addWall(20);
    ASSERT_OK(mechanics.preview(arrow, {40, 0}, preview));
    ASSERT_EQ(preview.hits().size(), 2u);
    EXPECT_EQ(preview.hits()[0].outcome, HitOutcome::pierces);
    EXPECT_EQ(preview.hits()[1].outcome, HitOutcome::sticks);
    EXPECT_LT(preview.hits()[1].state.velocity.x, 39.9f);
    EXPECT_LT(strayOf(arrow), 0.002);
}

TEST_F(Archery, AimAllowsForDragOnAnArrowLoosedOffItsPath) {
    const Vec2 target{30, 6};
    const knack::Arcs arcs = must(aimWithSpeed(must(mechanics.flightOf(arrow)), target, 35));
    setVelocity(arrow, arcs.high.velocity);
    const float steps = arcs.high.time * 60;
    run(static_cast<int>(steps));
    const Vec2 before = centreOfMass(arrow);
    run(1);
    EXPECT_VEC_NEAR(before + (steps - std::floor(steps)) * (centreOfMass(arrow) - before), target, 0.005);
}

TEST_F(Archery, AShotIsPreviewedAtItsOwnAngleAndThroughItsShooter) {
    addFloor(-2);
    const Body archer = world.add({.position = {1, 0.5f}, .shapes = {{box(1, 2)}}});
    ASSERT_OK(mechanics.projectiles().set(mechanics.projectiles().find(arrow), {.shooter = archer}));
    Flight flight = must(mechanics.flightOf(arrow));
    flight.pointsAlongLaunch = true;
    const knack::Shot shot = must(aimWithSpeed(flight, {20, 0}, 18)).high;
    ASSERT_OK(mechanics.preview(arrow, shot, preview, {.steps = 300}));
    ASSERT_EQ(preview.hits().size(), 1u);
    EXPECT_NEAR(preview.hits()[0].point.x, 20.5, 1);
    setPose(arrow, {{0, 0}, shot.bodyAngle});
    EXPECT_LT(strayOf(arrow), 0.1);
}

class ClearShot : public ShootingRange {
protected:
    knack::Result<knack::Shot> find(Vec2 target, float maxSpeed, const knack::ClearShotOptions& options = {}) {
        return mechanics.findClearShot(ball, must(mechanics.flightOf(ball)), target, maxSpeed, preview, options);
    }

    Body ball = addBall();
};

TEST_F(ClearShot, LobsOverAWallIfTheSpeedAllows) {
    const Body wall = addWall(5, 16);
    EXPECT_ERROR(find({10, 0}, 5), ErrorCode::outOfRange, "target");
    EXPECT_ERROR(find({10, 0}, 12), ErrorCode::blocked, "target");
    EXPECT_TRUE(same(firstBodyHit(), wall));
    const knack::Shot shot = must(find({10, 0}, 16));
    EXPECT_LE(shot.speed, 16);
    setVelocity(ball, shot.velocity);
    run(static_cast<int>(std::lround(shot.time * 60)));
    EXPECT_EQ(velocity(ball).x, shot.velocity.x);
    EXPECT_VEC_NEAR(position(ball), {10, 0}, 0.15);
}

TEST_F(ClearShot, SpareSpeedDoesNotMakeTheLobHigher) {
    addWall(6, 8);
    // The gentlest arc that clears the wall rises about 4.4 m, and leaves at 11.3 m/s.
    EXPECT_LT(must(find({12, 0}, 40)).speed, 12.5);
}

TEST_F(ClearShot, ASpotOnTheGroundCanBeHitButNotThroughAWallOfTheSameBody) {
    const Body level = addFloor(-1);
    world.addShape(level, {box(0.5f, 12, {4, 0})});
    const knack::Shot shot = must(find({10, -1}, 20));
    setVelocity(ball, shot.velocity);
    run(static_cast<int>(shot.time * 60));
    EXPECT_VEC_NEAR(position(ball), {10, -0.75f}, 0.3);
}

TEST_F(ClearShot, SlitLetsARayThroughButNotTheBall) {
    world.add({.position = {5, 1}, .shapes = {{box(0.1f, 60, {0, 30.2f})}, {box(0.1f, 60, {0, -30.2f})}}});
    EXPECT_ERROR(find({10, 0}, 25), ErrorCode::blocked);
    EXPECT_OK(mechanics.findClearShot(Ball{}, {}, {10, 0}, 25, preview));
}

TEST_F(ClearShot, HittingTheTargetsBodyIsArriving) {
    const Body enemy = world.add({.position = {10, 0}, .shapes = {{box(1, 2)}}});
    EXPECT_ERROR(find({10, 0}, 20), ErrorCode::blocked);
    EXPECT_OK(find({10, 0}, 20, {.targetBody = enemy}));
    EXPECT_TRUE(same(firstBodyHit(), enemy));
}

TEST_F(ClearShot, BallLandsOnATeeAtAnyStepRate) {
    using knack::levels::Edge;
    world.add({.position = {9, 3}, .shapes = {{Edge{{0, 0}, {-0.5f, 0.5f}}}, {Edge{{0, 0}, {0.5f, 0.5f}}}}});
    const Vec2 seat{9, 3.36f};
    for (const float rate : {15.0f, 30.0f, 60.0f, 240.0f}) {
        setPose(ball, {});
        setAngularVelocity(ball, 0);
        setLinearDamping(ball, 0.2f);
        setAngularDamping(ball, 2);
        ASSERT_OK(mechanics.setStepping({.timeStep = 1 / rate}));
        const knack::Shot shot = must(aimWithApex(must(mechanics.flightOf(ball)), seat, 9));
        setVelocity(ball, shot.velocity);
        run(static_cast<int>((shot.time + 3) * rate));
        EXPECT_VEC_NEAR(position(ball), seat, 0.03) << rate;
    }
}

TEST_F(ClearShot, ASlitBetweenTheFirstArcsIsFoundWithOrWithoutABudget) {
    Random random{5};
    for (int trial = 0; trial < 8; ++trial) {
        const float slit = random.uniform(3, 9);
        const Body wall =
            world.add({.position = {5, slit}, .shapes = {{box(0.1f, 50, {0, 25.75f})}, {box(0.1f, 50, {0, -25.75f})}}});
        const knack::Shot whole = must(find({10, 0}, 18));
        int progress = 0;
        knack::Result<knack::Shot> spread = find({10, 0}, 18, {.budget = 2, .progress = &progress});
        while (!spread) {
            ASSERT_EQ(spread.error().code, ErrorCode::unfinished);
            spread = find({10, 0}, 18, {.budget = 2, .progress = &progress});
        }
        EXPECT_EQ(progress, 0);
        EXPECT_VEC_NEAR(spread->velocity, whole.velocity, 0);
        EXPECT_EQ(strayOf(ball), 0);
        EXPECT_GT(position(ball).x, 9.5f);
        setPose(ball, {{0, 0}, 0});
        world.destroy(wall);
    }
}

TEST_F(ClearShot, ABudgetBoundsEachCallOfASearchThatFails) {
    const Body wall = addWall(5, 400);
    int progress = 0;
    const knack::ClearShotOptions options{.attempts = 20, .bounces = 1, .budget = 8, .progress = &progress};
    constexpr int tries = 20 + 7 * 20;
    for (int call = 1; call < tries / 8; ++call) {
        EXPECT_ERROR(find({10, 0}, 16, options), ErrorCode::unfinished, "budget");
        EXPECT_EQ(progress, 8 * call);
    }
    EXPECT_ERROR(find({10, 0}, 16, options), ErrorCode::blocked, "target");
    EXPECT_EQ(progress, 0);
    EXPECT_ERROR(find({10, 0}, 16, {.budget = 1}), ErrorCode::invalidArgument, "progress");
    EXPECT_ERROR(find({10, 0}, 16, {.budget = -1}), ErrorCode::invalidArgument, "budget");
    EXPECT_TRUE(same(firstBodyHit(), wall));
}

} // namespace
} // namespace preview_tests
