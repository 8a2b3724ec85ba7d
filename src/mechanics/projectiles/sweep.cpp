#include "mechanics/projectiles/sweep.hpp"

#include "mechanics/projectiles/shapes.hpp"
#include "world/forces.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// The radius taken for a turning target when judging how far it may reach, in metres.
constexpr Metres nominalRadius{2};
/// The most that a target is taken to move in a step, in metres. It is Box2D 2.4's own limit.
constexpr Metres mostTargetReach{2};
/// How near to a corner a touch has no normal of its own, in metres: twice the sweep's tolerance.
constexpr Metres cornerSize{2 * touchTolerance.metres};

Motion steadyMove(Body body, float timeStep) {
    if (!port::isAwake(body)) {
        return {port::transformOf(body)};
    }
    return {port::transformOf(body), port::localCentreOf(body), timeStep * port::velocityOf(body),
            timeStep * port::spinOf(body)};
}

Box sweptBounds(const Box& local, const Motion& motion) {
    const Box start = boundsIn(motion.start, local);
    const Vec2 corner{std::max(local.upper.x - motion.localCentre.x, motion.localCentre.x - local.lower.x),
                      std::max(local.upper.y - motion.localCentre.y, motion.localCentre.y - local.lower.y)};
    const float swing = length(corner) * std::min(std::abs(motion.turn), 2.0f);
    return grown(merged(start, {start.lower + motion.shift, start.upper + motion.shift}), swing);
}

Motion prolonged(const Motion& motion, float factor) {
    return {motion.start, motion.localCentre, factor * motion.shift, factor * motion.turn};
}

/// Whether two pieces come within `sweepOverrun`. Most keep to one side of the mover's path, which is quick to tell.
bool comesClose(const Convex& target, const Motion& targetMotion, const Convex& mover, const Motion& motion) {
    const auto reachAlong = [](const Convex& convex, const Motion& move, Vec2 axis) {
        const float swing = move.turn != 0 ? std::abs(move.turn) * coreReach(convex, move.localCentre) : 0;
        return dot(move.start.p, axis) + extent(convex, unrotate(move.start.q, axis)) +
               std::max(0.0f, dot(move.shift, axis)) + swing;
    };
    const Vec2 across = leftOf(unit(motion.shift));
    const Vec2 offset = toWorld(targetMotion.start, target.vertices[0]) - motion.start.p;
    const Vec2 towards = std::copysign(1.0f, dot(offset, across)) * across;
    const float gap = -reachAlong(target, targetMotion, -towards) - reachAlong(mover, motion, towards);
    return gap <= sweepOverrun + contactGap && timeOfImpact(target, targetMotion, mover, motion, sweepOverrun);
}

struct RankedTouch {
    Touch touch;
    float order = 0;
};

// The outlines meet within the step; or just after it, when the engine's contact would already have slowed the
// projectile; or never, but they pass close enough for a contact. Each kind sorts after the one before.
std::optional<RankedTouch> rankedTouch(const Convex& target, const Motion& targetMotion, const Convex& mover,
                                       const Motion& motion) {
    const float factor = 1 + sweepOverrun / std::max<float>(sweepOverrun, length(motion.shift - targetMotion.shift));
    if (auto touch = timeOfImpact(target, prolonged(targetMotion, factor), mover, prolonged(motion, factor))) {
        touch->fraction *= factor;
        const bool due =
            touch->fraction <= 1 ||
            separation(transformed(target, targetMotion.at(1)), transformed(mover, motion.at(1))).distance <=
                contactGap;
        return due ? std::optional{RankedTouch{*touch, touch->fraction}} : std::nullopt;
    }
    constexpr float afterAllOthers = 2;
    const std::optional<Touch> graze = timeOfImpact(target, targetMotion, mover, motion, target.skin + mover.skin);
    return graze ? std::optional{RankedTouch{*graze, afterAllOthers + graze->fraction}} : std::nullopt;
}

/// The normal, of the two faces at the corner nearest to a point, that is nearer to a direction.
Vec2 faceAtCorner(const Convex& convex, Vec2 point, Vec2 direction) {
    if (convex.oneSided) {
        return convex.normals[0];
    }
    int corner = 0;
    for (int i = 1; i < convex.count; ++i) {
        corner =
            lengthSquared(convex.vertices[i] - point) < lengthSquared(convex.vertices[corner] - point) ? i : corner;
    }
    const Vec2 after = convex.normals[corner];
    const Vec2 before = convex.normals[convex.previous(corner)];
    return dot(after, direction) >= dot(before, direction) ? after : before;
}

