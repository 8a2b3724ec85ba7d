// The move that a character's input asks for: running, jumping, falling and climbing.

#include "engine/editing.hpp"
#include "mechanics/characters/controller.hpp"
#include "world/forces.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// Sums of time steps are rounded, so a timer is allowed this share of a step.
constexpr float timerSlack = 0.01f;
/// A field's sideways push shifts the speed that a character makes for, by as much as it gives in this many seconds.
constexpr float pushTime = 0.25f;
/// A swimmer that is left alone floats with this share of it under water, and can jump with up to the second.
constexpr float floatingShare = 0.75f;
constexpr float deepestJumpShare = 0.9f;
/// Its upward speed for each share that it lies too deep.
constexpr MetresPerSecond surfacingSpeed{4};
/// It changes velocity by this many times its top speed in a second, and besides loses this share of the excess.
constexpr float swimResponse = 4;

float approach(float value, float target, float most) {
    return value + std::clamp(target - value, -most, most);
}

} // namespace

SlideRequest Controller::chooseMove() {
    if (ground_) {
        setGrounded(true);
    }
    absorbBlow();
    if (ground_ || ladder_) {
        motion_.groundGrace = options_.coyoteTime;
        motion_.airJumpsMade = 0;
        motion_.drift = dot(ground_ ? ground_->support.velocity + placedVelocity_ : ladder_->velocity, right_);
    }
    if (state_.swimming) {
        motion_.groundGrace = fields_.submerged < deepestJumpShare ? 0 : -1;
        motion_.airJumpsMade = 0;
        motion_.drift = 0;
    }
    if (state_.onWall) {
        motion_.wallGrace = options_.coyoteTime;
        motion_.awayFromWall = std::copysign(1.0f, dot(state_.wallNormal, right_));
    }

    SlideRequest request;
    if (motion_.move.duration > 0) {
        request = continueOwnMove();
    } else {
        if (!state_.swimming || motion_.groundGrace >= 0) {
            tryJump();
        }
        request = ladder_ ? climb(*ladder_) : (ground_ ? run(*ground_) : (state_.swimming ? swim() : fly()));
    }
    for (float* timer : {&motion_.groundGrace, &motion_.wallGrace, &motion_.jumpGrace, &motion_.knockbackTime}) {
        *timer = std::max(-1.0f, *timer - (1 - timerSlack) * timeStep_);
    }
    return request;
}

// Knockback lasts as long as it takes to brake away the speed that the blow left in its own direction. So a blow that
// only slows the character, as a crate in its way does, costs it no control.
void Controller::absorbBlow() {
    const Vec2 along = ground_ ? ground_->tangent : right_;
    const float sideways = dot(blow_, along);
    if (ground_ && !ground_->dynamic && !isNone(state_.ground.shape)) {
        const float slip = (1 - ground_->grip) * dot(ground_->support.velocity - state_.ground.velocity, along);
        state_.speed += sideways - slip;
    } else {
        state_.speed = dot(velocity_, along) - (ground_ ? dot(ground_->support.velocity, along) : motion_.drift);
    }
    const float gained = std::min(std::abs(sideways), std::copysign(1.0f, sideways) * state_.speed);
    if (gained > options_.knockbackBraking * timeStep_) {
        motion_.knockbackTime = std::max(motion_.knockbackTime, gained / options_.knockbackBraking);
    }
    motion_.rising = motion_.rising && std::abs(dot(blow_, up_)) <= gravity() * timeStep_;
}

