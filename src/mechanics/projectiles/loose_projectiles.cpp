#include "mechanics/projectiles/loose_projectiles.hpp"

#include "mechanics/projectiles/momentum.hpp"
#include "mechanics/projectiles/pieces.hpp"
#include "mechanics/projectiles/seam.hpp"
#include "world/forces.hpp"

#include <utility>

namespace knack::inline KNACK_PORT::detail {
namespace {

/// How long the touches after a bounce belong to it: this many seconds, and two steps more.
constexpr double reboundTime = 0.1;

float diagonalOf(const ProjectileRow& row) {
    return length(row.bounds.upper - row.bounds.lower);
}

} // namespace

void LooseProjectiles::advance() {
    flying_.clear();
    sweep_.clear();
    for (std::size_t index = 0; index < tables_.loose.size();) {
        const Slot slot = tables_.loose[index];
        const ProjectileRow& row = tables_.projectiles[slot];
        const Body body = context_.registry.body(row.body);
        if (isNone(body)) {
            stuck_.erase(slot);
            continue;
        }
        if (port::isAwake(body) && port::isDynamic(body) && port::isEnabled(body)) {
            applyForces({tailDragOf(row.options)}, body, context_.stepping.timeStep);
            flying_.push_back({slot, body, port::velocityOf(body)});
            sweep_.enlist(row, body);
        }
        ++index;
    }
    if (!flying_.empty()) {
        sweep_.prepare();
    }
    for (std::size_t place = 0; place < flying_.size(); ++place) {
        auto& [slot, body, velocity] = flying_[place];
        const SweepHint hint = sweep_.hintFor(place, body);
        if (!hint.clear || !tables_.projectiles[slot].passages.empty()) {
            fly(slot, body, hint.only);
            velocity = port::velocityOf(body);
        }
    }
}

// Each round but the last pierces one more part, which later rounds leave out.
void LooseProjectiles::fly(Slot slot, Body body, Part only) {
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
            rest = meet(slot, motion, touches[i]);
            sweep_.disturb(row, body);
            const Body target = port::bodyOf(touches[i].approach.target.shape);
            if (const Slot other = context_.registry.slotOf(target, BodyRole::projectile); other != noSlot) {
                sweep_.disturb(tables_.projectiles[other], target);
            }
        }
    }
    if (!row.grip) {
        guard_.watch(body, sweep_.nearParts());
    }
}

LooseProjectiles::Rest LooseProjectiles::meet(Slot slot, const Motion& motion, const PredictedTouch& touch) {
    Registry& registry = context_.registry;
    ProjectileRow& row = tables_.projectiles[slot];
    const Approach& approach = touch.approach;
    if (findPassage(row, registry.find(approach.target.shape), approach.target.child) != nullptr) {
        return Rest::unchanged;
    }
    if (const Passage* sheet = sheetOf(row, approach)) {
        beginPassage(registry, row, approach.target, sheet->entry);
        return Rest::unchanged;
    }
    const ImpactDecision decision = preSolve(slot, approach);
    if (decision.outcome == Outcome::pass) {
        beginPassage(registry, row, approach.target);
        return Rest::unchanged;
    }
    if (decision.outcome == Outcome::bounce || continuesRebound(row, approach)) {
        if (touch.closing < hitSpeed) {
            return Rest::unchanged;
        }
        bounce(slot, approach, decision);
        guard_.prepare(motion, touch);
        return Rest::over;
    }
    if (decision.outcome == Outcome::stick) {
        stuck_.stick(slot, approach, decision);
        return Rest::over;
    }
    // It takes the whole step at its new speed, so it starts nearer, and still arrives when it would have.
    pierce(slot, approach, decision);
    const float lead = std::min(touch.order, 1.0f) * (1 - decision.keptSpeed) * context_.stepping.timeStep;
    port::setTransform(approach.body, {motion.start.p + lead * approach.velocity, motion.start.q});
    return Rest::slowed;
}

ImpactDecision LooseProjectiles::preSolve(Slot slot, const Approach& approach) const {
    const Shape shape = approach.target.shape;
    const bool isProjectile = context_.registry.slotOf(shape, ShapeRole::projectile) != noSlot ||
                              context_.registry.slotOf(port::bodyOf(shape), BodyRole::projectile) != noSlot;
    Approach met = approach;
    met.between.normal = normalAtSeam(context_.world, rule_, targets_, approach).value_or(approach.between.normal);
    ImpactDecision decision =
        isProjectile ? measureImpact(met) : decideImpact(tables_.projectiles[slot], targets_.optionsOf(shape), met);
    const auto askGame = [&] { return veto(eventQueue_.describe(slot, decision.data, shape)); };
    const Ruling ruling = veto ? context_.hook.trap().ask(Ruling::allow, askGame) : Ruling::allow;
    if (ruling != Ruling::allow) {
        decision.outcome = ruling == Ruling::pass ? Outcome::pass : Outcome::bounce;
        decision.data.depth = 0;
    }
    return decision;
}

void LooseProjectiles::pierce(Slot slot, const Approach& approach, const ImpactDecision& decision) {
    const Body target = port::bodyOf(approach.target.shape);
    const Vec2 change = (decision.keptSpeed - 1) * approach.velocity;
    exchangeImpulse(target, approach.body, impulseToChange(target, approach.body, change));
    beginPassage(context_.registry, tables_.projectiles[slot], approach.target, approach.between.normal);
    eventQueue_.addPierced(slot, decision.data, approach);
}

