#pragma once

#include "engine/solo_step.hpp"

namespace knack::inline KNACK_PORT::detail {

/// One step of a flyer that is only a point: it meets outlines exactly, on either engine, and bounces without spin.
void stepRay(const FlyingBody& flyer, Flying& body, Backdrop& backdrop);

} // namespace knack::inline KNACK_PORT::detail
