#pragma once

// A level in a real world, and all that a game may do to it between steps.

#include "one_way/arena.hpp"
#include "one_way/level.hpp"

namespace trials::one_way {

enum class Presence { dynamic, kinematic, fixed, disabled };
enum class Request { none, drop, cancelDrop };

/// What the game does before one step.
struct Move {
    float timeStep = defaultTimeStep;
    std::optional<float> run{};  ///< The hero's new horizontal speed.
    std::optional<float> rise{}; ///< Its new vertical speed.
    Vec2 carry{0, 0};            ///< How far it is moved by placing it.
    Vec2 worldShift{0, 0};
    std::optional<Figure> figure{};
    Presence presence = Presence::dynamic;
    float gravityScale = 1;
    Request request = Request::none;
};

/// Enough to set a game up again in another world.
struct GameState {
    Figure figure{};
    Vec2 origin{0, 0};   ///< Of the level, in the world.
    Vec2 position{0, 0}; ///< Of the hero, in the level.
    Vec2 velocity{0, 0};
    std::vector<Vec2> deckPositions{};
    float time = 0;
    bool awake = true;
};

class Game {
public:
    /// Only the decks that are `included` are built. Without Knack, `way` is a recipe or leaves them solid.
    Game(const std::vector<Deck>& decks, const std::vector<bool>& included, const GameState& start, Way way);

    /// Returns false if Knack refused a request to drop.
    bool apply(const Move& move);
    void step(float timeStep);

    [[nodiscard]] GameState state() const;
    [[nodiscard]] const Figure& figure() const { return figure_; }
    /// The middle of the hero's lowest level, in the level's frame or a deck's.
    [[nodiscard]] Vec2 feet() const { return position(hero) - origin_ - Vec2{0, figure_.drop}; }
    [[nodiscard]] Vec2 feetOver(std::size_t deck) const;
    [[nodiscard]] Vec2 velocityOver(std::size_t deck) const;
    /// The deck of which a body is a one-way part, if it is.
    [[nodiscard]] std::optional<std::size_t> deckOf(Body body) const;

    World world{{.workers = defaultWorkers()}};
    std::optional<knack::Mechanics> mechanics;
    Body hero{};

private:
    struct DeckBody {
        Body body{};
        std::size_t deck = 0;
        bool oneWay = true;
    };

    void build(std::size_t index, Vec2 at);
    void add(std::size_t index, Vec2 at, std::vector<ShapeDef> pieces, bool oneWay);
    void setPresence(Presence to);
    void driveDecks(float timeStep);

    const std::vector<Deck>& decks_;
    std::optional<recipes::OneWayRecipe> recipe_;
    std::vector<DeckBody> bodies_;
    std::vector<Body> anchors_; ///< One body of each deck.
    Figure figure_;
    Presence presence_ = Presence::dynamic;
    Vec2 origin_;
    float time_;
};

} // namespace trials::one_way
