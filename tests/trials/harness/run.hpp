#pragma once

#include "harness/family.hpp"

#include <iosfwd>
#include <optional>

namespace trials {

/// The command line. An empty name selects everything.
struct Request {
    std::string mechanic{};
    std::string family{};
    std::string method{};
    std::optional<int> trials{};
    std::optional<int> index{};
    std::uint64_t seed = 1;
    bool quick = false;
    bool json = false;
};

/// How one method did in one family.
struct Tally {
    int trials = 0;
    std::vector<int> failures; ///< The indices of the trials that failed.
    std::vector<Measurement> measurements;
    bool tooManyFailures = false; ///< Only ever set for Knack.
};

enum class ExitCode { passed = 0, failed = 1, badRequest = 2 };

/// Runs the selected families and prints each result as soon as it is known.
ExitCode run(const std::vector<Family>& candidates, const Request& request, std::ostream& out, std::ostream& errors);

} // namespace trials
