#pragma once

// The level of a one-way play, and its hero, as plain data with geometry of their own.

#include "harness/family.hpp"

#include <sandbox/sandbox.hpp>

namespace trials::one_way {

using namespace sandbox;

/// The top of the solid ground under every level.
inline constexpr float groundHeight = -3;
/// The hero is wrapped, or turns round, this far from the middle.
inline constexpr float levelHalfWidth = 11;

enum class Foot { flat, ball, capsule, wheel };

/// An upright hero. Its body's origin is `drop` above its lowest point.
struct Figure {
    Foot foot = Foot::flat;
    float width = 1;
    float height = 1;
    float drop = 0;
    float friction = 0;

    [[nodiscard]] float radius() const { return foot == Foot::flat ? 0 : width / 2; }
    [[nodiscard]] std::vector<ShapeDef> shapes() const;
};

enum class Build { slab, chain, edges, tiles, tileBodies, tilesAndSolids };
enum class Drive { none, kinematic, placed };

/// One unbroken surface.
struct Deck {
    std::vector<Vec2> top{}; ///< From left to right, in the deck's frame.
    Build build = Build::slab;
    float thickness = 0;
    Drive drive = Drive::none;
    Vec2 velocity{0, 0}; ///< Out and back, if it is driven.
    float leg = 1;       ///< Seconds each way.

    /// The shape under the stretch from `top[i]`, unless it is a chain.
    [[nodiscard]] ShapeDef pieceAt(std::size_t i) const;
    [[nodiscard]] bool isSolidPiece(std::size_t i) const { return build == Build::tilesAndSolids && i / 2 % 3 == 1; }
    /// Of the top. Past an end, it is the end's.
    [[nodiscard]] float heightAt(float x) const;
};

struct Clearance {
    float height = 0;  ///< By which the hero could sink before it touched the top. Negative if it is in or under it.
    float slope = 0;   ///< Of the line along which they would touch.
    float overlap = 0; ///< How much of the hero's width is over the deck. If negative, `height` is from the near end.
};

/// `feet` is the middle of the hero's lowest level, in the deck's frame.
Clearance clearanceOf(const Deck& deck, const Figure& figure, Vec2 feet);
/// The same for the stretch from `deck.top[piece]` alone.
Clearance clearanceOfPiece(const Deck& deck, std::size_t piece, const Figure& figure, Vec2 feet);

Figure anyFigure(Random& random);
/// A floor across the level, and a few ledges, lifts and bowls above and below it.
std::vector<Deck> anyDecks(Random& random);

} // namespace trials::one_way
