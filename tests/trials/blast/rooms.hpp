#pragma once

// The level of the blasts' play: closed rooms with crates in and around them, and which room a thing is in.

#include <sandbox/sandbox.hpp>

#include <optional>
#include <vector>

namespace trials::blast {

/// A closed, regular polygon of walls, on one body whose origin is its middle.
class Room {
public:
    Room(sandbox::World& world, sandbox::Random& random, knack::Vec2 position);

    /// Replaces the walls by others on the same outline: edges, chains back to back, planks or tiles.
    void rebuild(sandbox::World& world, sandbox::Random& random);

    /// Whether all that is within `radius` of some points is inside or outside. Empty if it may reach into a wall.
    [[nodiscard]] std::optional<bool> holds(std::span<const knack::Vec2> points, float radius) const;

    static constexpr float radius = 3.5f; ///< Metres, from the middle to a corner.
    knack::Body body{};

private:
    [[nodiscard]] knack::Vec2 corner(int index, float distance = radius) const;

    int sides_;
    float thickness_ = 0; ///< Outwards from the outline, measured at the corners.
};

} // namespace trials::blast
