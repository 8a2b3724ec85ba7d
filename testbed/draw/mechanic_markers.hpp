#pragma once

// How Knack's registrations look: solid faces, moving belts and materials.

#include "canvas/canvas.hpp"

#include <knack/mechanics.hpp>

#include <optional>

namespace testbed {

/// The colour that stands for what a shape is registered as, if anything.
std::optional<Colour> materialColour(const knack::Mechanics& mechanics, knack::Shape shape);

void drawMarks(Canvas& canvas, const knack::Mechanics& mechanics, knack::Shape shape);

/// A bright line on each solid face, and chevrons that point the way through.
void drawOneWay(Canvas& canvas, knack::Shape shape, const knack::OneWayOptions& options);

} // namespace testbed
