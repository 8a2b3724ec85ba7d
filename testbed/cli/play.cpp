#include "cli/commands.hpp"

#include "cli/scene_request.hpp"
#include "files/json_report.hpp"
#include "game/level_scene.hpp"
#include "window/app.hpp"

#include <fmt/core.h>

namespace testbed {

void playScene(const PlayRequest& request) {
    const SceneInfo info = request.scene.empty() ? catalogue().front() : sceneFor(request, playableFile);
    Timeline timeline{info, optionsFor(request, info)};
    while (timeline.position() < request.steps.value_or(0)) {
        timeline.step();
    }
    if (request.screenshot.empty()) {
        showWindow(timeline, request.size, request.demo ? Driver::script : Driver::person);
    } else {
        writeFile(request.screenshot, encodePng(photographWindow(timeline, request.size)));
    }
    if (request.json) {
        fmt::print("{}", toJson(timeline.runner().context));
    }
}

} // namespace testbed
