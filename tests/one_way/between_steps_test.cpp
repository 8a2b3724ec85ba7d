// What a game does between steps must not change the side of a platform that a body is on.

#include "one_way/platform_world.hpp"

namespace one_way_tests {
namespace {

class BetweenSteps : public PlatformWorld {
protected:
    /// Drops a player on a floor from many heights, so that it arrives at every phase of a step. `meddle(player)` is
    /// called before each step that begins within 10 cm of the floor, which includes the step of the landing.
    template <typename Meddle>
    void expectLandings(Meddle&& meddle) {
        floor = addPlatform(slab({0, 0}, 200, 0.2f));
        for (int phase = 0; phase < 20; ++phase) {
            const Vec2 start{0, 1 + 0.013f * static_cast<float>(phase)};
            const Body player = world.add(playerAt(position(floor) + start, {0, -4}));
            for (int step = 0, meddled = 0; step < 60; ++step) {
                if (position(player).y - position(floor).y < 0.1f && meddled++ < 3) {
                    meddle(player);
                }
                run(1);
            }
            EXPECT_NEAR(position(player).y, position(floor).y, resting) << "phase " << phase;
            world.destroy(player);
        }
    }

    /// A chain through `height(x)`, in segments of 10 cm.
    template <typename Height>
    Body addCurve(float halfWidth, Height&& height) {
        knack::levels::Chain chain;
        for (int i = static_cast<int>(10 * halfWidth); i >= static_cast<int>(-10 * halfWidth); --i) {
            const float x = 0.1f * static_cast<float>(i);
            chain.points.push_back({x, height(x)});
        }
        return addPlatform({.shapes = {{chain}}});
    }

    void replaceShape(Body body, const ShapeDef& with) {
        world.destroy(shape(body));
        world.addShape(body, with);
    }

