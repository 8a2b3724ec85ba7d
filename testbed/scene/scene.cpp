#include "scene/scene.hpp"

#include <algorithm>

namespace testbed {
namespace {

std::vector<SceneInfo>& registered() {
    static std::vector<SceneInfo> scenes;
    return scenes;
}

} // namespace

Registration::Registration(SceneInfo info) {
    std::vector<SceneInfo>& scenes = registered();
    const auto later = [&](const SceneInfo& each) { return each.order > info.order; };
    const auto place = std::find_if(scenes.begin(), scenes.end(), later);
    scenes.insert(place, std::move(info));
}

const std::vector<SceneInfo>& catalogue() {
    return registered();
}

const SceneInfo* findScene(std::string_view name) {
    for (const SceneInfo& info : catalogue()) {
        if (info.name == name) {
            return &info;
        }
    }
    return nullptr;
}

} // namespace testbed
