#include "cli/commands.hpp"

#include "scene/scene.hpp"

#include <fmt/core.h>

namespace testbed {

std::string engineVersion() {
    return sandbox::engineVersion();
}

bool isScene(const std::string& name) {
    return findScene(name) != nullptr;
}

void listScenes(bool withSettings) {
    for (const SceneInfo& info : catalogue()) {
        fmt::print("{:<14}{}\n", info.name, info.summary);
        const std::unique_ptr<Scene> scene = info.make();
        for (const SceneSetting& setting : withSettings ? scene->settings() : std::vector<SceneSetting>{}) {
            fmt::print("{:<14}  --set {}\n", "", usageOf(setting));
        }
    }
}

} // namespace testbed
