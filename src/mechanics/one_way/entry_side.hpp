#pragma once

// The one-way decision: from which side did a rider come to a strip of faces? It is pure geometry, in the frame of the
// platform's body. The step, the projectile sweep, previews and the support query all ask it.

#include "mechanics/one_way/face_strip.hpp"
#include "mechanics/one_way/rider_path.hpp"

namespace knack::inline KNACK_PORT::detail {

/// One part of a rider, and how it came to where it is.
struct RiderApproach {
    Convex part; ///< In its body's frame.
    RiderPath path;
    /// The way in which it came last, or zero to take that from the path. Its length doesn't matter.
    Vec2 heading{0, 0};
    /// How far up, in metres, it must be raised to be out of the ground that it is pressed into, and to have its feet
    /// where they were before the game changed its shapes. It may be this deep in the strip too.
    float liftAtStart = 0;
    float liftAtEnd = 0;
    /// Whether another part of its body began the path in the strip's ordinary ground, which keeps it on the front.
    bool wasOnOrdinary = false;
    /// The middle of all of its body's shapes, in the body's frame. Only a teleport needs it.
    Vec2 middle{0, 0};
};

/// How a rider meets the solid side of the strip's own part, or nothing if it came from behind or from the side.
std::optional<Front> entryOf(const FaceStrip& strip, const RiderApproach& rider);
/// The two halves of entryOf(). The first finds a rider that is plainly on the front, from its part, path and heading
/// alone. The second follows any other back.
std::optional<Front> plainEntryOf(const FaceStrip& strip, const RiderApproach& rider);
std::optional<Front> tracedEntryOf(const FaceStrip& strip, const RiderApproach& rider);

/// Whether the game has put the rider somewhere that doesn't even overlap where it was.
bool wasTeleported(const RiderApproach& rider);

/// Whether the game has teleported the rider, or put it lower by over a quarter of its height, or by an unknown amount.
bool wasPlacedFar(const RiderApproach& rider, Vec2 up);

/// Whether an ordinary solid would push a rider that is in it out by the front.
bool wouldSolidKeep(const FaceStrip& strip, const Convex& rider);

/// Whether a rider is in ordinary ground of the strip, which pushes it out by the front.
bool isOnOrdinary(const FaceStrip& strip, const Convex& rider);

/// Whether a rider that meets the front is stopped there by a sweep, which goes by the normal at which they touch.
bool stopsSweep(const FaceStrip& strip, const Front& front, const RiderSample& sample);

/// Where a rider is when continuous collision would stop it. The moment's velocity is per step.
struct CandidateTouch {
    Transform pose;
    RiderSample sample;
};
std::optional<CandidateTouch> candidateTouch(const Convex& ground, const Convex& part, const RiderPath& path);

/// The box that a strip must span for entryOf().
Box reachOf(const RiderApproach& rider);

} // namespace knack::inline KNACK_PORT::detail
