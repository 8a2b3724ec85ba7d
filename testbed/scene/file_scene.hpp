#pragma once

// A level file as a scene, with nothing added to it.

#include "scene/scene.hpp"

namespace testbed {

/// Throws if the file can't be read.
Level loadLevel(const std::string& path);

/// A frame around everything in a world, with a margin.
Bounds frameAround(const sandbox::World& world);

SceneInfo fileScene(const std::string& path);

} // namespace testbed