void Controller::tryJump() {
    const bool offGround = motion_.groundGrace >= 0;
    const bool offWall = !offGround && motion_.wallGrace >= 0 && options_.wallJumpSpeed > 0;
    if (motion_.jumpGrace < 0 || !(offGround || offWall || motion_.airJumpsMade < options_.airJumps)) {
        return;
    }
    const float launch = 2 * options_.jumpHeight / options_.jumpTime;
    float sideways = dot(velocity_, right_);
    float upward = launch;
    if (ground_) {
        sideways = motion_.drift + state_.speed * dot(ground_->tangent, right_);
        upward += dot(ground_->support.velocity + placedVelocity_, up_);
        pushOff(*ground_, launch * up_);
    } else if (offWall) {
        sideways = motion_.drift + motion_.awayFromWall * options_.wallJumpSpeed;
    } else if (!offGround) {
        ++motion_.airJumpsMade;
    }
    velocity_ = sideways * right_ + upward * up_;
    ground_.reset();
    ladder_.reset();
    state_.climbing = state_.swimming = false;
    motion_.rising = true;
    motion_.jumpGrace = motion_.groundGrace = motion_.wallGrace = -1;
    report(CharacterEventKind::jumped, launch);
}

// Against a body, the acceleration is a force. All at once, it would beat that body's friction in the first sub-step.
float Controller::steer(float& speed, Vec2 along, float acceleration, float braking) {
    const float target = input_.move * (state_.crouched ? options_.crouchSpeed : options_.runSpeed) +
                         pushTime * dot(fields_.push, along);
    const bool slows = speed * (target - speed) < 0;
    float rate = slows ? braking : acceleration;
    if (motion_.knockbackTime > 0) {
        rate = std::min(rate, options_.knockbackBraking);
    }
    if (!ground_ && slider_.isSteepTowards((target - speed) * along)) {
        rate = 0;
    }
    const bool pushes = slider_.isPushing((target - speed) * along);
    rate = pushes ? std::min(rate, options_.pushForce / port::massOf(body_)) : rate;
    const float before = std::exchange(speed, approach(speed, target, rate * timeStep_));
    if (pushes) {
        gain_ = (speed - before) * along;
        port::applyForce(body_, (port::massOf(body_) / timeStep_) * gain_);
    }
    return timeStep_ * (pushes ? before : (before + speed) / 2);
}

SlideRequest Controller::run(const Ground& ground) {
    const float before = state_.speed;
    const float distance =
        steer(state_.speed, ground.tangent, ground.grip * options_.acceleration, ground.grip * options_.braking);
    pushOff(ground, (state_.speed - before) * ground.tangent);
    press_ = loadGround(ground);
    velocity_ = ground.support.velocity + placedVelocity_ + state_.speed * ground.tangent;
    return {.shift = ground.shift + distance * ground.tangent, .groundShift = ground.shift, .grounded = true};
}

SlideRequest Controller::fly() {
    float sideways = dot(velocity_, right_) - motion_.drift;
    const float distance = steer(sideways, right_, options_.airAcceleration, options_.airBraking);
    float upward = dot(velocity_, up_);
    const float rise = fall(upward);
    velocity_ = (motion_.drift + sideways) * right_ + upward * up_;
    return {.shift = (timeStep_ * motion_.drift + distance) * right_ + rise * up_,
            .cornerCorrection = motion_.rising ? options_.cornerCorrection : 0};
}

// The mean of the two speeds gives the exact parabola. The step in which a jump peaks ends at the apex, so the jump has
// its height at any step rate.
float Controller::fall(float& upward) {
    const float scale =
        upward <= 0 ? options_.fallGravity : (motion_.rising && !input_.jump ? options_.releaseGravity : 1);
    const float pull = (updraught() > gravity() ? 1 : scale) * gravity() - updraught();
    if (motion_.rising && upward > 0 && upward <= (1 + timerSlack) * pull * timeStep_) {
        motion_.rising = false;
        const float last = std::exchange(upward, 0.0f);
        return last * last / (2 * pull);
    }
    const bool slides = options_.wallSlideSpeed > 0 && state_.onWall && input_.move * motion_.awayFromWall < 0;
    const float before = slides ? std::max(upward, -options_.wallSlideSpeed) : upward;
    const float limit = pull < 0 ? options_.maxFallSpeed : (slides ? -options_.wallSlideSpeed : -options_.maxFallSpeed);
    upward = approach(before, limit, std::abs(pull) * timeStep_);
    return timeStep_ * (before + upward) / 2;
}

