#pragma once

#include "math/separation.hpp"

#include <optional>

namespace knack::inline KNACK_PORT::detail {

/// A body's move over one step: its centre of mass goes in a straight line while it turns evenly about it.
struct Motion {
    Transform start{};
    Vec2 localCentre{0, 0};
    Vec2 shift{0, 0}; ///< Of the centre of mass.
    float turn = 0;   ///< Radians.

    /// The body's transform after `fraction` of the move.
    [[nodiscard]] Transform at(float fraction) const {
        if (turn == 0) {
            return {start.p + fraction * shift, start.q};
        }
        const Rotation q = compose(rotationBy(fraction * turn), start.q);
        return {toWorld(start, localCentre) + fraction * shift - rotate(q, localCentre), q};
    }

    /// How far the move, at its rate, takes the material that is at a world point after `fraction` of it.
    [[nodiscard]] Vec2 shiftAt(float fraction, Vec2 point) const {
        return shift + turn * leftOf(point - toWorld(start, localCentre) - fraction * shift);
    }
};

/// The move from one pose to another, turning the short way.
Motion motionBetween(const Transform& start, const Transform& end, Vec2 localCentre);

/// The move that ends at `end`.
Motion motionEndingAt(const Transform& end, Vec2 localCentre, Vec2 shift, float turn);

struct Touch {
    float fraction = 0; ///< Of the move. 0 if they were within the gap at the start, however they move on.
    Separation between; ///< At that moment, in the world.
};

/// How close to the asked gap timeOfImpact() stops, in metres: a fiftieth of the engines' own slop.
inline constexpr Metres touchTolerance{1e-4f};

/// When two moving pieces, each given in its body's frame, first come within `gap` of each other.
std::optional<Touch> timeOfImpact(const Convex& a, const Motion& motionA, const Convex& b, const Motion& motionB,
                                  float gap = 0);

} // namespace knack::inline KNACK_PORT::detail
