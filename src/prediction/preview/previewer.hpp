#pragma once

#include "query/collision_rule.hpp"
#include "query/impact_rule.hpp"

#include <knack/preview.hpp>

namespace knack::inline KNACK_PORT::detail {

class ProjectileSystem;
class SurfaceSystem;

/// Previews shots in one world. It keeps no state and only reads, so any thread may use it between steps.
struct Previewer {
    Result<Flight> flightOf(Body body) const;
    Status preview(const Flyer& flyer, const Flight& given, Preview& out, const PreviewOptions& options) const;
    Result<Shot> findClearShot(const Flyer& flyer, const Flight& given, Vec2 target, float maxSpeed, Preview& out,
                               const ClearShotOptions& options) const;

    /// The flight, linked to this world's fields as this flyer.
    [[nodiscard]] Flight amongFields(const Flyer& flyer, Flight flight) const;
    /// Whether preview() would go ahead.
    Status check(const Flyer& flyer, const Flight& flight, const PreviewOptions& options) const;

    const Context& context;
    const CollisionRule& rule;
    const ImpactRule& impacts;
    const SurfaceSystem& surfaces;
    const ProjectileSystem& projectiles;
};

} // namespace knack::inline KNACK_PORT::detail
