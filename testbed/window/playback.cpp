#include "window/playback.hpp"

#include <utility>

namespace testbed {

int Playback::advance(double elapsed, const Input& input) {
    // A machine that can't keep up plays slowly instead of falling ever further behind.
    constexpr double longestFrame = 0.1;
    // A screen at the step rate gets one step a frame, not now none and now two.
    constexpr double frameJitter = 0.002;
    const double timeStep = timeline.runner().context.clock.timeStep;
    const double passed = std::min(elapsed, longestFrame) * speed;
    if (paused) {
        owed_ = 0;
    } else {
        pausedByRewind_ = false;
        owed_ += std::abs(passed - timeStep) < frameJitter * speed ? timeStep : passed;
    }

    int steps = 0;
    attempt([&] {
        for (; owed_ >= timeStep; ++steps) {
            owed_ -= timeStep;
            takeStep(input);
        }
    });
    return steps;
}

void Playback::takeStep(const Input& input) {
    if (input.buttons != 0) {
        driver = Driver::person;
    }
    if (driver == Driver::person) {
        timeline.step(input);
    } else if (timeline.runner().context.clock.time < timeline.info().seconds) {
        timeline.step();
    } else {
        timeline.restart();
    }
}

void Playback::singleStep(const Input& input) {
    paused = true;
    attempt([&] { takeStep(input); });
}

void Playback::restart() {
    problem.clear();
    paused = paused && !std::exchange(pausedByRewind_, false);
    attempt([this] { timeline.restart(); });
}

void Playback::startDemo() {
    driver = Driver::script;
    paused = false;
    restart();
}

void Playback::open(const SceneInfo& info) {
    problem.clear();
    attempt([&] {
        timeline = Timeline{info, {.rate = timeline.rate(), .workers = timeline.workers()}};
        camera = {};
        costs_ = {};
        measuredSteps_ = measuredFrames_ = 0;
        paused = false;
    });
}

void Playback::browse(int places) {
    const auto count = static_cast<int>(catalogue().size());
    const SceneInfo* present = findScene(timeline.info().name);
    const int index = present == nullptr ? 0 : static_cast<int>(present - catalogue().data()) + places;
    open(catalogue()[(index + count) % count]);
}

void Playback::seek(int step) {
    pausedByRewind_ = pausedByRewind_ || !paused;
    paused = true;
    attempt([&] { timeline.seek(step); });
    // The replayed steps are not this frame's cost.
    timeline.runner().context.costs = {};
    measuredSteps_ = timeline.position();
}

void Playback::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& error) {
        problem = error.what();
        paused = true;
    }
}

void Playback::measure() {
    constexpr int memory = 30; // Frames.
    const Costs spent = std::exchange(timeline.runner().context.costs, {});
    const int steps = timeline.position() - std::exchange(measuredSteps_, timeline.position());
    measuredFrames_ = std::min(measuredFrames_ + 1, memory);
    const auto blend = [this](double& mean, double latest) { mean += (latest - mean) / measuredFrames_; };
    blend(costs_.queries, spent.queries);
    if (steps > 0) {
        blend(costs_.engine, spent.engine / steps);
        blend(costs_.knack, spent.knack / steps);
    }
}

} // namespace testbed