    Body floor{};
};

TEST_F(BetweenSteps, APlayerThatTurnsRoundAsItLandsStays) {
    expectLandings(
        [](Body player) { setVelocity(player, {velocity(player).x > 0 ? -20.0f : 20.0f, velocity(player).y}); });
}

TEST_F(BetweenSteps, APlayerThatIsStoppedAsItLandsStays) {
    expectLandings([](Body player) { setVelocity(player, {0, 0}); });
}

TEST_F(BetweenSteps, APlayerThatIsNudgedAsItLandsStays) {
    expectLandings([](Body player) { setPose(player, {position(player) + Vec2{0.05f, -0.03f}, 0}); });
}

TEST_F(BetweenSteps, APlayerThatWrapsAsItLandsStays) {
    expectLandings([](Body player) { setPose(player, {position(player) + Vec2{20, 0}, 0}); });
}

TEST_F(BetweenSteps, APlayerStaysWhenTheWorldIsShiftedAsItLands) {
    expectLandings([this](Body) { world.shiftOrigin({13, 7}); });
}

TEST_F(BetweenSteps, APlayerStaysWhenTheFloorIsPlacedHigherAsItLands) {
    expectLandings([this](Body) { setPose(floor, {position(floor) + Vec2{0, 0.08f}, 0}); });
}

TEST_F(BetweenSteps, APlayerThatCrouchesAsItLandsStays) {
    expectLandings([this](Body player) { replaceShape(player, {box(1.1f, 0.8f, {0, 0.4f})}); });
}

TEST_F(BetweenSteps, APlayerThatChangesTypeAsItLandsStays) {
    expectLandings([this](Body player) {
        setType(player, BodyType::kinematic);
        run(1);
        setType(player, BodyType::dynamic);
    });
}

TEST_F(BetweenSteps, APlayerThatIsDisabledAsItLandsStays) {
    expectLandings([this](Body player) {
        setEnabled(player, false);
        run(2);
        setEnabled(player, true);
    });
}

TEST_F(BetweenSteps, APlayerWhoseLegsGrowIntoTheFloorIsLiftedOut) {
    addPlatform(slab({0, 0}));
    const Body player = world.add(playerAt({0, 0.3f}));
    run(12);
    replaceShape(player, {box(1, 1.75f, {0, 0.625f})});
    run(60);
    EXPECT_NEAR(position(player).y, 0.25, resting);
}

TEST_F(BetweenSteps, APlayerThatWrapsHalfWayThroughAJumpIsNotLiftedOut) {
    addPlatform(slab({0, 0}, 60, 0.2f));
    const Body player = world.add(playerAt({20, -2}, {0, 6}));
    run(36);
    ASSERT_NEAR(position(player).y, -0.25, 0.1);
    setPose(player, {position(player) - Vec2{40, 0}, 0});
    run(60);
    EXPECT_LT(position(player).y, -3);
    EXPECT_TRUE(landings.empty());
}

TEST_F(BetweenSteps, ATeleportFromAboveGoesTheWayThatASolidWouldPushIt) {
    addPlatform(slab({0, 0}, 60, 0.2f));
    const Body shallow = world.add(playerAt({-20, 5}));
    const Body deep = world.add(playerAt({20, 5}));
    run(2);
    setPose(shallow, {{-10, -0.3f}, 0});
    setPose(deep, {{10, -1.69f}, 0});
    run(60);
    EXPECT_NEAR(position(shallow).y, 0, resting);
    EXPECT_LT(position(deep).y, -3);
}

TEST_F(BetweenSteps, ARestingPlayerThatIsTeleportedUpOntoAPlatformStays) {
    world.add(slab({0, -5}));
    addPlatform(slab({0, 0}, 5, 0.2f));
    const Body player = world.add(playerAt({0, -5}));
    run(20);
    setPose(player, {{0, 0.05f}, 0});
    setVelocity(player, {0, -8});
    run(60);
    EXPECT_NEAR(position(player).y, 0, resting);
}

TEST_F(BetweenSteps, ASleeperThatIsTeleportedUpIntoAMovingLiftIsNotLiftedOut) {
    world.add(slab({0, -5}));
    BodyDef def = slab({0, 0}, 20, 0.2f);
    def.type = BodyType::kinematic;
    def.velocity = {1, 0};
    addPlatform(def);
    const Body player = world.add(playerAt({0, -4.9f}));
    run(120);
    ASSERT_FALSE(isAwake(player));
    setPose(player, {{0, -0.3f}, 0});
    setAwake(player, true);
    run(90);
    EXPECT_NEAR(position(player).y, -5, resting);
}

TEST_F(BetweenSteps, APlayerRunsOverFineHillsWithSupportAtEveryCrest) {
    const auto height = [](float x) { return 0.5f * std::cos(x); };
    addCurve(30, height);
    for (const float speed : {1.5f, 8.0f, 20.0f}) {
        const Body player = world.add(playerAt({-25, 0.6f}));
        run(30);
        while (position(player).x < 25) {
            setVelocity(player, {speed, std::min(0.0f, velocity(player).y)});
            run(1);
            const Vec2 at = position(player);
            ASSERT_GT(at.y, height(at.x) - 0.25f) << speed << " m/s, at x = " << at.x;
            ASSERT_TRUE(speed > 2 || at.y < 0.45f || mechanics.supportOf(player)) << "at x = " << at.x;
        }
        world.destroy(player);
    }
}

TEST_F(BetweenSteps, ABowlDoesNotHookAPlayerThatJumpsPartOfTheWayThrough) {
    addCurve(3, [](float x) { return 0.4f * x * x; });
    for (int place = -4; place <= 4; ++place) {
        const float x = 0.2f * static_cast<float>(place);
        expectFreeFlight(playerAt({x, -3}, {-x / 2, 7.6f}), 90);
    }
}

TEST_F(BetweenSteps, AFastLiftKeepsAPlayerThatLandsAtFifteenHertz) {
    for (int phase = 0; phase < 10; ++phase) {
        BodyDef def = slab({0, 0}, 5, 0.3f);
        def.type = BodyType::kinematic;
        def.velocity = {0, 3};
        const Body lift = addPlatform(def);
        const Body player = world.add(playerAt({0, 1 + 0.05f * static_cast<float>(phase)}));
        for (int step = 0; step < 30; ++step) {
            must(mechanics.step(1.0f / 15));
        }
        EXPECT_NEAR(position(player).y, position(lift).y, resting) << "phase " << phase;
        world.destroy(player);
        world.destroy(lift);
    }
}

TEST_F(BetweenSteps, SupportDoesNotFlickerOverSmoothedTiles) {
    std::vector<Shape> tiles;
    tiles.reserve(60);
    for (int i = 0; i < 60; ++i) {
        tiles.push_back(shape(world.add(slab({0.5f * static_cast<float>(i), 0}, 0.5f))));
    }
    must(mechanics.smoothSeams(tiles));
    for (const float speed : {2.0f, 9.0f, 25.0f}) {
        const Body ball = world.add({.type = BodyType::dynamic, .position = {0, 0.25f}, .shapes = {{circle(0.25f)}}});
        run(20);
        while (position(ball).x < 28) {
            setVelocity(ball, {speed, velocity(ball).y});
            run(1);
            ASSERT_TRUE(mechanics.supportOf(ball)) << speed << " m/s, at x = " << position(ball).x;
        }
        world.destroy(ball);
    }
}

TEST_F(BetweenSteps, ALandingAndASupportAreOnTheFrontOfAnEdge) {
    addPlatform({.shapes = {{knack::levels::Edge{{-3, 0}, {3, 0}}}}});
    const Body player = world.add(playerAt({0, 1.03f}));
    run(60);
    ASSERT_EQ(landings.size(), 1U);
    EXPECT_GT(landings[0].point.y, 0);
    EXPECT_GT(must(mechanics.supportOf(player)).point.y, 0);
}

TEST_F(BetweenSteps, APlayerOnAWheelDropsThroughARopeBridgeAnywhereAlongIt) {
    const Body piers = world.add({});
    const auto joinAt = [](int i) { return Vec2{static_cast<float>(i), -0.016f * static_cast<float>(i * (10 - i))}; };
    Body last = piers;
    for (int i = 0; i <= 10; ++i) {
        const Vec2 along = joinAt(i + 1) - joinAt(i);
        const Body plank =
            i == 10 ? piers
                    : addPlatform({.type = BodyType::dynamic,
                                   .position = joinAt(i),
                                   .angle = std::atan2(along.y, along.x),
                                   .linearDamping = 1,
                                   .shapes = {{.geometry = box(length(along), 0.35f, {length(along) / 2, -0.175f}),
                                               .density = 12}}});
        world.addJoint(last, plank,
                       {.kind = knack::levels::RevoluteJoint{},
                        .anchorA = i == 0 ? Vec2{0, 0} : Vec2{length(joinAt(i) - joinAt(i - 1)), 0},
                        .anchorB = i == 10 ? joinAt(10) : Vec2{0, 0}});
        last = plank;
    }
    for (int place = 0; place < 10; ++place) {
        const Body player = addWheeledPlayer({4.05f + 0.1f * static_cast<float>(place), -0.3f});
        run(60);
        ASSERT_OK(mechanics.oneWay().dropThrough(player));
        run(90);
        EXPECT_LT(position(player).y, -4) << "place " << place;
    }
}

class Ladder : public PlatformWorld {
protected:
    Ladder() {
        addPlatform(slab({0, 0}));
        player = world.add(playerAt({0, 0}));
        run(30);
        setGravityScale(player, 0);
        must(mechanics.oneWay().dropThrough(player));
    }

