#pragma once

// The text that knack-trials prints. Every string ends with a newline.

#include "harness/run.hpp"

namespace trials {

std::string jsonLine(const Family& family, const Method& method, const Tally& tally);
std::string heading(const Family& family);
std::string tableRows(const Method& method, const Tally& tally);
/// Says what went wrong in a play and, if it was Knack's, how to watch it.
std::string playFailureLine(const Family& family, const Method& method, std::uint64_t seed, int index,
                            const PlayFailure& failure);
/// Says that Knack failed too often, and how to rerun its first failure.
std::string complaint(const Family& family, const Tally& tally, std::uint64_t seed);

} // namespace trials
