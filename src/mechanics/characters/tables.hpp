#pragma once

#include "base/event_list.hpp"
#include "world/registry.hpp"

#include <knack/characters.hpp>

#include <optional>

namespace knack::inline KNACK_PORT::detail {

/// One solid shape of a character.
struct CharacterShape {
    ShapeRef shape{};
    Material own{};                                          ///< What the game gave it.
    std::optional<std::array<Vec2, maxVertices>> standing{}; ///< Its vertices, while it is squashed.
};

/// What one step hands on to the next.
struct CharacterMotion {
    /// As the controller left it. Any difference from the body's is a blow, from the solver or the game.
    Vec2 velocity{0, 0};
    Vec2 up{0, 0};   ///< Zero before its first step.
    float drift = 0; ///< The sideways speed of the ground that it is on, or has left.
    float knockbackTime = 0;
    float groundGrace = -1; ///< How much longer a jump off the ground works. Negative once it doesn't.
    float wallGrace = -1;   ///< The same for the wall.
    float awayFromWall = 0; ///< The side of that wall: 1 for its right, −1 for its left.
    float jumpGrace = -1;   ///< How much longer a press of jump counts.
    int airJumpsMade = 0;
    bool dropPressed = false; ///< Since the last step.
    bool rising = false;      ///< In a jump of its own.
    bool underCeiling = false;
    bool crushed = false;
    CharacterMove move{};
};

/// Where a step left a character and its ground, to tell whether the game has placed either since.
struct GroundAnchor {
    std::uint64_t fingerprint = 0; ///< Of the ground's shape.
    Transform ground{};
    Vec2 position{0, 0};
};

struct Character {
    BodyRef body{};
    CharacterOptions options{};
    float floorCosine = 0; ///< As in Footing.
    CharacterInput input{};
    CharacterMotion motion{};
    CharacterState state{};
    GroundAnchor anchor{};
    std::vector<CharacterShape> shapes{};
    std::vector<ShapeRef> refused{}; ///< The shapes whose contacts with it the game turned off in the last step.

    [[nodiscard]] std::size_t heapBytes() const { return heapBytesOf(shapes, refused); }
};

struct CharacterTables {
    SlotTable<Character> characters;
    EventList<CharacterEvent> events;

    [[nodiscard]] std::size_t heapBytes() const { return heapBytesOf(characters, events); }
};

} // namespace knack::inline KNACK_PORT::detail
