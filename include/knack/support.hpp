#pragma once

/// @file
/// What a body stands on: the answer to "can I jump?". See Mechanics::supportOf().

#include <knack/engine.hpp>

namespace knack::inline KNACK_PORT {

struct SupportOptions {
    /// Which way is up. Zero means against the gravity that the body feels, or up the screen if it feels none.
    Vec2 up{0, 0};
    /// The steepest slope that counts as ground. Radians, 0 to π; 50° by default.
    float maxSlope = 0.87266463f;
    /// Whether the dynamic bodies jointed to it count too, as wheels should and a tethered crate shouldn't.
    bool jointed = false;
};

/// The ground under a body. Of several, it is the most level.
struct Support {
    Shape shape{};
    Body body{};         ///< The body of `shape`.
    Vec2 point{0, 0};    ///< Where they touch, in the world.
    Vec2 normal{0, 0};   ///< Out of the ground.
    Vec2 velocity{0, 0}; ///< Of the ground at `point`, with any belt speed, in m/s.
};

} // namespace knack::inline KNACK_PORT
