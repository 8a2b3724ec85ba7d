#pragma once

// The outlines of the engine's shapes, as points to draw.

#include "canvas/canvas.hpp"

#include <sandbox/shapes.hpp>

namespace testbed {

/// A straight part of an outline, which is solid from its right.
struct Face {
    Vec2 from{0, 0};
    Vec2 to{0, 0};
    Vec2 normal{0, 0};
};

/// Whether it is an edge or a part of a chain.
bool isLine(const sandbox::Piece& piece);
/// Anticlockwise, with curves cut into short lines.
Path outlineOf(const sandbox::Piece& piece);
std::vector<Face> facesOf(const sandbox::Piece& piece);

/// Adds a line to the last run if it starts where that one ends, or else starts a run.
void extendRuns(std::vector<Path>& runs, Vec2 from, Vec2 to);
bool isLoop(const Path& run);
/// Positive for an anticlockwise outline.
float signedArea(const Path& outline);

/// Outlines a body as it would be at a pose.
void drawGhost(Canvas& canvas, knack::Body body, knack::Pose pose, Colour colour);

} // namespace testbed
