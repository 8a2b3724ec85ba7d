#include "scene/timeline.hpp"

#include <utility>

namespace testbed {
namespace {

constexpr int firstCheckpointInterval = 16; // Steps.

} // namespace

Timeline::Timeline(SceneInfo info, PlayOptions options) : info_{std::move(info)}, rate_{options.rate} {
    restartWith(std::move(options));
}

void Timeline::step(const std::optional<Input>& input) {
    ticks_.resize(position());
    ticks_.push_back({std::exchange(changes_, {}), rate_, input});
    playTick();
}

void Timeline::change(const SettingChange& change) {
    for (const SceneSetting& setting : settings()) {
        if (setting.label == change.label && setting.effect == SettingEffect::restarts) {
            PlayOptions options = presentOptions();
            options.settings.push_back(change);
            restartWith(std::move(options));
            return;
        }
    }
    changes_.push_back(change);
    runner_->change(change);
}

void Timeline::setRate(float rate) {
    rate_ = rate;
    runner_->setRate(rate);
}

PlayOptions Timeline::presentOptions() const {
    PlayOptions options{.rate = rate_, .workers = options_.workers};
    for (const SceneSetting& setting : settings()) {
        options.settings.push_back({setting.label, setting.get()});
    }
    return options;
}

void Timeline::restart() {
    restartWith(presentOptions());
}

void Timeline::restartWith(PlayOptions options) {
    runner_ = std::make_unique<SceneRunner>(info_, options);
    options_ = std::move(options);
    ticks_.clear();
    changes_.clear();
    checkpoints_.clear();
    checkpointInterval_ = firstCheckpointInterval;
    keepCheckpoint();
}

void Timeline::playTick() {
    const Tick& tick = ticks_[position()];
    setRate(tick.rate);
    runner_->step(tick.input);
    keepCheckpoint();
}

void Timeline::keepCheckpoint() {
    constexpr std::size_t mostCheckpoints = 64;
    if (position() % checkpointInterval_ != 0) {
        return;
    }
    if (std::optional<SceneRunner::Checkpoint> saved = runner_->save()) {
        checkpoints_.push_back(*std::move(saved));
    }
    if (checkpoints_.size() > mostCheckpoints) {
        checkpointInterval_ *= 2;
        std::erase_if(checkpoints_, [this](const auto& each) { return each.clock.steps % checkpointInterval_ != 0; });
    }
}

int Timeline::costOfSeeking(int step) const {
    if (canGoOnTo(step)) {
        return step - position();
    }
    return checkpoints_.empty() ? step : step % checkpointInterval_;
}

void Timeline::rewindTo(int step) {
    changes_.clear();
    std::erase_if(checkpoints_, [step](const auto& each) { return each.clock.steps > step; });
    if (checkpoints_.empty()) {
        runner_ = std::make_unique<SceneRunner>(info_, options_);
    } else {
        runner_->restore(checkpoints_.back());
    }
    setRate(position() == 0 ? options_.rate : ticks_[position() - 1].rate);
}

void Timeline::seek(int step) {
    step = std::clamp(step, 0, length());
    if (!canGoOnTo(step)) {
        rewindTo(step);
    }
    while (position() < step) {
        for (const SettingChange& each : ticks_[position()].changes) {
            runner_->change(each);
        }
        playTick();
    }
}

} // namespace testbed
