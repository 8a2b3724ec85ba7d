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

Outcome compare(Scene& scene, Trial& trial, knack::LookAheadOptions options) {
    const int steps = scene.vicinity ? localSteps : wholeSteps;
    options.steps = steps;
    options.follow = scene.followed;
    options.eachStep = [&](knack::Future& future) { scene.logic({future.mechanics(), &future, future.step()}); };
    const auto hashes = [&] { return std::pair{scene.world.hash(), must(scene.mechanics.stateHash())}; };
    const auto before = hashes();
    knack::LookAheadBuffer buffer;
    const knack::Forecast forecast = must(scene.mechanics.lookAhead(options, buffer));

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

bool withKnack(const Builder& build, Trial& trial) {
    Scene scene;
    build(scene, trial);
    knack::Snapshot start;
    must(scene.mechanics.save(start));
    const Outcome outcome = compare(scene, trial, {.vicinity = scene.vicinity});
    const bool exact = !scene.vicinity;
    if (!outcome.leftUntouched || outcome.saidExact != exact) {
        return false;
    }
    return exact ? outcome.identical && replaysAfterRestore(scene, start) : outcome.error <= localTolerance;
}

bool withCopy(const Builder& build, Trial& trial) {
    Scene scene;
    build(scene, trial);
    const Outcome outcome = compare(scene, trial, {.vicinity = scene.vicinity, .alwaysCopy = true});
    return scene.vicinity ? outcome.error <= localTolerance : outcome.identical;
}

/// A control for local look-aheads: does the whole world itself play out the same if rubble falls 250 m away?
bool withFarRubble(const Builder& build, Trial& trial) {
    Scene scene;
    build(scene, trial);
    const auto dropRubble = [&](knack::Future& /*future*/) {
        for (int i = 0; i < 12; ++i) {
            scene.world.add(rubble(trial, trial.point({250, 1}, {254, 30})));
        }
    };
    return compare(scene, trial, {.start = dropRubble}).error <= localTolerance;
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
// Box2D 3 orders them by indices that the whole world shares, so there `far_rubble` itself fails one time in seven.
Family localFamily(const std::string& name, int ledges, double allowedFailureShare) {
    const auto build = [ledges](Scene& scene, sandbox::Random& random) { buildWideLevel(scene, random, ledges); };
    Family family = familyOf(name, build, 40, sandbox::engine::sharesContactIndices ? 0.25 : allowedFailureShare);
    family.methods.push_back({"far_rubble", [build](Trial& trial) { return withFarRubble(build, trial); }});
    return family;
}

#if KNACK_READS_LEVELS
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
#endif

const Registration forecasts{+[] {
    std::vector<Family> families{familyOf("piles", buildPile, 20), familyOf("joints", buildMachines, 20),
                                 familyOf("all_mechanics", buildArena, 20), localFamily("local", 1000, 0.03),
                                 localFamily("local_small_level", 0, 0.08)};
#if KNACK_READS_LEVELS
    addSceneFiles(families);
#endif
    return families;
}};

} // namespace
} // namespace trials::lookahead
