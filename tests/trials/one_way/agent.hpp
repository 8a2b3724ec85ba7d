#pragma once

#include "one_way/game.hpp"

namespace trials::one_way {

/// What the agent can see of its hero.
struct Situation {
    bool grounded = false;
    bool critical = false; ///< Its feet are within 15 cm of a deck's top, and have only just come there.
};

/// A player who runs, turns, jumps, dashes and climbs down, in a game that does anything between steps.
class Agent {
public:
    explicit Agent(Random& random);
    Move next(const Game& game, Situation situation);

private:
    /// Whether something happens that does `rate` times a second, and far more often at the worst moments.
    bool happens(float rate);
    void steer(const Game& game, Situation situation, Move& move);
    void climb(Situation situation, Move& move);
    void meddle(const Game& game, Move& move);

    Random& random_;
    float rate_;     ///< Steps a second, or 0 for an uneven rate.
    float meddling_; ///< How often the game does each unusual thing, in a second.
    bool wraps_;
    float timeStep_ = 0;
    bool critical_ = false;
    float run_ = 0;
    float dashLeft_ = 0;  ///< Seconds.
    float climbLeft_ = 0; ///< Seconds.
    float climbSpeed_ = 0;
    Presence presence_ = Presence::dynamic;
    int absenceLeft_ = 0; ///< Steps.
};

} // namespace trials::one_way