// A point that meets a corner, or enters a crack, has a normal picked by rounding or by its own flank. It enters
// the corner's face that is most in its way. At a seam that may be a hidden face, so of two tiles the one that was
// nearer a moment earlier goes first.
void resolveCorner(const Convex& target, const Convex& mover, float timeStep, PredictedTouch& touch) {
    Separation& between = touch.approach.between;
    if (mover.radius > 0 || std::abs(between.distance) > cornerSize ||
        !isNearCorner(target, between.point, cornerSize)) {
        return;
    }
    constexpr float leastFacing = 0.1f; // The cosine below which a face lies along the path.
    const Vec2 path = unit(touch.approach.velocity);
    const Vec2 point = mover.vertices[supportIndex(mover, path)];
    const Vec2 face = faceAtCorner(target, between.point, -path);
    if (std::abs(cross(point - between.point, path)) > contactGap || -dot(face, path) < leastFacing) {
        return;
    }
    between.normal = face;
    constexpr Metres back{contactGap.metres / 2};
    const float earlier = separation(target, transformed(mover, {-back * path})).distance;
    touch.order -= (back - earlier) / std::max<float>(length(touch.approach.velocity) * timeStep, sweepOverrun);
}

} // namespace

Motion comingMove(const Context& context, Body body) {
    const IntegratorParams params =
        port::paramsOf(engineFlightOf(context.world, body, context.stepping), context.fields->loadOn(body));
    // The move is found from the origin, so that its bits don't depend on where the body is.
    BodyState moved{.velocity = port::velocityOf(body), .spin = port::spinOf(body)};
    port::stepFreely(params, moved);
    return {port::transformOf(body), port::localCentreOf(body), moved.centre, port::angleOf(moved)};
}

void ProjectileSweep::clear() {
    const float timeStep = context_.stepping.timeStep;
    fall_ = length(port::gravityOf(context_.world)) * timeStep * timeStep;
    batchedQuery_.clear();
}

// Damping and the engine's caps only shorten a move, so these bounds hold those of comingMove(), which costs more.
void ProjectileSweep::enlist(const ProjectileRow& row, Body body) {
    const bool isPushed = context_.registry.slotOf(body, BodyRole::fieldMember) != noSlot;
    const Box steady =
        sweptBounds(row.bounds, isPushed ? comingMove(context_, body) : steadyMove(body, context_.stepping.timeStep));
    batchedQuery_.add(body, grown(steady, fall_ * std::abs(port::gravityScaleOf(body)) + contactGap));
}

// The broad phase knows where targets are, not where they are going, so each query grows by the longest move.
void ProjectileSweep::prepare() {
    port::listAwake(context_.world, awake_);
    float fastest = 0;
    for (const Body body : awake_) {
        if (context_.registry.slotOf(body, BodyRole::projectile) == noSlot) {
            fastest = std::max(fastest, length(port::velocityOf(body)) + nominalRadius * std::abs(port::spinOf(body)));
        }
    }
    targetReach_ = std::min<float>(fastest * context_.stepping.timeStep, mostTargetReach);
    batchedQuery_.gather(context_.world, targetReach_);
}

// With several parts close by, the sweep asks the broad phase itself. So how projectiles were grouped has no say in
// the order of their hits.
SweepHint ProjectileSweep::hintFor(std::size_t place, Body body) const {
    const std::optional<std::span<const Part>> targets = batchedQuery_.of(place);
    if (!targets || targets->empty()) {
        return {.clear = targets.has_value()};
    }
    std::optional<Motion> motion;
    const Part* nearest = nullptr;
    bool several = false;
    forEachSolidPart(body, [&](Part mover) {
        for (const Part& target : *targets) {
            if (several || &target == nearest || !context_.hook.filtersPass(target.shape, mover.shape)) {
                continue;
            }
            if (!motion) {
                motion = comingMove(context_, body);
            }
            const Motion targetMotion = steadyMove(port::bodyOf(target.shape), context_.stepping.timeStep);
            if (comesClose(port::convexOf(target), targetMotion, port::convexOf(mover), *motion)) {
                several = nearest != nullptr;
                nearest = &target;
            }
        }
    });
    return {.clear = nearest == nullptr, .only = nearest != nullptr && !several ? *nearest : Part{}};
}

