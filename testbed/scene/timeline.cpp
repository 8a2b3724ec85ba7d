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

void Timeline::change(const Change& change) {
    for (const Setting& setting : settings()) {
        if (setting.label == change.label && setting.effect == Effect::restarts) {
            PlayOptions options = presentOptions();
            options.settings.push_back(change);
            restartWith(std::move(options));
            return;
        }
    }
    changes_.push_back(change);
    play_->change(change);
}

void Timeline::setRate(float rate) {
    rate_ = rate;
    play_->setRate(rate);
}

PlayOptions Timeline::presentOptions() const {
    PlayOptions options{.rate = rate_, .workers = options_.workers};
    for (const Setting& setting : settings()) {
        options.settings.push_back({setting.label, setting.get()});
    }
    return options;
}

void Timeline::restart() {
    restartWith(presentOptions());
}

void Timeline::restartWith(PlayOptions options) {
    play_ = std::make_unique<Play>(info_, options);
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
    play_->step(tick.input);
    keepCheckpoint();
}

void Timeline::keepCheckpoint() {
    constexpr std::size_t mostCheckpoints = 64;
    if (position() % checkpointInterval_ != 0) {
        return;
    }
    if (std::optional<Play::Checkpoint> saved = play_->save()) {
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
        play_ = std::make_unique<Play>(info_, options_);
    } else {
        play_->restore(checkpoints_.back());
    }
    setRate(position() == 0 ? options_.rate : ticks_[position() - 1].rate);
}

void Timeline::seek(int step) {
    step = std::clamp(step, 0, length());
    if (!canGoOnTo(step)) {
        rewindTo(step);
    }
    while (position() < step) {
        for (const Change& each : ticks_[position()].changes) {
            play_->change(each);
        }
        playTick();
    }
}

} // namespace testbed
