#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <iostream>
#include <string>
#include <vector>

namespace {

enum class Layout { table, json };

std::string timeText(double seconds) {
    if (seconds < 1e-6) {
        return fmt::format("{:.1f} ns", seconds * 1e9);
    }
    return seconds < 1e-3 ? fmt::format("{:.1f} us", seconds * 1e6) : fmt::format("{:.2f} ms", seconds * 1e3);
}

class Reporter : public benchmark::BenchmarkReporter {
public:
    explicit Reporter(Layout layout) : layout_{layout} {}

    bool ReportContext(const Context&) override {
        if (layout_ == Layout::table) {
            std::cout << fmt::format(row, "benchmark", "Knack", "baseline", "ratio", "quartiles", "target", "worst",
                                     "against");
        }
        return true;
    }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.error_occurred) {
                std::cerr << run.run_name.function_name << ": " << run.error_message << '\n';
                failed_ = true;
            } else {
                std::cout << (layout_ == Layout::json ? jsonLine(run) : tableRow(run)) << std::flush;
            }
        }
    }

    [[nodiscard]] bool failed() const { return failed_; }

private:
    static constexpr std::string_view row = "{:<28} {:>10} {:>10} {:>8}  {:<16} {:<13} {:<6} {}\n";

    static std::string jsonLine(const Run& run) {
        if (!run.counters.contains("ratio")) {
            return {};
        }
        const auto worst = run.counters.find("worst");
        return fmt::format("{{\"name\": \"{}\", \"ratio\": {:.4g}{}}}\n", run.run_name.function_name,
                           run.counters.at("ratio").value,
                           worst != run.counters.end() ? fmt::format(", \"worst\": {:.4g}", worst->second.value) : "");
    }

    static std::string tableRow(const Run& run) {
        const std::string& name = run.run_name.function_name;
        if (run.counters.contains("skipped")) {
            return fmt::format("{:<28} skipped: {}\n", name, run.report_label);
        }
        if (!run.counters.contains("ratio")) {
            const double seconds = run.cpu_accumulated_time / static_cast<double>(run.iterations);
            return fmt::format(row, run.benchmark_name(), timeText(seconds), "", "", "", "", "", run.report_label);
        }
        const auto value = [&run](const char* counter) { return run.counters.at(counter).value; };
        const char* verdict = value("ratio") <= value("target") ? "met" : "MISSED";
        return fmt::format(
            row, name, timeText(value("knack")), timeText(value("baseline")), fmt::format("{:.3f}", value("ratio")),
            fmt::format("{:.3f} to {:.3f}", value("low"), value("high")),
            value("target") > 0 ? fmt::format("{:.3g} {}", value("target"), verdict) : "",
            run.counters.contains("worst") ? fmt::format("{:.2f}", value("worst")) : "", run.report_label);
    }

    Layout layout_;
    bool failed_ = false;
};

} // namespace

int main(int argc, char** argv) try {
    bool json = false;
    std::string filter = ".";
    CLI::App app{"Times Knack beside each baseline. A ratio is Knack's time over the baseline's.", "knack-bench"};
    app.add_flag("--json", json, R"(One {"name", "ratio"} object a line, with "worst" if it steps)");
    app.add_option("--filter", filter, "Only the benchmarks whose name matches this regular expression");
    CLI11_PARSE(app, argc, argv);

    int ownArguments = 1;
    benchmark::Initialize(&ownArguments, argv);
    Reporter reporter{json ? Layout::json : Layout::table};
    // Google Benchmark matches the name followed by "/iterations:N", so a final $ has to allow for that.
    if (filter.ends_with('$')) {
        filter.replace(filter.size() - 1, 1, "(/.*)?$");
    }
    const std::size_t count = benchmark::RunSpecifiedBenchmarks(&reporter, filter);
    benchmark::Shutdown();
    return count == 0 || reporter.failed() ? 1 : 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