void ProjectileSweep::disturb(const ProjectileRow& row, Body body) {
    batchedQuery_.disturb(boundsIn(port::transformOf(body), row.bounds));
}

std::span<const PredictedTouch> ProjectileSweep::sweep(const ProjectileRow& row, Body body, const Motion& motion,
                                                       Part only) {
    pieces_.clear();
    touches_.clear();
    near_.clear();
    const Box bounds = grown(sweptBounds(row.bounds, motion), targetReach_);
    if (!isNone(only.shape) && port::isEnabled(port::bodyOf(only.shape)) && overlap(port::boxOf(only), bounds)) {
        consider(row, body, motion, only); // The query would surely find it.
    } else {
        port::query(context_.world, bounds, [&](Part target) {
            if (!same(port::bodyOf(target.shape), body)) {
                consider(row, body, motion, target);
            }
            return true;
        });
    }
    sortByTime(touches_);
    return touches_;
}

bool ProjectileSweep::cameNear(Part part) const {
    return std::any_of(near_.begin(), near_.end(), [&](Part other) { return samePart(other, part); });
}

void ProjectileSweep::consider(const ProjectileRow& row, Body body, const Motion& motion, Part target) {
    if (isShooter(context_.registry, row, port::bodyOf(target.shape))) {
        return;
    }
    if (pieces_.empty()) {
        forEachSolidPart(body, [&](Part part) { pieces_.push_back({part, port::convexOf(part)}); });
    }
    for (const SweptPiece& mover : pieces_) {
        if (!rule_.canMeet(mover.part.shape, target.shape)) {
            continue;
        }
        const SweptPiece other{target, port::convexOf(target)};
        const Motion targetMotion = steadyMove(port::bodyOf(target.shape), context_.stepping.timeStep);
        if (!comesClose(other.convex, targetMotion, mover.convex, motion)) {
            continue;
        }
        near_.push_back(target);
        if (findPassage(row, context_.registry.find(target.shape), target.child) != nullptr) {
            continue;
        }
        if (auto touch = predictTouches(rule_, mover, motion, other, targetMotion, {context_.stepping.timeStep})) {
            touch->arrival = touches_.size();
            touches_.push_back(*touch);
        }
    }
}

void sortByTime(std::span<PredictedTouch> touches) {
    std::sort(touches.begin(), touches.end(), [](const PredictedTouch& a, const PredictedTouch& b) {
        return a.order != b.order ? a.order < b.order : a.arrival < b.arrival;
    });
}

std::optional<PredictedTouch> predictTouches(const CollisionRule& rule, const SweptPiece& mover, const Motion& motion,
                                             const SweptPiece& target, const Motion& targetMotion, SweptStep step) {
    const std::optional<RankedTouch> found = rankedTouch(target.convex, targetMotion, mover.convex, motion);
    if (!found) {
        return std::nullopt;
    }
    const auto& [fraction, between] = found->touch;
    const float rate = 1 / step.timeStep;
    const Vec2 targetShift = targetMotion.shiftAt(fraction, between.point);
    const Vec2 pointVelocity = rate * (motion.shiftAt(fraction, between.point) - targetShift);
    PredictedTouch touch{.order = found->order,
                         .mover = mover.part,
                         .approach = {.body = port::bodyOf(mover.part.shape),
                                      .transform = motion.at(fraction),
                                      .target = target.part,
                                      .targetTransform = targetMotion.at(fraction),
                                      .between = between,
                                      .velocity = rate * (motion.shift - targetShift)},
                         .targetMotion = targetMotion};
    const Approach& approach = touch.approach;
    const Convex moverConvex = transformed(mover.convex, approach.transform);
    const Convex targetConvex = transformed(target.convex, approach.targetTransform);
    resolveCorner(targetConvex, moverConvex, step.timeStep, touch);
    const Vec2 normal = approach.between.normal;
    touch.closing = std::max(-dot(pointVelocity, normal), -dot(approach.velocity, normal));
    const bool stops =
        touch.closing > 0 && rule.stops({mover.part, moverConvex, target.part, targetConvex, approach.targetTransform,
                                         approach.between, pointVelocity, step.imminent});
    return stops ? std::optional{touch} : std::nullopt;
}

} // namespace knack::inline KNACK_PORT::detail
