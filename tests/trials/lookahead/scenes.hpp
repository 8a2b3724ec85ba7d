#pragma once

#include <knack/mechanics.hpp>
#include <sandbox/sandbox.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace trials::lookahead {

/// The world that a scene's logic acts on: the real one, or a look-ahead's.
struct LogicStep {
    knack::Mechanics& mechanics;
    knack::Future* future = nullptr;
    int step = 0;

    template <typename Native>
    [[nodiscard]] Native operator()(Native own) const {
        if constexpr (std::is_same_v<Native, knack::Joint>) {
            return future != nullptr ? future->joint(own) : own;
        } else {
            return future != nullptr ? future->body(own) : own;
        }
    }
};

/// A game under way, and what it will do in each of the coming steps.
struct Scene {
    sandbox::World world;
    knack::Mechanics mechanics{world.native()};
    std::vector<knack::Body> followed;
    std::function<void(const LogicStep&)> logic = [](const LogicStep&) {};
    std::optional<knack::Vicinity> vicinity;

    /// Takes a real step, with the logic of that step.
    void step(int number);
    /// Takes real steps without the logic.
    void settle(int steps);
};

using Builder = std::function<void(Scene&, sandbox::Random&)>;

/// A heap on rough ground beside a sensor, asleep or still settling, and a shot into it.
void buildPile(Scene& scene, sandbox::Random& random);
/// Machines with every kind of joint that the engine has, and a motor that the game reverses.
void buildMachines(Scene& scene, sandbox::Random& random);
/// Platforms, belts, arrows, aimed shots and blasts, all at once.
void buildArena(Scene& scene, sandbox::Random& random);
/// A shot at a heap in a wide, busy level, with far bodies on their way to meet it.
void buildWideLevel(Scene& scene, sandbox::Random& random, int ledges);
/// A level as it is, with one of its bodies given a shove.
void buildFromLevel(Scene& scene, sandbox::Random& random, const sandbox::Level& level);

/// A box, ball or wedge about a metre wide.
sandbox::BodyDef rubble(sandbox::Random& random, knack::Vec2 position);
/// Ground from x = 15 to -15 that stays within half a metre above `height`.
sandbox::BodyDef roughGround(sandbox::Random& random, float height);

} // namespace trials::lookahead