void LooseProjectiles::bounce(Slot slot, const Approach& approach, const ImpactDecision& decision) {
    ProjectileRow& row = tables_.projectiles[slot];
    if (decision.data.speed >= hitSpeed && !continuesRebound(row, approach)) {
        row.rebound = reboundFrom(approach, tables_.clock, context_.stepping.timeStep);
        row.rebound.point -= approach.targetTransform.p;
        row.reboundShape = context_.registry.track(approach.target.shape).self;
        eventQueue_.addBounced(slot, decision.data, approach);
    }
}

Rebound reboundFrom(const Approach& approach, double clock, float timeStep) {
    return {approach.between.point, approach.between.normal, clock + reboundTime + 2.0 * timeStep, clock, timeStep};
}

// A glancing tip catches on the seams between tiles, so a corner, or a face below the surface, belongs to it too.
bool belongsTo(const Rebound& rebound, const ProjectileRow& row, const Approach& approach, double clock,
               float timeStep) {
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

bool LooseProjectiles::continuesRebound(const ProjectileRow& row, const Approach& approach) const {
    const Shape shape = tables_.clock < row.rebound.until ? context_.registry.shape(row.reboundShape) : Shape{};
    if (isNone(shape)) {
        return false;
    }
    Rebound rebound = row.rebound;
    // The surface is taken where it is at the new touch, as the bounce may have knocked it away.
    const bool isTarget = same(port::bodyOf(shape), port::bodyOf(approach.target.shape));
    rebound.point += isTarget ? approach.targetTransform.p : port::transformOf(port::bodyOf(shape)).p;
    rebound.seen = tables_.clock;
    return belongsTo(rebound, row, approach, tables_.clock, context_.stepping.timeStep);
}

// A sheet may be made of tiles or of a chain's segments. What joins the pierced part, is thin, and lies beside it
// rather than behind it, is the same sheet, and must not catch the shaft.
bool LooseProjectiles::continuesSheet(const ProjectileRow& row, Part pierced, Vec2 entry, Part next) const {
    if (lengthSquared(entry) == 0 || !targets_.optionsOf(next.shape).pierceable) {
        return false;
    }
    const Convex sheet = port::worldConvexOf(pierced);
    const Convex part = port::worldConvexOf(next);
    const float front = extent(part, entry);
    return front >= extent(sheet, entry) - contactGap / 4 &&
           front + extent(part, -entry) <= row.options.maxDepth * diagonalOf(row) &&
           separation(sheet, part).distance <= contactGap;
}

const Passage* LooseProjectiles::sheetOf(const ProjectileRow& row, const Approach& approach) const {
    for (const Passage& passage : row.passages) {
        const Shape shape = context_.registry.shape(passage.shape);
        if (!isNone(shape) && continuesSheet(row, {shape, passage.child}, passage.entry, approach.target)) {
            return &passage;
        }
    }
    return nullptr;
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
        if (slot == noSlot || tables_.projectiles[slot].grip || !port::isDynamic(body)) {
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
    diverted_.clear();
    unpredicted_.drain([this](const Surprise& surprise) { settle(surprise); });
    for (const InFlight& flight : flying_) {
        if (port::isValid(context_.world, flight.body) &&
            lengthSquared(port::velocityOf(flight.body) - flight.velocity) > hitSpeed * hitSpeed) {
            reportKnock(flight);
        }
    }
}

// Something that was itself knocked in this step can hit a projectile where no sweep saw it coming. By now the engine
// has made that a bounce, off the contact that best explains the change of velocity.
void LooseProjectiles::reportKnock(const InFlight& flight) {
    const ProjectileRow* row = tables_.projectiles.isUsed(flight.slot) ? &tables_.projectiles[flight.slot] : nullptr;
    if (row == nullptr || row->grip || tables_.clock < row->rebound.until ||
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
    bounce(flight.slot, approach, decision);
}

// The engine's bounce is taken back first. It was an exchange between the two, so their momentum is as it was.
void LooseProjectiles::settle(const Surprise& surprise) {
    const auto& [slot, approach, velocity, spin] = surprise;
    ProjectileRow& row = tables_.projectiles[slot];
    const bool diverted = std::find(diverted_.begin(), diverted_.end(), slot) != diverted_.end();
    if (diverted || !port::isValid(context_.world, approach.body) ||
        !port::isValid(context_.world, approach.target.shape) || continuesRebound(row, approach)) {
        return;
    }
    const ImpactDecision decision = preSolve(slot, approach);
    if (decision.outcome == Outcome::bounce) {
        bounce(slot, approach, decision);
        return;
    }
    diverted_.push_back(slot);
    const Body target = port::bodyOf(approach.target.shape);
    port::setTransform(approach.body, placeOfTouch(approach));
    const Vec2 impulse = port::massOf(approach.body) * (velocity - port::velocityOf(approach.body));
    const float angularImpulse = port::inertiaOf(approach.body) * (spin - port::spinOf(approach.body));
    exchangeImpulse(target, approach.body, impulse, angularImpulse);
    if (decision.outcome == Outcome::stick) {
        stuck_.stick(slot, approach, decision);
    } else if (decision.outcome == Outcome::pierce) {
        pierce(slot, approach, decision);
    } else {
        beginPassage(context_.registry, row, approach.target);
    }
}

} // namespace knack::inline KNACK_PORT::detail
