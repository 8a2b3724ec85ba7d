#include "projectiles/foresight.hpp"

#include "engine/free_step.hpp"
#include "projectiles/pieces.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// The radius taken for a turning target when judging how far it may reach, in metres.
constexpr float nominalRadius = 2;
/// The most that a target is taken to move in a step, in metres. It is Box2D 2.4's own limit.
constexpr float mostTargetReach = 2;

Motion steadyMove(Body body, float timeStep) {
    if (!port::isAwake(body)) {
        return {port::transformOf(body)};
    }
    return {port::transformOf(body), port::localCentreOf(body), timeStep * port::velocityOf(body),
            timeStep * port::spinOf(body)};
}

/// How far a move takes the material that is at a world point after `fraction` of it, at that rate.
Vec2 shiftAt(const Motion& motion, float fraction, Vec2 point) {
    return motion.shift +
           motion.turn * leftOf(point - toWorld(motion.start, motion.localCentre) - fraction * motion.shift);
}

Box sweptBounds(const Box& local, const Motion& motion) {
    const Box start = boundsIn(motion.start, local);
    const Vec2 corner{std::max(local.upper.x - motion.localCentre.x, motion.localCentre.x - local.lower.x),
                      std::max(local.upper.y - motion.localCentre.y, motion.localCentre.y - local.lower.y)};
    const float swing = length(corner) * std::min(std::abs(motion.turn), 2.0f);
    return grown(merged(start, {start.lower + motion.shift, start.upper + motion.shift}), swing);
}

} // namespace

Motion comingMove(const Context& context, Body body) {
    const StepLaw law = port::lawOf({.gravity = port::gravityOf(context.world),
                                     .gravityScale = port::gravityScaleOf(body),
                                     .linearDamping = port::linearDampingOf(body),
                                     .angularDamping = port::angularDampingOf(body),
                                     .mass = port::massOf(body),
                                     .stepping = context.stepping,
                                     .maxSpeed = port::maxSpeedOf(context.world)});
    // The move is found from the origin, so that its bits don't depend on where the body is.
    Flying moved{.velocity = port::velocityOf(body), .spin = port::spinOf(body)};
    port::stepFreely(law, moved);
    return {port::transformOf(body), port::localCentreOf(body), moved.centre, port::angleOf(moved)};
}

// The broad phase knows where targets are, not where they are going, so each query grows by the longest move.
void Foresight::prepare() {
    port::listAwake(context_.world, awake_);
    float fastest = 0;
    for (const Body body : awake_) {
        if (context_.registry.slotOf(body, BodyRole::projectile) == noSlot) {
            fastest = std::max(fastest, length(port::velocityOf(body)) + nominalRadius * std::abs(port::spinOf(body)));
        }
    }
    targetReach_ = std::min(fastest * context_.stepping.timeStep, mostTargetReach);
}

std::span<const Foreseen> Foresight::sweep(const ProjectileRow& row, Body body, const Motion& motion) {
    pieces_.clear();
    touches_.clear();
    near_.clear();
    port::query(context_.world, grown(sweptBounds(row.bounds, motion), targetReach_), [&](Part target) {
        if (!same(port::bodyOf(target.shape), body)) {
            consider(row, body, motion, target);
        }
        return true;
    });
    sortByTime(touches_);
    return touches_;
}

bool Foresight::cameNear(Part part) const {
    return std::any_of(near_.begin(), near_.end(),
                       [&](Part other) { return same(other.shape, part.shape) && other.child == part.child; });
}

void Foresight::consider(const ProjectileRow& row, Body body, const Motion& motion, Part target) {
    if (pieces_.empty()) {
        forEachSolidPart(body, [&](Part part) { pieces_.push_back({part, port::convexOf(part)}); });
    }
    for (const SweptPiece& mover : pieces_) {
        if (!rule_.canMeet(mover.part.shape, target.shape)) {
            continue;
        }
        const SweptPiece other{target, port::convexOf(target)};
        const Motion targetMotion = steadyMove(port::bodyOf(target.shape), context_.stepping.timeStep);
        if (!firstTouch(other.convex, targetMotion, mover.convex, motion, sweepOverrun)) {
            continue;
        }
        if (findPassage(row, context_.registry.find(target.shape), target.child) != nullptr) {
            near_.push_back(target);
        } else if (auto touch = foresee(rule_, mover, motion, other, targetMotion, {context_.stepping.timeStep})) {
            touch->arrival = touches_.size();
            touches_.push_back(*touch);
        }
    }
}

