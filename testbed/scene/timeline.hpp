#pragma once

// A play with a record of all that was done to it, so that it can be rewound. Rewinding replays the record
// from the latest checkpoint before the wanted step, or from the start where there are no snapshots.

#include "scene/play.hpp"

namespace testbed {

class Timeline {
public:
    Timeline(SceneInfo info, PlayOptions options);

    [[nodiscard]] const SceneInfo& info() const { return info_; }
    [[nodiscard]] const Play& play() const { return *play_; }
    [[nodiscard]] std::vector<Setting> settings() const { return play_->scene->settings(); }
    [[nodiscard]] float rate() const { return rate_; }
    [[nodiscard]] int workers() const { return options_.workers; }
    [[nodiscard]] int position() const { return play_->stage.clock.steps; }
    /// The steps on record, which after rewinding reach beyond position().
    [[nodiscard]] int length() const { return static_cast<int>(ticks_.size()); }

    /// Takes a step, in place of any that were rewound. Without input, the scripted track plays.
    void step(const std::optional<Input>& input = {});
    void change(const Change& change);
    void setRate(float rate);
    /// Starts again with the present settings. If the scene can't be built, it throws and nothing changes.
    void restart();

    /// Goes to a step on record, and to the settings of that moment.
    void seek(int step);
    /// How many steps seek() would have to take.
    [[nodiscard]] int costOfSeeking(int step) const;

private:
    struct Tick {
        std::vector<Change> changes; ///< Made just before the step.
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
    std::unique_ptr<Play> play_;
    float rate_;
    std::vector<Tick> ticks_;
    std::vector<Play::Checkpoint> checkpoints_; ///< In order, and none later than position().
    int checkpointInterval_ = 1;                ///< Steps.
    std::vector<Change> changes_;               ///< Made since the last step.
};

} // namespace testbed
