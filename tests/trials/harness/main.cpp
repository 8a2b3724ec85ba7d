#include "harness/run.hpp"

#include <sandbox/coordinates.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <iostream>
#include <limits>

int main(int argc, char** argv) try {
    constexpr int most = std::numeric_limits<int>::max();
    trials::Request request;
    CLI::App app{"Runs random trials of Knack, and of the usual recipes, against independent oracles.\n"
                 "Exits with 1 if Knack fails more often than a family allows.",
                 "knack-trials"};
    app.add_option("mechanic", request.mechanic, "Only this mechanic, such as one_way");
    auto* count = app.add_option("--trials", request.trials, "Trials for each family")->check(CLI::Range(1, most));
    app.add_flag("--quick", request.quick, "A tenth of each family's usual count")->excludes(count);
    app.add_option("--seed", request.seed, "The seed of all draws")->capture_default_str();
    app.add_option("--family", request.family, "Only this family");
    app.add_option("--method", request.method, "Only this method: knack, or a baseline's name");
    app.add_option("--index", request.index, "Only the trial with this index")->check(CLI::Range(0, most));
    app.add_flag("--json", request.json, "One JSON object a line");
    sandbox::Coordinates coordinates;
    bool yDown = false;
    const auto* units = app.add_option("--units", coordinates.unitsPerMetre, "Knack's plays in so many units a metre")
                            ->check(CLI::Range(0.1, 1000.0));
    app.add_flag("--y-down", yDown, "Knack's plays, mirrored");
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : static_cast<int>(trials::ExitCode::badRequest);
    }
    if (yDown || !units->empty()) {
        coordinates.yAxis = yDown ? knack::YAxis::down : knack::YAxis::up;
        request.family = trials::playFamilyName;
        request.method = trials::knackMethod;
    }
    const sandbox::CoordinatesScope scope{coordinates};
    return static_cast<int>(trials::run(trials::families(), request, std::cout, std::cerr));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return static_cast<int>(trials::ExitCode::failed);
}
