// A game looks ahead and rolls back at random. The oracle is a second game, with the same script, that does neither.

#include "harness/play.hpp"

#include "lookahead/scripted_game.hpp"

#include <map>

namespace trials::lookahead {
namespace {

using namespace sandbox;

constexpr int stepsInPlay = 300;
constexpr int longestLook = 25;

class TimeTravelPlay final : public Play {
public:
    TimeTravelPlay(Trial& trial, bool withKnack) : trial_{trial}, withKnack_{withKnack} {}

    // The game travels in time either before or after its own logic, so that what the logic has just done is pending.
    Violation step() override {
        const bool early = trial_.chance();
        Violation violation = early ? travel(false) : std::nullopt;
        game_.act(seed_ + step_);
        control_.act(seed_ + step_);
        violation = early ? violation : travel(true);
        game_.step();
        control_.step();
        history_.push_back(control_.hashes());
        if (const auto foreseen = forecasts_.find(step_++);
            foreseen != forecasts_.end() && !violation && foreseen->second != history_.back()) {
            violation = "an exact forecast didn't come true";
        }
        if (!violation && game_.hashes() != history_.back()) {
            violation = "the world parted from one that never looks ahead or rolls back";
        }
        return violation;
    }

    [[nodiscard]] bool isOver() const override { return step_ == stepsInPlay; }
    [[nodiscard]] const sandbox::World& world() const override { return game_.world; }
    [[nodiscard]] const knack::Mechanics& mechanics() const override { return game_.mechanics; }
    [[nodiscard]] std::optional<Bounds> frame() const override { return bounds(game_.room); }

private:
    /// `acted` says whether the game's logic for this step has run.
    Violation travel(bool acted) {
        const int choice = trial_.integer(0, 99);
        if (choice < 3 && !withKnack_) {
            stepAndPutBack();
        } else if (choice < 2) {
            lookAheadAtAnotherFuture();
        } else if (choice == 2) {
            lookAheadAtTheScript(acted);
        } else if (choice < 6 && withKnack_) {
            must(game_.mechanics.save(snapshot_));
            saved_ = {step_, acted};
        } else if (choice < 12 && saved_ && step_ - saved_->first <= longestLook) {
            return rollBack(acted);
        }
        return std::nullopt;
    }

    /// The usual recipe: step the real world, and then put each body back through the engine's API.
    void stepAndPutBack() {
        std::vector<std::tuple<Body, Pose, Vec2, float>> states;
        for (const Body body : game_.world.bodies()) {
            states.emplace_back(body, pose(body), velocity(body), angularVelocity(body));
        }
        game_.world.run(longestLook);
        for (const auto& [body, at, speed, spin] : states) {
            setPose(body, at);
            setVelocity(body, speed);
            setAngularVelocity(body, spin);
        }
    }

    /// In any mode, and several times over, with logic that the real game never runs.
    void lookAheadAtAnotherFuture() {
        const std::vector<Body> bodies = game_.world.bodies();
        const auto anyBody = [&] { return bodies[trial_.bits() % bodies.size()]; };
        const Vec2 centre = position(anyBody());
        const Body followed = anyBody();
        const Bounds near = toGame(Bounds{centre - Vec2{3, 3}, centre + Vec2{3, 3}});
        knack::LookAheadOptions options{
            .steps = trial_.integer(0, longestLook), .follow = followed, .alwaysCopy = trial_.chance(0.3f)};
        options.vicinity = trial_.chance() ? std::optional{knack::Vicinity{near.lower, near.upper}} : std::nullopt;
        options.start = [&](knack::Future& future) {
            must(future.mechanics().blast({.origin = toGame(centre),
                                           .area = knack::disc(toGame(3)),
                                           .impulse = toGame(50),
                                           .maxSpeed = toGame(15)}));
        };
        options.eachStep = [&](knack::Future& future) {
            const Body body = trial_.chance(0.3f) ? future.body(anyBody()) : Body{};
            if (knack::same(body, {})) {
                return;
            }
            knack::Projectiles& projectiles = future.mechanics().projectiles();
            static_cast<void>(projectiles.release(projectiles.find(body)));
            static_cast<void>(future.mechanics().oneWay().dropThrough(body));
            setVelocity(body, 10 * trial_.direction());
        };
        options.again = [&](const knack::Forecast& /*tried*/) { return trial_.chance(0.3f); };
        must(game_.mechanics.lookAhead(options, buffer_));
    }

    /// An exact look-ahead runs in the game's own world, so the whole script can run in it.
    void lookAheadAtTheScript(bool acted) {
        const auto logic = [&](knack::Future& future) {
            if (future.step() > 0) {
                forecasts_[step_ + future.step() - 1] = game_.hashes();
            }
            if (future.step() > 0 || !acted) {
                game_.act(seed_ + step_ + future.step());
            }
        };
        must(game_.mechanics.lookAhead({.steps = longestLook, .eachStep = logic}, buffer_));
    }

    /// Goes on with wrong inputs, as a peer does, then restores and plays up to the present again.
    Violation rollBack(bool acted) {
        for (int left = trial_.integer(0, 8); left > 0; --left) {
            game_.act(trial_.bits());
            game_.step();
        }
        must(game_.mechanics.restore(snapshot_));
        const auto [first, actedThen] = *saved_;
        for (int step = first; step < step_; ++step) {
            if (step > first || !actedThen) {
                game_.act(seed_ + step);
            }
            game_.step();
            if (game_.hashes() != history_[step]) {
                return "a restored world didn't replay exactly";
            }
        }
        if (acted) {
            game_.act(seed_ + step_);
        }
        return std::nullopt;
    }

    Trial& trial_;
    bool withKnack_;
    std::uint64_t seed_ = trial_.bits();
    ScriptedGame game_{~seed_};
    ScriptedGame control_{~seed_};
    std::vector<ScriptedGame::Hashes> history_;
    std::map<int, ScriptedGame::Hashes> forecasts_;
    knack::LookAheadBuffer buffer_;
    knack::Snapshot snapshot_;
    std::optional<std::pair<int, bool>> saved_; ///< The step before which it was saved, and whether its logic had run.
    int step_ = 0;
};

Method timeTravelMethod(std::string name, bool withKnack) {
    return playMethod(std::move(name),
                      [withKnack](Trial& trial) { return std::make_unique<TimeTravelPlay>(trial, withKnack); });
}

const Registration plays{
    playFamily("lookahead", {timeTravelMethod("knack", true), timeTravelMethod("put_back", false)}, 400)};

} // namespace
} // namespace trials::lookahead
