// What a local look-ahead leaves out and takes in, and what a copy carries over.

#include "game.hpp"

namespace lookahead_test {
namespace {

TEST_P(EveryMode, OnlyWhatCanGetThereInTimeIsStepped) {
    Game game;
    const Body near = game.crate({0, 0.5f});
    const Body asleep = game.crate({14, 0.5f});
    game.run(60);
    const Body slow = game.ball({60, 3}, {-5, 0});
    const Body above = game.ball({5, 25});
    const Body below = game.ball({5, -10});
    const Body incoming = game.ball({-60, 5.5f}, {60, 0});
    const std::array follow{near};
    const auto check = [&](Future& future) {
        EXPECT_TRUE(future.includes(above) && future.includes(incoming));
        for (const Body far : {asleep, slow, below}) {
            EXPECT_EQ(future.includes(far), !isLocal());
        }
    };
    const Forecast forecast = lookAhead(game, {.steps = 120, .follow = follow, .start = check});
    ASSERT_FALSE(forecast.tracks[0].contacts.empty());
    EXPECT_TRUE(same(forecast.tracks[0].contacts[0].body, incoming));
    expectComesTrue(game, forecast, 0.1f);
}

TEST_P(EveryMode, AShotThatLeavesTheVicinityFindsPlatformsAndSleepersThere) {
    Game game;
    const Body farCrate = game.crate({45, 0.5f});
    must(game.mechanics.oneWay().add(game.world.add({.position = {25, 2}, .shapes = {{box(0.5f, 4)}}}),
                                     {.facing = {1, 0}}));
    game.run(60);
    const std::array shot{game.ball({0, 0.6f}, {50, 4.5f})};
    const Forecast forecast = lookAhead(game, {.steps = 57, .follow = shot});
    EXPECT_EQ(forecast.events.beganPassing.size(), 1U);
    ASSERT_FALSE(forecast.tracks[0].contacts.empty());
    EXPECT_TRUE(same(forecast.tracks[0].contacts[0].body, farCrate));
    expectComesTrue(game, forecast, 0.1f);
}

TEST_P(EveryMode, AskingForAFarBodyTakesItInWithItsJointsAndMechanics) {
    Game game;
    must(game.mechanics.surfaces().add(game.ledge({100, 1}), {.speed = 2}));
    const Body cart = game.crate({99, 1.76f});
    const Body trailer = game.crate({100.5f, 1.76f});
    const Joint bar = game.world.addJoint(cart, trailer, {.kind = levels::DistanceJoint{1.5f}});
    game.run(10);
    const auto ask = [&](Future& future) {
        EXPECT_EQ(future.includes(trailer), !isLocal());
        EXPECT_TRUE(same(future.original(sandbox::ends(future.joint(bar)).bodyB), trailer));
        EXPECT_TRUE(same(future.original(future.shape(sandbox::shape(cart))), sandbox::shape(cart)));
        EXPECT_OK(future.follow(future.body(trailer)));
    };
    const Forecast forecast = lookAhead(game, {.steps = 40, .start = ask});
    EXPECT_GT(forecast.tracks[0].poses.back().position.x, 101.5f);
    expectComesTrue(game, forecast, 0.01f);
}

TEST_P(EveryMode, ABodyStandsOnItsGroundAndSleepsFromTheStart) {
    Game game;
    const Body top = game.pyramid(0).back();
    game.run(200);
    const auto check = [&](Future& future) {
        EXPECT_OK(future.mechanics().supportOf(future.body(top)));
        EXPECT_FALSE(sandbox::isAwake(future.body(top)));
    };
    EXPECT_EQ(lookAhead(game, {.steps = 3, .eachStep = check}).steps, 3);
}

TEST_P(EveryMode, EveryKindOfJointIsCarriedOver) {
    using namespace levels;
    std::vector<JointKind> kinds{
        RevoluteJoint{0.1f, {-0.5f, 0.5f}, {1, 2}},
        PrismaticJoint{{1, 1}, 0, {-0.4f, 0.4f}, {1, 3}},
        DistanceJoint{1.5f, {1, 0.2f}, {1, 2}},
        WheelJoint{{1, 2}, {1, 0.3f}, {-0.2f, 0.2f}, {2, 1}},
        WeldJoint{0, {2, 0.3f}},
        RopeJoint{1},
        MotorJoint{{1, 0}, 0.5f, 20, 5},
        MouseJoint{{1, 6}, 30},
        FrictionJoint{6, 0.2f},
    };
    if (sandbox::engine::hasGearsAndPulleys) {
        kinds.emplace_back(PulleyJoint{{0, 8}, {1, 8}, 3, 3.2f, 2});
    }
    for (const JointKind& kind : kinds) {
        SCOPED_TRACE(kind.index());
        Game game;
        const Body post = game.world.add({.position = {0, 5}, .shapes = {{circle(0.1f)}}});
        const std::array swinging{game.world.add({.type = BodyType::dynamic,
                                                  .position = {1, 5},
                                                  .linearDamping = 0.2f,
                                                  .gravityScale = 0.8f,
                                                  .mass = Mass{1.5f, {0.1f, 0}, 0.4f},
                                                  .shapes = {{box(1, 0.5f)}}})};
        game.world.addJoint(post, swinging[0], {.kind = kind, .anchorB = {-1, 0}});
        game.run(10);
        expectComesTrue(game, lookAhead(game, {.steps = 45, .follow = swinging}), 0.02f);
    }
}

TEST_P(EveryMode, GearsAreCarriedOver) {
    if (!sandbox::engine::hasGearsAndPulleys) {
        GTEST_SKIP() << "This engine has no gears.";
    }
    Game game;
    const sandbox::BodyDef left{.type = BodyType::dynamic, .position = {0, 5}, .shapes = {{circle(0.5f, {0.5f, 0})}}};
    const sandbox::BodyDef rack{.type = BodyType::dynamic, .position = {3, 5}, .shapes = {{box(1, 1)}}};
    const auto built =
        game.world.addLevel({.bodies = {{}, left, rack},
                             .joints = {{.bodyB = 1, .anchorA = {0, 5}},
                                        {.kind = levels::PrismaticJoint{}, .bodyB = 2, .anchorA = {3, 5}},
                                        {.kind = levels::GearJoint{0, 1, 2}, .bodyA = 1, .bodyB = 2}}});
    const std::array follow{built.bodies[2].body};
    game.run(10);
    const Forecast forecast = lookAhead(game, {.steps = 45, .follow = follow});
    EXPECT_GT(forecast.tracks[0].poses.back().position.x, 3.5f);
    expectComesTrue(game, forecast, 0.02f);
}

TEST(LocalLookAhead, LogicMayDestroyOrJoinFrozenBodiesThroughItsOwnPointers) {
    Game game;
    const std::vector<Body> far = game.pyramid(100);
    const Body anchor = game.crate({-100, 0.5f});
    const std::array ball{game.ball({0, 5})};
    game.run(5);
    const std::uint64_t before = must(game.mechanics.stateHash());
    const auto meddle = [&](Future& future) {
        game.world.destroy(far[1]);
        game.world.destroy(far[9]);
        game.world.addJoint(ball[0], anchor, {.kind = levels::RopeJoint{200}});
        EXPECT_FALSE(future.includes(anchor));
    };
    const auto check = [&](const Forecast& forecast) {
        EXPECT_TRUE(game.mechanics.future()->includes(anchor));
        EXPECT_NEAR(forecast.tracks[0].poses.back().position.y, 0.25f, 0.02);
        return forecast.attempt == 0;
    };
    game.lookAhead({.follow = ball, .vicinity = Vicinity{{-1, 0}, {1, 6}}, .start = meddle, .again = check});
    EXPECT_EQ(must(game.mechanics.stateHash()), before);
}

TEST_P(EveryMode, EveryKindOfShapeIsCarriedOver) {
    using namespace levels;
    Game game;
    game.world.add({.shapes = {{.geometry = Chain{{{9, 3}, {5, 1.5f}, {2, 1}, {0, 1}}}, .friction = 0.1f},
                               {.geometry = Edge{{-9, 3}, {-2, 1}}, .restitution = 0.5f},
                               {.geometry = box(20, 0.2f, {0, 4}), .filter = {.category = 2}}}});
    const auto drop = [&](float x, const Geometry& geometry) {
        return game.world.add(
            {.type = BodyType::dynamic, .position = {x, 5}, .shapes = {{.geometry = geometry, .filter = {.mask = 1}}}});
    };
    const std::array follow{drop(7, circle(0.3f)), drop(-7, Capsule{{-0.3f, 0}, {0.3f, 0}, 0.2f}),
                            drop(1, box(0.5f, 0.5f))};
    game.run(5);
    expectComesTrue(game, lookAhead(game, {.steps = 75, .follow = follow}), 0.005f);
}

} // namespace
} // namespace lookahead_test
