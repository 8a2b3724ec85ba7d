// One hero of a random figure, moved by Knack or by a recipe. Its body's origin is at its feet.
#pragma once

#include "harness/course.hpp"
#include "recipes/characters.hpp"

namespace trials::characters {

using namespace sandbox;

enum class Approach { knack, footSensor, floating };

/// The methods of a family, each of which calls `make(approach)` with its name.
template <typename Make>
std::vector<Method> methodsOf(Make&& make) {
    return {make("knack", Approach::knack), make("foot_sensor", Approach::footSensor),
            make("floating", Approach::floating)};
}

class Runner {
public:
    static constexpr float stepHeight = 0.3f;

    Runner(Trial& trial, Approach chosen);

    /// Call it once the level is built.
    void spawn(Vec2 feet);
    void step(const knack::CharacterInput& input = {});
    /// Holds an input for a time, and calls `watch()` after each step.
    void hold(const knack::CharacterInput& input, float seconds, const std::function<void()>& watch = {});

    [[nodiscard]] bool isGrounded() const;
    [[nodiscard]] Vec2 feet() const { return position(body); }
    /// From the whole figure to the nearest shape of a body, less any skins, or at most 0.5 m.
    [[nodiscard]] double gapTo(Body other) const;

    Approach approach;
    World world;
    knack::Mechanics mechanics{world.native()};
    std::vector<ShapeDef> figure;
    float timeStep;
    float way; ///< 1 for a run to the right, or −1.
    recipes::Gait gait{};
    knack::CharacterOptions options{}; ///< But for those of the gait.
    Body body{};
    knack::CharacterId id{};
    std::function<void()> drive{}; ///< Moves the level before each step.

private:
    std::vector<Piece> outline_; ///< From the feet.
    recipes::FootSensorCharacter footSensor_;
    recipes::FloatingCharacter floating_;
};

} // namespace trials::characters
