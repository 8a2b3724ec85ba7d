#pragma once

// The game of the look-ahead's play: every mechanic in one room, and a script that does all that a game may do.

#include <knack/knack.hpp>
#include <sandbox/sandbox.hpp>

#include <array>

namespace trials::lookahead {

/// It keeps no state outside the world and Knack, so a restored world goes on as it did before.
class ScriptedGame {
public:
    explicit ScriptedGame(std::uint64_t seed);

    /// The game's logic before one step. What it does depends only on the seed and on the world.
    void act(std::uint64_t seed);
    void step() { sandbox::must(mechanics.step(mechanics.stepping().timeStep)); }

    /// Of the bodies as the engine shows them, of Knack's state, and of the last step's events.
    using Hashes = std::array<std::uint64_t, 3>;
    [[nodiscard]] Hashes hashes() const;

    sandbox::World world;
    knack::Mechanics mechanics{world.native()};
    knack::Body room{}; ///< The first body, which stays. Its origin is the middle of its floor.

private:
    void addLedge(sandbox::Random& dice);
    void addCrate(sandbox::Random& dice);
    void addArrow(sandbox::Random& dice);
    void furnish(sandbox::Random& dice, knack::Body ledge);
    void meddle(sandbox::Random& dice, knack::Body body);
    [[nodiscard]] knack::Vec2 anySpot(sandbox::Random& dice) const;
};

} // namespace trials::lookahead
