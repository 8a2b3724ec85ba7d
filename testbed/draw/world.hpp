#pragma once

// Draws any world, with marks for what Knack knows of its shapes.

#include "canvas/canvas.hpp"

#include <knack/mechanics.hpp>
#include <sandbox/world.hpp>

namespace testbed {

/// Lines a power of five metres apart.
void drawGrid(Canvas& canvas);
void drawWorld(Canvas& canvas, const sandbox::World& world, const knack::Mechanics& mechanics);
/// Writes each body's name on it.
void drawNames(Canvas& canvas, const sandbox::World& world);

} // namespace testbed
