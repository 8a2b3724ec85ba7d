#pragma once

#include "scene/stage.hpp"

namespace testbed {

/// The state of every body in order of creation, and the events so far, as one JSON object.
std::string toJson(const Stage& stage);

} // namespace testbed
