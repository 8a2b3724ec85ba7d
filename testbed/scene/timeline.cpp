#include "scene/timeline.hpp"

#include <utility>

namespace testbed {

Timeline::Timeline(SceneInfo info, PlayOptions options) : info_{std::move(info)}, rate_{options.rate} {
    restartWith(std::move(options));
}

void Timeline::step(const std::optional<Input>& input) {
    ticks_.resize(position());
    ticks_.push_back({std::exchange(changes_, {}), rate_, input});
    play_->step(input);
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
}

int Timeline::costOfSeeking(int step) const {
    return canGoOnTo(step) ? step - position() : step;
}

void Timeline::seek(int step) {
    step = std::clamp(step, 0, length());
    if (!canGoOnTo(step)) {
        changes_.clear();
        play_ = std::make_unique<Play>(info_, options_);
        setRate(options_.rate);
    }
    while (position() < step) {
        const Tick& tick = ticks_[position()];
        for (const Change& each : tick.changes) {
            play_->change(each);
        }
        setRate(tick.rate);
        play_->step(tick.input);
    }
}

} // namespace testbed
