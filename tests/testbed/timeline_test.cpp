// What holds for every registered scene: it is deterministic, it can be rewound, and no input or setting breaks it.

#include "scene/timeline.hpp"

#include <gtest/gtest.h>

namespace testbed {
namespace {

/// Draws nothing, and counts the points that no back end could draw.
class Inspector : public Renderer {
public:
    void fill(std::span<const Path> rings, Colour /*colour*/) override {
        for (const Path& each : rings) {
            inspect(each);
        }
    }
    void stroke(std::span<const Vec2> points, Ends /*ends*/, Pen /*pen*/) override { inspect(points); }
    void disc(Vec2 centre, float /*radius*/, Colour /*colour*/) override { inspect({&centre, 1}); }
    void text(Vec2 at, const std::string& /*line*/, const TextStyle& /*style*/) override { inspect({&at, 1}); }

    void inspect(std::span<const Vec2> points) {
        for (const Vec2 point : points) {
            ++(std::isfinite(point.x) && std::isfinite(point.y) ? good : bad);
        }
    }

    int good = 0;
    int bad = 0;
};

void expectDrawable(const SceneRunner& runner) {
    Inspector inspector;
    Canvas canvas{inspector, View::fitting(runner.frame(), {{0, 0}, {800, 450}})};
    runner.draw(canvas);
    EXPECT_GT(inspector.good, 0);
    EXPECT_EQ(inspector.bad, 0);
}

/// All that a person could see of a moment, as text.
std::string fingerprint(const SceneRunner& runner) {
    std::string print = std::to_string(runner.context.world.hash()) + " " + std::to_string(runner.context.log.size()) +
                        " " + runner.scene->status(runner.context);
    for (const Body body : runner.context.world.bodies()) {
        print += runner.context.world.nameOf(body);
    }
    return print;
}

float anyValue(const SceneSetting& setting, sandbox::Random& random) {
    if (const auto* slider = std::get_if<Slider>(&setting.control)) {
        return random.pick({slider->low, slider->high, random.uniform(slider->low, slider->high)});
    }
    const auto* choice = std::get_if<Choice>(&setting.control);
    return static_cast<float>(random.integer(0, choice != nullptr ? static_cast<int>(choice->names.size()) - 1 : 1));
}

/// Mashes the keys, drags bodies and fiddles with the live settings. Returns the fingerprint after each step.
std::vector<std::string> mash(Timeline& timeline, int steps, sandbox::Random& random) {
    std::vector<std::string> prints{fingerprint(timeline.runner())};
    Input input;
    for (int step = 0; step < steps; ++step) {
        if (random.chance(0.2f)) {
            const Bounds frame = timeline.runner().frame();
            const std::vector<Body> bodies = timeline.runner().context.world.bodies();
            const Vec2 onBody = sandbox::position(bodies[random.bits() % bodies.size()]);
            input = {random.pick({onBody, random.point(frame.lower, frame.upper)}),
                     static_cast<unsigned>(random.bits()) & (2 * Input::bit(Button::grab) - 1)};
        }
        for (const SceneSetting& setting : timeline.settings()) {
            if (setting.effect == SettingEffect::live && random.chance(0.01f)) {
                timeline.change({setting.label, anyValue(setting, random)});
            }
        }
        if (random.chance(0.01f)) {
            timeline.setRate(random.uniform(15, 240));
        }
        timeline.step(input);
        if (step % 25 == 0) {
            expectDrawable(timeline.runner());
        }
        prints.push_back(fingerprint(timeline.runner()));
    }
    return prints;
}

class EveryScene : public testing::TestWithParam<const char*> {
protected:
    const SceneInfo& info_ = *findScene(GetParam());
};

TEST_P(EveryScene, HasOneHashOnEveryRunAtAnyWorkerCountDrawnOrNot) {
    SceneRunner plain{info_, {.workers = 1}};
    plain.run(info_.seconds);
    for (const int workers : {2, 4}) {
        SceneRunner drawn{info_, {.workers = workers}};
        while (drawn.context.clock.steps < plain.context.clock.steps) {
            drawn.step();
            if (drawn.context.clock.steps % 150 == 0) {
                expectDrawable(drawn);
            }
        }
        EXPECT_EQ(fingerprint(drawn), fingerprint(plain)) << workers << " workers";
    }
}

TEST_P(EveryScene, RewindsExactlyAfterAnyInput) {
    sandbox::Random random{7};
    Timeline timeline{info_, {}};
    const std::vector<std::string> prints = mash(timeline, 300, random);
    for (const int step : {299, 150, 151, 300, 0, 48, 270, 31}) {
        timeline.seek(step);
        ASSERT_EQ(fingerprint(timeline.runner()), prints[step]) << "step " << step;
    }
    timeline.step();
    EXPECT_EQ(timeline.length(), 32) << "Playing on replaces what was rewound.";
}

TEST_P(EveryScene, RewindsWithEachSettingThatRestartsIt) {
    sandbox::Random random{11};
    const std::unique_ptr<Scene> scene = info_.make();
    for (const SceneSetting& setting : scene->settings()) {
        if (setting.effect == SettingEffect::restarts) {
            Timeline timeline{info_, {}};
            timeline.step();
            timeline.change({setting.label, 1});
            EXPECT_EQ(timeline.length(), 0);
            const std::vector<std::string> prints = mash(timeline, 150, random);
            timeline.seek(100);
            EXPECT_EQ(fingerprint(timeline.runner()), prints[100]) << setting.label;
        }
    }
}

std::vector<const char*> sceneNames() {
    std::vector<const char*> names;
    for (const SceneInfo& info : catalogue()) {
        names.push_back(info.name.c_str());
    }
    return names;
}

INSTANTIATE_TEST_SUITE_P(Testbed, EveryScene, testing::ValuesIn(sceneNames()),
                         [](const auto& each) { return std::string{each.param}; });

TEST(Timeline, ALongPlayStillRewindsAfterItsCheckpointsAreThinned) {
    Timeline timeline{*findScene("blasts"), {.rate = 120}};
    std::vector<std::uint64_t> hashes;
    while (timeline.position() < 1400) {
        hashes.push_back(timeline.runner().context.world.hash());
        timeline.step();
    }
    EXPECT_LT(timeline.costOfSeeking(1300), 64);
    for (const int step : {1300, 590, 250}) {
        timeline.seek(step);
        EXPECT_EQ(timeline.runner().context.world.hash(), hashes[step]);
    }
}

} // namespace
} // namespace testbed
