#include "game.hpp"
#include "helpers/allocations.hpp"
#include "runtime/lookahead/rollback_state.hpp"

namespace lookahead_test {
namespace {

bool areSame(const std::vector<Body>& a, const std::vector<Body>& b) {
    return std::ranges::equal(a, b, [](Body first, Body second) { return same(first, second); });
}

TEST(StateHash, IsTheSameForTheSameCallsAtOtherAddresses) {
    Game first;
    Game second;
    for (Game* game : {&first, &second}) {
        const std::vector<Body> crates = game->pyramid(0);
        game->world.addJoint(crates[0], crates[9], {.kind = levels::DistanceJoint{3}});
        must(game->mechanics.oneWay().add(game->ledge({0, 6})));
        must(game->mechanics.surfaces().add(game->ground, {.speed = 1}));
        game->ball({0, 5}, {0, 9});
    }
    for (int step = 0; step < 90; ++step) {
        const std::uint64_t before = must(first.mechanics.stateHash());
        ASSERT_EQ(before, must(second.mechanics.stateHash()));
        first.run(1);
        second.run(1);
        ASSERT_NE(before, must(first.mechanics.stateHash()));
    }
}

TEST(StateHash, NoticesEachKindOfDesyncAtOnce) {
    Game game;
    const Body ball = game.ball({0, 5}, {1, 0});
    const Body ledge = game.ledge({0, 2});
    const OneWayId platform = must(game.mechanics.oneWay().add(ledge));
    const SurfaceId belt = must(game.mechanics.surfaces().add(game.ground, {.speed = 1}));
    const std::vector<std::function<void()>> changes{
        [&] { sandbox::setVelocity(ball, {std::nextafter(1.0f, 2.0f), 0}); },
        [&] { sandbox::setPose(ball, {{0, std::nextafter(5.0f, 6.0f)}}); },
        [&] { sandbox::setGravityScale(ball, 2); },
        [&] { sandbox::applyForce(ball, {1, 0}); },
        [&] { game.world.add({.enabled = false}); },
        [&] { game.world.setGravity({0, -9}); },
        [&] { game.world.addShape(ledge, {circle(1)}); },
        [&] { game.world.addJoint(ledge, ball, {}); },
        [&] { must(game.mechanics.oneWay().set(platform, {.mode = OneWayMode::open})); },
        [&] { must(game.mechanics.surfaces().setSpeed(belt, 2)); },
    };
    for (std::size_t i = 0; i < changes.size(); ++i) {
        const std::uint64_t before = must(game.mechanics.stateHash());
        changes[i]();
        EXPECT_NE(before, must(game.mechanics.stateHash())) << "change " << i;
    }
}

// Two crates end up at rest in the same place. One has waited longer for sleep, or has been pressed harder.
TEST(StateHash, NoticesTheSolversOwnState) {
    const auto hashAfter = [](int steps, Vec2 gravity) {
        Game game;
        game.world.setGravity(gravity);
        const Body crate = game.crate({0, 0.499f});
        for (int i = 0; i < steps; ++i) {
            game.world.step();
            sandbox::setPose(crate, {{0, 0.499f}});
            sandbox::setVelocity(crate, {0, 0});
            sandbox::setAngularVelocity(crate, 0);
        }
        game.world.setGravity({0, -10});
        return std::pair{game.world.hash(), must(game.mechanics.stateHash())};
    };
    const auto usual = hashAfter(2, {0, -10});
    for (const auto& other : {hashAfter(3, {0, -10}), hashAfter(2, {0, -11})}) {
        EXPECT_EQ(other.first, usual.first);
        EXPECT_NE(other.second, usual.second);
    }
}

TEST(Snapshots, AreUnsupportedWhereTheLayoutIsUnknownAndLookAheadSaysItIsApproximate) {
    Game game;
    const std::array follow{game.ball({0, 5}, {3, 0})};
    detail::RollbackState& rollback = detail::RollbackState::of(detail::Core::of(game.mechanics));
    EXPECT_TRUE(capabilities().snapshots && capabilities().surfaceRegions);
    rollback.refusal = "has no snapshots";

    Snapshot snapshot;
    EXPECT_ERROR(game.mechanics.save(snapshot), ErrorCode::unsupported, "world");
    EXPECT_ERROR(game.mechanics.restore(snapshot), ErrorCode::unsupported, "world");
    EXPECT_TRUE(snapshot.empty());
    const Forecast forecast = game.lookAhead({.steps = 30, .follow = follow});
    EXPECT_FALSE(forecast.exact);
    game.run(30);
    EXPECT_VEC_NEAR(forecast.tracks[0].poses.back().position, sandbox::position(follow[0]), 1e-5);
}

TEST(Snapshots, ReplayACollapseBitForBitFromSleep) {
    Game game;
    const std::vector<Body> crates = game.pyramid(0);
    game.run(200);
    ASSERT_FALSE(sandbox::isAwake(crates[0]));
    game.ball({-5, 1}, {40, 0});
    const Snapshot snapshot = saved(game);
    const std::uint64_t then = must(game.mechanics.stateHash());
    const std::uint64_t later = game.hashAfter(300);

    ASSERT_OK(game.mechanics.restore(snapshot));
    EXPECT_FALSE(sandbox::isAwake(crates[0]));
    EXPECT_EQ(must(game.mechanics.stateHash()), then);
    EXPECT_EQ(game.hashAfter(300), later);
}

TEST(Snapshots, BringBackWhatWasDestroyedUnderItsOldName) {
    Game game;
    const Body ledge = game.ledge({0, 2});
    const Body crate = game.crate({0, 2.8f});
    sandbox::setUserData(crate, &game);
    const Joint rope = game.world.addJoint(ledge, crate, {.kind = levels::RopeJoint{3}, .collideConnected = true});
    const OneWayId platform = must(game.mechanics.oneWay().add(ledge));
    game.run(10);
    const Snapshot snapshot = saved(game);
    const std::uint64_t later = game.hashAfter(60);

    game.world.destroy(ledge);
    game.world.destroy(crate);
    game.pyramid(0);
    game.run(5);
    EXPECT_ERROR(game.mechanics.oneWay().get(platform), ErrorCode::staleHandle);
    ASSERT_OK(game.mechanics.restore(snapshot));
    EXPECT_TRUE(areSame(game.world.bodies(), {game.ground, ledge, crate}));
    EXPECT_EQ(sandbox::userData(crate), &game);
    EXPECT_TRUE(same(sandbox::ends(rope).bodyB, crate));
    EXPECT_OK(game.mechanics.oneWay().get(platform));
    EXPECT_EQ(game.hashAfter(60), later);
}

// 21 vertices are the most whose proxies fit in a block of the engine's allocator.
TEST(Snapshots, SurviveChainsOfAnySizeComingAndGoing) {
    for (const int points : {2, 21, 22, 300}) {
        Game game;
        const Body hills = addHills(game, points, 1);
        game.ball({1, 3}, {4, 0});
        const Snapshot withHills = saved(game);
        const std::uint64_t overHills = game.hashAfter(90);

        game.world.destroy(hills);
        addHills(game, 322 - points, 0.2f);
        addHills(game, points, 0.1f);
        const Snapshot withOthers = saved(game);
        const std::uint64_t overOthers = game.hashAfter(90);
        for (int round = 0; round < 2; ++round) {
            ASSERT_OK(game.mechanics.restore(withHills));
            EXPECT_EQ(game.hashAfter(90), overHills) << points;
            sandbox::setEnabled(hills, false);
            ASSERT_OK(game.mechanics.restore(withOthers));
            EXPECT_EQ(game.hashAfter(90), overOthers) << points;
        }
    }
}

TEST(Snapshots, RepeatAGrowingWorldNameForName) {
    Game game;
    const Snapshot bare = saved(game);
    const auto grow = [&] {
        for (int i = 0; i < 30; ++i) {
            game.pyramid(-150.0f + 10 * i);
        }
        return std::pair{game.hashAfter(20), game.world.bodies()};
    };
    const auto first = grow();
    const Snapshot full = saved(game);
    EXPECT_GT(full.bytes(), bare.bytes());
    ASSERT_OK(game.mechanics.restore(bare));
    EXPECT_ERROR(game.mechanics.oneWay().add(first.second.back()), ErrorCode::invalidArgument);
    const auto second = grow();
    EXPECT_EQ(second.first, first.first);
    EXPECT_TRUE(areSame(second.second, first.second));
    ASSERT_OK(game.mechanics.restore(bare));
    ASSERT_OK(game.mechanics.restore(full));
    EXPECT_EQ(game.world.hash(), first.first);
}

TEST(Snapshots, RememberWhoIsPassingAndHowFarABeltHasRun) {
    Game game;
    must(game.mechanics.oneWay().add(game.ledge({0, 2})));
    const SurfaceId belt = must(game.mechanics.surfaces().add(game.ground, {.speed = 2}));
    const Body jumper = game.ball({0, 1}, {0, 7});
    game.run(10);
    ASSERT_TRUE(game.mechanics.oneWay().isPassing(jumper));
    const Snapshot snapshot = saved(game);
    const double run = must(game.mechanics.surfaces().distance(belt));
    game.run(60);
    must(game.mechanics.surfaces().remove(belt));
    ASSERT_FALSE(game.mechanics.oneWay().isPassing(jumper));

    ASSERT_OK(game.mechanics.restore(snapshot));
    EXPECT_TRUE(game.mechanics.oneWay().isPassing(jumper));
    EXPECT_EQ(must(game.mechanics.surfaces().distance(belt)), run);
}

TEST(Snapshots, RollBackGravity) {
    Game game;
    const Snapshot snapshot = saved(game);
    game.world.setGravity({0, -20});
    ASSERT_OK(game.mechanics.restore(snapshot));
    EXPECT_EQ(game.world.gravity().y, -10);
}

TEST(Snapshots, BringBackTheirEventsAndLeaveThoseBeingReadAlone) {
    Game game;
    must(game.mechanics.oneWay().add(game.ledge({0, 2})));
    const Body early = game.ball({0, 3});
    const auto runToLanding = [&] {
        do {
            game.run(1);
        } while (game.mechanics.events().landed.empty());
    };
    runToLanding();
    const Snapshot snapshot = saved(game);
    const Body late = game.ball({2, 3});
    runToLanding();

    const Events reading = game.mechanics.events();
    ASSERT_OK(game.mechanics.restore(snapshot));
    ASSERT_OK(game.mechanics.restore(snapshot));
    EXPECT_TRUE(same(reading.landed[0].body, late));
    ASSERT_EQ(game.mechanics.events().landed.size(), 1U);
    EXPECT_TRUE(same(game.mechanics.events().landed[0].body, early));
}

TEST(Snapshots, AreRefusedWhenEmptyForeignOrMidStep) {
    Game game;
    game.ball({0, 5});
    Snapshot foreign;
    EXPECT_ERROR(game.mechanics.restore(foreign), ErrorCode::invalidArgument, "snapshot");
    {
        Game other;
        foreign = saved(other);
        EXPECT_ERROR(game.mechanics.restore(foreign), ErrorCode::invalidArgument, "snapshot");
    }
    Game successor;
    EXPECT_ERROR(successor.mechanics.restore(foreign), ErrorCode::invalidArgument, "snapshot");

    ASSERT_OK(game.mechanics.save(foreign));
    ASSERT_OK(game.mechanics.beforeStep(timeStep));
    EXPECT_ERROR(game.mechanics.save(foreign), ErrorCode::wrongPhase);
    EXPECT_ERROR(game.mechanics.restore(foreign), ErrorCode::wrongPhase);
    EXPECT_ERROR(game.mechanics.stateHash(), ErrorCode::wrongPhase);
    game.world.step();
    ASSERT_OK(game.mechanics.afterStep());
    EXPECT_OK(game.mechanics.restore(foreign));
}

TEST(Snapshots, AndLookAheadAllocateNothingOnceWarm) {
    Game game;
    addHills(game, 50, 0.1f);
    must(game.mechanics.oneWay().add(game.ledge({0, 6})));
    must(game.mechanics.surfaces().add(game.ledge({8, 2}), {.speed = 1}));
    const std::array follow{game.ball({0, 5}, {0, 7}), game.crate({8, 3})};
    const LookAheadOptions whole{.steps = 90, .follow = follow};
    const LookAheadOptions local{.steps = 90, .follow = follow, .vicinity = Vicinity{{-1, 0}, {1, 9}}};
    Snapshot snapshot;
    game.run(1);
    const auto frame = [&] {
        must(game.mechanics.save(snapshot));
        game.lookAhead(whole);
        game.lookAhead(local);
        game.run(90);
        must(game.mechanics.stateHash());
        must(game.mechanics.restore(snapshot));
    };
    for (int i = 0; i < 6; ++i) {
        frame();
    }
    const support::AllocationCounter allocations;
    frame();
    frame();
    EXPECT_EQ(allocations.count(), 0);
}

TEST(Snapshots, KnowTheirWholeSize) {
    Game game;
    for (int i = 0; i < 200; ++i) {
        const Body ledge = game.ledge({5.0f * static_cast<float>(i), 3});
        must(game.mechanics.oneWay().add(ledge));
        must(game.mechanics.surfaces().add(ledge, {.speed = 1}));
        game.crate({5.0f * static_cast<float>(i), 3.75f});
    }
    game.run(2);
    const Snapshot first = saved(game);
    const support::AllocationCounter memory;
    const Snapshot snapshot = saved(game);
    EXPECT_EQ(static_cast<std::int64_t>(snapshot.bytes()), memory.bytesHeld());
}

} // namespace
} // namespace lookahead_test
