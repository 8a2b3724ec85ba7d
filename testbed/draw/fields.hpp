#pragma once

#include "canvas/canvas.hpp"

#include <knack/fields.hpp>

namespace testbed {

/// Draws a sensor as the water or the field that it is, with arrows for the way that it pushes. Returns whether it is
/// any.
bool drawField(Canvas& canvas, const knack::Fields& fields, knack::Shape sensor);

} // namespace testbed
