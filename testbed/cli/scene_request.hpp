#pragma once

// Turns the words of a request into a scene and its options.

#include "cli/commands.hpp"
#include "scene/scene_runner.hpp"

namespace testbed {

/// The scene or play trial of that name, or else `open` of the file at that path. Throws a UsageError for a mistyped
/// name.
SceneInfo sceneFor(const SceneRequest& request,
                   SceneInfo (*open)(const std::string&, const knack::levels::LoadOptions&));

PlayOptions optionsFor(const SceneRequest& request, const SceneInfo& info);

} // namespace testbed
