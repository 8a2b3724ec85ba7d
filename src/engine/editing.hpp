#pragma once

// The part of the port that rebuilds bodies: poses, masses, shapes and welds. None of it may be called during the step.
// Each engine's editing.cpp defines it.

#include "engine/port.hpp"

namespace knack::inline KNACK_PORT::detail::port {

struct MassData {
    float mass = 0;
    Vec2 centre{0, 0}; ///< In the body's frame.
    float inertia = 0; ///< About `centre`; 0 if the body can't turn.
};

inline MassData massDataOf(Body body) {
    return {massOf(body), localCentreOf(body), inertiaOf(body)};
}

/// Leaves the body's velocity for the caller to set.
void setMassData(Body body, const MassData& data);
void setTransform(Body body, const Transform& transform);
void setBullet(Body body, bool bullet);
void setEnabled(Body body, bool enabled);
void setDamping(Body body, float linear, float angular);
void setGravityScale(Body body, float scale);
/// For the coming step, at the centre of mass. A sleeping body ignores it.
void applyForce(Body body, Vec2 force);
void applyTorque(Body body, float torque);
/// Whether the game has told the engine not to clear forces after each step.
[[nodiscard]] bool keepsForces(World world);
[[nodiscard]] bool hasFixedRotation(Body body);
/// These two have the engine work out the mass from the shapes again.
void setFixedRotation(Body body, bool fixed);
void setKind(Body body, BodyKind kind);
void destroy(World world, Body body);

/// Gives a circle, capsule or polygon another core with as many vertices. Leaves the body's mass as it is.
void setCore(Shape shape, const Convex& convex);
void setFilter(Shape shape, const Filter& filter);
/// A mask that collides with nothing, yet leaves its shape for query() to find.
[[nodiscard]] Categories emptyMask();
/// Gives `body` a shape like `original`, which is no chain, placed by `transform`. Updates the body's mass.
Shape copyShape(Shape original, Body body, const Transform& transform);
/// Updates the body's mass.
void destroy(Shape shape);

/// Welds two bodies as they stand, and stops them colliding. Returns the anchor in the attached body's frame.
Vec2 weld(World world, Body host, Body attached, Vec2 anchor);
/// The weld that holds an attached body at this anchor of its own, or none.
[[nodiscard]] Joint findWeld(Body attached, Vec2 localAnchor);
void destroy(World world, Joint joint);

/// The force of a weld on the attached body, and of contacts on a shape, at the end of the last step.
[[nodiscard]] Vec2 forceOf(Joint weld, const Stepping& stepping);
[[nodiscard]] Vec2 contactForceOn(Shape shape, const Stepping& stepping);

/// When continuous collision stops a fast dynamic body at another.
enum class Catching { always, ifBullet, never };
[[nodiscard]] Catching catchingBy(World world, Body target);

/// Replaces `out` with the bodies that are awake, as far as the engine tells.
void listAwake(World world, std::vector<Body>& out);
/// The same, with those made or woken since the last step, unless the engine's private memory can't be read.
void listAwakeNow(World world, std::vector<Body>& out);

} // namespace knack::inline KNACK_PORT::detail::port
