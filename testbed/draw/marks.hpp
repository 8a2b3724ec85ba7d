#pragma once

// How Knack's registrations look: solid faces, moving belts and materials.

#include "canvas/canvas.hpp"

#include <knack/mechanics.hpp>

#include <optional>

namespace testbed {

/// The colour that stands for what a shape is registered as, if anything.
std::optional<Colour> materialColour(const knack::Mechanics& mechanics, knack::Shape shape);

/// Whether Knack added the shape for its own use.
bool isHelper(const knack::Mechanics& mechanics, knack::Shape shape);

/// Marks the shapes of one body, given in order.
void drawMarks(Canvas& canvas, const knack::Mechanics& mechanics, std::span<const knack::Shape> shapes);

/// A bright line on each solid face, and chevrons that point the way through.
void drawOneWay(Canvas& canvas, knack::Shape shape, const knack::OneWayOptions& options);

} // namespace testbed
