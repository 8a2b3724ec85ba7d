#pragma once

/// @file
/// Free flight as the engine steps it. Nothing here needs a world.

#include <knack/engine.hpp>

namespace knack::inline KNACK_PORT {

/// Drag at a tail, which turns an arrow into its path. It is a force against the velocity of
/// (1 − |cos of the angle off the path|) × speed² × `constant` × mass.
struct TailDrag {
    float constant = 0; ///< Per metre, 0 or more. 0 is no drag, 0.1 an arrow, 0.5 a parachute.
    Vec2 tail{0, 0};    ///< Where it acts, in the body's frame.
    Vec2 forward{1, 0}; ///< The way the body points, in its own frame: tip minus tail. Any length but 0.
};

} // namespace knack::inline KNACK_PORT
