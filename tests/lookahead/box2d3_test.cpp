// Snapshots and look-ahead among Box2D 3's event arrays, ids, allocator and table of worlds.

#include "game.hpp"

#include <atomic>
#include <cstdlib>
#include <thread>

namespace lookahead_test {
namespace {

/// The engine's events as numbers, so that two steps' can be compared.
std::vector<float> engineEventsOf(const Game& game) {
    const World world = game.world.native();
    std::vector<float> numbers;
    const auto addPairs = [&](const auto* events, int count, auto first, auto second) {
        for (const auto& event : std::span{events, static_cast<std::size_t>(count)}) {
            numbers.push_back(static_cast<float>((event.*first).index1));
            numbers.push_back(static_cast<float>((event.*second).index1));
        }
        numbers.push_back(-1);
    };
    const b2ContactEvents contacts = b2World_GetContactEvents(world);
    const b2SensorEvents sensors = b2World_GetSensorEvents(world);
    using Begin = b2ContactBeginTouchEvent;
    using End = b2ContactEndTouchEvent;
    using Enter = b2SensorBeginTouchEvent;
    using Leave = b2SensorEndTouchEvent;
    addPairs(contacts.beginEvents, contacts.beginCount, &Begin::shapeIdA, &Begin::shapeIdB);
    addPairs(contacts.endEvents, contacts.endCount, &End::shapeIdA, &End::shapeIdB);
    addPairs(sensors.beginEvents, sensors.beginCount, &Enter::sensorShapeId, &Enter::visitorShapeId);
    addPairs(sensors.endEvents, sensors.endCount, &Leave::sensorShapeId, &Leave::visitorShapeId);
    const b2BodyEvents bodies = b2World_GetBodyEvents(world);
    for (const b2BodyMoveEvent& move : std::span{bodies.moveEvents, static_cast<std::size_t>(bodies.moveCount)}) {
        numbers.insert(numbers.end(), {static_cast<float>(move.bodyId.index1), move.transform.p.y});
    }
    return numbers;
}

sandbox::Hooks withContactEvents() {
    return {.beginContact = [](Shape, Shape) {}};
}

TEST(NativeSnapshots, BringBackTheEnginesEventsAndThoseThatWerePending) {
    Game game{withContactEvents()};
    game.world.add({.shapes = {{.geometry = box(8, 3), .sensor = true}}});
    const std::vector<Body> crates = game.pyramid(0);
    game.run(3);
    game.world.destroy(crates[0]);
    const std::vector<float> atSave = engineEventsOf(game);
    const Snapshot snapshot = saved(game);
    game.run(1);
    ASSERT_GT(b2World_GetContactEvents(game.world.native()).endCount, 0);
    const std::vector<float> next = engineEventsOf(game);
    game.run(30);

    ASSERT_OK(game.mechanics.restore(snapshot));
    EXPECT_EQ(engineEventsOf(game), atSave);
    game.run(1);
    EXPECT_EQ(engineEventsOf(game), next);
}

TEST(NativeSnapshots, LetABodyBePutToSleepBeforeTheNextStep) {
    Game game;
    const Body ball = game.ball({0, 9});
    game.run(2);
    const Snapshot snapshot = saved(game);
    game.world.destroy(ball);
    game.run(1);
    ASSERT_OK(game.mechanics.restore(snapshot));
    sandbox::setAwake(ball, false);
    ASSERT_EQ(b2World_GetBodyEvents(game.world.native()).moveCount, 1);
    EXPECT_TRUE(b2World_GetBodyEvents(game.world.native()).moveEvents[0].fellAsleep);
}

TEST(NativeSnapshots, KeepTheUserDataOfWhatNoQueryFinds) {
    Game game;
    const Body bare = game.world.add({});
    const Body pooled = game.world.add({.type = BodyType::dynamic, .enabled = false, .shapes = {{circle(1)}}});
    const Joint joint = game.world.addJoint(bare, game.crate({0, 5}), {});
    std::array<int, 3> marks{};
    sandbox::setUserData(bare, &marks[0]); // NOLINT(readability-container-data-pointer)
    sandbox::setUserData(sandbox::shape(pooled), &marks[1]);
    b2Joint_SetUserData(joint, &marks[2]);
    const Snapshot snapshot = saved(game);
    game.world.destroy(bare);
    sandbox::setUserData(sandbox::shape(pooled), nullptr);

    ASSERT_OK(game.mechanics.restore(snapshot));
    EXPECT_EQ(sandbox::userData(bare), marks.data());
    EXPECT_EQ(sandbox::userData(sandbox::shape(pooled)), &marks[1]);
    EXPECT_EQ(b2Joint_GetUserData(joint), &marks[2]);
}

TEST(NativeSnapshots, LeaveNothingOfTheEnginesAllocated) {
    const auto before = b2GetByteCount();
    {
        Game game{withContactEvents()};
        const Snapshot bare = saved(game);
        for (int i = 0; i < 20; ++i) {
            addHills(game, 5 + i, -3);
            game.world.add({.position = {5.0f * i, 0}, .shapes = {{.geometry = box(2, 2), .sensor = true}}});
            game.crate({5.0f * i, 0.5f});
        }
        game.run(60);
        const Snapshot asleep = saved(game);
        for (int round = 0; round < 2; ++round) {
            ASSERT_OK(game.mechanics.restore(bare));
            ASSERT_OK(game.mechanics.restore(asleep));
            game.pyramid(0);
            game.run(1);
            game.lookAhead({.steps = 60, .vicinity = Vicinity{{50, 0}, {51, 1}}});
        }
        ASSERT_GT(b2GetByteCount(), before);
    }
    EXPECT_EQ(b2GetByteCount(), before);
}

TEST_P(EveryMode, TheEnginesEventArraysStayWhereAndAsTheyAre) {
    Game game{withContactEvents()};
    const std::array crate{game.crate({0, 0.5f})};
    game.run(1);
    const b2ContactEvents reading = b2World_GetContactEvents(game.world.native());
    const b2BodyEvents moves = b2World_GetBodyEvents(game.world.native());
    ASSERT_EQ(reading.beginCount, 1);
    const std::vector<float> before = engineEventsOf(game);
    const auto flood = [&](Future& future) {
        const sandbox::BodyDef ball = Game::ballAt({0.6f * static_cast<float>(future.step()) - 9, 0.25f});
        b2Shape_EnableContactEvents(sandbox::shape(must(levels::buildBody(future.world(), ball)).body), true);
        EXPECT_EQ(moves.moveEvents[0].transform.p.y, before.back());
    };
    lookAhead(game, {.steps = 30, .follow = crate, .eachStep = flood});
    EXPECT_EQ(b2World_GetContactEvents(game.world.native()).beginEvents, reading.beginEvents);
    EXPECT_EQ(b2World_GetBodyEvents(game.world.native()).moveEvents, moves.moveEvents);
    EXPECT_EQ(engineEventsOf(game), before);
}

TEST(NativeLookAhead, TwoWorldsLookAheadInCopiesOnTwoThreads) {
    std::array<Game, 2> games;
    std::atomic<int> wrong = 0;
    const auto repeat = [&wrong](Game* game, float speed) {
        const std::array ball{game->ball({0, 5}, {speed, 0})};
        for (int i = 0; i < 300; ++i) {
            const Forecast forecast = game->lookAhead({.steps = 2, .follow = ball, .alwaysCopy = i % 8 != 0});
            wrong += std::abs(forecast.tracks[0].poses.back().position.x - 2 * timeStep * speed) > 1e-5f ? 1 : 0;
        }
    };
    std::thread other{repeat, games.data(), 1.0f};
    repeat(&games[1], 2);
    other.join();
    EXPECT_EQ(wrong, 0);
}

// It leaves the engine one free slot for a world, which is enough for a copy and too few for the probe.
// The probe runs once in a process, so CTest runs this in one of its own.
TEST(NativeSnapshots, DISABLED_AreRefusedWithTheProbesReasonAndLookAheadUsesACopy) {
    Game game;
    const b2WorldDef def = b2DefaultWorldDef();
    b2WorldId last{};
    for (b2WorldId made = b2CreateWorld(&def); b2World_IsValid(made); made = b2CreateWorld(&def)) {
        last = made;
    }
    b2DestroyWorld(last);

    EXPECT_FALSE(capabilities().snapshots || capabilities().surfaceRegions);
    Snapshot snapshot;
    const Status refused = game.mechanics.save(snapshot);
    EXPECT_ERROR(refused, ErrorCode::unsupported, "world");
    EXPECT_NE(refused.error().cause.find("no room"), std::string_view::npos);
    EXPECT_ERROR(game.mechanics.surfaces().add(game.ground, {.regions = {{.where = underside}}}),
                 ErrorCode::unsupported);

    must(game.mechanics.surfaces().add(game.ground, {.speed = 2}));
    const std::array crate{game.crate({0, 0.5f})};
    const std::uint64_t before = must(game.mechanics.stateHash());
    const Forecast forecast = game.lookAhead({.steps = 60, .follow = crate});
    EXPECT_FALSE(forecast.exact);
    EXPECT_EQ(must(game.mechanics.stateHash()), before);
    game.run(60);
    EXPECT_NE(must(game.mechanics.stateHash()), before);
    EXPECT_NEAR(sandbox::velocity(crate[0]).x, 2, 0.01);
    EXPECT_VEC_NEAR(forecast.tracks[0].poses.back().position, sandbox::position(crate[0]), 0.01);
}

} // namespace
} // namespace lookahead_test
