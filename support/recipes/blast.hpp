#pragma once

// The usual ways to find what a blast reaches, both with the engine's ray cast.

#include <sandbox/world.hpp>

#include <numbers>

namespace recipes {

/// A disc, a cone or a beam.
struct RayBlast {
    knack::Vec2 origin{0, 0};
    float radius = 1;
    float heading = 0;                           ///< Radians.
    float angle = 2 * std::numbers::pi_v<float>; ///< The whole width of a cone, in radians.
    float width = 0;                             ///< Above 0, the rays are parallel and spread over this many metres.
    float impulse = 0;                           ///< N·s, shared among the rays. It drops linearly to 0 at the rim.
    knack::Body shooter{};
};

/// One ray that met a body.
struct RayPush {
    knack::Body body{};
    knack::Vec2 point{0, 0};
    knack::Vec2 direction{0, 0};
    float distance = 0;
    float impulse = 0;
};

/// Evenly spaced rays share the impulse. Replaces `pushes`.
void castFan(const sandbox::World& world, const RayBlast& blast, int rays, std::vector<RayPush>& pushes);
void applyPushes(const std::vector<RayPush>& pushes);

/// A body is hit if a ray from the origin reaches it on the way to any of its vertices. A circle offers its centre and
/// its two sides. There is one push for each body, with no impulse, as the recipe gives none. Replaces `pushes`.
void castAtVertices(const sandbox::World& world, const RayBlast& blast, std::vector<RayPush>& pushes);

} // namespace recipes
