// What a character finds around it before its move, and what the move leaves it with.

#include "mechanics/characters/controller.hpp"

#include "engine/editing.hpp"
#include "mechanics/characters/figure.hpp"
#include "mechanics/surfaces/ground.hpp"
#include "world/forces.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// Even ground with no friction gives this share of the acceleration, so that nothing is stranded.
constexpr float leastGrip = 0.05f;
/// The sine of the sharpest bend that a run follows on dynamic ground, which may also be falling away.
constexpr float dynamicBend = 0.5f;
/// A slower landing doesn't bounce, as in the engines. Nor does a jolt of dynamic ground.
constexpr MetresPerSecond leastBounce{1.0f};
/// Ground that the game places faster than this has been teleported, and leaves its riders behind.
constexpr MetresPerSecond fastestPlacing{100.0f};
/// A stick that is held sideways also leans a little up or down, which must not take hold of a ladder.
constexpr float leastGrab = 0.3f;
/// A character swims when more than this share of it is under water, and goes on until less than the second is.
constexpr float wadingShare = 0.65f;
constexpr float leastSwimShare = 0.4f;

} // namespace

Controller::Controller(const CharacterServices& services, Character& character, const CharacterEvent& subject,
                       EventList<CharacterEvent>& events)
    : services_{services}, slider_{services.slider}, character_{character}, options_{character.options},
      input_{character.input}, motion_{character.motion}, state_{character.state}, subject_{subject}, events_{events},
      body_{subject.body}, timeStep_{services.context.stepping.timeStep},
      up_{upFor(services.context, body_, options_.up)}, right_{ySign() * rightOf(up_)},
      velocity_{port::velocityOf(body_)}, blow_{velocity_ - motion_.velocity},
      fields_{services.context.fields->effectOn(body_)} {}

std::optional<CharacterPlan> Controller::plan() {
    const bool isFirstStep = lengthSquared(motion_.up) == 0;
    turnUpright();
    followPlacedGround();
    if (!readSurroundings()) {
        suspend();
        return std::nullopt;
    }
    updateCrouch();
    if (isFirstStep) { // Starting out on the ground is no landing.
        state_.grounded = true;
        blow_ = velocity_;
        findGround();
        state_.grounded = ground_.has_value();
        blow_ = {0, 0};
    }
    findGround();
    const bool drops = std::exchange(motion_.dropPressed, false) || input_.drop;
    if (drops && dropThrough()) { // Down with jump is the usual way to ask for a drop, so that press is no jump.
        motion_.jumpGrace = motion_.groundGrace = -1;
    }
    if (drops) {
        state_.climbing = false;
    } else {
        updateLadder();
    }
    updateSwimming();

    const SlideOutcome outcome = slider_.slide(chooseMove());
    slider_.forEachEntered(outcome.shift, [&](Part part) { services_.oneWay.expectPass(body_, part); });
    finish(outcome);
    if (lengthSquared(press_) > 0) {
        press_ = slider_.clearShare(outcome.shift, timeStep_ * press_) * press_;
    }
    return CharacterPlan{(1 / timeStep_) * outcome.shift, press_, gain_, outcome.climbed * up_};
}

void Controller::suspend() {
    setGrounded(false);
    state_ = {.crouched = state_.crouched};
    motion_ = {.velocity = velocity_, .up = motion_.up};
}

bool Controller::readSurroundings() {
    if (!slider_.colliders.begin(body_, {up_, character_.floorCosine, options_.stepHeight}, timeStep_)) {
        return false;
    }
    slider_.gather(timeStep_ * velocity_, {.dynamicsYield = true, .ignored = character_.refused});
    return true;
}

void Controller::turnUpright() {
    const Vec2 before = std::exchange(motion_.up, up_);
    if (lengthSquared(before) == 0 || before == up_) {
        return;
    }
    const Transform pose = port::transformOf(body_);
    const Vec2 centre = port::centreOf(body_);
    const Rotation turn{dot(before, up_), cross(before, up_)};
    const bool wasInPlace = character_.anchor.position == pose.p;
    port::setTransform(body_, {centre + rotate(turn, pose.p - centre), compose(turn, pose.q)});
    if (wasInPlace) {
        character_.anchor.position = port::transformOf(body_).p;
    }
}

