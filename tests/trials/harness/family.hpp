#pragma once

// What a file of trials needs. A family registers itself:
//
//     const trials::Registration falls{{
//         .mechanic = "one_way",
//         .name = "fall",
//         .methods = {{"knack", fallWithKnack}, {"normal", fallWithNormalRecipe}},
//     }};

#include <sandbox/random.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace trials {

/// The values that one method's trials gave for one quantity.
struct Measurement {
    std::string name;
    std::vector<double> values;
};

/// Where a play went wrong.
struct PlayFailure {
    int step = 0; ///< The first is 1.
    std::string violation;
};

/// One attempt. Its draws depend only on the seed, the family and the trial's index, so every method meets the same
/// situation.
class Trial : public sandbox::Random {
public:
    Trial(std::uint64_t seed, std::vector<Measurement>& measurements, bool alone)
        : Random{seed}, measurements_{&measurements}, alone_{alone} {}

    /// Records a quantity, such as "error (mm)". The table shows its median, 95th percentile and maximum.
    void measure(std::string_view name, double value);

    /// Whether this trial was picked with `--index`, in which case it may print what it does.
    [[nodiscard]] bool alone() const { return alone_; }

    std::optional<PlayFailure> failure;

private:
    std::vector<Measurement>* measurements_;
    bool alone_;
};

/// The name of the method whose failures decide the exit code.
inline constexpr std::string_view knackMethod = "knack";
inline constexpr std::string_view playFamilyName = "play";

class Play;
/// Sets up a play, which may go on drawing from the trial until it ends.
using PlayMaker = std::function<std::unique_ptr<Play>(Trial&)>;

/// One way to meet a family's situations: Knack, or a baseline.
struct Method {
    std::string name;
    std::function<bool(Trial&)> passes;
    PlayMaker makePlay{}; ///< Only in a family of plays.
};

/// A kind of random situation, with an oracle that doesn't depend on the method.
struct Family {
    std::string mechanic; ///< The name of its folder.
    std::string name;
    std::vector<Method> methods;
    double allowedFailureShare = 1e-4; ///< The share of its trials that Knack may fail.
    int defaultTrials = 1000;          ///< The count without `--trials`. `--quick` runs a tenth of it.
};

/// Adds families to the program when it is constructed, at namespace scope.
struct Registration {
    explicit Registration(Family family);
    /// For families that are made in a loop.
    explicit Registration(std::vector<Family> (*makeFamilies)());
};

/// The seed of one trial's draws. Adding or reordering families changes no other family's.
std::uint64_t seedOf(std::uint64_t seed, const Family& family, int index);

/// Every registered family, in order of registration.
const std::vector<Family>& families();

} // namespace trials
