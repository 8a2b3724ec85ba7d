#pragma once

#include "scene/scene_context.hpp"

namespace testbed {

/// The state of every body in order of creation, and the events so far, as one JSON object.
std::string toJson(const SceneContext& context);

} // namespace testbed
