#include "mechanics/projectiles/impact_decider.hpp"

#include "mechanics/projectiles/penetration.hpp"
#include "mechanics/projectiles/shapes.hpp"
#include "mechanics/projectiles/sweep.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// How far from a corner a neighbour is looked for, in metres. Tiles that are level to within this are flush.
constexpr Metres seamProbe{contactGap.metres / 4};

/// How long the touches after a bounce belong to it: this many seconds, and two steps more.
constexpr double reboundTime = 0.1;

float diagonalOf(const ProjectileRow& row) {
    return length(row.bounds.upper - row.bounds.lower);
}

/// If a projectile that skims a row of tiles has met the face that the next tile covers, the normal of the surface
/// that the two share, in the world. A neighbour that can be pierced covers nothing.
std::optional<Vec2> normalAtSeam(World world, const CollisionRule& rule, const Targets& targets,
                                 const Approach& approach) {
    const Convex tile = port::convexOf(approach.target);
    if (tile.count < 3) {
        return std::nullopt;
    }
    const Vec2 point = toLocal(approach.targetTransform, approach.between.point);
    const int struck = faceTowards(tile, unrotate(approach.targetTransform.q, approach.between.normal));
    const bool atStart = length(tile.vertices[struck] - point) < length(tile.vertices[tile.next(struck)] - point);
    const Vec2 corner = tile.vertices[atStart ? struck : tile.next(struck)];
    if (length(corner - point) > contactGap) {
        return std::nullopt;
    }
    const Vec2 surface = tile.normals[atStart ? tile.previous(struck) : tile.next(struck)];
    const Transform place = frameOf(approach.target);
    const Vec2 below = toWorld(place, corner + seamProbe * (tile.normals[struck] - surface));
    const Vec2 above = toWorld(place, corner + seamProbe * (tile.normals[struck] + surface));
    bool covered = false;
    port::query(world, {below, below}, [&](Part part) {
        const Convex neighbour = port::worldConvexOf(part);
        if (separation(neighbour, disc(below)).distance <= 0 && separation(neighbour, disc(above)).distance > 0 &&
            !targets.optionsOf(part.shape).pierceable) {
            forEachSolidPart(approach.body,
                             [&](Part own) { covered = covered || rule.canMeet(own.shape, part.shape); });
        }
        return !covered;
    });
    return covered ? std::optional{rotate(approach.targetTransform.q, surface)} : std::nullopt;
}

// A sheet may be made of tiles or of a chain's segments. What joins the pierced part, is thin, and lies beside it
// rather than behind it, is the same sheet, and must not catch the shaft.
bool continuesSheet(const Targets& targets, const ProjectileRow& row, const Passing& pierced, Part next) {
    const Vec2 entry = pierced.entry;
    if (lengthSquared(entry) == 0 || !targets.optionsOf(next.shape).pierceable) {
        return false;
    }
    const Convex sheet = port::worldConvexOf(pierced.part);
    const Convex part = port::worldConvexOf(next);
    const float front = extent(part, entry);
    return front >= extent(sheet, entry) - contactGap / 4 &&
           front + extent(part, -entry) <= row.options.maxDepth * diagonalOf(row) &&
           separation(sheet, part).distance <= contactGap;
}

} // namespace

Rebound reboundFrom(const Approach& approach, double clock, float timeStep) {
    return {approach.between.point, approach.between.normal, clock + reboundTime + 2.0 * timeStep, clock, timeStep};
}

// A glancing tip catches on the seams between tiles, so a corner, or a face below the surface, belongs to it too.
bool continuesRebound(const ProjectileRow& row, const Approach& approach, const ImpactHistory& history) {
    const auto& [passing, rebound, clock, timeStep] = history;
    constexpr float sameSurface = 0.7f; // The cosine of 45° between normals.
    const Vec2 point = approach.between.point;
    const float range = 2 * diagonalOf(row) + length(approach.velocity) * std::max(timeStep, rebound.timeStep);
    if (clock >= rebound.until || length(point - rebound.point) >= range) {
        return false;
    }
    const auto elapsed = static_cast<float>(clock - rebound.seen) + timeStep;
    const float rise = elapsed * dot(port::velocityAt(port::bodyOf(approach.target.shape), point), rebound.normal);
    return dot(rebound.normal, approach.between.normal) > sameSurface ||
           dot(point - rebound.point, rebound.normal) < std::max(rise, 0.0f) - contactGap ||
           isNearCorner(port::convexOf(approach.target), toLocal(approach.targetTransform, point), 2 * contactGap);
}

ImpactDecision ImpactDecider::decideFirstTouch(Slot slot, const Approach& approach) const {
    const Shape shape = approach.target.shape;
    const bool isProjectile = context_.registry.slotOf(shape, ShapeRole::projectile) != noSlot ||
                              context_.registry.slotOf(port::bodyOf(shape), BodyRole::projectile) != noSlot;
    Approach met = approach;
    if (!isProjectile) {
        met.between.normal = normalAtSeam(context_.world, rule_, targets_, approach).value_or(approach.between.normal);
    }
    ImpactDecision decision = isProjectile
                                  ? measureImpact(met)
                                  : decidePenetration(tables_.projectiles[slot], targets_.optionsOf(shape), met);
    const auto askGame = [&] { return veto(eventQueue_.describe(slot, decision.data, shape)); };
    const Ruling ruling = veto ? context_.hook.trap().ask(Ruling::allow, askGame) : Ruling::allow;
    if (ruling != Ruling::allow) {
        decision.outcome = ruling == Ruling::pass ? Outcome::pass : Outcome::bounce;
        decision.data.depth = 0;
    }
    return decision;
}

Body ImpactDecider::shooterOf(Body body) const {
    const Slot slot = context_.registry.slotOf(body, BodyRole::projectile);
    return slot != noSlot ? context_.registry.body(tables_.projectiles[slot].shooter) : Body{};
}

ImpactDecision ImpactDecider::decide(const Approach& approach, float closing, const ImpactHistory& history) const {
    if (isPassingThrough(history.passing, approach.target)) {
        return {.outcome = Outcome::ignore};
    }
    const Slot slot = context_.registry.slotOf(approach.body, BodyRole::projectile);
    const ProjectileRow& row = tables_.projectiles[slot];
    for (const Passing& pierced : history.passing) {
        if (continuesSheet(targets_, row, pierced, approach.target)) {
            return {.outcome = Outcome::pass, .entry = pierced.entry};
        }
    }
    ImpactDecision decision = decideFirstTouch(slot, approach);
    const bool rebounding = decision.outcome != Outcome::pass && continuesRebound(row, approach, history);
    if (decision.outcome == Outcome::bounce || rebounding) {
        decision.outcome = closing < hitSpeed ? Outcome::ignore : Outcome::bounce;
        decision.beginsRebound = !rebounding && decision.data.speed >= hitSpeed;
    }
    return decision;
}

} // namespace knack::inline KNACK_PORT::detail
