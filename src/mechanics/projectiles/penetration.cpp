#include "mechanics/projectiles/penetration.hpp"

#include "math/surface_point.hpp"
#include "mechanics/projectiles/momentum.hpp"
#include "mechanics/projectiles/shapes.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// The share of a projectile's length that counts as its tip. A round nose touches a slope well behind its point.
constexpr float tipShare = 0.25f;
/// The cosine of the greatest angle between a projectile and its path at which it still comes tip first: 60°.
constexpr float leastAlignment = 0.5f;
/// The speed, above the least that sticks, which sinks a projectile half as deep as it can go, in m/s.
constexpr MetresPerSecond halfDepthSpeed{50};
/// Below this cosine of the angle to the normal, a gap is closed along the normal, as the path would take too long.
constexpr float leastSteepness = 0.2f;
/// The widest gap at which a projectile is on its target's surface, in metres: the engines' linear slop.
constexpr Metres seatedGap{contactGap.metres / 4};

float reducedMassOf(const Approach& approach) {
    const float own = port::massOf(approach.body);
    const float other = movableMassOf(port::bodyOf(approach.target.shape));
    return other > 0 ? own * (other / (own + other)) : own;
}

Vec2 touchingPointOf(const Approach& approach) {
    return approach.between.point + approach.between.distance * approach.between.normal;
}

/// From the target to the nearest part of the projectile, once that has moved by `shift`.
Separation gapAfter(const Approach& approach, Vec2 shift) {
    const Convex target = transformed(port::convexOf(approach.target), approach.targetTransform);
    Separation least{.distance = largestValue};
    forEachSolidPart(approach.body, [&](Part part) {
        const Separation gap =
            separation(target, transformed(port::convexOf(part), {approach.transform.p + shift, approach.transform.q}));
        least = gap.distance < least.distance ? gap : least;
    });
    return least;
}

/// The move that brings the projectile's outline onto the target's, forwards or back. Its path meets the plane of the
/// surface, but after a long move that may be beyond the target's end. Then it takes the shortest way instead.
Vec2 moveToSurface(const Approach& approach) {
    const Vec2 path = unit(approach.velocity);
    const float steepness = -dot(path, approach.between.normal);
    const Vec2 move = steepness > leastSteepness ? (approach.between.distance / steepness) * path
                                                 : -approach.between.distance * approach.between.normal;
    if (length(move) <= seatedGap || gapAfter(approach, move).distance <= seatedGap) {
        return move;
    }
    const Separation gap = gapAfter(approach, {0, 0});
    return -gap.distance * gap.normal;
}

bool comesTipFirst(const ProjectileOptions& options, const Approach& approach) {
    const Vec2 shaft = options.tip - options.tail;
    const Vec2 forward = unit(shaft);
    const float behindTip = dot(options.tip - toLocal(approach.transform, touchingPointOf(approach)), forward);
    return behindTip <= tipShare * length(shaft) &&
           dot(rotate(approach.transform.q, forward), unit(approach.velocity)) >= leastAlignment;
}

bool canPenetrate(const ProjectileRow& row, const Approach& approach, float speed) {
    const ProjectileOptions& options = row.options;
    const bool ready = row.readiness == Readiness::fresh || (row.readiness == Readiness::released && speed >= hitSpeed);
    return ready && options.sticking != Sticking::never &&
           speed >= portable::cos(options.maxAngle) * length(approach.velocity) &&
           (options.sticking == Sticking::anyPart || comesTipFirst(options, approach));
}

/// The length of a body's shadow on a direction of its own frame.
float lengthAlong(Body body, Vec2 direction) {
    float front = -largestValue;
    float back = -largestValue;
    forEachSolidPart(body, [&](Part part) {
        const Convex convex = port::convexOf(part);
        front = std::max(front, extent(convex, direction));
        back = std::max(back, extent(convex, -direction));
    });
    return std::max(0.0f, front + back);
}

