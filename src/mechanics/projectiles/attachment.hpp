#pragma once

// What fastening a projectile does to the engine's bodies, and how each kind is undone.

#include "mechanics/projectiles/tables.hpp"
#include "world/context.hpp"

namespace knack::inline KNACK_PORT::detail {

/// Moves a loose projectile to `stuck.seat` in its host, shares their momentum, and fastens it there by
/// `stuck.attachment`. Fills in the rest of `stuck`.
void fasten(Context& context, ProjectileTables& tables, Slot slot, StuckState& stuck);

/// Whether the projectiles welded into a dynamic host so outweigh it that the solver couldn't hold another.
bool isFullOfWelds(const Registry& registry, const ProjectileTables& tables, Body host);

/// Who says where a freed projectile is, and how it moves.
enum class Placer { knack, game };

/// Undoes fasten(), as far as the projectile, its host and its weld still exist. The projectile stays where it is.
void unfasten(Context& context, ProjectileRow& row, const StuckState& stuck, Placer placer = Placer::knack);

/// Whether the game has taken a stuck projectile's body back, as for a pool: it has disabled it, enabled a merged one,
/// changed the type of a frozen one, or put it somewhere else.
bool isReclaimed(const Context& context, const StuckState& stuck, Body body);

} // namespace knack::inline KNACK_PORT::detail