    void climb(float speed, int steps) {
        for (int i = 0; i < steps; ++i) {
            setVelocity(player, {0, speed});
            run(1);
        }
    }

    void letGo() {
        setGravityScale(player, 1);
        setAwake(player, true);
        run(60);
    }

    Body player{};
};

TEST_F(Ladder, ADropOutlastsAPauseAndASlowDescent) {
    climb(0, 180);
    const float start = position(player).y;
    climb(-0.01f, 600);
    EXPECT_NEAR(position(player).y, start - 0.1f, 1e-3);
}

TEST_F(Ladder, ACancelledDropLeavesThePlayerStandingWithNoNewLanding) {
    climb(0, 30);
    const std::size_t landed = landings.size();
    must(mechanics.oneWay().cancelDrop(player));
    letGo();
    EXPECT_NEAR(position(player).y, 0, resting);
    EXPECT_EQ(landings.size(), landed);
    EXPECT_EQ(passesBegun, passesEnded);
}

TEST_F(Ladder, CancellingHalfWayDownDoesNotLiftThePlayerOut) {
    climb(-1, 20);
    must(mechanics.oneWay().cancelDrop(player));
    letGo();
    EXPECT_LT(position(player).y, -3);
}

TEST_F(Ladder, APlayerThatClimbsBackUpStandsOnTop) {
    climb(-1, 20);
    climb(1, 22);
    letGo();
    EXPECT_NEAR(position(player).y, 0, resting);
}

TEST_F(Ladder, CancellingForNoBodyIsRefused) {
    EXPECT_FALSE(mechanics.oneWay().cancelDrop(Body{}));
}

} // namespace
} // namespace one_way_tests
