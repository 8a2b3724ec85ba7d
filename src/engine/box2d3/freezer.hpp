#pragma once

#include "engine/box2d3/access.hpp"

#include <span>
#include <vector>

namespace knack::inline KNACK_PORT::detail::port {

/// Freezes bodies by putting them to sleep, and keeps the velocities that sleep discards. The engine itself wakes one
/// that a moving body runs into.
class Freezer {
public:
    void freezeAllBut(World world, std::span<const Body> keep);
    void thaw(Body body);
    void thaw(Joint joint);
    /// Thaws what has woken since the last call.
    void thawJoined(World world);
    [[nodiscard]] bool isFrozen(Body body) const;

private:
    enum class State : std::uint8_t { frozenAsleep, frozenAwake, thawed };

    struct Entry {
        State state = State::frozenAsleep;
        std::uint16_t generation = 0; ///< Of a body that was awake.
        Vec2 velocity{0, 0};
        float spin = 0;
    };

    void thawOne(Body body);

    std::vector<Entry> entries_; ///< By the bodies' indices.
    std::vector<Body> awake_;
    std::vector<Body> unvisited_; ///< Thawed bodies whose neighbours are yet to be.
};

} // namespace knack::inline KNACK_PORT::detail::port
