// Failures that players of other controllers have reported.

#include "characters/game.hpp"

namespace characters_test {
namespace {

using Scenario = Game;
INSTANTIATE_TEST_SUITE_P(Character, Scenario, bothFigures);

TEST_P(Scenario, RestsOnASlopeAndSleeps) {
    const float rise = 10 * std::tan(radians(40));
    addPolygon({{-10, -rise}, {10, -rise}, {10, rise}});
    spawn({0, 0.3f});
    const Vec2 start = feet();
    hold({}, 600);
    EXPECT_VEC_NEAR(feet(), start, 0.01);
    EXPECT_FALSE(isAwake(body));
    EXPECT_TRUE(state().grounded);
}

TEST_P(Scenario, StaysGroundedOverAHill) {
    const float run = 2 / std::tan(radians(30));
    addFloor();
    addPolygon({{2, 0}, {2 + 2 * run, 0}, {2 + run, 2}});
    spawn({0, 0});
    hold({.move = 1}, 150, [&] { ASSERT_TRUE(state().grounded) << feet().x; });
    EXPECT_GT(feet().x, 12);
    EXPECT_TRUE(events.empty());
}

TEST_P(Scenario, CrossesAHundredTiles) {
    for (int i = -2; i < 100; ++i) {
        addSlab({0.5f * static_cast<float>(i), -0.5f}, {0.5f * static_cast<float>(i + 1), 0});
    }
    spawn({0, 0});
    hold({.move = 1}, 10);
    Vec2 last = feet();
    const float level = last.y;
    hold({.move = 1}, 480, [&] {
        ASSERT_NEAR((feet().x - std::exchange(last, feet()).x) * 60, 6, 0.06f) << last.x;
        ASSERT_NEAR(feet().y, level, 0.01f);
    });
}

TEST_P(Scenario, JumpsAlongARoughWallAsInTheOpen) {
    addFloor();
    setFriction(shape(addSlab({1, 0}, {2, 9})), 1);
    spawn({0, 0});
    hold({.move = 1}, 30);
    const float level = feet().y;
    float time = 0;
    hold({.move = 1, .jump = true}, 47, [&] {
        time += defaultTimeStep;
        ASSERT_NEAR(feet().y - level, 10 * time - 12.5f * time * time, 0.02f);
    });
}

TEST_P(Scenario, ClingsToALiftThatReverses) {
    const Body lift = addSlab({-2, -0.5f}, {2, 0}, BodyType::kinematic);
    spawn({0, 0});
    const float resting = feet().y - position(lift).y;
    for (const float speed : {2.4f, -2.4f, 2.4f}) {
        setVelocity(lift, {0, speed});
        hold({}, 45, [&] { ASSERT_NEAR(feet().y - position(lift).y, resting, 0.02f); });
    }
    EXPECT_TRUE(events.empty());
}

TEST_P(Scenario, ClimbsLowRisersAndNotHighOnes) {
    float floor = 0;
    for (const float speed : {0.5f, 6.0f}) {
        for (const float riser : {0.05f, 0.25f, 0.35f}) {
            floor += 10;
            for (int i = 0; i <= 8; ++i) {
                const auto at = static_cast<float>(i);
                addSlab({i == 0 ? -2 : 0.5f + 0.5f * at, floor + riser * (at - 1)}, {20, floor + riser * at});
            }
            spawn({0, floor}, {.runSpeed = speed});
            hold({.move = 1}, static_cast<int>(60 * 7 / speed));
            EXPECT_NEAR(feet().y - floor, riser < 0.3f ? 8 * riser : 0, 0.025f) << speed << " " << riser;
            EXPECT_EQ(count(CharacterEventKind::leftGround), 0);
            world.destroy(body);
        }
    }
}

TEST_P(Scenario, JumpsLateOnlyWithinCoyoteTime) {
    addSlab({-5, -1}, {2, 0});
    for (const float coyoteTime : {0.1f, 0.0f}) {
        for (const int late : {1, 5, 8}) {
            spawn({0, 0}, {.coyoteTime = coyoteTime});
            while (state().grounded) {
                hold({.move = 1}, 1);
            }
            hold({.move = 1}, late - 1);
            hold({.move = 1, .jump = true}, 10);
            EXPECT_EQ(count(CharacterEventKind::jumped), coyoteTime > 0 && late < 8) << coyoteTime << " " << late;
            world.destroy(body);
        }
    }
}

TEST_P(Scenario, StaysCrouchedUntilItIsOutOfATunnel) {
    addFloor();
    addSlab({1, 1}, {5, 2});
    spawn({0, 0}, {.crouchHeight = 0.9f});
    hold({.move = 1, .crouch = true}, 40);
    while (feet().x < 5.05f) {
        hold({.move = 1}, 1);
        ASSERT_NEAR(height(), 0.9f, 0.001f);
        ASSERT_NEAR(velocity(body).x, 3, 0.01f);
    }
    while (feet().x < 5.33f) {
        hold({.move = 1}, 1);
    }
    hold({.move = 1}, 2);
    EXPECT_NEAR(height(), 1.8f, 0.001f);
    EXPECT_NEAR(mass(body), 70, 0.001f);
    EXPECT_TRUE(events.empty());
}

TEST_P(Scenario, SlidesFromABlastWhateverItsAcceleration) {
    addFloor();
    for (const float acceleration : {5.0f, 50.0f, 5000.0f}) {
        spawn({0, 0}, {.acceleration = acceleration});
        applyImpulse(body, {700, 0});
        hold({}, 120);
        EXPECT_NEAR(feet().x, 5, 0.15f);
        world.destroy(body);
    }
}

TEST_P(Scenario, PushesALightCrateAndNotAHeavyOne) {
    addFloor();
    const Body light = addSlab({0.32f, 0}, {1.32f, 1}, BodyType::dynamic, 20);
    const Body heavy = addSlab({-1.32f, 0}, {-0.32f, 1}, BodyType::dynamic, 200);
    spawn({0, 0});
    const float start = position(heavy).x;
    hold({.move = -1}, 300);
    EXPECT_NEAR(position(heavy).x, start, 0.01f);
    hold({.move = 1}, 300, [&] { ASSERT_LT(velocity(light).x, 6.1f); });
    EXPECT_GT(position(light).x, 20);
}

TEST_P(Scenario, IsCrushedOnceByAPressThatReachesIt) {
    addFloor();
    spawn({0, 0});
    const float head = bounds(body).upper.y;
    const Body press = addSlab({-2, head + 1.05f}, {2, head + 3}, BodyType::kinematic);
    setVelocity(press, {0, -1});
    hold({}, 60);
    setVelocity(press, {0, 0});
    hold({}, 90);
    EXPECT_EQ(count(CharacterEventKind::crushed), 0);
    setVelocity(press, {0, -1});
    hold({}, 8);
    EXPECT_EQ(count(CharacterEventKind::crushed), 1) << "The overlap is under 0.1 m.";
    hold({}, 12);
    EXPECT_EQ(count(CharacterEventKind::crushed), 1);
}

} // namespace
} // namespace characters_test
