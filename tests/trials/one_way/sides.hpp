#pragma once

// Which side of each deck the hero is on, by geometry of the trial's own and the engine's contacts.

#include "one_way/agent.hpp"

namespace trials::one_way {

/// Feet more than this far under a top, in metres, are behind it. Between that and the top, either side is right.
inline constexpr float surelyBehind = -0.03f;
/// Feet from this far under a top to this far over it, in metres, stand on it.
inline constexpr float standingFrom = -0.01f;
inline constexpr float standingTo = 0.016f;

enum class Side { either, front, behind, dropping };

/// The hero and one deck.
struct Relation {
    Side side = Side::either;
    Side sideBefore = Side::either; ///< When the last step began.
    Clearance clearance{};
    bool touched = false;   ///< The last step solved a contact between them.
    bool fromFront = false; ///< It came to the deck from the front, however deep it has been since.
    int dropLeft = 0;       ///< The steps for which a request to drop may still count, once the hero has left.
    float sunkAtDrop = 0;   ///< How deep it stood when it was told to drop. Cancelling may put it back from there.
};

/// Whether the hero's centre is under the middle of a deck.
bool isThrough(const Deck& deck, const Game& game, std::size_t index);
/// Whether so much of a hero is over a deck that it can't slide off the end.
bool isWellOver(const Figure& figure, const Clearance& clearance);

class SideTracker {
public:
    SideTracker(const std::vector<Deck>& decks, const Game& game)
        : decks_{decks}, game_{game}, relations_(decks.size()) {}

    /// `centreBefore` is where the hero's centre was before the game's move.
    void afterMove(const Move& move, Vec2 centreBefore);
    void afterStep(const Move& move);
    /// Solid shapes have let the hero through too.
    void forgetSide(std::size_t deck) { relations_[deck].side = Side::either; }

    [[nodiscard]] const std::vector<Relation>& relations() const { return relations_; }
    [[nodiscard]] Situation situation() const { return situation_; }
    /// Whether the hero is on a gentle stretch of a deck, not leaving it, and not told to drop.
    [[nodiscard]] bool stands(std::size_t deck) const;
    /// Whether the last step took the hero over one of a deck's solid tiles, which ends a drop.
    [[nodiscard]] bool crossedSolidTile(std::size_t deck) const;

private:
    enum class Phase { moved, stepped };

    void noteTeleport(Vec2 centreBefore);
    void noteRequest(Request request);
    void readContacts();
    void observe(Phase phase);
    [[nodiscard]] Side nextSide(std::size_t deck, const Clearance& last, Phase phase) const;
    /// Whether the last step had the chance to hold the hero on a deck, and didn't.
    [[nodiscard]] bool wasLetIn(std::size_t deck) const;

    /// How deep the hero is in what carries it, other than one deck.
    [[nodiscard]] float sinkBeside(std::size_t deck) const;
    /// Whether `matches(index, clearance)` for one of the stretches of a deck that are near the hero.
    template <typename Matches>
    [[nodiscard]] bool anyPiece(std::size_t deck, Matches matches) const;
    /// Whether the hero is in one of a deck's solid tiles, which pushes it out whichever way is shortest.
    [[nodiscard]] bool isInSolidTile(std::size_t deck) const;
    /// Whether a deck rises out of the ground that carries the hero, under its feet. It may go up that as up a ramp,
    /// though it is still behind the stretch that came down to the ground.
    [[nodiscard]] bool isAtRampFoot(std::size_t deck) const;

    const std::vector<Deck>& decks_;
    const Game& game_;
    std::vector<Relation> relations_;
    Situation situation_;
    bool started_ = false;
    bool colliding_ = true;
    bool wasColliding_ = true; ///< In the step before, and in the same place. Box2D 2.4 takes a step to make contacts.
    bool onSolid_ = false;     ///< A deck's solid tile holds the hero up.
    float startX_ = 0;         ///< Where the last step found the hero.
};

} // namespace trials::one_way