// The character is placed along with its ground, as far as the rest of the level lets it.
void Controller::followPlacedGround() {
    const GroundAnchor& anchor = character_.anchor;
    const Support& ground = state_.ground;
    if (!state_.grounded || !isStillThere(services_.context, ground, anchor)) {
        return;
    }
    const Transform now = port::transformOf(ground.body);
    if (now == anchor.ground) {
        return;
    }
    const Transform pose = port::transformOf(body_);
    const Vec2 carry = toWorld(now, toLocal(anchor.ground, ground.point)) - ground.point;
    if (pose.p != anchor.position || length(carry) > fastestPlacing * timeStep_ ||
        !slider_.colliders.begin(body_, {up_, character_.floorCosine, options_.stepHeight}, timeStep_)) {
        return;
    }
    port::setTransform(body_, {pose.p + slider_.follow(ground.body, carry, character_.refused), pose.q});
    placedVelocity_ = (1 / timeStep_) * carry;
}

void Controller::updateCrouch() {
    const bool wanted = input_.crouch && options_.crouchHeight > 0 && !state_.climbing;
    if (wanted == state_.crouched) {
        return;
    }
    Registry& registry = services_.context.registry;
    const Vec2 localUp = unrotate(port::transformOf(body_).q, up_);
    if (wanted) {
        squash(registry, character_, localUp, options_.crouchHeight);
        state_.crouched = true;
    } else if (slider_.hasHeadroom(squashedBy(registry, character_, localUp), character_.refused)) {
        unsquash(registry, character_);
        state_.crouched = false;
    }
    readSurroundings();
}

Controller::Ground Controller::groundOf(const MoverContact& contact) const {
    const Colliders& colliders = slider_.colliders;
    const Collider& collider = colliders.of(contact);
    const Shape shape = collider.target.part.shape;
    const SurfacePoint surface = surfaceUnder(services_.surfaces, colliders, contact);
    const bool bounces = surface.restitution > 0 && services_.surfaces.surfaceSlotOf(shape) != noSlot;
    return {.support = {shape, collider.body, colliders.origin() + contact.point, contact.surface,
                        (1 / timeStep_) * contact.shift + surface.velocity},
            .tangent = ySign() * rightOf(contact.surface),
            .shift = slider_.carryOf(contact) + timeStep_ * surface.velocity,
            .grip = surface.friction < options_.gripFriction
                        ? std::max(leastGrip, surface.friction / options_.gripFriction)
                        : 1,
            .restitution = bounces ? surface.restitution : 0,
            .dynamic = collider.dynamic,
            .oneWay = collider.oneWay};
}

// A character that was on the ground stays on it, unless it is thrown off faster than gravity brings it back in a step.
// One that comes from the air lands in its move, where it really meets the ground.
void Controller::findGround() {
    const std::optional<MoverContact> contact = slider_.groundAtStart();
    ground_ = contact ? std::optional{groundOf(*contact)} : std::nullopt;
    if (ground_) {
        const Support& support = ground_->support;
        const float leaving = dot(velocity_ - support.velocity, support.normal);
        const float clung = ground_->dynamic ? leastBounce : leaving - dot(blow_, support.normal);
        const float bend = ground_->dynamic ? dynamicBend * std::min(std::abs(state_.speed), options_.runSpeed) : 0;
        const float followed = bend + (options_.clings ? clung : 0);
        const float thrown = leaving - std::max(0.0f, followed);
        if (state_.grounded ? thrown > gravity() * timeStep_ : !state_.climbing) {
            ground_.reset();
        }
    }
}

bool Controller::dropThrough() {
    const std::optional<MoverContact> floor = state_.swimming ? slider_.groundAtStart() : std::nullopt;
    if (ground_ ? !ground_->oneWay : !(floor && slider_.colliders.of(*floor).oneWay)) {
        return false;
    }
    services_.oneWay.beginDrop(body_);
    readSurroundings();
    findGround();
    return true;
}