/// The greatest depth, up to the one given, at which the projectile still overlaps its target. One that comes in askew
/// could otherwise slide out through the side of a small target.
float holdingDepth(const Approach& approach, Vec2 toSurface, float depth) {
    constexpr int mostHalvings = 8;
    for (int halvings = 0; halvings < mostHalvings; ++halvings, depth /= 2) {
        if (gapAfter(approach, toSurface + depth * unit(approach.velocity)).distance <= touchTolerance) {
            return depth;
        }
    }
    return 0;
}

} // namespace

float chordOf(const Convex& convex, Vec2 point, Vec2 direction) {
    const float front = extent(convex, direction) + contactGap;
    const float width = front + extent(convex, -direction) + contactGap;
    const Vec2 beyond = point + (front - dot(point, direction)) * direction;
    const auto outside = [&](Vec2 from, Vec2 shift) {
        const std::optional<Touch> touch = timeOfImpact(convex, {}, disc({0, 0}), {.start = {from}, .shift = shift});
        return touch ? touch->fraction : 1;
    };
    const Vec2 span = width * direction;
    return std::max(0.0f, width * (1 - outside(beyond, -span) - outside(beyond - span, span)));
}

// With e the speed above the least that sticks, depth = deepest · e / (e + halfDepthSpeed). Solved for e, that gives
// the speed which just gets through a thickness, and piercing costs the kinetic energy of that speed.
Penetration::Penetration(const TargetOptions& target, float speed, float impulse, float deepest)
    : speed_{speed}, deepest_{deepest},
      leastSpeed_{target.hardness == impenetrable || impulse <= target.hardness
                      ? speed
                      : std::max(target.minSpeed, speed * (target.hardness / impulse))} {}

float Penetration::depth() const {
    const float excess = std::max(0.0f, speed_ - leastSpeed_);
    return deepest_ * excess / (excess + halfDepthSpeed);
}

float Penetration::keptSpeed(float thickness) const {
    const float spent = (leastSpeed_ + halfDepthSpeed * thickness / (deepest_ - thickness)) / speed_;
    return std::sqrt(std::max(0.0f, 1 - spent * spent));
}

ImpactDecision measureImpact(const Approach& approach) {
    const float speed = std::max(0.0f, -dot(approach.velocity, approach.between.normal));
    const Vec2 point = surfacePoint(port::convexOf(approach.target), approach.targetTransform,
                                    touchingPointOf(approach) + moveToSurface(approach), approach.between.normal);
    return {.data = {.point = point,
                     .normal = approach.between.normal,
                     .speed = speed,
                     .impulse = speed * reducedMassOf(approach),
                     .centre = toWorld(approach.transform, port::localCentreOf(approach.body))}};
}

ImpactDecision decidePenetration(const ProjectileRow& row, const TargetOptions& target, const Approach& approach) {
    ImpactDecision result = measureImpact(approach);
    ImpactData& data = result.data;
    data.targetTag = target.tag;
    if (target.hardness == impenetrable || data.impulse <= target.hardness || data.speed <= target.minSpeed ||
        !canPenetrate(row, approach, data.speed)) {
        return result;
    }
    const Vec2 path = unit(approach.velocity);
    const float deepest = row.options.maxDepth * lengthAlong(approach.body, unrotate(approach.transform.q, path));
    const Penetration penetration{target, data.speed, data.impulse, deepest};
    const float depth = penetration.depth();
    if (target.pierceable) {
        const Convex convex = transformed(port::convexOf(approach.target), approach.targetTransform);
        const float thickness = std::max(chordOf(convex, data.point, path), chordOf(convex, data.centre, path));
        if (thickness < depth) {
            data.depth = std::max<float>(thickness, touchTolerance);
            return {.outcome = Outcome::pierce, .data = data, .keptSpeed = penetration.keptSpeed(thickness)};
        }
    }
    const Vec2 toSurface = moveToSurface(approach);
    data.depth = holdingDepth(approach, toSurface, depth);
    return {.outcome = Outcome::stick, .data = data, .toSeat = toSurface + data.depth * path};
}

} // namespace knack::inline KNACK_PORT::detail
