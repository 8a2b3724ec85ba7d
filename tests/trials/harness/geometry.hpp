// Distances between the sandbox's pieces, in double precision, for oracles. It shares no code with Knack.
#pragma once

#include <sandbox/sandbox.hpp>

namespace trials {

/// Between two outlines, in metres. If they overlap, minus the shortest move that parts them.
double signedGap(const sandbox::Piece& a, const sandbox::Piece& b);
/// The least between a body and a shape. Beyond 0.5 m it may be infinite.
double signedGap(sandbox::Body body, sandbox::Shape shape);

sandbox::Piece moved(sandbox::Piece piece, sandbox::Vec2 shift);

} // namespace trials