void Controller::updateLadder() {
    const bool tries = state_.climbing || (std::abs(input_.climb) >= leastGrab && !motion_.rising && !state_.crouched);
    ladder_ = tries && motion_.move.duration <= 0 ? findLadder(services_.context, slider_.colliders) : std::nullopt;
    if (ladder_ && ladder_->leadsDown && input_.climb < 0) {
        dropThrough();
    }
    const bool leavesGround = ladder_ && input_.climb > 0 && ladder_->rise > groundReach;
    state_.climbing = ladder_ && (!ground_ || leavesGround);
    if (state_.climbing) {
        ground_.reset();
    } else {
        ladder_.reset();
    }
}

void Controller::updateSwimming() {
    const bool isDeep = fields_.submerged > (state_.swimming && !ground_ ? leastSwimShare : wadingShare);
    state_.swimming = isDeep && options_.swimSpeed > 0 && !motion_.rising && !state_.climbing;
    if (state_.swimming || updraught() > gravity()) {
        ground_.reset();
    }
}

void Controller::finish(const SlideOutcome& outcome) {
    const float upward = dot(velocity_, up_);
    const Vec2 current = state_.swimming ? fields_.current : Vec2{0, 0};
    if (outcome.ground && !state_.swimming && !(ladder_ && input_.climb > 0)) {
        finishOnGround(groundOf(*outcome.ground), outcome);
    } else {
        setGrounded(false);
        velocity_ = slider_.clipped(velocity_, timeStep_);
        motion_.drift = outcome.wall && !ladder_ ? dot(outcome.wall->shift, right_) / timeStep_ : motion_.drift;
        state_.speed = dot(velocity_ - current, right_) - motion_.drift;
    }
    state_.upSpeed = state_.grounded ? 0 : dot(velocity_ - (ladder_ ? ladder_->velocity : current), up_);
    motion_.velocity = velocity_;
    motion_.rising = motion_.rising && dot(velocity_, up_) > 0;

    const std::optional<MoverContact> wall = slider_.wall();
    state_.onWall = wall.has_value();
    state_.wallNormal = wall ? wall->normal : Vec2{0, 0};
    state_.inMove = motion_.move.duration > 0;
    if (!std::exchange(motion_.underCeiling, outcome.hitCeiling) && outcome.hitCeiling) {
        report(CharacterEventKind::hitCeiling, std::max(0.0f, upward));
    }
    const bool stillSqueezed = motion_.crushed && slider_.isOverlapping();
    if (outcome.crushed && !motion_.crushed) {
        report(CharacterEventKind::crushed);
    }
    motion_.crushed = outcome.crushed || stillSqueezed;
}

// On ground that can't yield, the velocity becomes the ground's plus the run. Dynamic ground meets it in the solver.
void Controller::finishOnGround(const Ground& ground, const SlideOutcome& outcome) {
    const Support& support = ground.support;
    const Vec2 relative = velocity_ - support.velocity;
    if (!ground_) {
        const float impact = std::max(0.0f, -dot(relative, support.normal));
        setGrounded(false);
        setGrounded(true, impact);
        state_.speed = dot(relative, right_);
        if (ground.restitution * impact > leastBounce) {
            setGrounded(false);
            velocity_ += ((1 + ground.restitution) * impact) * support.normal;
            motion_.airJumpsMade = 0;
            return;
        }
    }
    if (outcome.wall && dot(outcome.blocked, right_) * state_.speed > 0) {
        const float wallSpeed = dot((1 / timeStep_) * outcome.wall->shift - support.velocity, ground.tangent);
        state_.speed = std::clamp(wallSpeed, std::min(0.0f, state_.speed), std::max(0.0f, state_.speed));
    }
    velocity_ = ground.dynamic && !outcome.wall ? velocity_ : support.velocity + state_.speed * ground.tangent;
    velocity_ = outcome.wall ? slider_.clipped(velocity_, timeStep_) : velocity_;
    state_.ground = support;
    state_.climbing = false;
    motion_.rising = false;
    character_.anchor.fingerprint = port::fingerprintOf(support.shape);
}

void Controller::setGrounded(bool grounded, float speed) {
    if (std::exchange(state_.grounded, grounded) != grounded) {
        report(grounded ? CharacterEventKind::landed : CharacterEventKind::leftGround, speed);
        state_.ground = {};
    }
}

void Controller::report(CharacterEventKind kind, float speed) {
    events_.add({subject_.character, body_, kind, speed});
}

} // namespace knack::inline KNACK_PORT::detail
