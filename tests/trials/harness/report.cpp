#include "harness/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace trials {
namespace {

constexpr std::size_t failuresListed = 5;

std::string inQuotes(std::string_view text) {
    std::string escaped{'"'};
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') {
            escaped += '\\';
        }
        escaped += letter;
    }
    return escaped + '"';
}

std::string summaryRow(Measurement measurement) {
    std::vector<double>& values = measurement.values;
    // NaN sorts last, so that it shows as the maximum.
    std::sort(values.begin(), values.end(),
              [](double a, double b) { return a < b || (!std::isnan(a) && std::isnan(b)); });
    const auto percentile = [&values](std::size_t percent) { return values[(values.size() * percent + 99) / 100 - 1]; };
    return fmt::format("      {:<28} median {:<10.4g} 95th {:<10.4g} max {:.4g}\n", measurement.name, percentile(50),
                       percentile(95), values.back());
}

} // namespace

std::string jsonLine(const Family& family, const Method& method, const Tally& tally) {
    return fmt::format("{{\"mechanic\": {}, \"family\": {}, \"method\": {}, \"trials\": {}, \"failures\": {}}}\n",
                       inQuotes(family.mechanic), inQuotes(family.name), inQuotes(method.name), tally.trials,
                       tally.failures.size());
}

std::string heading(const Family& family) {
    return fmt::format("{} / {}\n", family.mechanic, family.name);
}

std::string tableRows(const Method& method, const Tally& tally) {
    const std::size_t failures = tally.failures.size();
    std::string text = fmt::format("  {:<20} {:>7} of {} failed  {:>7.2f}%", method.name, failures, tally.trials,
                                   100 * static_cast<double>(failures) / tally.trials);
    if (method.name == knackMethod) {
        for (std::size_t i = 0; i < std::min(failures, failuresListed); ++i) {
            text += fmt::format("{} {}", i == 0 ? "  first at index" : ",", tally.failures[i]);
        }
    }
    text += '\n';
    for (const Measurement& measurement : tally.measurements) {
        text += summaryRow(measurement);
    }
    return text;
}

std::string playFailureLine(const Family& family, const Method& method, std::uint64_t seed, int index,
                            const PlayFailure& failure) {
    const std::string replay =
        fmt::format(" Watch it with: knack play {}:{}:{} --steps {}", family.mechanic, seed, index, failure.step - 1);
    return fmt::format("Play {}, step {}: {}.{}\n", index, failure.step, failure.violation,
                       method.name == knackMethod ? replay : "");
}

std::string complaint(const Family& family, const Tally& tally, std::uint64_t seed) {
    return fmt::format("Knack failed more than the allowed {:g}%. Rerun with: {} --family {} --method knack --seed {} "
                       "--index {}\n",
                       100 * family.allowedFailureShare, family.mechanic, inQuotes(family.name), seed,
                       tally.failures.front());
}

} // namespace trials
