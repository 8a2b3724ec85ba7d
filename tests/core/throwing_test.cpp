// The game's callbacks may throw. Each test compares a game whose callback throws with one whose callback doesn't.

#include "core/game.hpp"

#include <atomic>
#include <stdexcept>

namespace core_tests {
namespace {

enum class Thrower { nobody, veto, filter, preSolve, start, eachStep, again };

/// An arrow flies at a wall while a crate lands on a one-way ledge. One callback throws, once.
struct ThrowingGame {
    explicit ThrowingGame(Thrower who) {
        must(mechanics.oneWay().add(world.add(ledgeAt({0, -5}))));
        world.add(crateAt({0, -4}));
        world.add({.position = {8, 0}, .shapes = {{box(1, 6)}}});
        must(mechanics.projectiles().add(arrow));
        must(mechanics.projectiles().setVeto([this](const knack::Impact&) {
            reach(Thrower::veto);
            return knack::Ruling::allow;
        }));
        thrower = who;
    }

    bool reach(Thrower callback) {
        if (Thrower expected = callback; thrower.compare_exchange_strong(expected, Thrower::nobody)) {
            throw std::runtime_error{"the game's own error"};
        }
        return true;
    }

    /// Box2D 2.4 asks the filter itself during its step, and can't survive a throw from there.
    [[nodiscard]] bool mayFilterThrow() const { return !world.isLocked() || mechanics.future() != nullptr; }

    Mechanics attach() {
        world.setHooks({.preSolve = [this](const Contact&) { return reach(Thrower::preSolve); },
                        .filter = [this](Shape, Shape) { return !mayFilterThrow() || reach(Thrower::filter); }});
        return Mechanics{world.native(), world.callbacks()};
    }

    /// Plays for a second, and returns the state's hash and the numbers of arrows stuck and exceptions caught.
    std::tuple<std::uint64_t, std::size_t, int> play(bool ownStep = false) {
        std::size_t stuck = 0;
        int caught = 0;
        for (int i = 0; i < 60; ++i) {
            try {
                must(ownStep ? mechanics.beforeStep(defaultTimeStep) : mechanics.step(defaultTimeStep));
                if (ownStep) {
                    world.step();
                    must(mechanics.afterStep());
                }
            } catch (const std::runtime_error& error) {
                EXPECT_STREQ(error.what(), "the game's own error");
                ++caught;
            }
            stuck += mechanics.events().stuck.size();
        }
        return {must(mechanics.stateHash()), stuck, caught};
    }

    std::atomic<Thrower> thrower = Thrower::nobody;
    World world;
    Mechanics mechanics = attach();
    Body arrow = world.add({.type = BodyType::dynamic, .velocity = {100, 0}, .shapes = {{box(0.8f, 0.05f)}}});
};

TEST(Throwing, TheStepIsCompletedAndThenThrows) {
    const std::uint64_t hash = std::get<0>(ThrowingGame{Thrower::nobody}.play());
    for (const Thrower who : {Thrower::veto, Thrower::filter, Thrower::preSolve}) {
        for (const bool ownStep : {false, true}) {
            EXPECT_EQ(ThrowingGame{who}.play(ownStep), std::tuple(hash, 1, 1));
        }
    }
}

TEST(Throwing, APreviewChangesNothingAndItsBufferCanBeUsedAgain) {
    for (const Thrower who : {Thrower::veto, Thrower::filter}) {
        ThrowingGame game{who};
        knack::Preview preview;
        EXPECT_THROW(static_cast<void>(game.mechanics.preview(game.arrow, {100, 0}, preview)), std::runtime_error);
        ASSERT_OK(game.mechanics.preview(game.arrow, {100, 0}, preview));
        ASSERT_EQ(preview.hits().size(), 1);
        EXPECT_NEAR(preview.hits()[0].point.x, 7.5, 0.02);
        EXPECT_EQ(game.play(), ThrowingGame{Thrower::nobody}.play());
    }
}

TEST(Throwing, ALookAheadPutsTheWorldBackAndThenThrows) {
    for (const Thrower who :
         {Thrower::veto, Thrower::filter, Thrower::preSolve, Thrower::start, Thrower::eachStep, Thrower::again}) {
        for (const bool copy : {false, true}) {
            ThrowingGame game{who};
            const knack::LookAheadOptions options{
                .steps = 40,
                .alwaysCopy = copy,
                .start =
                    [&](knack::Future& future) {
                        setVelocity(future.body(game.arrow), {90, 5});
                        game.reach(Thrower::start);
                    },
                .eachStep = [&](knack::Future& future) { return future.step() != 20 || game.reach(Thrower::eachStep); },
                .again = [&](const knack::Forecast&) { return !game.reach(Thrower::again); }};
            knack::LookAheadBuffer buffer;
            EXPECT_THROW(static_cast<void>(game.mechanics.lookAhead(options, buffer)), std::runtime_error);
            EXPECT_EQ(game.mechanics.future(), nullptr);
            EXPECT_EQ(must(game.mechanics.lookAhead(options, buffer)).events.stuck.size(), 1);
            EXPECT_EQ(game.play(), ThrowingGame{Thrower::nobody}.play());
        }
    }
}

} // namespace
} // namespace core_tests
