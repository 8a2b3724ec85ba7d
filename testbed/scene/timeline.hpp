#pragma once

// A run of a scene, with a record of all that was done to it, so that it can be rewound. Rewinding replays the record
// from the latest checkpoint before the wanted step, or from the start where there are no snapshots.

#include "scene/scene_runner.hpp"

namespace testbed {

class Timeline {
public:
    Timeline(SceneInfo info, PlayOptions options);

    [[nodiscard]] const SceneInfo& info() const { return info_; }
    [[nodiscard]] const SceneRunner& runner() const { return *runner_; }
    [[nodiscard]] std::vector<SceneSetting> settings() const { return runner_->scene->settings(); }
    [[nodiscard]] float rate() const { return rate_; }
    [[nodiscard]] int workers() const { return options_.workers; }
    [[nodiscard]] int position() const { return runner_->context.clock.steps; }
    /// The steps on record, which after rewinding reach beyond position().
    [[nodiscard]] int length() const { return static_cast<int>(ticks_.size()); }

    /// Takes a step, in place of any that were rewound. Without input, the scripted track plays.
    void step(const std::optional<Input>& input = {});
    void change(const SettingChange& change);
    void setRate(float rate);
    /// Starts again with the present settings. If the scene can't be built, it throws and nothing changes.
    void restart();

    /// Goes to a step on record, and to the settings of that moment.
    void seek(int step);
    /// How many steps seek() would have to take.
    [[nodiscard]] int costOfSeeking(int step) const;

private:
    struct Tick {
        std::vector<SettingChange> changes; ///< Made just before the step.
        float rate;
        std::optional<Input> input;
    };

    void playTick();
    void keepCheckpoint();
    void rewindTo(int step);
    void restartWith(PlayOptions options);
    [[nodiscard]] PlayOptions presentOptions() const;
    [[nodiscard]] bool canGoOnTo(int step) const { return step >= position() && changes_.empty(); }

    SceneInfo info_;
    PlayOptions options_; ///< As they were at the start.
    std::unique_ptr<SceneRunner> runner_;
    float rate_;
    std::vector<Tick> ticks_;
    std::vector<SceneRunner::Checkpoint> checkpoints_; ///< In order, and none later than position().
    int checkpointInterval_ = 1;                       ///< Steps.
    std::vector<SettingChange> changes_;               ///< Made since the last step.
};

} // namespace testbed
