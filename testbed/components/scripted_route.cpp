#include "components/scripted_route.hpp"

namespace testbed {

Input ScriptedRoute::follow(const SceneContext& context, const Player& player) {
    constexpr float nearEnough = 0.3f; // Metres.
    constexpr float braking = 0.08f;   // Seconds by which it lets go early.
    Input input;
    if (done_ == legs_.size()) {
        return input;
    }
    const Leg& leg = legs_[done_];
    const float toGo = leg.x - player.feet().x - braking * sandbox::velocity(player.body()).x;
    input.hold(Button::right, toGo > nearEnough).hold(Button::left, toGo < -nearEnough);

    bool finished = false;
    if (leg.kind == Leg::Kind::run) {
        finished = std::abs(toGo) <= nearEnough;
    } else if (leg.kind == Leg::Kind::wait) {
        finished = leg.ready(context);
    } else if (phase_ == Phase::starting && player.isGrounded()) {
        input.hold(leg.kind == Leg::Kind::jump ? Button::jump : Button::down);
        phase_ = Phase::pressed;
    } else if (phase_ == Phase::pressed && !player.isGrounded()) {
        phase_ = Phase::airborne;
    } else {
        finished = phase_ == Phase::airborne && player.isGrounded();
    }
    input.hold(Button::jump, leg.kind == Leg::Kind::jump && phase_ != Phase::starting && !finished);
    if (finished) {
        ++done_;
        phase_ = Phase::starting;
    }
    return input;
}

} // namespace testbed
