#pragma once

// Places: distances along an outline, clockwise. Both engines list vertices anticlockwise, so places run against them.

#include "engine/port.hpp"

#include <span>
#include <vector>

namespace knack::inline KNACK_PORT::detail {

/// The place of a point of a piece's outline, from that piece's own start. All three are in one frame.
float placeOn(const Convex& convex, Vec2 point, Vec2 normal);

/// Replaces `starts` with the place at which each part of these shapes starts, in order. Chain segments that follow
/// one another make one outline; any other part starts at 0.
void measureStarts(std::span<const Shape> shapes, std::vector<float>& starts);

} // namespace knack::inline KNACK_PORT::detail
