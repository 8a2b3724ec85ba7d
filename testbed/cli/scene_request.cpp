#include "cli/scene_request.hpp"

#include "canvas/text.hpp"
#include "cli/trial_scene.hpp"

#include <fmt/core.h>

#include <cmath>
#include <fstream>

namespace testbed {

SceneInfo sceneFor(const SceneRequest& request,
                   SceneInfo (*open)(const std::string&, const knack::levels::LoadOptions&)) {
    const std::string& name = request.scene;
    if (const SceneInfo* info = findScene(name)) {
        return *info;
    }
    if (const std::optional<SceneInfo> trial = trialScene(name)) {
        return *trial;
    }
    if (name.find_first_of("./\\") != std::string::npos || std::ifstream{name}) {
        return open(name, request.load);
    }
    std::vector<std::string> names;
    for (const SceneInfo& info : catalogue()) {
        names.push_back(info.name);
    }
    throw UsageError{fmt::format("There is no scene or file \"{}\".{} The scenes are {}.", name,
                                 suggestion(name, names), listed(names))};
}

PlayOptions optionsFor(const SceneRequest& request, const SceneInfo& info) {
    if (std::isnan(request.rate) || request.rate < lowestRate || request.rate > highestRate) {
        throw UsageError{fmt::format("--hz must be from {} to {}, not {}", lowestRate, highestRate, request.rate)};
    }
    PlayOptions options{.rate = request.rate, .workers = request.workers.value_or(sandbox::defaultWorkers())};
    const std::unique_ptr<Scene> scene = info.make();
    for (const std::string& text : request.settings) {
        options.settings.push_back(parseChange(text, scene->settings()));
    }
    return options;
}

} // namespace testbed
