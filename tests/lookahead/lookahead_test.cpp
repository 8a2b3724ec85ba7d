#include "game.hpp"

#include <limits>

namespace lookahead_test {

std::string nameOfMode(const testing::TestParamInfo<Mode>& mode) {
    return std::array{"whole", "local", "copy", "localCopy"}[mode.index];
}

INSTANTIATE_TEST_SUITE_P(LookAhead, EveryMode, testing::Values(Mode::whole, Mode::local, Mode::copy, Mode::localCopy),
                         nameOfMode);

namespace {

TEST_P(EveryMode, APusherDrivesIntoTenCratesAndTheLiveRunIsUntouched) {
    Game game;
    Game undisturbed;
    std::vector<Body> crates;
    for (Game* each : {&undisturbed, &game}) {
        crates = each->pyramid(0);
        each->world.add(
            {.type = BodyType::kinematic, .position = {-3, 1}, .velocity = {2, 0}, .shapes = {{box(1, 2)}}});
        each->run(90);
    }
    const std::uint64_t before = must(game.mechanics.stateHash());
    const Forecast forecast = lookAhead(game, {.steps = 270, .follow = crates});
    EXPECT_EQ(must(game.mechanics.stateHash()), before);
    EXPECT_EQ(forecast.exact, !isLocal() && !isCopy());

    for (int step = 1; step <= 270; ++step) {
        ASSERT_EQ(game.hashAfter(1), undisturbed.hashAfter(1));
        for (const Track& track : forecast.tracks) {
            ASSERT_VEC_NEAR(track.poses[step].position, sandbox::position(track.body), isCopy() ? 0.25 : 0);
        }
    }
}

TEST_P(EveryMode, APooledShotIsLaunchedAndItsHitsAreTheGamesOwnShapes) {
    Game game;
    const Body wall = game.world.add({.position = {5.5f, 5}, .shapes = {{box(1, 10)}}});
    const Body hoop = game.world.add({.position = {2, 3}, .shapes = {{.geometry = box(1, 4), .sensor = true}}});
    sandbox::BodyDef pooled = Game::ballAt({500, 500});
    pooled.enabled = false;
    const std::array shot{game.world.add(pooled)};
    const auto launch = [](Body body) {
        sandbox::setPose(body, {{0, 3}});
        sandbox::setEnabled(body, true);
        sandbox::setVelocity(body, {10, 0});
    };
    const Forecast forecast =
        lookAhead(game, {.steps = 90, .follow = shot, .start = [&](Future& future) { launch(future.body(shot[0])); }});
    EXPECT_FALSE(sandbox::isEnabled(shot[0]));

    const Track& track = forecast.tracks[0];
    EXPECT_VEC_NEAR(track.poses[0].position, {0, 3}, 0);
    ASSERT_EQ(track.contacts.size(), 3U);
    EXPECT_TRUE(track.contacts[0].sensor && same(track.contacts[0].body, hoop));
    const TrackContact& hit = track.contacts[1];
    EXPECT_TRUE(same(hit.shape, sandbox::shape(wall)) && same(hit.ownShape, sandbox::shape(shot[0])));
    EXPECT_NEAR(hit.step, 29, 1);
    EXPECT_VEC_NEAR(hit.point, {5, 1.83f}, 0.06);
    EXPECT_VEC_NEAR(hit.normal, {-1, 0}, 1e-5);
    EXPECT_NEAR(hit.speed, 10, 0.01);
    EXPECT_TRUE(same(track.contacts[2].body, game.ground));
    launch(shot[0]);
    expectComesTrue(game, forecast, 0.001f);
}

TEST_P(EveryMode, WhatABodyTouchesAlreadyIsNoNews) {
    Game game;
    const Body zone = game.world.add({.shapes = {{.geometry = box(4, 4), .sensor = true}}});
    const std::array crates{game.crate({0, 0.5f}), game.crate({1.5f, 0.5f})};
    game.run(120);
    const auto nudge = [&](Future& future) {
        if (future.step() == 0 || future.step() == 10) {
            sandbox::applyImpulse(future.body(crates[future.step() / 10]), {0.5f, 0});
        }
        EXPECT_TRUE(same(future.original(future.body(zone)), zone));
    };
    const Forecast forecast = lookAhead(game, {.steps = 60, .follow = crates, .eachStep = nudge});
    EXPECT_TRUE(forecast.tracks[0].contacts.empty());
    EXPECT_TRUE(forecast.tracks[1].contacts.empty());
}

TEST_P(EveryMode, AShotMadeInsideIsFollowedAndNeverTakenForABodyThatWasDestroyedThere) {
    Game game;
    const std::array doomed{game.ball({-5, 5})};
    const std::uint64_t before = game.world.hash();
    const auto swap = [&](Future& future) {
        if (future.step() == 5) {
            sandbox::destroy(future.body(doomed[0]));
            const Body made = must(levels::buildBody(future.world(), Game::ballAt({0, 3}, {40, 0}))).body;
            EXPECT_OK(future.follow(made));
            EXPECT_TRUE(same(future.body(doomed[0]), Body{}));
            EXPECT_TRUE(same(future.original(made), Body{}));
            EXPECT_FALSE(future.includes(doomed[0]));
        }
    };
    const Body farWall = game.world.add({.position = {25, 5}, .shapes = {{box(1, 10)}}});
    const Forecast forecast = lookAhead(game, {.steps = 65, .follow = doomed, .eachStep = swap});
    EXPECT_EQ(forecast.tracks[0].poses.size(), 6U);
    const Track& made = forecast.tracks[1];
    EXPECT_TRUE(same(made.body, Body{}));
    EXPECT_EQ(made.firstStep, 5);
    EXPECT_EQ(made.poses.size(), 61U);
    ASSERT_FALSE(made.contacts.empty());
    EXPECT_TRUE(same(made.contacts[0].body, farWall) && same(made.contacts[0].ownShape, Shape{}));
    game.world.destroy(farWall);
    EXPECT_EQ(game.world.hash(), before);
}

TEST_P(EveryMode, TheGamesLogicDrivesPlatformsMotorsAndBeltsByItsOwnHandles) {
    Game game;
    const Body lift = game.world.add({.type = BodyType::kinematic, .position = {-6, 1}, .shapes = {{box(3, 0.5f)}}});
    const Body belt = game.ledge({5, 1});
    const SurfaceId surface = must(game.mechanics.surfaces().add(belt, {.speed = 0}));
    const Body arm = game.world.add({.type = BodyType::dynamic, .position = {1, 6}, .shapes = {{box(2, 0.2f)}}});
    const Joint hinge = game.world.addJoint(game.ground, arm, {.anchorA = {0, 6.5f}, .anchorB = {-1, 0}});
    const std::array follow{game.crate({-6, 1.76f}), game.crate({4, 1.76f}), arm};
    const auto drive = [&](int step, Mechanics& mechanics, Body itsLift, Joint itsHinge) {
        sandbox::setVelocity(itsLift, {0, step < 30 ? 1.0f : 0});
        sandbox::setMotor(itsHinge, {.speed = 1, .maxForce = 100});
        must(mechanics.surfaces().setSpeed(surface, 2));
    };
    const Forecast forecast =
        lookAhead(game, {.steps = 60, .follow = follow, .eachStep = [&](Future& future) {
                             drive(future.step(), future.mechanics(), future.body(lift), future.joint(hinge));
                         }});
    EXPECT_EQ(must(game.mechanics.surfaces().get(surface)).speed, 0);
    EXPECT_NEAR(forecast.tracks[0].poses.back().position.y, 2.26f, 0.02);
    EXPECT_GT(forecast.tracks[1].poses.back().position.x, 5.5f);
    EXPECT_NEAR(forecast.tracks[2].poses.back().angle, 1, 0.02);
    expectComesTrue(game, forecast, 0.005f, [&](int step) { drive(step, game.mechanics, lift, hinge); });
}

TEST_P(EveryMode, ABodyHalfwayThroughAPlatformCarriesOnAndItsEventsAreReported) {
    Game game;
    const Body ledge = game.ledge({0, 2});
    const OneWayId platform = must(game.mechanics.oneWay().add(ledge));
    const std::array jumper{game.ball({0, 1}, {0, 7})};
    do {
        game.run(1);
    } while (game.mechanics.events().beganPassing.empty());
    const Events reading = game.mechanics.events();

    const Forecast forecast = lookAhead(game, {.steps = 90, .follow = jumper});
    EXPECT_EQ(game.mechanics.events().beganPassing.data(), reading.beganPassing.data());
    EXPECT_TRUE(same(reading.beganPassing[0].body, jumper[0]));
    EXPECT_TRUE(forecast.events.beganPassing.empty());
    EXPECT_EQ(forecast.events.endedPassing.size(), 1U);
    ASSERT_EQ(forecast.events.landed.size(), 1U);
    const LandedEvent& landed = forecast.events.landed[0];
    EXPECT_TRUE(landed.platform == platform && same(landed.body, jumper[0]) &&
                same(landed.shape, sandbox::shape(ledge)));
    EXPECT_EQ(forecast.tracks[0].contacts.size(), 1U);
    expectComesTrue(game, forecast, 0.001f, [&](int step) {
        if (step > 0) {
            EXPECT_EQ(game.mechanics.events().landed.size(), forecast.eventsByStep[step].landed.size());
        }
    });
}

TEST_P(EveryMode, ListenersHearNothingWhileTheFilterAndPreSolveStillVeto) {
    int heard = 0;
    Shape filtered{};
    Shape vetoed{};
    Mechanics* mechanics = nullptr;
    const auto count = [&](Shape, Shape) { ++heard; };
    // Box2D 2.4 gives pre-solve the contact itself, so in a copy it has the copy's fixtures.
    const auto isVetoed = [&](Shape shape) {
        return same(mechanics->future() != nullptr && sandbox::engine::preSolveGetsContact && isCopy()
                        ? mechanics->future()->original(shape)
                        : shape,
                    vetoed);
    };
    Game game{{.preSolve = [&](const sandbox::Contact& c) { return !isVetoed(c.shapeA) && !isVetoed(c.shapeB); },
               .filter = [&](Shape a, Shape b) { return !same(a, filtered) && !same(b, filtered); },
               .beginContact = count,
               .endContact = count}};
    mechanics = &game.mechanics;
    filtered = sandbox::shape(game.ledge({0, 4}));
    vetoed = sandbox::shape(game.ledge({0, 2}));
    const std::array ball{game.ball({0, 6})};

    const Forecast forecast = lookAhead(game, {.steps = 90, .follow = ball});
    game.world.deliverEvents();
    EXPECT_EQ(heard, 0);
    EXPECT_EQ(game.mechanics.future(), nullptr);
    ASSERT_EQ(forecast.tracks[0].contacts.size(), 1U);
    EXPECT_TRUE(same(forecast.tracks[0].contacts[0].body, game.ground));
    expectComesTrue(game, forecast, 0.001f);
    EXPECT_GT(heard, 0);
}

TEST_P(EveryMode, EachOfManyAimsStartsFromThePresent) {
    Game game;
    game.pyramid(3);
    const std::array ball{game.ball({-5, 2})};
    game.run(5);
    const std::array speeds{20.0f, 9.0f, 20.0f, 14.0f};
    std::vector<Vec2> ends;
    const auto launch = [&](Future& future) {
        sandbox::setVelocity(future.body(ball[0]), {speeds[future.attempt()], 3});
    };
    const auto again = [&](const Forecast& forecast) {
        ends.push_back(forecast.tracks[0].poses.back().position);
        return ends.size() < speeds.size();
    };
    const Forecast last = lookAhead(game, {.steps = 90, .follow = ball, .start = launch, .again = again});
    EXPECT_EQ(last.attempt, 3);
    EXPECT_VEC_NEAR(ends[0], ends[2], 0);
    EXPECT_GT(sandbox::distance(ends[0], ends[1]), 0.01f);
    sandbox::setVelocity(ball[0], {speeds[3], 3});
    expectComesTrue(game, last, 0.1f);
}

TEST_P(EveryMode, ItCanStopEarlyButNotBeSteppedSavedOrNested) {
    Game game;
    const auto misuse = [&](Future& future) {
        Snapshot snapshot;
        LookAheadBuffer another;
        for (Mechanics* mechanics : {&game.mechanics, &future.mechanics()}) {
            EXPECT_EQ(mechanics->future(), &future);
            EXPECT_ERROR(mechanics->step(timeStep), ErrorCode::wrongPhase);
            EXPECT_ERROR(mechanics->save(snapshot), ErrorCode::wrongPhase);
            EXPECT_ERROR(mechanics->restore(snapshot), ErrorCode::wrongPhase);
            EXPECT_ERROR(mechanics->lookAhead({}, another), ErrorCode::wrongPhase);
        }
        EXPECT_ERROR(Game{}.mechanics.lookAhead({}, game.buffer), ErrorCode::wrongPhase, "buffer");
        EXPECT_ERROR(future.follow(Body{}), ErrorCode::invalidArgument);
        EXPECT_TRUE(same(future.body({}), Body{}) && same(future.shape({}), Shape{}) &&
                    same(future.joint({}), Joint{}));
        if (future.step() == 2) {
            future.stop();
        }
    };
    const Forecast forecast = lookAhead(game, {.eachStep = misuse});
    EXPECT_EQ(forecast.steps, 2);
    EXPECT_EQ(forecast.eventsByStep.size(), 3U);
    EXPECT_OK(game.mechanics.step(timeStep));
}

TEST_P(EveryMode, ABlastOnTheGamesOwnMechanicsNeverReachesThePresent) {
    Game game;
    const Body crate = game.crate({1, 0.5f});
    const auto slip = [&](Future& /*future*/) {
        const auto hits = game.mechanics.blast({.origin = {0, 0.5f}, .area = disc(5), .impulse = 50});
        EXPECT_EQ(hits.error().code, isCopy() ? ErrorCode::wrongPhase : ErrorCode::none);
    };
    lookAhead(game, {.steps = 5, .start = slip});
    EXPECT_VEC_NEAR(sandbox::velocity(crate), {0, 0}, 0);
    EXPECT_OK(game.mechanics.step(timeStep));
}

TEST(LookAhead, IsExactWhenTheGamesPreSolveReadsWhereBodiesAre) {
    Body ball{};
    Game game{{.preSolve = [&](const sandbox::Contact&) { return sandbox::position(ball).x < 2; }}};
    ball = game.ball({0, 0.25f}, {3, 0});
    const Forecast forecast = game.lookAhead({.follow = ball});
    EXPECT_TRUE(forecast.exact);
    EXPECT_LT(forecast.tracks[0].poses.back().position.y, -1);
    game.run(forecast.steps);
    EXPECT_VEC_NEAR(forecast.tracks[0].poses.back().position, sandbox::position(ball), 0);
}

TEST(LookAhead, RefusesBadOptions) {
    Game game;
    Game other;
    const std::array foreign{other.ground};
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const auto attempt = [&](const LookAheadOptions& options) {
        return game.mechanics.lookAhead(options, game.buffer);
    };
    EXPECT_ERROR(attempt({.steps = -1}), ErrorCode::invalidArgument, "steps");
    EXPECT_ERROR(attempt({.steps = 100001}), ErrorCode::invalidArgument, "steps");
    EXPECT_ERROR(attempt({.follow = foreign}), ErrorCode::invalidArgument, "follow");
    EXPECT_ERROR(attempt({.vicinity = Vicinity{{nan, 0}, {1, 1}}}), ErrorCode::invalidArgument, "vicinity");
    EXPECT_ERROR(attempt({.vicinity = Vicinity{{2, 0}, {1, 1}}}), ErrorCode::invalidArgument, "vicinity");
    EXPECT_OK(attempt({.steps = 0}));
    ASSERT_OK(game.mechanics.beforeStep(timeStep));
    EXPECT_ERROR(attempt({}), ErrorCode::wrongPhase);
}

} // namespace
} // namespace lookahead_test
