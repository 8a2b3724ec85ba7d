#pragma once

// A scripted track for a Player. It steers by where the player is, so it works on any engine and at any step rate.

#include "components/player.hpp"

namespace testbed {

struct Leg {
    enum class Kind {
        run,  ///< To `x`.
        jump, ///< Steering to `x`, until it lands.
        drop, ///< The same, through the platform.
        wait, ///< At `x`, until `ready`.
    };

    Kind kind = Kind::run;
    float x = 0;
    bool (*ready)(const SceneContext&) = nullptr;
};

class ScriptedRoute {
public:
    ScriptedRoute() = default;
    explicit ScriptedRoute(std::vector<Leg> legs) : legs_{std::move(legs)} {}

    /// The buttons for the coming step. Call it once a step.
    Input follow(const SceneContext& context, const Player& player);
    /// How many legs are done.
    [[nodiscard]] std::size_t progress() const { return done_; }

private:
    enum class Phase { starting, pressed, airborne };

    std::vector<Leg> legs_;
    std::size_t done_ = 0;
    Phase phase_ = Phase::starting;
};

} // namespace testbed
