#pragma once

#include "engine/single_body_solver.hpp"

namespace knack::inline KNACK_PORT::detail {

/// One step of a flyer that is only a point: it meets outlines exactly, on either engine, and bounces without spin.
void stepRay(const FlyingBody& flyer, BodyState& body, CollisionEnvironment& environment);

} // namespace knack::inline KNACK_PORT::detail
