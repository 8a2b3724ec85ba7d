#pragma once

// Turns the words of a request into a scene and its options.

#include "cli/commands.hpp"
#include "scene/scene_runner.hpp"

namespace testbed {

/// The scene or play trial of that name, or else `open` of the file at that path. Throws a UsageError for a mistyped
/// name.
SceneInfo sceneFor(const std::string& name, SceneInfo (*open)(const std::string& path));

PlayOptions optionsFor(const SceneRequest& request, const SceneInfo& info);

} // namespace testbed
