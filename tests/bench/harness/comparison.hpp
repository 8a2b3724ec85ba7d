#pragma once

// What a file of benchmarks needs. A comparison registers itself:
//
//     bench::Pair setUpRiders() {
//         auto ours = std::make_shared<KnackScene>();
//         auto theirs = std::make_shared<RecipeScene>();
//         return bench::steps({[ours] { ours->step(); }}, {[theirs] { theirs->step(); }});
//     }
//     const bench::Registration riders{{.name = "riders", .baseline = "the recipe", .target = 1.1, .setUp =
//     setUpRiders}};

#include <benchmark/benchmark.h>
#include <knack/engine.hpp>

#include <functional>
#include <string>
#include <vector>

namespace bench {

/// One side of a comparison.
struct Side {
    std::function<void()> run{};     ///< What is timed. Both sides are run equally often, so worlds stay in step.
    std::function<void()> prepare{}; ///< If given, it is called before every `run`, and not timed.
};

enum class Work {
    call,
    step, ///< Each run is the next step of a seeded scene, so the worst of them is compared too.
};

/// Both sides, ready to run. They own their scenes through what they capture.
struct Pair {
    Side knack{};
    Side baseline{};
    std::string skipped{}; ///< Why this engine can't run the comparison, if it can't.
    Work work = Work::call;
};

inline Pair steps(Side knack, Side baseline) {
    return {.knack = std::move(knack), .baseline = std::move(baseline), .work = Work::step};
}

/// Knack beside a baseline. The two run alternately in many short rounds, timed on the thread's CPU clock. The result
/// is the median of the rounds' ratios, which other load on the machine hardly moves.
struct Comparison {
    std::string name;
    std::string baseline; ///< What Knack is compared with, in a few words.
    double target = 0;    ///< The highest ratio that meets the goal; 0 for none.
    std::function<Pair()> setUp;
    int setUps = 3;      ///< How often the scenes are built afresh, since their place in memory moves times by 1 or 2%.
    int maxRounds = 200; ///< For each set-up. A round is one `run` of each side, or a batch if they are very short.
    double seconds = 1.5; ///< Rounds stop when they have taken this long in all, but each set-up gets at least four.
};

constexpr double targetFor(double onBox2d2, double onBox2d3) {
    return KNACK_BOX2D == 24 ? onBox2d2 : onBox2d3;
}

/// Adds comparisons to the program when it is constructed, at namespace scope.
struct Registration {
    explicit Registration(const Comparison& comparison);
    /// For comparisons that are made in a loop.
    explicit Registration(std::vector<Comparison> (*makeComparisons)());
};

/// Keeps the compiler from dropping the work that gave a value.
template <typename T>
void keep(const T& value) {
    benchmark::DoNotOptimize(value);
}

} // namespace bench
