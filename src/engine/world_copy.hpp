#pragma once

// The part of the port that only snapshots and look-ahead use. Each engine's folder defines these names:
//
//   WorldSnapshot  an exact copy of a world's memory, where the engine allows one
//   Freezer        takes far bodies out of a world's step, until a WorldSnapshot puts them back
//   CallbackProxy  stands between a simulated world and the game's callbacks and events

#include "base/hasher.hpp"
#include "engine/id_remap.hpp"

#if KNACK_BOX2D == 24
#include "engine/box2d2/callback_proxy.hpp"
#include "engine/box2d2/internals.hpp"
#else
#include "engine/box2d3/callback_proxy.hpp"
#include "engine/box2d3/freezer.hpp"
#include "engine/box2d3/internals.hpp"
#endif

namespace knack::inline KNACK_PORT::detail::port {

/// Folds in all that can be read of a world's bodies, shapes, joints and contacts, but no address.
void hashWorld(World world, Hasher& hasher);

/// Replaces `out` with a world's bodies, in an order that depends on no address. On a Box2D 3 whose memory can't be
/// read, these are the ones that its queries find: enabled, with a shape whose category and mask aren't 0.
void listBodies(World world, std::vector<Body>& out);
/// The same, but it may leave out bodies that are outside a box and not awake.
void listAwakeOrIn(World world, const Box& box, std::vector<Body>& out);
/// Appends a body's joints, oldest first.
void listJoints(Body body, std::vector<Joint>& out);
std::array<Body, 2> bodiesOf(Joint joint);
bool hasJoint(World world, Joint joint);
/// Around all of a body's shapes, or its origin if it has none.
Box quickBoundsOf(Body body);

// Copies made through the engine's public API. They have all that it lets one read.

/// An empty world with the same settings. Not valid if the engine has no room for another.
World copyWorld(World original);
void destroyWorld(World copy);
/// Without shapes or joints.
Body copyBody(Body original, World into);
Shape copyShape(Shape original, Body onto);
/// Gives a body whose shapes have been copied its mass and velocity.
void finishBody(Body original, Body copy);
/// Has the engine find the contacts of a copy's bodies, which are awake and still, without moving any.
void findContacts(World copy, Hook& hook);
void putToSleep(Body copy);
/// Copies a joint whose bodies have been copied, and adds it to the remap. Does nothing if it is there already.
void copyJoint(Joint original, World into, IdRemap& remap);

} // namespace knack::inline KNACK_PORT::detail::port
