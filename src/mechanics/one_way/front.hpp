#pragma once

// The geometry of a platform's solid side. Everything here is in the frame of the platform's body.

#include "engine/types.hpp"

#include <optional>

namespace knack::inline KNACK_PORT::detail {

/// How far into its face, in metres, a body may be and still count as in front of a platform. It is just above the
/// 1.625 cm at which Box2D 2.4 stops one fast circle in another.
inline constexpr Metres faceTolerance{0.0175f};

/// A passing rider whose feet are within this of the face, in metres, is on top: it may be standing on ground
/// beside the platform, which Box2D 3 lets it sink into by a little.
inline constexpr Metres clearedTolerance{0.005f};

/// The cosine of the angle within which a normal counts as a face's own: about a degree.
inline constexpr float sameDirection = 0.9998f;

/// A part that comes this near to the plane of a contact, in metres, is on the same level.
inline constexpr Metres sameLevel{0.05f};

/// Shapes nearer than this, in metres, touch. It is just beyond the gap of any resting contact.
inline constexpr Metres touchingGap{0.025f};

/// Shapes further apart than this, in metres, have parted.
inline constexpr Metres partedGap{0.05f};

/// Contacts whose normals are within 45°, which has this cosine, are with the same ground.
inline constexpr float sameGround = 0.7f;

/// The directions in which a platform is solid.
struct SolidArc {
    Vec2 up{0, 1};
    float faceCosine = 0; ///< Normals at least this near to `up` are those of the face.
    float endCosine = 0;  ///< The same, or lower if the ends are solid too.

    static SolidArc of(Vec2 facing, float wholeAngle, bool solidEnds);
    [[nodiscard]] bool isFace(Vec2 normal) const { return dot(normal, up) >= faceCosine; }
    [[nodiscard]] bool isSolid(Vec2 normal) const { return dot(normal, up) >= endCosine; }
};

/// A rider at one moment, beside one part of a platform.
struct RiderSample {
    Convex rider;
    Separation between; ///< From the platform to the rider.
    Vec2 velocity;      ///< Of the rider's nearest point, relative to the platform.
};

/// How a rider meets the solid side.
struct Front {
    Vec2 normal{0, 1};
    int face = -1; ///< The platform's face that the rider is over, or -1 at a corner, an end or a curve.
};

/// The solid face that a rider is wholly in front of, to within `tolerance`.
std::optional<Front> faceUnder(const Convex& platform, const SolidArc& arc, const Convex& rider, float tolerance);

/// The solid face that a rider is least far behind, or else the facing.
Front nearestFront(const Convex& platform, const SolidArc& arc, const Convex& rider);

/// How far a rider that overlaps some ground must rise to be on top of it, in metres. It is 0 if they don't overlap.
float riseOutOf(const Convex& ground, const Convex& rider, Vec2 up);
/// The same for a rider that is in the ground or anywhere under it.
float riseOver(const Convex& ground, const Convex& rider, Vec2 up);

/// Whether a rider's centre is past the middle of a platform, so that a solid would push it out at the back.
bool isPastMiddle(const Convex& platform, Vec2 normal, const Convex& rider);

/// How a rider that touches a platform meets its solid side, or nothing if it comes from behind or from the side.
/// `atJunction` says that another part carries the face on from where they touch.
std::optional<Front> frontOf(const Convex& platform, const SolidArc& arc, const RiderSample& sample, bool atJunction);

/// Whether a rider is past the end of the face that it is level with, so that only the engine's margins could touch.
bool isBeside(const Convex& platform, const Front& front, const Convex& rider);

/// Whether another shape reaches the plane that touches the platform with this normal.
bool isOnLevel(const Convex& platform, Vec2 normal, const Convex& other);

/// Whether a shape is in a platform, or reaches in just under its face.
bool isInOrUnder(const Convex& platform, Vec2 up, const Convex& rider);

/// The contact that holds a rider up on one face however deep it has sunk, where the engine would push it out by the
/// shortest way. It has no points if the rider is not over the face.
Manifold manifoldOnFace(const Convex& platform, int face, const Convex& rider);

} // namespace knack::inline KNACK_PORT::detail
