#include "cli/trial_scene.hpp"

#include "canvas/text.hpp"
#include "draw/world.hpp"
#include "harness/play.hpp"
#include "scene/file_scene.hpp"

#include <fmt/core.h>

#include <sstream>

namespace testbed {
namespace {

/// The play has a world of its own, so the scene's stays empty. It stops at its first violation.
class TrialScene final : public Scene {
public:
    TrialScene(const trials::PlayMaker& make, std::uint64_t seed)
        : trial_{seed, measurements_, false}, play_{make(trial_)}, wholeLevel_{frameAround(play_->world())} {}

    [[nodiscard]] std::unique_ptr<Scene> clone() const override { return nullptr; }
    void build(SceneContext& /*context*/) override {}

    void afterStep(SceneContext& /*context*/) override {
        if (!violation_ && !play_->isOver()) {
            violation_ = play_->step();
            ++steps_;
        }
    }

    [[nodiscard]] Bounds frame(const SceneContext& /*context*/) const override {
        return play_->frame().value_or(wholeLevel_);
    }
    void draw(const SceneContext& /*context*/, Canvas& canvas) const override {
        drawWorld(canvas, play_->world(), play_->mechanics());
    }
    [[nodiscard]] std::string status(const SceneContext& /*context*/) const override {
        return fmt::format("step {}: {}", steps_, violation_.value_or(play_->isOver() ? "passed" : "no fault so far"));
    }

private:
    std::vector<trials::Measurement> measurements_;
    trials::Trial trial_;
    std::unique_ptr<trials::Play> play_;
    Bounds wholeLevel_;
    trials::Violation violation_;
    int steps_ = 0;
};

} // namespace

std::optional<SceneInfo> trialScene(const std::string& name) {
    std::istringstream words{name};
    std::string mechanic;
    std::uint64_t seed = 0;
    int index = 0;
    if (!(std::getline(words, mechanic, ':') >> seed) || words.get() != ':' || !(words >> index) || !words.eof()) {
        return std::nullopt;
    }
    std::vector<std::string> mechanics;
    for (const trials::Family& family : trials::families()) {
        for (const trials::Method& method : family.methods) {
            if (family.name != trials::playFamilyName || method.name != trials::knackMethod) {
                continue;
            }
            if (family.mechanic == mechanic) {
                const auto make = [&method, draws = trials::seedOf(seed, family, index)] {
                    return std::make_unique<TrialScene>(method.makePlay, draws);
                };
                return SceneInfo{.name = name, .summary = "A play trial.", .seconds = 20, .make = make};
            }
            mechanics.push_back(family.mechanic);
        }
    }
    throw UsageError{fmt::format("There are no play trials of \"{}\". Choose from {}.", mechanic, listed(mechanics))};
}

} // namespace testbed
