// The oracle is always the real world, stepped afterwards with the same logic.

#include "harness/family.hpp"
#include "scenes.hpp"

#include <knack/levels/load.hpp>
#include <sandbox/must.hpp>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <filesystem>

namespace trials::lookahead {
namespace {

using sandbox::must;

constexpr bool engineHasSnapshots = KNACK_BOX2D == 24;
constexpr int wholeSteps = 600;
constexpr int localSteps = 180;
constexpr float localTolerance = 0.01f; // Metres.

/// How a forecast compares with what then happens.
struct Outcome {
    bool saidExact = false;
    bool leftUntouched = false;
    bool identical = true;
    float error = 0; ///< The furthest that any followed body ever is from its track, in metres.
};

bool haveSameBits(knack::Pose a, knack::Pose b) {
    using Bits = std::array<std::uint32_t, 3>;
    return std::bit_cast<Bits>(a) == std::bit_cast<Bits>(b);
}

Outcome compare(Scene& scene, Trial& trial, bool alwaysCopy) {
    const auto logic = [&](knack::Future& future) { scene.logic({future.mechanics(), &future, future.step()}); };
    const int steps = scene.vicinity ? localSteps : wholeSteps;
    const auto hashes = [&] { return std::pair{scene.world.hash(), must(scene.mechanics.stateHash())}; };
    const auto before = hashes();
    knack::LookAheadBuffer buffer;
    const knack::Forecast forecast = must(scene.mechanics.lookAhead({.steps = steps,
                                                                     .follow = scene.followed,
                                                                     .vicinity = scene.vicinity,
                                                                     .alwaysCopy = alwaysCopy,
                                                                     .eachStep = logic},
                                                                    buffer));

    Outcome outcome{forecast.exact, hashes() == before};
    for (int step = 1; step <= steps; ++step) {
        scene.step(step - 1);
        for (const knack::Track& track : forecast.tracks) {
            const knack::Pose real = sandbox::pose(track.body);
            outcome.identical = outcome.identical && haveSameBits(real, track.poses[step]);
            outcome.error = std::max(outcome.error, sandbox::distance(real.position, track.poses[step].position));
        }
        if (step == 30 || step == localSteps) {
            trial.measure(step == 30 ? "error by 0.5 s (mm)" : "error by 3 s (mm)", 1000 * outcome.error);
        }
    }
    return outcome;
}

bool replaysAfterRestore(Scene& scene, const knack::Snapshot& start) {
    const std::uint64_t end = scene.world.hash();
    must(scene.mechanics.restore(start));
    for (int step = 0; step < wholeSteps; ++step) {
        scene.step(step);
    }
    return scene.world.hash() == end;
}

// Box2D 3 is promised only an honest label and an untouched world. The `copy` method holds it to 2.4's standard.
bool withKnack(const Builder& build, Trial& trial) {
    Scene scene;
    build(scene, trial);
    knack::Snapshot start;
    const bool saved = static_cast<bool>(scene.mechanics.save(start));
    const Outcome outcome = compare(scene, trial, false);
    const bool exact = engineHasSnapshots && !scene.vicinity;
    if (saved != engineHasSnapshots || !outcome.leftUntouched || outcome.saidExact != exact) {
        return false;
    }
    return exact ? outcome.identical && replaysAfterRestore(scene, start)
                 : !engineHasSnapshots || outcome.error <= localTolerance;
}

bool withCopy(const Builder& build, Trial& trial) {
    Scene scene;
    build(scene, trial);
    const Outcome outcome = compare(scene, trial, true);
    return scene.vicinity ? outcome.error <= localTolerance : outcome.identical;
}

Family familyOf(const std::string& name, const Builder& build, int count, double allowedFailureShare = 0) {
    return {.mechanic = "lookahead",
            .name = name,
            .methods = {{"knack", [build](Trial& trial) { return withKnack(build, trial); }},
                        {"copy", [build](Trial& trial) { return withCopy(build, trial); }}},
            .allowedFailureShare = allowedFailureShare,
            .defaultTrials = count};
}

// The fewer bodies a level has, the more often the far ones change the order in which near ones are solved.
Family localFamily(const std::string& name, int ledges, double allowedFailureShare) {
    const auto build = [ledges](Scene& scene, sandbox::Random& random) { buildWideLevel(scene, random, ledges); };
    return familyOf(name, build, 40, engineHasSnapshots ? allowedFailureShare : 0);
}

/// A family for each R.U.B.E scene under the folder that KNACK_SCENES names, if it is set.
void addSceneFiles(std::vector<Family>& families) {
    const char* folder = std::getenv("KNACK_SCENES");
    if (folder == nullptr) {
        return;
    }
    std::vector<std::filesystem::path> files;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{folder, unreadable}) {
        if (entry.path().extension() == ".json") {
            files.push_back(entry.path());
        }
    }
    if (files.empty()) {
        files.emplace_back(folder);
    }
    std::sort(files.begin(), files.end());
    for (const std::filesystem::path& file : files) {
        const auto level = knack::levels::load(file.string());
        if (const bool isTiledMap = level && level->pixelsPerMetre > 0; !isTiledMap) {
            const auto build = [level](Scene& scene, sandbox::Random& random) {
                buildFromLevel(scene, random, must(level));
            };
            families.push_back(familyOf(file.filename().string(), build, 2));
        }
    }
}

const Registration forecasts{+[] {
    std::vector<Family> families{familyOf("piles", buildPile, 20), familyOf("joints", buildMachines, 20),
                                 familyOf("all_mechanics", buildArena, 20), localFamily("local", 1000, 0.03),
                                 localFamily("local_small_level", 0, 0.08)};
    addSceneFiles(families);
    return families;
}};

} // namespace
} // namespace trials::lookahead
