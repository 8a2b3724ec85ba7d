// The characters' part in a step.

#include "engine/editing.hpp"
#include "engine/steering.hpp"
#include "mechanics/characters/figure.hpp"
#include "mechanics/characters/system.hpp"
#include "world/forces.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// The solver's change to a planned velocity is rounding if it is less than this.
constexpr MetresPerSecond leastBlow{0.002f};

} // namespace

void CharacterSystem::beforeStep() {
    moving_.resize(tables.characters.empty() ? 0 : tables.characters.slotCount());
    tables.characters.forEach([this](Slot slot, Character& character) {
        const Body body = context_.registry.body(character.body);
        if (!isNone(body) && (port::isAwake(body) || !mayGoOnSleeping(character, body))) {
            start(slot, character, body);
        }
    });
}

// The engine wakes a body whose ground is destroyed or pushed, but not one whose ground is placed or starts to move.
bool CharacterSystem::mayGoOnSleeping(const Character& character, Body body) const {
    const CharacterInput& input = character.input;
    const CharacterMotion& motion = character.motion;
    const Support& ground = character.state.ground;
    const bool isIdle = input.move == 0 && input.climb == 0 && !input.drop && !motion.dropPressed &&
                        motion.jumpGrace < 0 && motion.move.duration <= 0 &&
                        character.state.crouched == (input.crouch && character.options.crouchHeight > 0);
    if (character.state.swimming) {
        return isIdle && port::transformOf(body).p == character.anchor.position;
    }
    return isIdle && character.state.grounded && isSimulated(body) &&
           isStillThere(context_, ground, character.anchor) &&
           port::transformOf(ground.body) == character.anchor.ground &&
           port::transformOf(body).p == character.anchor.position &&
           lengthSquared(port::velocityAt(ground.body, ground.point)) == 0 &&
           (port::isDynamic(ground.body) || lengthSquared(ground.velocity) == 0) &&
           upFor(context_, body, character.options.up) == motion.up;
}

void CharacterSystem::start(Slot slot, Character& character, Body body) {
    const CharacterEvent subject{context_.handleAt<CharacterId>(tables.characters, slot), body};
    Controller controller{services_, character, subject, tables.events};
    if (!isSimulated(body)) {
        controller.suspend();
        return;
    }
    port::wake(body);
    adoptShapes(context_.registry, character, slot, body);
    if (const std::optional<CharacterPlan> plan = controller.plan()) {
        const Moving& moving = moving_[slot] = {body, *plan, port::gravityScaleOf(body), port::linearDampingOf(body)};
        port::setGravityScale(body, 0);
        if (moving.damping != 0) {
            port::setDamping(body, 0, port::angularDampingOf(body));
        }
        port::drive(body, plan->velocity + plan->press);
    }
    character.refused.clear();
}

// The plan has found a way past all that can't yield, though the straight line to its end may cut a corner.
bool CharacterSystem::keepsContact(const PreSolveContext& call, Side side, const Moving& moving) const {
    port::Contact& contact = call.contact;
    const float timeStep = context_.stepping.timeStep;
    const Body other = call.body(opposite(side));
    const BodyKind kind = port::kindOf(other);
    if (contact.isContinuous()) {
        return kind == BodyKind::dynamic ||
               timeStep * length(port::velocityOf(moving.body) - moving.plan.velocity) > insideDepth;
    }
    const Vec2 towards = side == Side::a ? contact.normal() : -contact.normal();
    if (kind == BodyKind::dynamic) {
        const float rise = dot(moving.plan.climb, towards);
        return rise <= insideDepth || contact.allowClosing(rise);
    }
    float closing = dot(moving.plan.velocity, towards);
    if (kind == BodyKind::kinematic) {
        const Manifold manifold = contact.manifold();
        closing -= std::min(dot(port::velocityAt(other, manifold.points[0].point), towards),
                            dot(port::velocityAt(other, manifold.points[manifold.count - 1].point), towards));
    }
    return contact.allowClosing(timeStep * closing);
}

bool CharacterSystem::preSolve(const PreSolveContext& call) const {
    const auto keeps = [&](Side side) {
        const Slot slot = call.slot(side, ShapeRole::character);
        return slot >= moving_.size() || isNone(moving_[slot].body) || keepsContact(call, side, moving_[slot]);
    };
    return keeps(Side::a) && keeps(Side::b);
}

void CharacterSystem::overrule(const PreSolveContext& call) {
    for (const Side side : {Side::a, Side::b}) {
        if (const Slot slot = call.slot(side, ShapeRole::character); slot != noSlot) {
            refusals_.add(call.contact.order(), {slot, call.part(opposite(side)).shape});
        }
    }
}

void CharacterSystem::giveBack(const Moving& moving) {
    if (!isNone(moving.body)) {
        port::setGravityScale(moving.body, moving.gravityScale);
        if (moving.damping != 0) {
            port::setDamping(moving.body, moving.damping, port::angularDampingOf(moving.body));
        }
    }
}

// The body gets the velocity that the move ends with, and whatever the solver did to the planned one.
void CharacterSystem::finish(Character& character, Body body, const CharacterPlan& plan) const {
    const CharacterMotion& motion = character.motion;
    if (port::isAwake(body)) {
        const Vec2 blow = port::velocityOf(body) - plan.velocity - plan.gain;
        port::drive(body, lengthSquared(blow) > leastBlow * leastBlow ? motion.velocity + blow : motion.velocity);
    }
    character.anchor.position = port::transformOf(body).p;
    if (character.state.grounded && port::isValid(context_.world, character.state.ground.body)) {
        character.anchor.ground = port::transformOf(character.state.ground.body);
    }
}

void CharacterSystem::afterStep() {
    for (Slot slot = 0; slot < moving_.size(); ++slot) {
        if (const Moving& moving = moving_[slot]; port::isValid(context_.world, moving.body)) {
            giveBack(moving);
            finish(tables.characters[slot], moving.body, moving.plan);
        }
    }
    moving_.clear();
    refusals_.drain([this](const Refusal& refusal) {
        const Body body = context_.registry.body(tables.characters[refusal.character].body);
        if (port::isValid(context_.world, refusal.shape) && !isNone(body)) {
            tables.characters[refusal.character].refused.push_back(context_.registry.track(refusal.shape).self);
            port::wake(body);
        }
    });
    tables.events.publish();
}

} // namespace knack::inline KNACK_PORT::detail
