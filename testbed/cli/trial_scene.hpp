#pragma once

// One of the play trials as a scene, so that a failure can be watched.

#include "scene/scene.hpp"

namespace testbed {

/// The play that a name of the form MECHANIC:SEED:INDEX means, or nothing if the name has another form.
/// Throws a UsageError if the mechanic has no plays.
std::optional<SceneInfo> trialScene(const std::string& name);

} // namespace testbed
