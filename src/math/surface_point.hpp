#pragma once

// Every point that Knack reports goes through surfacePoint(), so that a game can set off a blast there.

#include "math/convex.hpp"

namespace knack::inline KNACK_PORT::detail {

/// How far off a line a world point must be for rounding not to change its side, in metres: 0.2 mm, and 0.25 mm more
/// for each kilometre from the world's origin, which is at least two steps of a float.
inline float sideMargin(Vec2 point) {
    return Metres{2e-4f} + 2.5e-7f * std::max(std::abs(point.x), std::abs(point.y));
}

/// Brings a world point of contact out of a piece, on the side that `normal` points to. The piece is given in `frame`.
/// A line has no inside to tell its sides apart, so there the point is put sideMargin() clear.
Vec2 surfacePoint(const Convex& piece, const Transform& frame, Vec2 point, Vec2 normal);

} // namespace knack::inline KNACK_PORT::detail
