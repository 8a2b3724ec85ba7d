#pragma once

// The private members of Box2D 2.4 that Knack needs. internals.cpp is the only file that reaches them.

#include <knack/engine.hpp>

namespace knack::inline KNACK_PORT::detail::port::internals {

/// The world has a setter for this listener but no getter, so attaching would otherwise lose the game's.
b2DestructionListener* destructionListenerOf(const b2World& world);

/// Where the body's last step began and ended. The two are equal after it is made or teleported.
const b2Sweep& sweepOf(const b2Body& body);

} // namespace knack::inline KNACK_PORT::detail::port::internals
