#include "mechanics/projectiles/loose_projectiles.hpp"

#include "base/scattered.hpp"
#include "mechanics/projectiles/momentum.hpp"
#include "mechanics/projectiles/penetration.hpp"
#include "mechanics/projectiles/shapes.hpp"
#include "world/forces.hpp"

#include <utility>

namespace knack::inline KNACK_PORT::detail {

void LooseProjectiles::advance() {
    flying_.clear();
    sweep_.clear();
    for (const Slot slot : tables_.loose) {
        ProjectileRow& row = tables_.projectiles[slot];
        KNACK_ASSERT(tables_.projectiles.isUsed(slot) && !row.stuck);
        const Body body = context_.registry.body(row.body);
        if (isNone(body)) {
            stuck_.erase(slot);
            continue;
        }
        if (port::isAwake(body) && isSimulated(body)) {
            applyTailDrag(tailDragOf(row.options), body, context_.stepping.timeStep);
            leaveShooter(row, body);
            flying_.push_back(
                {slot, body, port::velocityOf(body), tables_.hasHurtboxes ? port::transformOf(body) : Transform{}});
            sweep_.enlist(row, body);
        }
    }
    if (!flying_.empty()) {
        sweep_.prepare();
    }
    forEachScattered(flying_.size(), [this](std::size_t place) {
        FlyingProjectile& flight = flying_[place];
        const SweepHint hint = sweep_.hintFor(place, flight.body);
        if (!hint.clear || !tables_.projectiles[flight.slot].passages.empty()) {
            fly(flight, hint.only);
            flight.velocity = port::velocityOf(flight.body);
        }
    });
}

void LooseProjectiles::leaveShooter(ProjectileRow& row, Body body) {
    const Body shooter = row.options.hitsShooterOnceClear ? context_.registry.body(row.shooter) : Body{};
    if (!isNone(shooter) && isClearOf(shooter, frameOf, body, port::transformOf(body))) {
        row.shooter = {};
        setListening(context_.registry, row, row.needsListening());
    }
}

// Each round but the last pierces one more part, which later rounds leave out.
void LooseProjectiles::fly(FlyingProjectile& flight, Part only) {
    const Slot slot = flight.slot;
    const Body body = flight.body;
    ProjectileRow& row = tables_.projectiles[slot];
    if (hasLostPiece(context_.registry, row)) {
        readPieces(context_, slot, row);
    }
    for (Rest rest = Rest::slowed; rest == Rest::slowed;) {
        const Motion motion = comingMove(context_, body);
        const std::span<const PredictedTouch> touches = sweep_.sweep(row, body, motion, std::exchange(only, {}));
        if (!row.passages.empty()) {
            endClearPassages(context_.registry, row, [this](Part part) { return sweep_.cameNear(part); });
        }
        rest = Rest::unchanged;
        for (std::size_t i = 0; i < touches.size() && rest == Rest::unchanged; ++i) {
            rest = meet(flight, motion, touches[i]);
            if (rest == Rest::unchanged) {
                continue;
            }
            sweep_.disturb(row, body);
            const Body target = port::bodyOf(touches[i].approach.target.shape);
            if (const Slot other = context_.registry.slotOf(target, BodyRole::projectile); other != noSlot) {
                sweep_.disturb(tables_.projectiles[other], target);
            }
        }
    }
    if (!row.stuck) {
        guard_.watch(body, sweep_.nearParts());
    }
}

LooseProjectiles::Rest LooseProjectiles::meet(FlyingProjectile& flight, const Motion& motion,
                                              const PredictedTouch& touch) {
    const Slot slot = flight.slot;
    ProjectileRow& row = tables_.projectiles[slot];
    const Approach& approach = touch.approach;
    const ImpactDecision decision = impacts_.decide(approach, touch.closing, historyOf(row, approach));
    if (tables_.hasHurtboxes && (decision.outcome == Outcome::stick || decision.outcome == Outcome::bounce)) {
        const Transform reached{approach.transform.p + decision.toSeat, approach.transform.q};
        const float until = std::min(touch.order, 1.0f);
        hurtboxes_.sweep(slot, flight.body, {flight.swept, reached, 0, until, sweep_.targetReach()});
        flight.swept = reached;
        flight.sweptUntil = until;
    }
    carryOut(slot, approach, decision);
    if (decision.outcome == Outcome::ignore || decision.outcome == Outcome::pass) {
        return Rest::unchanged;
    }
    if (decision.outcome == Outcome::bounce) {
        guard_.prepare(motion, touch);
    }
    if (decision.outcome != Outcome::pierce) {
        return Rest::over;
    }
    // It takes the whole step at its new speed, so it starts nearer, and still arrives when it would have.
    const float lead = std::min(touch.order, 1.0f) * (1 - decision.keptSpeed) * context_.stepping.timeStep;
    port::setTransform(approach.body, {motion.start.p + lead * approach.velocity, motion.start.q});
    return Rest::slowed;
}

void LooseProjectiles::carryOut(Slot slot, const Approach& approach, const ImpactDecision& decision) {
    ProjectileRow& row = tables_.projectiles[slot];
    if (decision.outcome == Outcome::stick) {
        stuck_.stick(slot, approach, decision);
    } else if (decision.outcome == Outcome::pass) {
        beginPassage(context_.registry, row, approach.target, decision.entry);
    } else if (decision.outcome == Outcome::pierce) {
        const Body target = port::bodyOf(approach.target.shape);
        KNACK_ASSERT(decision.keptSpeed >= 0 && decision.keptSpeed <= 1);
        const Vec2 change = (decision.keptSpeed - 1) * approach.velocity;
        exchangeImpulse(target, approach.body, impulseToChange(target, approach.body, change));
        beginPassage(context_.registry, row, approach.target, approach.between.normal);
        eventQueue_.addPierced(slot, decision.data, approach);
    } else if (decision.outcome == Outcome::bounce && decision.beginsRebound) {
        row.rebound = reboundFrom(approach, tables_.clock, context_.stepping.timeStep);
        row.rebound.point -= approach.targetTransform.p;
        row.reboundShape = context_.registry.track(approach.target.shape).self;
        eventQueue_.addBounced(slot, decision.data, approach);
    }
}

ImpactHistory LooseProjectiles::historyOf(const ProjectileRow& row, const Approach& approach) {
    passing_.clear();
    appendPassages(context_.registry, row, passing_);
    ImpactHistory history{passing_, {}, tables_.clock, context_.stepping.timeStep};
    const Shape shape = tables_.clock < row.rebound.until ? context_.registry.shape(row.reboundShape) : Shape{};
    if (!isNone(shape)) {
        // The surface is taken where it is at the new touch, as the bounce may have pushed it away.
        const bool isTarget = same(port::bodyOf(shape), port::bodyOf(approach.target.shape));
        history.rebound = row.rebound;
        history.rebound.point += isTarget ? approach.targetTransform.p : port::transformOf(port::bodyOf(shape)).p;
        history.rebound.seen = tables_.clock;
    }
    return history;
}

// Box2D 3 stops a fast body short of its impact and resolves it in the next step, by when advance() has seen it.
void LooseProjectiles::notice(const PreSolveContext& call) {
    const port::Contact& contact = call.contact;
    if (!port::solvesImpactsAtOnce || !contact.isContinuous()) {
        return;
    }
    for (const Side side : {Side::a, Side::b}) {
        const Slot slot = call.slot(side, ShapeRole::projectile);
        const Body body = call.body(side);
        if (slot == noSlot || tables_.projectiles[slot].stuck || !port::isDynamic(body)) {
            continue;
        }
        guard_.noteRicochet(body);
        const Part target = call.part(opposite(side));
        const Body other = call.body(opposite(side));
        const Separation between = separation(port::worldConvexOf(target), port::worldConvexOf(call.part(side)));
        const Vec2 velocity = port::velocityOf(body) - port::velocityAt(other, between.point);
        if (dot(velocity, between.normal) < 0) {
            const Approach approach{body, port::transformOf(body), target, port::transformOf(other), between, velocity};
            unpredicted_.add(contact.order(), {slot, approach, port::velocityOf(body), port::spinOf(body)});
        }
    }
}

void LooseProjectiles::finish() {
    guard_.finish();
    for (const FlyingProjectile& flight : tables_.hasHurtboxes ? std::span{flying_} : std::span<FlyingProjectile>{}) {
        if (tables_.projectiles.isUsed(flight.slot) && !tables_.projectiles[flight.slot].stuck) {
            hurtboxes_.sweep(
                flight.slot, flight.body,
                {flight.swept, port::transformOf(flight.body), flight.sweptUntil - 1, 0, sweep_.targetReach()});
        }
    }
    diverted_.clear();
    unpredicted_.drain([this](const UnpredictedImpact& impact) { settle(impact); });
    for (const FlyingProjectile& flight : flying_) {
        if (port::isValid(context_.world, flight.body) &&
            lengthSquared(port::velocityOf(flight.body) - flight.velocity) > hitSpeed * hitSpeed) {
            reportUnpredictedBounce(flight);
        }
    }
}

// Something that was itself struck in this step can hit a projectile where no sweep saw it coming. By now the engine
// has made that a bounce, off the contact that best explains the change of velocity.
void LooseProjectiles::reportUnpredictedBounce(const FlyingProjectile& flight) {
    const ProjectileRow* row = tables_.projectiles.isUsed(flight.slot) ? &tables_.projectiles[flight.slot] : nullptr;
    if (row == nullptr || row->stuck || tables_.clock < row->rebound.until ||
        std::find(diverted_.begin(), diverted_.end(), flight.slot) != diverted_.end()) {
        return;
    }
    const Vec2 change = port::velocityOf(flight.body) - flight.velocity;
    std::optional<Touching> hardest;
    port::forEachTouching(flight.body, [&](const Touching& touching) {
        if (dot(change, touching.normal) > (hardest ? dot(change, hardest->normal) : hitSpeed)) {
            hardest = touching;
        }
    });
    if (!hardest) {
        return;
    }
    const Body target = port::bodyOf(hardest->other.shape);
    const Vec2 point = separation(port::worldConvexOf(hardest->other), port::worldConvexOf(hardest->own)).point;
    const Approach approach{flight.body,
                            port::transformOf(flight.body),
                            hardest->other,
                            port::transformOf(target),
                            {0, hardest->normal, point},
                            -change};
    ImpactDecision decision = measureImpact(approach);
    decision.data.targetTag = targets_.optionsOf(hardest->other.shape).tag;
    decision.beginsRebound = decision.data.speed >= hitSpeed;
    carryOut(flight.slot, approach, decision);
}

// The engine's bounce is taken back first. It was an exchange between the two, so their momentum is as it was.
void LooseProjectiles::settle(const UnpredictedImpact& impact) {
    const auto& [slot, approach, velocity, spin] = impact;
    const ProjectileRow& row = tables_.projectiles[slot];
    const bool diverted = std::find(diverted_.begin(), diverted_.end(), slot) != diverted_.end();
    if (diverted || !same(context_.registry.body(row.body), approach.body) ||
        !port::isValid(context_.world, approach.target.shape) ||
        continuesRebound(row, approach, historyOf(row, approach))) {
        return;
    }
    // The engine has resolved this touch, so it counts however gentle it was and whatever came before.
    const ImpactDecision decision = impacts_.decide(approach, hitSpeed, {});
    if (decision.outcome != Outcome::bounce) {
        diverted_.push_back(slot);
        port::setTransform(approach.body, placeOfTouch(approach));
        const Vec2 impulse = port::massOf(approach.body) * (velocity - port::velocityOf(approach.body));
        const float angularImpulse = port::inertiaOf(approach.body) * (spin - port::spinOf(approach.body));
        exchangeImpulse(port::bodyOf(approach.target.shape), approach.body, impulse, angularImpulse);
    }
    carryOut(slot, approach, decision);
}

} // namespace knack::inline KNACK_PORT::detail
