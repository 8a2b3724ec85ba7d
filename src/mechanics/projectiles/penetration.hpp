#pragma once

// How far a projectile gets into its target.

#include "mechanics/projectiles/tables.hpp"

namespace knack::inline KNACK_PORT::detail {

/// A bounce, with the figures of the impact.
ImpactDecision measureImpact(const Approach& approach);
/// The outcome by hardness, angle and thickness.
ImpactDecision decidePenetration(const ProjectileRow& row, const TargetOptions& target, const Approach& approach);

} // namespace knack::inline KNACK_PORT::detail
