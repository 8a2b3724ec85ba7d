#pragma once

#include "math/convex.hpp"

namespace knack::inline KNACK_PORT::detail {

struct Separation {
    float distance = 0; ///< Between the outlines. When they overlap, minus the shortest move that parts them.
    Vec2 normal{0, 1};  ///< From the first shape to the second.
    Vec2 point{0, 0};   ///< On the first shape's outline. The second's is `point + distance * normal`.
};

/// The exact signed distance between two pieces given in one frame. One-sidedness is not considered.
Separation separation(const Convex& a, const Convex& b);

} // namespace knack::inline KNACK_PORT::detail
