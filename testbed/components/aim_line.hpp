#pragma once

// The dotted line that shows where a shot will go.

#include "canvas/canvas.hpp"

#include <knack/preview.hpp>

namespace testbed {

/// Dots along a path, evenly spaced on the screen.
void drawDots(Canvas& canvas, const Path& path, Colour colour);

/// The path, fainter after the first hit; a ghost of `flyer` at that hit, unless it is `Body{}`; and a mark at each
/// hit, which is green where it sticks.
void drawAimLine(Canvas& canvas, const knack::Preview& preview, knack::Body flyer, Colour colour = palette::text);

/// A barrel on a round base.
void drawLauncher(Canvas& canvas, Vec2 at, float angle, Colour colour);

} // namespace testbed
