// The playground's track reaches the goal, and leaving out any one mechanic stops it.

#include "game/level_scene.hpp"
#include "scene/scene_runner.hpp"

#include <gmock/gmock.h>

namespace testbed {
namespace {

class PlaygroundScene : public testing::Test {
protected:
    using Meddler = std::function<void(SceneContext&, Input&)>;

    /// Plays the track, and returns its milestones in order. `meddle` may change the world or the input.
    static std::vector<std::string> milestones(const Meddler& meddle, float rate = 60) {
        const SceneInfo& info = *findScene("playground");
        SceneRunner runner{info, {.rate = rate}};
        // A person's input replaces the track's, which runs all the same. So a twin of the scene is asked for it.
        while (runner.context.clock.time < info.seconds) {
            Input input = runner.scene->clone()->script(runner.context);
            meddle(runner.context, input);
            runner.step(input);
        }
        std::vector<std::string> types;
        for (const LogEntry& entry : runner.context.log) {
            const std::string type = entry.type == "sent_back" && entry.target == "bolt" ? "shot" : entry.type;
            const std::array wanted{"switched", "broken", "volley", "goal", "sent_back", "shot"};
            if (std::count(wanted.begin(), wanted.end(), type) > 0 &&
                std::count(types.begin(), types.end(), type) == 0) {
                types.push_back(type);
            }
        }
        return types;
    }

    static Vec2 playerPlace(const SceneContext& context) { return sandbox::position(context.world.find("player")); }
};

TEST_F(PlaygroundScene, IsTheFirstScene) {
    EXPECT_EQ(catalogue().front().name, "playground");
}

TEST_F(PlaygroundScene, TheTrackReachesTheGoalUnharmed) {
    for (const float rate : {30.0f, 60.0f, 144.0f}) {
        Vec2 last{0, 0};
        EXPECT_THAT(milestones([&](SceneContext& context, Input&) { last = playerPlace(context); }, rate),
                    testing::ElementsAre("switched", "broken", "volley", "goal"))
            << rate;
        EXPECT_LT(sandbox::distance(last, {3, -9.65f}), 1) << rate;
    }
}

TEST_F(PlaygroundScene, ThePitIsTooWideUntilAnArrowHasReversedTheBelt) {
    const auto leapAtOnce = [](SceneContext& context, Input& input) {
        input = Input{}.hold(Button::right).hold(Button::jump, playerPlace(context).x > 14);
    };
    EXPECT_THAT(milestones(leapAtOnce), testing::ElementsAre("sent_back"));
}

TEST_F(PlaygroundScene, ThePitIsTooWideFromABeltThatStandsStill) {
    const auto stopBelt = [](SceneContext& context, Input&) {
        knack::Surfaces& surfaces = context.mechanics.surfaces();
        must(surfaces.setSpeed(surfaces.find(sandbox::shape(context.world.find("belt"))), 0));
    };
    EXPECT_THAT(milestones(stopBelt),
                testing::AllOf(testing::Contains("sent_back"), testing::Not(testing::Contains("goal"))));
}

TEST_F(PlaygroundScene, TheBarricadeHoldsWithoutAGrenade) {
    Vec2 last{0, 0};
    const auto shove = [&](SceneContext& context, Input& input) {
        last = playerPlace(context);
        if (last.x > 24) {
            input = Input{}.hold(Button::right).hold(Button::jump, context.clock.steps % 2 == 0);
        }
    };
    EXPECT_THAT(milestones(shove), testing::ElementsAre("switched"));
    EXPECT_NEAR(last.x, 32.6f, 0.2f);
}

TEST_F(PlaygroundScene, SolidLedgesKeepThePlayerDownstairs) {
    const auto solidify = [](SceneContext& context, Input&) {
        knack::OneWay& oneWay = context.mechanics.oneWay();
        for (const Body body : context.world.bodies()) {
            if (context.clock.steps == 0 && context.world.nameOf(body) == "ledge") {
                must(oneWay.remove(oneWay.find(sandbox::shape(body))));
            }
        }
    };
    EXPECT_THAT(milestones(solidify), testing::ElementsAre("switched", "broken"));
}

TEST_F(PlaygroundScene, TheTurretHitsAPlayerWhoDoesNotHide) {
    const auto sprint = [](SceneContext& context, Input& input) {
        if (const Vec2 place = playerPlace(context); place.y > -10 && place.x < 37) {
            input = Input{}.hold(Button::left);
        }
    };
    EXPECT_THAT(milestones(sprint), testing::AllOf(testing::Contains("shot"), testing::Not(testing::Contains("goal"))));
}

TEST(PlaygroundClock, StartsAtTheFirstPress) {
    SceneRunner runner{*findScene("playground")};
    for (int step = 0; step < 90; ++step) {
        runner.step(Input{}.hold(Button::left, step == 60));
    }
    EXPECT_NE(runner.scene->status(runner.context).find(" 0.5 s"), std::string::npos);
}

} // namespace
} // namespace testbed
