#include "canvas/text.hpp"
#include "cli/commands.hpp"
#include "scene/scene_setting.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <iostream>

namespace testbed {
namespace {

enum ExitCode { success, failure, badUsage };

/// From "NAME:PROPERTY=VALUE". Those of one name are gathered.
void addMeaning(const std::string& text, std::vector<knack::levels::Meaning>& meanings) {
    const std::size_t colon = text.find(':');
    const std::size_t equals = text.find('=', colon);
    if (equals == std::string::npos) {
        throw UsageError{"--meaning takes NAME:PROPERTY=VALUE, such as lava:water_density=3, not \"" + text + "\"."};
    }
    const std::string name = text.substr(0, colon);
    const auto found = std::ranges::find(meanings, name, &knack::levels::Meaning::name);
    (found != meanings.end() ? *found : meanings.emplace_back(knack::levels::Meaning{name}))
        .properties.push_back({text.substr(colon + 1, equals - colon - 1), text.substr(equals + 1)});
}

void addLoadOptions(CLI::App& command, knack::levels::LoadOptions& options) {
    const auto addMeanings = [&options](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) {
            addMeaning(text, options.meanings);
        }
    };
    command.add_option("--level", options.level, "Of an LDtk project (the first)")->type_name("NAME");
    command.add_flag("--whole-world", options.wholeWorld, "Every level of that level's world");
    command
        .add_option_function<std::vector<std::string>>("--meaning", addMeanings, "Give an LDtk value or tag a property")
        ->allow_extra_args(false)
        ->type_name("NAME:PROPERTY=VALUE");
}

void addSceneOptions(CLI::App& command, SceneRequest& request, const std::string& stepsHelp) {
    constexpr int mostSteps = 100'000'000;
    constexpr int mostWorkers = 32;
    const auto setSize = [&request](const std::pair<int, int>& size) { request.size = {size.first, size.second}; };

    command.add_option("--steps", request.steps, stepsHelp)
        ->check(CLI::Range(0, mostSteps).description(""))
        ->type_name("N");
    command.add_option("--hz", request.rate, "Steps a second (60)")->type_name("RATE");
    command.add_option("--set", request.settings, "Change a setting; see `knack list --settings`")
        ->allow_extra_args(false)
        ->type_name("NAME=VALUE");
    command.add_option("--workers", request.workers, "Threads that step the world, on Box2D 3")
        ->check(CLI::Range(1, mostWorkers).description(""))
        ->type_name("N");
    command.add_option_function<std::pair<int, int>>("--size", setSize, "In pixels")
        ->delimiter('x')
        ->check(CLI::Range(100, 8000).description(""))
        ->type_name("WIDTHxHEIGHT");
    command.add_flag("--json", request.json, "At the end, print every body and event as one JSON object");
    addLoadOptions(command, request.load);
}

CLI::App* addPlay(CLI::App& app, PlayRequest& request) {
    CLI::App* command = app.add_subcommand("play", "Open the window, on a scene or a level file");
    request.size = {1360, 800};
    command->add_option("scene", request.scene, "A scene's name, or a R.U.B.E, Tiled or LDtk file")->type_name("");
    addSceneOptions(*command, request, "Start this far into the scripted track");
    command->add_flag("--demo", request.demo, "Play the scripted track until a key is pressed");
    command->add_option("--screenshot", request.screenshot, "Save the window as a PNG, and quit")->type_name("FILE");
    return command;
}

CLI::App* addRun(CLI::App& app, RunRequest& request) {
    CLI::App* command = app.add_subcommand("run", "Play a scene's scripted track, or a level file, with no window");
    command->add_option("scene", request.scene, "A scene's name, or a R.U.B.E, Tiled or LDtk file")
        ->required()
        ->type_name("");
    addSceneOptions(*command, request, "How many steps (the whole track, or 5 seconds of a file)");
    command->add_option("--blast", request.blast, "Set off a blast before the first step")->type_name("X,Y,RADIUS");
    command->add_option("--out", request.out, "Draw the end as .png or .svg, or all of it as .gif")->type_name("FILE");
    command->add_flag("--names", request.names, "Write each body's name in the picture");
    command->add_flag("--hash", request.hash, "At the end, print a hash of every body's state")->excludes("--json");
    return command;
}

/// Says what was probably meant by the first word that was not understood.
void refuseLeftovers(const CLI::App& app) {
    const std::vector<std::string> leftovers = app.remaining(true);
    if (leftovers.empty()) {
        return;
    }
    const std::string word = leftovers.front().substr(0, leftovers.front().find('='));
    const bool hasCommand = !app.get_subcommands().empty();
    std::vector<std::string> known;
    if (word.starts_with('-')) {
        for (const CLI::Option* option : (hasCommand ? app.get_subcommands().front() : &app)->get_options()) {
            known.push_back(option->get_name());
        }
        throw UsageError{"There is no option " + word + "." + suggestion(word, known)};
    }
    if (hasCommand) {
        throw UsageError{"\"" + word + "\" is one argument too many."};
    }
    for (const CLI::App* command : app.get_subcommands({})) {
        known.push_back(command->get_name());
    }
    const bool playable = isScene(word) || word.find('.') != std::string::npos;
    throw UsageError{"There is no command \"" + word + "\"." +
                     (playable ? " Did you mean \"knack play " + word + "\"?" : suggestion(word, known))};
}

ExitCode runCommandLine(int count, char** words) {
    CLI::App app{"Knack's testbed: gameplay mechanics for Box2D. With no command, it opens the window.", "knack"};
    app.set_version_flag("--version", "knack " KNACK_VERSION " (Box2D " + engineVersion() + ")");
    app.allow_extras()->require_subcommand(0, 1);
    app.footer("Examples:\n  knack play platforms\n  knack run arrows --out arrows.gif\n"
               "  knack run level.json --blast 0,1,8 --steps 120 --json");

    bool withSettings = false;
    CLI::App* list = app.add_subcommand("list", "List the scenes");
    list->add_flag("--settings", withSettings, "Also list what --set can change");
    PlayRequest playRequest;
    addPlay(app, playRequest);
    RunRequest runRequest;
    const CLI::App* run = addRun(app, runRequest);
    std::string file;
    CLI::App* check = app.add_subcommand("check", "Say what a level file holds, and what is skipped or approximated");
    check->add_option("file", file, "A R.U.B.E, Tiled or LDtk file")->required()->type_name("");
    knack::levels::LoadOptions checkOptions;
    addLoadOptions(*check, checkOptions);

    try {
        app.parse(count, words);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return success;
    } catch (const CLI::ParseError& error) {
        refuseLeftovers(app);
        throw UsageError{error.what()};
    }
    refuseLeftovers(app);

    if (list->parsed()) {
        listScenes(withSettings);
    } else if (run->parsed()) {
        runScene(runRequest);
    } else if (check->parsed()) {
        checkFile(file, checkOptions);
    } else {
        playScene(playRequest);
    }
    if (std::fflush(stdout) != 0) {
        throw std::runtime_error{"Can't write to the standard output"};
    }
    return success;
}

} // namespace
} // namespace testbed

int main(int argc, char** argv) try {
    return testbed::runCommandLine(argc, argv);
} catch (const testbed::UsageError& error) {
    std::cerr << "knack: " << testbed::printable(error.what()) << "\nSee `knack --help`.\n";
    return testbed::badUsage;
} catch (const std::exception& error) {
    std::cerr << "knack: " << testbed::printable(error.what()) << '\n';
    return testbed::failure;
}
