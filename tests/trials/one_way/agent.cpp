#include "one_way/agent.hpp"

namespace trials::one_way {

Agent::Agent(Random& random)
    : random_{random}, rate_{random.pick({15.0f, 20.0f, 30.0f, 60.0f, 60.0f, 60.0f, 120.0f, 240.0f, 0.0f})},
      meddling_{random.pick({0.0f, 0.1f, 0.4f})}, wraps_{random.chance()} {}

bool Agent::happens(float rate) {
    constexpr float criticalSeconds = 0.25f; // A critical step counts for this long.
    return random_.chance(rate * (critical_ ? criticalSeconds : timeStep_));
}

void Agent::steer(const Game& game, Situation situation, Move& move) {
    dashLeft_ -= timeStep_;
    if (happens(1.2f)) {
        run_ = random_.sign() * random_.pick({0.0f, 1.0f, 1.0f, 1.0f}) * random_.uniform(1, 14);
    }
    if (happens(0.3f)) {
        dashLeft_ = random_.uniform(0.05f, 0.25f);
    }
    const float x = game.feet().x;
    if (std::abs(x) > levelHalfWidth && wraps_) {
        move.carry.x = -std::copysign(2 * levelHalfWidth, x);
    } else if (std::abs(x) > levelHalfWidth) {
        run_ = -std::copysign(std::max(1.0f, std::abs(run_)), x);
    }
    move.run = dashLeft_ > 0 ? std::copysign(24.0f, run_) : run_;
    if (dashLeft_ > 0) {
        move.rise = 0;
    } else if (situation.grounded && happens(1.5f)) {
        move.rise = random_.uniform(2, 11);
    } else if (happens(0.2f)) {
        move.rise = random_.uniform(-25, 10);
    }
    // Standing still, it leaves the body alone, so that it can fall asleep.
    if (move.run == 0 && !move.rise && std::abs(velocity(game.hero).x) < 1e-3f) {
        move.run.reset();
    }
}

void Agent::climb(Situation situation, Move& move) {
    climbLeft_ -= timeStep_;
    if (situation.grounded && climbLeft_ <= 0 && presence_ == Presence::dynamic && happens(0.25f)) {
        move.request = Request::drop;
        climbLeft_ = random_.chance() ? random_.uniform(0.2f, 1.5f) : 0;
        climbSpeed_ = random_.pick({0.0f, 1.0f, 1.0f}) * random_.logUniform(0.01f, 2);
    } else if (happens(climbLeft_ > 0 ? 0.5f : 0.05f)) {
        move.request = Request::cancelDrop;
    }
    if (climbLeft_ > 0) {
        move.gravityScale = 0;
        move.run = 0;
        move.rise = -climbSpeed_;
    }
}

void Agent::meddle(const Game& game, Move& move) {
    if (happens(2 * meddling_)) {
        const float size = random_.logUniform(0.001f, 0.2f);
        move.carry += size * random_.direction();
    }
    if (happens(meddling_ / 2)) {
        move.carry = random_.point({-levelHalfWidth, groundHeight}, {levelHalfWidth, 5}) - game.feet();
    }
    if (happens(meddling_ / 2)) {
        move.worldShift = random_.point({-200, -200}, {200, 200}) - game.state().origin;
    }
    // It crouches and stands, tucks its legs in, or becomes something else.
    if (happens(meddling_)) {
        Figure figure = random_.chance(0.2f) ? anyFigure(random_) : game.figure();
        figure.drop = game.figure().drop;
        if (figure.foot != Foot::ball) {
            figure.height = figure.width + random_.uniform(0.1f, 1);
        }
        if (random_.chance()) {
            figure.drop += random_.sign() * random_.logUniform(0.02f, 0.3f);
        }
        move.figure = figure;
    }
    if (absenceLeft_ > 0) {
        --absenceLeft_;
        presence_ = absenceLeft_ == 0 ? Presence::dynamic : presence_;
    } else if (happens(meddling_)) {
        presence_ = random_.pick({Presence::kinematic, Presence::fixed, Presence::disabled});
        absenceLeft_ = random_.integer(1, 10);
    }
    move.presence = presence_;
}

Move Agent::next(const Game& game, Situation situation) {
    timeStep_ = 1 / (rate_ > 0 ? rate_ : random_.logUniform(15, 240));
    critical_ = situation.critical;
    Move move{.timeStep = timeStep_};
    steer(game, situation, move);
    meddle(game, move);
    climb(situation, move);
    return move;
}

} // namespace trials::one_way
