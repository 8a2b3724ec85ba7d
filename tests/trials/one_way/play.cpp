// Random play. A hero that falls through a deck counts only if solid shapes keep it, when its last moves are played
// again without Knack.

#include "harness/play.hpp"
#include "one_way/sides.hpp"

#include <cstdio>

namespace trials::one_way {
namespace {

constexpr float playSeconds = 20;

/// The game since the hero was last clear of a deck or held by it.
struct Recording {
    GameState start{};
    std::vector<bool> decksBelow{}; ///< The decks that it was in front of then.
    std::vector<Move> moves{};
};

class OneWayPlay final : public Play {
public:
    OneWayPlay(Trial& trial, Way way)
        : trial_{trial}, decks_{anyDecks(trial)}, agent_{trial},
          game_{decks_, std::vector(decks_.size(), true), anyStart(trial), way}, sides_{decks_, game_},
          recordings_(decks_.size()) {
        for (std::size_t i = 0; trial.alone() && i < decks_.size(); ++i) {
            const Deck& deck = decks_[i];
            std::printf("deck %zu: build %d, drive %d, %zu points from x = %.2f to %.2f, %.2f m thick\n", i,
                        static_cast<int>(deck.build), static_cast<int>(deck.drive), deck.top.size(), deck.top.front().x,
                        deck.top.back().x, deck.thickness);
        }
    }

    Violation step() override {
        Move move = agent_.next(game_, sides_.situation());
        const Vec2 centreBefore = game_.feet() + Vec2{0, game_.figure().height / 2};
        if (!game_.apply(move)) {
            move.request = Request::none;
        }
        sides_.afterMove(move, centreBefore);
        game_.step(move.timeStep);
        time_ += move.timeStep;
        sides_.afterStep(move);
        if (trial_.alone()) {
            print(move);
        }
        Violation violation;
        for (std::size_t i = 0; i < decks_.size() && !violation; ++i) {
            record(i, move);
            violation = check(i);
            if (!violation && game_.mechanics && move.presence == Presence::dynamic) {
                violation = checkSupport(i);
            }
        }
        return violation;
    }

    [[nodiscard]] bool isOver() const override { return time_ >= playSeconds; }
    [[nodiscard]] const World& world() const override { return game_.world; }
    [[nodiscard]] const knack::Mechanics& mechanics() const override { return *game_.mechanics; }
    [[nodiscard]] std::optional<Bounds> frame() const override {
        const Vec2 origin = game_.state().origin;
        return Bounds{origin + Vec2{-levelHalfWidth - 2, groundHeight - 1}, origin + Vec2{levelHalfWidth + 2, 10}};
    }

private:
    [[nodiscard]] GameState anyStart(Random& random) const {
        return {.figure = anyFigure(random),
                .origin = random.point({-50, -50}, {50, 50}),
                .position = random.point({-8, 3}, {8, 6}),
                .deckPositions = std::vector<Vec2>(decks_.size(), {0, 0})};
    }

    void record(std::size_t deck, const Move& move) {
        const Relation& relation = sides_.relations()[deck];
        Recording& recording = recordings_[deck];
        recording.moves.push_back(move);
        if (relation.side != Side::front || relation.clearance.height > standingFrom || relation.touched) {
            recording.start = game_.state();
            recording.moves.clear();
            recording.decksBelow.clear();
            for (const Relation& each : sides_.relations()) {
                recording.decksBelow.push_back(&each == &relation || each.side == Side::front);
            }
        }
    }

    /// The control: plain Box2D, with solid decks.
    [[nodiscard]] bool wouldSolidsKeep(std::size_t deck) const {
        const Recording& recording = recordings_[deck];
        Game control{decks_, recording.decksBelow, recording.start, Way::solid};
        for (const Move& move : recording.moves) {
            control.apply(move);
            control.step(move.timeStep);
        }
        return !isThrough(decks_[deck], control, deck) &&
               isWellOver(control.figure(), clearanceOf(decks_[deck], control.figure(), control.feetOver(deck)));
    }

    Violation check(std::size_t deck) {
        const Relation& relation = sides_.relations()[deck];
        if (relation.touched && relation.sideBefore == Side::behind && relation.side == Side::behind) {
            return "a deck caught the hero, which came from behind";
        }
        if (relation.touched && relation.sideBefore == Side::dropping && !sides_.crossedSolidTile(deck)) {
            return "a deck held the hero, which was told to drop";
        }
        if (relation.side == Side::front && !relation.touched && isThrough(decks_[deck], game_, deck)) {
            if (wouldSolidsKeep(deck)) {
                return "the hero fell through a deck that keeps it when solid";
            }
            sides_.forgetSide(deck);
        }
        return std::nullopt;
    }

    [[nodiscard]] Violation checkSupport(std::size_t deck) const {
        if (sides_.stands(deck) && !game_.mechanics->supportOf(game_.hero)) {
            return "the hero stands on a deck, but has no support";
        }
        if (sides_.relations()[deck].side == Side::behind) {
            if (const auto support = game_.mechanics->supportOf(game_.hero);
                support && game_.deckOf(support->body) == deck) {
                return "the hero is supported by a deck that it is behind";
            }
        }
        return std::nullopt;
    }

    void print(const Move& move) const {
        std::printf("%d: %.0f Hz, at %.3f %.3f, %.2f %.2f m/s, carried %.3f %.3f%s%s, presence %d, request %d",
                    ++printed_, 1 / move.timeStep, game_.feet().x, game_.feet().y, velocity(game_.hero).x,
                    velocity(game_.hero).y, move.carry.x, move.carry.y, move.figure ? ", reshaped" : "",
                    length(move.worldShift) > 0 ? ", shifted" : "", static_cast<int>(move.presence),
                    static_cast<int>(move.request));
        std::printf(", foot %d, %.2f by %.2f", static_cast<int>(game_.figure().foot), game_.figure().width,
                    game_.figure().height);
        for (const Relation& relation : sides_.relations()) {
            std::printf(" | %c%c %.3f %.2f", "?FBD"[static_cast<int>(relation.side)], relation.touched ? '*' : ' ',
                        relation.clearance.height, relation.clearance.overlap);
        }
        std::puts("");
    }

    Trial& trial_;
    std::vector<Deck> decks_;
    Agent agent_;
    Game game_;
    SideTracker sides_;
    std::vector<Recording> recordings_;
    float time_ = 0;
    mutable int printed_ = 0;
};

const Registration plays{+[] {
    const auto method = [](const char* name, Way way) {
        return playMethod(name, [way](Trial& trial) { return std::make_unique<OneWayPlay>(trial, way); });
    };
    return std::vector{playFamily(
        "one_way",
        {method("knack", Way::knack), method("begin_contact", Way::beginContact), method("normal", Way::normal)},
        1000)};
}};

} // namespace
} // namespace trials::one_way
