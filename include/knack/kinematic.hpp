/// @file
/// For a game that works out its hero's velocity itself. See Mechanics::moveAndSlide().
#pragma once

#include <knack/coordinates.hpp>
#include <knack/support.hpp>

#include <optional>

namespace knack::inline KNACK_PORT {

struct SlideOptions {
    Vec2 up{0, 0}; ///< As in SupportOptions.
    /// The steepest slope that it stands on and walks up. Radians, 0 to 1.5; 50° by default.
    float maxSlope = 0.87266463f;
    /// The highest step that it walks up, and is held to on the way down. Metres, 0 or more.
    float stepHeight = detail::defaultLength(0.3f);
    /// Dynamic bodies lighter than this don't block it, so the engine shoves them aside. kg, 0 or more.
    float minMass = 0;
};

/// How the coming step will move the hero.
struct Slide {
    Vec2 position{0, 0}; ///< Of its origin, after the step.
    /// What is left of its velocity, for the next call. While it is on the ground, this is relative to the ground.
    Vec2 velocity{0, 0};
    std::optional<Support> ground{}; ///< What it will stand on.
    bool hitWall = false;
    bool hitCeiling = false;
    bool crushed = false; ///< Something has pressed it into something else by over 2 cm.
};

} // namespace knack::inline KNACK_PORT
