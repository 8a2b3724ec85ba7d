// Water, against hydrostatics. The share s is a body's density over the water's.

#include "fields/pond.hpp"

namespace fields_test {
namespace {

struct Afloat : Pond {
    /// The first three peaks of a raft that is released 0.1 m high, as times and heights.
    std::vector<Vec2> peaksOfRaft() {
        const Body raft = addFloat({{0, 0.1f}}, box(2, 0.5f), 0.5f);
        std::vector<Vec2> peaks;
        std::array<float, 3> heights{0.1f, 0.1f, 0.1f};
        float time = 0;
        run(3.5f, [&] {
            heights = {heights[1], heights[2], position(raft).y};
            if (heights[1] > heights[0] && heights[1] >= heights[2]) {
                peaks.push_back({time, heights[1]});
            }
            time += timeStep;
        });
        world.destroy(raft);
        return peaks;
    }
};
INSTANTIATE_TEST_SUITE_P(SubSteps, Afloat, eachSubStepCount);

TEST_P(Afloat, ARaftOfOneBoxOrFourDrawsHalfItsHeightAndSleeps) {
    for (const float surface : {0.0f, -7.0f}) {
        const knack::FieldId sea = addSea({}, surface);
        const Body whole = addBody({-5, surface + 0.4f}, box(2, 0.5f), 0.5f);
        const Body joined = addBody({5, surface + 0.4f}, box(0.5f, 0.5f, {-0.75f, 0}), 0.5f);
        for (const float x : {-0.25f, 0.25f, 0.75f}) {
            world.addShape(joined, {.geometry = box(0.5f, 0.5f, {x, 0}), .density = 0.5f});
        }
        run(12);
        for (const Body raft : {whole, joined}) {
            EXPECT_NEAR(surface - bounds(raft).lower.y, 0.25f, 0.005f);
            EXPECT_NEAR(must(fields.submergedShare(raft)), 0.5f, 0.01f);
            EXPECT_FALSE(isAwake(raft));
            world.destroy(raft);
        }
        ASSERT_OK(fields.remove(sea));
    }
}

TEST_P(Afloat, ADiscDrawsTheDepthOfItsSegment) {
    addSea();
    for (const float arc : {1.0f, 2.5f, 4.0f}) {
        const Body disc = addFloat({{3 * arc, 0}}, circle(0.5f), (arc - std::sin(arc)) / (2 * pi));
        run(15);
        EXPECT_NEAR(0.5f - position(disc).y, 0.5f * (1 - std::cos(arc / 2)), 1e-4f);
    }
}

TEST_P(Afloat, ARaftBobsAtItsPeriodAndGainsNothing) {
    addSea({.drag = 0, .damping = 0});
    const std::vector<Vec2> peaks = peaksOfRaft();
    ASSERT_EQ(peaks.size(), 3U);
    EXPECT_NEAR((peaks[2].x - peaks[0].x) / 2, 0.993f, 0.01f);
    EXPECT_NEAR(peaks[2].y, 0.1f, 0.001f);
}

TEST_P(Afloat, ARaftsPeaksAreTheSameAtAnyRate) {
    addSea({.drag = 0, .damping = 1});
    for (const float rate : {30.0f, 60.0f, 120.0f}) {
        timeStep = 1 / rate;
        const std::vector<Vec2> peaks = peaksOfRaft();
        ASSERT_EQ(peaks.size(), 3U);
        for (int i = 0; i < 3; ++i) {
            EXPECT_NEAR(peaks[i].y, 0.1f * std::exp(-0.498f * static_cast<float>(i + 1)), 0.0025f) << rate;
        }
    }
}

TEST_P(Afloat, ASquareLogTiltsByItsDensity) {
    addSea();
    float x = 0;
    for (const auto& [share, tilt] :
         {std::pair{0.15f, 0.0f}, {0.23f, 19.5f}, {0.27f, 33.7f}, {0.5f, 45}, {0.77f, 19.5f}}) {
        const Body log = addFloat({{x += 5, 0}, 0.2f}, box(1, 1), share);
        run(120);
        EXPECT_NEAR(std::abs(std::remainder(degrees(angle(log)), 90.0f)), tilt, 0.3f) << share;
        world.destroy(log);
    }
}

TEST_P(Afloat, ABoxSinksAtItsTerminalSpeed) {
    const knack::FieldId sea = addSea({.drag = 1, .damping = 0});
    const Body stone = addBody({0, -1}, box(1, 1), 2);
    setFixedRotation(stone, true);
    run(6);
    EXPECT_NEAR(velocity(stone).y, -4.472f, 0.005f);
    ASSERT_OK(fields.setWater(sea, {.drag = 0, .damping = 3}));
    run(4);
    EXPECT_NEAR(velocity(stone).y, -10 * 0.5f / 3, 0.002f);
}

TEST_P(Afloat, InnerEdgesHaveNoDrag) {
    addSea({.damping = 0});
    const Body stone = addBody({0, -1}, box(1, 0.5f, {0, 0.25f}), 2);
    world.addShape(stone, {.geometry = box(1, 0.5f, {0, -0.25f}), .density = 2});
    run(6);
    EXPECT_NEAR(velocity(stone).y, -4.472f, 0.005f);
}

TEST_P(Afloat, AFeatherLightBoxHardlyRebounds) {
    addSea();
    const Body cork = addBody({0, 2.5f}, box(1, 1), 0.001f);
    run(0.7f);
    run(5, [&] { ASSERT_LT(bounds(cork).lower.y, 0.5f); });
    EXPECT_NEAR(bounds(cork).lower.y, -0.001f, 0.0005f);
}

TEST_P(Afloat, ACapsuleSettlesLevelAlongEitherAxis) {
    addSea();
    const Body lying = addFloat({{0, 0}, radians(20)}, knack::levels::Capsule{{-0.75f, 0}, {0.75f, 0}, 0.25f}, 0.5f);
    const Body upright = addFloat({{9, 0}, radians(110)}, knack::levels::Capsule{{0, -0.75f}, {0, 0.75f}, 0.25f}, 0.5f);
    // On Box2D 2.4 a capsule is a box and two circles, and a game gives each the whole's density.
    for (const Body capsule : {lying, upright}) {
        std::ranges::for_each(shapes(capsule), [](Shape each) { setDensity(each, 0.5f); });
    }
    run(10);
    EXPECT_NEAR(degrees(angle(lying)), 0, 1);
    EXPECT_NEAR(degrees(angle(upright)), 90, 1);
    EXPECT_NEAR(position(lying).y, 0, 0.005f);
    EXPECT_NEAR(position(upright).y, 0, 0.005f);
}

TEST_P(Afloat, ACurrentCarriesARaftAndLiftMakesAPlankGlide) {
    const knack::FieldId sea = addSea({.current = {2, 0}});
    const Body raft = addBody({0, 0}, box(2, 0.5f), 0.5f);
    run(6);
    EXPECT_VEC_NEAR(velocity(raft), {2, 0}, 0.01);
    ASSERT_OK(fields.setWater(sea, {.lift = 1, .damping = 0}));
    const Body plank = addFloat({{0, -5}, radians(-20)}, box(2, 0.1f), 3);
    setFixedRotation(plank, true);
    run(3);
    EXPECT_GT(velocity(plank).x, 0.3f * -velocity(plank).y);
}

TEST_P(Afloat, TheTopmostOfTwoWatersCounts) {
    addSea({.density = 4, .priority = 1}, -2);
    addSea({.density = 1});
    const Body block = addFloat({{0, -2}}, box(4, 1), 2);
    run(10);
    EXPECT_NEAR(-2 - bounds(block).lower.y, 1.0f / 3, 0.001f);
}

TEST_P(Afloat, ABallFloatsOnARoundOcean) {
    const Body planet = addSensor({0, 0}, circle(10));
    ASSERT_OK(fields.addWater(planet));
    ASSERT_OK(fields.addRadial(wholeWorld, {.acceleration = 10, .blend = FieldBlend::replaceGravity}));
    const Body ball = addFloat({{-7, -8}}, circle(0.5f), 0.5f);
    run(12);
    EXPECT_NEAR(length(position(ball)), 10 - 0.5f * 0.5f / (6 * 10), 0.001f);
}

TEST_P(Afloat, ASplashTellsWhereAndHowFast) {
    world.setGravity({0, 0});
    const knack::FieldId sea = addSea();
    addBody({0, 3}, circle(0.05f), 8, {30, -40});
    run(1);
    ASSERT_EQ(count(FieldEventKind::splashed), 1);
    EXPECT_EQ(events.back().field, sea);
    EXPECT_VEC_NEAR(events.back().point, {2.25f, 0}, 0.05);
    EXPECT_NEAR(events.back().speed, 50, 0.01f);
}

TEST_P(Afloat, ASleepingRaftDoesNotDipAtATouchButFallsWhenTheWaterGoes) {
    const Body sea = addSensor({0, -5}, box(100, 10));
    ASSERT_OK(fields.addWater(sea, {.drag = 0, .damping = 0}));
    const Body raft = addBody({0, 0}, box(2, 0.5f), 0.5f);
    run(2);
    ASSERT_FALSE(isAwake(raft));
    addBody({-1.5f, 0}, circle(0.1f), 0.5f, {0.5f, 0});
    run(2, [&] { ASSERT_NEAR(position(raft).y, 0, 0.005f); });
    EXPECT_GT(position(raft).x, 0);
    setAwake(raft, false);
    world.destroy(sea);
    run(0.5f);
    EXPECT_NEAR(velocity(raft).y, -5, 0.2f);
}

TEST_P(Afloat, ALoadedBoatDisplacesItsCargoToo) {
    addSea();
    const Body boat = addFloat({{0, 0.3f}}, box(5, 1), 0.1f);
    addBody({0, 1.1f}, box(2, 0.5f), 2);
    run(15);
    EXPECT_NEAR(must(fields.submergedShare(boat)), 0.5f, 0.02f);
}

} // namespace
} // namespace fields_test