void sortByTime(std::span<Foreseen> touches) {
    std::sort(touches.begin(), touches.end(), [](const Foreseen& a, const Foreseen& b) {
        return a.order != b.order ? a.order < b.order : a.arrival < b.arrival;
    });
}

// The outlines meet within the step; or just after it, when the engine's contact would already have slowed the
// projectile; or never, but they pass close enough for a contact. Each kind sorts after the one before.
std::optional<Foreseen> foresee(const CollisionRule& rule, const SweptPiece& mover, const Motion& motion,
                                const SweptPiece& target, const Motion& targetMotion, SweptStep step) {
    std::optional<Touch> touch = firstTouch(target.convex, targetMotion, mover.convex, motion);
    float order = touch ? touch->fraction : 0;
    Vec2 beyond{0, 0};
    if (!touch) {
        const Transform end = motion.at(1);
        const Vec2 path =
            sweepOverrun * unit(motion.shift - shiftAt(targetMotion, 1, toWorld(end, motion.localCentre)));
        touch = firstTouch(target.convex, {targetMotion.at(1)}, mover.convex, {.start = end, .shift = path});
        if (touch && -touch->fraction * dot(path, touch->between.normal) <= contactGap) {
            beyond = touch->fraction * path;
            order = 1 + std::exchange(touch->fraction, 1.0f);
        } else {
            touch =
                firstTouch(target.convex, targetMotion, mover.convex, motion, target.convex.skin + mover.convex.skin);
            order = touch ? 2 + touch->fraction : 0;
        }
    }
    if (!touch) {
        return std::nullopt;
    }
    const auto& [fraction, between] = *touch;
    const float rate = 1 / step.timeStep;
    const Vec2 targetShift = shiftAt(targetMotion, fraction, between.point);
    const Vec2 pointVelocity = rate * (shiftAt(motion, fraction, between.point) - targetShift);
    Approach approach{
        port::bodyOf(mover.part.shape),     motion.at(fraction), target.part, targetMotion.at(fraction), between,
        rate * (motion.shift - targetShift)};
    approach.transform.p += beyond;
    const float closing = std::max(-dot(pointVelocity, between.normal), -dot(approach.velocity, between.normal));
    const Convex moverConvex = transformed(mover.convex, approach.transform);
    const Convex targetConvex = transformed(target.convex, approach.targetTransform);
    if (closing > 0 && rule.stops({mover.part, moverConvex, target.part, targetConvex, approach.targetTransform,
                                   between, pointVelocity, step.imminent})) {
        return Foreseen{order, 0, mover.part, approach, targetMotion, closing};
    }
    return std::nullopt;
}

Help helpNeeded(World world, const Motion& motion, const Foreseen& touch) {
    const port::Catching catching = port::catchingBy(world, port::bodyOf(touch.approach.target.shape));
    if (catching == port::Catching::always) {
        return Help::bulletFlag; // For whatever the ricochet meets in the rest of the step.
    }
    const Convex mover = port::convexOf(touch.mover);
    const Convex target = transformed(port::convexOf(touch.approach.target), touch.targetMotion.at(1));
    const Vec2 normal = touch.approach.between.normal;

    // A shallow overlap at the end of the step is pushed back out the way it came.
    constexpr float sameWay = 0.9f;
    const Separation end = separation(target, transformed(mover, motion.at(1)));
    const float halfThickness = (extent(target, normal) + extent(target, -normal)) / 2;
    if (end.distance < contactGap && -end.distance < halfThickness && dot(end.normal, normal) > sameWay) {
        return Help::none;
    }
    const bool inContact =
        separation(port::worldConvexOf(touch.approach.target), port::worldConvexOf(touch.mover)).distance < contactGap;
    if (!inContact && catching == port::Catching::never) {
        return Help::placing;
    }
    if (inContact || port::solvesImpactsAtOnce) {
        return Help::bulletFlag;
    }
    // Box2D 3 sweeps a bullet against where its target ends the step.
    const std::optional<Touch> caught = firstTouch(target, {}, mover, motion, contactGap / 2);
    return caught && caught->fraction > 0 ? Help::bulletFlag : Help::placing;
}

} // namespace knack::inline KNACK_PORT::detail
