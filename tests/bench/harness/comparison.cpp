#include "harness/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <exception>

namespace bench {
namespace {

/// Seconds. Reading the clock is a system call of up to a microsecond, which is lost in a batch this long.
constexpr double shortestBatch = 2e-4;
constexpr int largestBatch = 1 << 20;
constexpr int fewestRounds = 4;

double threadSeconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

/// The seconds that one run takes, averaged over a batch.
double timeBatch(const Side& side, int batch) {
    if (side.prepare) {
        side.prepare();
    }
    const double start = threadSeconds();
    for (int i = 0; i < batch; ++i) {
        side.run();
    }
    return (threadSeconds() - start) / batch;
}

/// Warms both sides up, and finds how many runs make a round long enough to time.
int chooseBatch(const Pair& pair) {
    const auto slower = [&pair](int batch) {
        const double knack = timeBatch(pair.knack, batch);
        return batch * std::max(knack, timeBatch(pair.baseline, batch));
    };
    slower(1);
    int batch = 1;
    const bool mayBatch = pair.work == Work::call && !pair.knack.prepare && !pair.baseline.prepare;
    while (mayBatch && batch < largestBatch && slower(batch) < shortestBatch) {
        batch *= 2;
    }
    return batch;
}

/// Every set-up takes the same steps, so the least time of each is what it costs without the machine's interruptions.
class WorstStep {
public:
    void addSetUp(const std::vector<double>& times) {
        least_.resize(least_.empty() ? times.size() : std::min(least_.size(), times.size()), HUGE_VAL);
        std::transform(least_.begin(), least_.end(), times.begin(), least_.begin(), std::ranges::min);
    }

    [[nodiscard]] bool isKnown() const { return !least_.empty(); }
    [[nodiscard]] double seconds() const { return std::ranges::max(least_); }

private:
    std::vector<double> least_;
};

struct Samples {
    std::vector<double> knack;
    std::vector<double> baseline;
    std::vector<double> ratios;
    WorstStep knackWorst;
    WorstStep baselineWorst;
};

/// Each side goes first in every other round, and a sample spans two rounds. So each side finds the caches warm from
/// its own last run once and cold once, and a steady drift of the machine's speed cancels.
void sample(const Pair& pair, const Comparison& comparison, Samples& samples) {
    const int batch = chooseBatch(pair);
    const double end = threadSeconds() + comparison.seconds / comparison.setUps;
    std::vector<double> ours;
    std::vector<double> theirs;
    for (int round = 0; round < comparison.maxRounds && (round < fewestRounds || threadSeconds() < end); round += 2) {
        double knack = ours.emplace_back(timeBatch(pair.knack, batch));
        double baseline = theirs.emplace_back(timeBatch(pair.baseline, batch));
        baseline += theirs.emplace_back(timeBatch(pair.baseline, batch));
        knack += ours.emplace_back(timeBatch(pair.knack, batch));
        samples.knack.push_back(knack / 2);
        samples.baseline.push_back(baseline / 2);
        samples.ratios.push_back(knack / baseline);
    }
    if (pair.work == Work::step) {
        samples.knackWorst.addSetUp(ours);
        samples.baselineWorst.addSetUp(theirs);
    }
}

double quantile(std::vector<double> values, double share) {
    std::sort(values.begin(), values.end());
    const double place = share * static_cast<double>(values.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)], place - std::floor(place));
}

void compare(benchmark::State& state, const Comparison& comparison) {
    Samples samples;
    while (state.KeepRunning()) {
        const Pair pair = comparison.setUp();
        if (pair.skipped.empty()) {
            sample(pair, comparison, samples);
        }
        state.SetLabel(pair.skipped.empty() ? comparison.baseline : pair.skipped);
    }
    if (samples.ratios.empty()) {
        state.counters["skipped"] = 1;
        return;
    }
    state.counters["knack"] = quantile(samples.knack, 0.5);
    state.counters["baseline"] = quantile(samples.baseline, 0.5);
    state.counters["ratio"] = quantile(samples.ratios, 0.5);
    state.counters["low"] = quantile(samples.ratios, 0.25);
    state.counters["high"] = quantile(samples.ratios, 0.75);
    state.counters["target"] = comparison.target;
    if (samples.knackWorst.isKnown()) {
        state.counters["worst"] = samples.knackWorst.seconds() / samples.baselineWorst.seconds();
    }
}

void registerComparison(const Comparison& comparison) {
    const auto body = [comparison](benchmark::State& state) {
        try {
            compare(state, comparison);
        } catch (const std::exception& error) {
            state.SkipWithError(error.what());
        }
    };
    benchmark::RegisterBenchmark(comparison.name.c_str(), body)->Iterations(comparison.setUps);
}

} // namespace

Registration::Registration(const Comparison& comparison) {
    registerComparison(comparison);
}

Registration::Registration(std::vector<Comparison> (*makeComparisons)()) {
    for (const Comparison& comparison : makeComparisons()) {
        registerComparison(comparison);
    }
}

} // namespace bench
