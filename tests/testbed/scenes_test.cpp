// Each scene's scripted track does what the scene is there to show.

#include "scene/scene_runner.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace testbed {
namespace {

int countEvents(const SceneRunner& runner, std::string_view type, std::optional<std::string_view> target = {}) {
    return static_cast<int>(
        std::count_if(runner.context.log.begin(), runner.context.log.end(), [&](const LogEntry& entry) {
            return entry.type == type && (!target || entry.target == *target);
        }));
}

Vec2 placeOf(const SceneRunner& runner, std::string_view name) {
    return sandbox::position(runner.context.world.find(name));
}

SceneRunner played(std::string_view scene, const PlayOptions& options = {}) {
    SceneRunner runner{*findScene(scene), options};
    runner.run(findScene(scene)->seconds);
    return runner;
}

TEST(PlatformsScene, ThePlayerClimbsDropsAndRidesToTheFlag) {
    for (const float rate : {30.0f, 60.0f, 144.0f}) {
        const SceneRunner runner = played("platforms", {.rate = rate});
        EXPECT_LT(sandbox::distance(placeOf(runner, "player"), {14, 13.3f}), 1) << rate;
        for (const char* platform : {"ledge", "lift", "top ledge", "ceiling"}) {
            EXPECT_GT(countEvents(runner, "landed", platform), 0) << platform << " at " << rate;
        }
    }
}

TEST(PlatformsScene, SolidPlatformsStopThePlayerAtTheFirstWall) {
    EXPECT_LT(placeOf(played("platforms", {.settings = {{"Platforms", 1}}}), "player").x, -17.5f);
}

TEST(CourseScene, TheCharacterReachesTheFlagAndTheRecipeDoesNot) {
    for (const float rate : {30.0f, 60.0f, 144.0f}) {
        EXPECT_EQ(countEvents(played("course", {.rate = rate}), "goal"), 1) << rate;
    }
    EXPECT_EQ(countEvents(played("course", {.settings = {{"Usual recipe", 1}}}), "goal"), 0);
}

TEST(HarbourScene, CratesAndTheSwimmerSplashAndTheBoatsFloat) {
    const SceneRunner runner = played("harbour");
    EXPECT_GE(countEvents(runner, "splashed"), 2);
    for (const char* name : {"boat", "barge"}) {
        EXPECT_NEAR(placeOf(runner, name).y, 0, 0.6f) << name;
    }
    EXPECT_GT(placeOf(runner, "boat").x, 3);
}

TEST(ArtilleryScene, BothGunsHitRoundThePlanets) {
    const SceneRunner runner = played("artillery", {.settings = {{"Rival's error", 0}}});
    EXPECT_GE(countEvents(runner, "shot", "rival"), 1);
    EXPECT_GE(countEvents(runner, "shot", "player"), 1);
}

TEST(ConveyorsScene, CargoRidesEachBeltAtItsSpeed) {
    SceneRunner runner{*findScene("conveyors")};
    runner.run(1.2);
    const auto speedOf = [&](const char* name) { return sandbox::velocity(runner.context.world.find(name)).x; };
    // Boxes that tumble on the waves lag behind, and which ones do depends on the engine.
    const auto countNear = [&](int first, int last, float speed) {
        int count = 0;
        for (int i = first; i <= last; ++i) {
            count += std::abs(speedOf(("box " + std::to_string(i)).c_str()) - speed) < 0.7f ? 1 : 0;
        }
        return count;
    };
    EXPECT_GE(countNear(1, 10, 6), 3);
    EXPECT_GE(countNear(11, 25, -4), 10);
    EXPECT_GT(speedOf("disc"), 2);
    EXPECT_GT(speedOf("trapezoid"), 2);
    EXPECT_GT(speedOf("vehicle"), 1);
    EXPECT_LT(speedOf("vehicle"), 4 * 0.75f) << "It has had 0.7 s at 4 m/s².";
}

TEST(ConveyorsScene, TheUsualRecipeRunsTheBeltsToo) {
    SceneRunner runner{*findScene("conveyors"), {.settings = {{"Usual recipe", 1}}}};
    const float start = placeOf(runner, "box 20").x;
    runner.run(1.5);
    EXPECT_LT(placeOf(runner, "box 20").x, start - 2);
    EXPECT_FALSE(runner.context.mechanics.surfaces().find(sandbox::shape(runner.context.world.find("block"))));
}

TEST(ConveyorsScene, TheVehicleCoastsUnlessThatIsOff) {
    for (const float coasts : {0.0f, 1.0f}) {
        SceneRunner runner{*findScene("conveyors"), {.settings = {{"Vehicle coasts", coasts}}}};
        runner.run(4.5);
        EXPECT_EQ(sandbox::length(sandbox::velocity(runner.context.world.find("vehicle"))) > 1, coasts == 1);
    }
}

TEST(HitscanScene, TheHeroReachesTheLedgeAndShootsThroughAllButSteel) {
    const SceneRunner runner = played("hitscan");
    EXPECT_EQ(countEvents(runner, "dropped"), 1);
    EXPECT_GT(countEvents(runner, "pierced", "wood"), 1);
    EXPECT_GT(countEvents(runner, "shot", "steel"), 0);
    EXPECT_EQ(countEvents(runner, "pierced", "steel") + countEvents(runner, "shot", "high ledge"), 0);
}

TEST(ArrowsScene, ArrowsStickByHardnessAndShootTheAppleOff) {
    for (const float attachment : {0.0f, 1.0f, 2.0f}) {
        SCOPED_TRACE(attachment);
        const SceneRunner runner = played("arrows", {.settings = {{"Attachment", attachment}}});
        for (const char* target : {"straw", "wood", "moving wood", "apple"}) {
            EXPECT_GT(countEvents(runner, "stuck", target), 0) << target;
        }
        EXPECT_EQ(countEvents(runner, "stuck", "steel"), 0);
        EXPECT_GT(countEvents(runner, "bounced", "steel"), 0);
        EXPECT_GT(sandbox::distance(placeOf(runner, "apple"), placeOf(runner, "moving wood")), 5);
    }
}

TEST(TrajectoriesScene, TheComputerLandsItsBallOnTheTeeAtAnyRate) {
    const auto landsBoth = [](const PlayOptions& options) {
        // The track drags the tee elsewhere after 9.6 s.
        SceneRunner runner{*findScene("trajectories"), options};
        std::array<bool, 2> landed{};
        while (runner.context.clock.time < 16) {
            runner.step();
            const Vec2 offset = placeOf(runner, "ball") - placeOf(runner, "tee");
            const bool still = sandbox::length(sandbox::velocity(runner.context.world.find("ball"))) < 0.1f;
            landed[placeOf(runner, "tee").x > 8 ? 1 : 0] |= still && sandbox::distance(offset, {0, 0.6f}) < 0.2f;
        }
        return landed[0] && landed[1];
    };
    for (const float rate : {15.0f, 24.0f, 37.0f, 60.0f, 144.0f, 240.0f}) {
        EXPECT_TRUE(landsBoth({.rate = rate})) << rate;
        EXPECT_TRUE(landsBoth({.rate = rate, .settings = {{"Damping", 0.4f}, {"Wind", 1.5f}}})) << rate;
    }
}

TEST(BlastsScene, WallsSlitsAndGlassShieldTheRivals) {
    const auto firstExposure = [](const SceneRunner& runner, std::string_view body) {
        const auto& log = runner.context.log;
        const auto hit =
            std::find_if(log.begin(), log.end(), [&](const LogEntry& entry) { return entry.body == body; });
        return hit == log.end() ? 0 : *hit->exposure;
    };
    const SceneRunner runner = played("blasts");
    EXPECT_NEAR(firstExposure(runner, "rival in the open"), 1, 1e-3f);
    EXPECT_NEAR(firstExposure(runner, "rival behind glass"), 0.5f, 1e-3f);
    EXPECT_THAT(firstExposure(runner, "rival behind the slits"), testing::AllOf(testing::Gt(0.1f), testing::Lt(0.7f)));
    EXPECT_EQ(firstExposure(runner, "rival in the bunker"), 0);
    EXPECT_EQ(firstExposure(played("blasts", {.settings = {{"Cover", 2}}}), "rival behind the slits"), 1);
}

} // namespace
} // namespace testbed
