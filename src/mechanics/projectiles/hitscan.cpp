#include "mechanics/projectiles/hitscan.hpp"

#include "mechanics/projectiles/momentum.hpp"
#include "mechanics/projectiles/penetration.hpp"
#include "query/ray_query.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// A bullet on its way. Shapes of one target that follow each other with no gap are one wall, as tiles are.
class Bullet {
public:
    Bullet(const ProjectileSystem& projectiles, const HitscanOptions& options, Vec2 path)
        : projectiles_{projectiles}, options_{options}, path_{unit(path)}, range_{length(path)}, speed_{options.speed} {
    }

    [[nodiscard]] bool isFlying() const { return speed_ > 0; }

    HitscanHit meet(const QueryHit& met) {
        const TargetOptions& target = projectiles_.targets.optionsOf(met.shape);
        HitscanHit hit{met, target.tag, speed_};
        hit.projectile = projectiles_.find(met.shape);
        if (!met.sensor) {
            speed_ = target.pierceable && !hit.projectile && met.depth == 0 ? speedBeyond(met, target) : 0;
        }
        hit.impulse = (options_.mass * (hit.speed - speed_)) * path_;
        hit.pierced = isFlying();
        return hit;
    }

private:
    struct Wall {
        TargetId target;
        Penetration penetration;
        float entrySpeed;
        float begin; ///< Metres along the path.
        float end;
    };

    float speedBeyond(const QueryHit& met, const TargetOptions& target) {
        const float entry = met.fraction * range_;
        const TargetId id = projectiles_.targets.find(met.shape);
        if (wall_.target != id || entry > wall_.end + contactGap) {
            const float hostMass = movableMassOf(met.body);
            const float reducedMass =
                hostMass > 0 ? options_.mass * (hostMass / (options_.mass + hostMass)) : options_.mass;
            const float closing = -speed_ * dot(path_, met.normal);
            wall_ = {id, {target, closing, closing * reducedMass, options_.maxDepth}, speed_, entry, entry};
        }
        const Convex convex = port::worldConvexOf({met.shape, 0});
        wall_.end = std::max(wall_.end, entry + (convex.isLine() ? 0 : chordOf(convex, met.point, path_)));
        const float thickness = wall_.end - wall_.begin;
        return thickness < wall_.penetration.depth() ? wall_.entrySpeed * wall_.penetration.keptSpeed(thickness) : 0;
    }

    const ProjectileSystem& projectiles_;
    const HitscanOptions& options_;
    Vec2 path_;
    float range_;
    float speed_;
    Wall wall_{{}, {TargetOptions{}, 0, 0, 0}, 0, 0, -largestValue}; ///< The last that it met.
};

} // namespace

std::span<HitscanHit> traceHitscan(const QueryWorld& world, const ProjectileSystem& projectiles, Vec2 from, Vec2 to,
                                   const HitscanOptions& options, std::span<HitscanHit> out) {
    constexpr std::size_t hitsInCast = 16;
    QueryOptions withSensors = options.filter;
    withSensors.sensors = true;
    Bullet bullet{projectiles, options, to - from};
    std::size_t count = 0;
    std::array<QueryHit, hitsInCast> storage;
    for (float after = -1; after < 1;) {
        HitBuffer buffer{storage};
        castRay({world, withSensors}, from, to, buffer, after);
        for (const QueryHit& met : buffer.hits()) {
            if (!met.sensor || options.filter.sensors || projectiles.targets.find(met.shape)) {
                out[count++] = bullet.meet(met);
            }
            if (!bullet.isFlying() || count == out.size()) {
                return out.first(count);
            }
        }
        after = buffer.reach();
    }
    return out.first(count);
}

} // namespace knack::inline KNACK_PORT::detail
