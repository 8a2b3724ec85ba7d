// The playground's track reaches the goal, and leaving out any one mechanic stops it.

#include "game/level_scene.hpp"
#include "scene/play.hpp"

#include <gmock/gmock.h>

namespace testbed {
namespace {

class PlaygroundScene : public testing::Test {
protected:
    using Meddler = std::function<void(Stage&, Input&)>;

    /// Plays the track, and returns its milestones in order. `meddle` may change the world or the input.
    static std::vector<std::string> milestones(const Meddler& meddle, float rate = 60) {
        const SceneInfo& info = *findScene("playground");
        Play play{info, {.rate = rate}};
        // A person's input replaces the track's, which runs all the same. So a twin of the scene is asked for it.
        while (play.stage.clock.time < info.seconds) {
            Input input = play.scene->clone()->script(play.stage);
            meddle(play.stage, input);
            play.step(input);
        }
        std::vector<std::string> types;
        for (const LogEntry& entry : play.stage.log) {
            const std::string type = entry.type == "sent_back" && entry.target == "bolt" ? "shot" : entry.type;
            const std::array wanted{"switched", "broken", "volley", "goal", "sent_back", "shot"};
            if (std::count(wanted.begin(), wanted.end(), type) > 0 &&
                std::count(types.begin(), types.end(), type) == 0) {
                types.push_back(type);
            }
        }
        return types;
    }

    static Vec2 playerPlace(const Stage& stage) { return sandbox::position(stage.world.find("player")); }
};

TEST_F(PlaygroundScene, IsTheFirstScene) {
    EXPECT_EQ(catalogue().front().name, "playground");
}

TEST_F(PlaygroundScene, TheTrackReachesTheGoalUnharmed) {
    for (const float rate : {30.0f, 60.0f, 144.0f}) {
        Vec2 last{0, 0};
        EXPECT_THAT(milestones([&](Stage& stage, Input&) { last = playerPlace(stage); }, rate),
                    testing::ElementsAre("switched", "broken", "volley", "goal"))
            << rate;
        EXPECT_LT(sandbox::distance(last, {3, -9.65f}), 1) << rate;
    }
}

TEST_F(PlaygroundScene, ThePitIsTooWideUntilAnArrowHasReversedTheBelt) {
    const auto leapAtOnce = [](Stage& stage, Input& input) {
        input = Input{}.hold(Button::right).hold(Button::jump, playerPlace(stage).x > 14);
    };
    EXPECT_THAT(milestones(leapAtOnce), testing::ElementsAre("sent_back"));
}

TEST_F(PlaygroundScene, ThePitIsTooWideFromABeltThatStandsStill) {
    const auto stopBelt = [](Stage& stage, Input&) {
        knack::Surfaces& surfaces = stage.mechanics.surfaces();
        must(surfaces.setSpeed(surfaces.find(sandbox::shape(stage.world.find("belt"))), 0));
    };
    EXPECT_THAT(milestones(stopBelt),
                testing::AllOf(testing::Contains("sent_back"), testing::Not(testing::Contains("goal"))));
}

TEST_F(PlaygroundScene, TheBarricadeHoldsWithoutAGrenade) {
    Vec2 last{0, 0};
    const auto shove = [&](Stage& stage, Input& input) {
        last = playerPlace(stage);
        if (last.x > 24) {
            input = Input{}.hold(Button::right).hold(Button::jump, stage.clock.steps % 2 == 0);
        }
    };
    EXPECT_THAT(milestones(shove), testing::ElementsAre("switched"));
    EXPECT_NEAR(last.x, 32.6f, 0.2f);
}

TEST_F(PlaygroundScene, SolidLedgesKeepThePlayerDownstairs) {
    const auto solidify = [](Stage& stage, Input&) {
        knack::OneWay& oneWay = stage.mechanics.oneWay();
        for (const Body body : stage.world.bodies()) {
            if (stage.clock.steps == 0 && stage.world.nameOf(body) == "ledge") {
                must(oneWay.remove(oneWay.find(sandbox::shape(body))));
            }
        }
    };
    EXPECT_THAT(milestones(solidify), testing::ElementsAre("switched", "broken"));
}

TEST_F(PlaygroundScene, TheTurretHitsAPlayerWhoDoesNotHide) {
    const auto sprint = [](Stage& stage, Input& input) {
        if (const Vec2 place = playerPlace(stage); place.y > -10 && place.x < 37) {
            input = Input{}.hold(Button::left);
        }
    };
    EXPECT_THAT(milestones(sprint), testing::AllOf(testing::Contains("shot"), testing::Not(testing::Contains("goal"))));
}

} // namespace
} // namespace testbed
