#pragma once

// A level file as a scene, with nothing added to it.

#include "scene/scene.hpp"

#include <knack/levels/load.hpp>

namespace testbed {

/// Throws if the file can't be read.
Level loadLevel(const std::string& path, const knack::levels::LoadOptions& options = {});

/// A frame around everything in a world, with a margin.
Bounds frameAround(const sandbox::World& world);

SceneInfo fileScene(const std::string& path, const knack::levels::LoadOptions& options = {});

} // namespace testbed
