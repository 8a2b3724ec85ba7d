// What the game and other bodies do to projectiles at awkward moments.

#include "range.hpp"

namespace shooting {
namespace {

class Meddling : public EachAttachment {};

INSTANTIATE_TEST_SUITE_P(Attachments, Meddling, EachAttachment::all(), EachAttachment::nameOf);

TEST_P(Meddling, AnArrowKeepsItsSeatWhenItOrItsHostIsNudged) {
    for (const bool nudgeHost : {true, false}) {
        Range range;
        const Body wall = range.addTarget(blockDef({2, 0}, 1, 8));
        const Shot arrow = range.shoot(60, {.attachment = GetParam()});
        range.runUntilStuck();
        const Vec2 seat = position(arrow.body) - position(wall);
        const Body nudged = nudgeHost ? wall : arrow.body;
        setPose(nudged, {position(nudged) + Vec2{nudgeHost ? 0.24f : -0.24f, 0}, 0});
        range.run(1, 1.0f / 240);

        EXPECT_LT(distance(position(arrow.body) - position(wall), seat), 0.001f);
        EXPECT_LT(kineticEnergyOf({arrow.body}), 1e-5f);
        EXPECT_TRUE(range.released.empty());
    }
}

TEST_P(Meddling, AStuckArrowWithANewShapeIsStillNoStep) {
    Range range{10};
    range.addTarget(blockDef({2, 0}, 1, 8));
    const Shot arrow = range.shoot(60, {.attachment = GetParam()});
    range.runUntilStuck();
    const Shape old = shape(arrow.body);
    range.world.addShape(arrow.body, {box(2, 0.1f, {-0.4f, 0})});
    range.world.destroy(old);
    const Body ball = range.world.add({.type = BodyType::dynamic, .position = {1.5f, 1}, .shapes = {{circle(0.2f)}}});
    range.run(60);

    EXPECT_LT(position(ball).y, -3);
    EXPECT_NEAR(position(ball).x, 1.5f, 1e-4);
    EXPECT_TRUE(range.projectiles.stuck(arrow.id));
}

TEST_P(Meddling, AStarThatBeginsInsideACrateSticksToItAndNotInTheAir) {
    for (int degrees = -70; degrees <= 70; degrees += 10) {
        Range range;
        const Body crate = range.addTarget(blockDef({0, 0}, 1, 1));
        const Shot star = range.launch({.type = BodyType::dynamic,
                                        .position = {0.2f, 0.1f},
                                        .velocity = 5 * direction(static_cast<float>(degrees) * pi / 180),
                                        .shapes = {{box(0.3f, 0.3f)}}},
                                       {.drag = 0, .sticking = Sticking::anyPart, .attachment = GetParam()});
        range.run(1);
        ASSERT_EQ(range.stuck.size(), 1U) << degrees;
        EXPECT_LT(gap(shape(star.body), range.stuck[0].shape), 0.005f) << degrees;
        EXPECT_TRUE(same(range.stuck[0].target, crate));
    }
}

TEST(Meddled, AFrozenArrowThatTheGameMakesDynamicIsLetGo) {
    Range range{10};
    range.addTarget(blockDef({2, 0}, 1, 8));
    const Shot arrow = range.shoot(60, {.attachment = Attachment::freeze});
    range.runUntilStuck();
    setType(arrow.body, BodyType::dynamic);
    range.run(1);

    ASSERT_EQ(range.released.size(), 1U);
    EXPECT_EQ(range.released[0].cause, ReleaseCause::pulled);
}

TEST(Meddled, AWeldedArrowStopsWithAHostThatAWallStops) {
    for (const bool asleep : {false, true}) {
        Range range;
        range.addTarget(blockDef({3, 0}, 1, 8));
        const Body crate = range.addTarget(blockDef({0, 0}, 0.5f, 0.5f, BodyType::dynamic));
        const Shot arrow = range.launch(arrowDef({0.25f, 2}, {0, -5}), {.drag = 0});
        range.runUntilStuck();
        for (const Body body : {crate, arrow.body}) {
            setVelocity(body, {0, 0});
            setAngularVelocity(body, 0);
        }
        range.run(asleep ? 90 : 0);
        ASSERT_EQ(isAwake(arrow.body), !asleep);
        range.world.add({.type = BodyType::dynamic,
                         .position = position(crate) - Vec2{0.45f, 0},
                         .velocity = {100, 0},
                         .shapes = {{.geometry = box(0.4f, 0.4f), .density = 1000}}});
        for (int step = 0; step < 4; ++step) {
            range.run(1);
            EXPECT_LT(gap(arrow.body, crate), 0.03f) << step;
        }
    }
}

TEST(Meddled, ASolidArrowThatIsFreedLandsOnTheFloorThatItHadSunkInto) {
    Range range{10};
    range.addTarget({.shapes = {{levels::Edge{{-9, 0}, {9, 0}}}}});
    const Body mat = range.addTarget(blockDef({-2, 0.04f}, 4, 0.05f, BodyType::dynamic));
    const Shot arrow = range.launch(arrowDef({0, 2}, {0, -40}), {.solid = true});
    ASSERT_TRUE(same(range.runUntilStuck().target, mat));
    ASSERT_LT(tipOf(arrow.body).y, -0.05f);
    range.world.destroy(mat);
    range.run(90);

    EXPECT_GT(centreOfMass(arrow.body).y, 0);
}

TEST(Meddled, AKnockThatNoSweepCouldSeeIsReported) {
    Range range;
    const Body crate = range.world.add(blockDef({0.6f, 0}, 1, 1, BodyType::dynamic));
    const Shot arrow = range.shoot(0.001f, {.drag = 0, .sticking = Sticking::never});
    BodyDef hammer = blockDef({1.6f, 0}, 1, 1, BodyType::dynamic);
    hammer.velocity = {-20, 0};
    range.world.add(hammer);
    range.run(1);

    ASSERT_LT(velocity(arrow.body).x, -5);
    ASSERT_EQ(range.bounced.size(), 1U);
    EXPECT_TRUE(same(range.bounced[0].target, crate));
    EXPECT_NEAR(range.bounced[0].speed, -velocity(arrow.body).x, 0.1);
}

TEST(Meddled, AHitOnAnotherProjectileIsReportedWhereTheyMet) {
    Range range;
    const auto launchBall = [&](float x, float speed, float density) {
        return range.launch({.type = BodyType::dynamic,
                             .position = {x, 0},
                             .velocity = {speed, 0},
                             .shapes = {{circle(0.1f), density}}},
                            {.drag = 0});
    };
    const Shot light = launchBall(0, 50, 1);
    launchBall(0.7f, -10, 100);
    range.run(1);

    ASSERT_FALSE(range.bounced.empty());
    EXPECT_EQ(range.bounced[0].projectile, light.id);
    EXPECT_NEAR(range.bounced[0].point.x, 0.1f + 50.0f / 120, 0.001);
}

TEST(Meddled, AGlancingShotBouncesOnceThoughTheStepRateChanges) {
    for (int phase = 0; phase < 20; ++phase) {
        Range range;
        range.addTarget({.shapes = {{box(200, 1, {0, -0.5f})}}}, steel);
        const float height = 0.1f + 0.01f * static_cast<float>(phase);
        const Shot ball = range.launch(
            {.type = BodyType::dynamic, .position = {0, height}, .velocity = {28, -4}, .shapes = {{circle(0.05f)}}},
            {.drag = 0});
        range.run(1, 1.0f / 15);
        ASSERT_EQ(range.bounced.size(), 1U);
        setVelocity(ball.body, {28, -4});
        range.run(1, 1.0f / 120);
        EXPECT_EQ(range.bounced.size(), 1U) << phase;
    }
}

TEST(Meddled, AGlancingArrowDoesNotStickInASeamOfARaftThatItKnocksAway) {
    Random random{1};
    for (int shot = 0; shot < 400; ++shot) {
        Range range;
        const float kilograms = random.logUniform(0.2f, 2);
        BodyDef raft{.type = BodyType::dynamic,
                     .mass = levels::Mass{kilograms, {random.uniform(-2, 2), 0}, 14 * kilograms}};
        const float seam = random.uniform(-0.1f, 0.1f);
        for (int i = -6; i < 6; ++i) {
            raft.shapes.push_back({box(1, 1, {seam + 0.5f + static_cast<float>(i), -0.5f})});
        }
        const Vec2 speed{101, -42};
        range.addTarget(raft, {.minSpeed = 50});
        range.launch(arrowDef(-random.uniform(2, 3) * timeStep * speed - arrowTip.x * normalised(speed), speed),
                     {.drag = 0});
        range.run(9);
        ASSERT_FALSE(range.bounced.empty()) << shot;
        ASSERT_TRUE(range.stuck.empty()) << shot;
    }
}

TEST(Meddled, ASpinningRicochetOffABallStaysAboveAThinFloor) {
    Random random{1};
    for (int shot = 0; shot < 1500; ++shot) {
        Range range;
        range.addTarget({.shapes = {{levels::Edge{{-30, 0}, {30, 0}}}}}, steel);
        range.addTarget({.type = BodyType::dynamic, .position = {0, 0.81f}, .shapes = {{circle(0.8f), 10}}}, steel);
        const Shot arrow = range.launch({.type = BodyType::dynamic,
                                         .position = random.point({-2.5f, 0.45f}, {-1.3f, 0.6f}),
                                         .angle = random.angle(),
                                         .velocity = {random.uniform(15, 45), 0},
                                         .angularVelocity = random.uniform(-50, 50),
                                         .shapes = {{box(0.8f, 0.05f), 4}}},
                                        {.drag = 0});
        range.run(5, 1.0f / 30);
        ASSERT_GT(position(arrow.body).y, 0) << shot;
    }
}

TEST(Meddled, AnArrowIsNotPutThroughTheFloorToMeetARisingGate) {
    Range range{WorldOptions{.gravity = {0, 0}, .continuous = false}};
    range.addTarget({.shapes = {{levels::Edge{{-9, -0.2f}, {9, -0.2f}}}}}, steel);
    BodyDef gate = blockDef({1.1f, 0}, 0.05f, 8, BodyType::kinematic);
    gate.velocity = {0, 60};
    range.addTarget(gate, steel);
    const Shot arrow = range.shoot(60, {.drag = 0});
    float lowest = 0;
    for (int step = 0; step < 3; ++step) {
        range.run(1);
        lowest = std::min(lowest, centreOfMass(arrow.body).y);
    }

    EXPECT_FALSE(range.bounced.empty());
    EXPECT_GT(lowest, -0.2f);
}

} // namespace
} // namespace shooting