float Controller::updraught() const {
    const float felt = length(fields_.gravity);
    return dot(fields_.push, up_) * (felt > 0 ? gravity() / felt : 1);
}

// A held jump swims up. No stroke lifts it out of the water, so it stays at the surface until it jumps.
SlideRequest Controller::swim() {
    const float floating = surfacingSpeed * (fields_.submerged - floatingShare);
    const float stroke = (input_.jump ? 1 : input_.climb) * options_.swimSpeed;
    const float upward = stroke < 0 || (stroke > 0 && fields_.submerged > deepestJumpShare) ? stroke : floating;
    const Vec2 change = fields_.current + (input_.move * options_.swimSpeed) * right_ + upward * up_ - velocity_;
    const float most = swimResponse * timeStep_ * (options_.swimSpeed + length(change));
    velocity_ += length(change) > most ? most * unit(change) : change;
    return {.shift = timeStep_ * velocity_, .afloat = true};
}

SlideRequest Controller::climb(const LadderHold& ladder) {
    const float upward = std::min(input_.climb * options_.climbSpeed, std::max(0.0f, ladder.rise) / timeStep_);
    velocity_ = ladder.velocity + (input_.move * options_.climbSpeed) * right_ + upward * up_;
    return {.shift = timeStep_ * velocity_};
}

SlideRequest Controller::continueOwnMove() {
    CharacterMove& move = motion_.move;
    move.duration = move.duration > (1 + timerSlack) * timeStep_ ? move.duration - timeStep_ : 0;
    motion_.rising = false;
    motion_.knockbackTime = 0;
    if (!ground_ || dot(move.velocity, up_) > gravity() * timeStep_) {
        ground_.reset();
        velocity_ = move.velocity;
        return {.shift = timeStep_ * velocity_, .cornerCorrection = options_.cornerCorrection};
    }
    state_.speed = dot(move.velocity, right_);
    press_ = loadGround(*ground_);
    velocity_ = ground_->support.velocity + state_.speed * ground_->tangent;
    return {.shift = ground_->shift + (timeStep_ * state_.speed) * ground_->tangent,
            .groundShift = ground_->shift,
            .grounded = true};
}

// Only the part along the normal is applied, so that the frictionless body doesn't creep. That is also the part that
// turns a see-saw. The weight is the world's, so it balances a crate of the same mass.
Vec2 Controller::loadGround(const Ground& ground) const {
    if (!ground.dynamic) {
        return {0, 0};
    }
    const Vec2 normal = ground.support.normal;
    const float felt = length(services_.context.fields->gravityOn(body_));
    port::applyForce(body_, (-port::massOf(body_) * (felt > 0 ? felt : gravity()) * dot(normal, up_)) * normal);
    return std::min(0.0f, dot(velocity_ - ground.support.velocity, normal)) * normal;
}

// The character gets all of its change of velocity, however light the ground is. So the ground's own change is limited
// to half of that, or the two would shake each other.
void Controller::pushOff(const Ground& ground, Vec2 change) const {
    if (!ground.dynamic || lengthSquared(change) == 0) {
        return;
    }
    const Body body = ground.support.body;
    const Vec2 arm = ground.support.point - port::centreOf(body);
    const float lever = cross(arm, unit(change));
    const float mobility = inverseOrZero(port::massOf(body)) + lever * lever * inverseOrZero(port::inertiaOf(body));
    const Vec2 impulse = -std::min(port::massOf(body_), inverseOrZero(2 * mobility)) * change;
    port::applyImpulse(body, impulse, cross(arm, impulse));
}

} // namespace knack::inline KNACK_PORT::detail
