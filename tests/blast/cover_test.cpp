#include "range.hpp"

namespace blast_tests {
namespace {

using BlastCover = Range;

TEST_F(BlastCover, ASensorInTheWayOrAroundTheBoxChangesNothing) {
    const Body crate = loose(box(1, 1), {4, 0.3f});
    const BlastHit open = hitOn(crate);
    const Body between = world.add({.position = {2, 0}, .shapes = {{.geometry = box(0.5f, 6), .sensor = true}}});
    world.addShape(crate, {.geometry = circle(1.5f), .density = 0, .sensor = true});
    const BlastHit sensed = hitOn(crate);
    EXPECT_EQ(sensed.exposure, 1);
    EXPECT_VEC_NEAR(sensed.impulse, open.impulse, 1e-6);
    EXPECT_EQ(sensed.distance, open.distance);
    EXPECT_EQ(sensed.shapes.size(), 1U);
    EXPECT_EQ(result.find(between), nullptr);
}

TEST_F(BlastCover, AWallHidesAllOfATargetOrHalf) {
    const Body target = loose(box(1, 2), {4, 0});
    const BlastHit open = hitOn(target);
    EXPECT_EQ(open.exposure, 1);
    EXPECT_FLOAT_EQ(open.distance, 3.5f);
    EXPECT_FLOAT_EQ(open.damage, 80 * 0.65f);
    for (const Geometry& lowerHalf : {Geometry{Edge{{2, -3}, {2, 0}}}, Geometry{box(0.1f, 3, {2, -1.5f})}}) {
        const Body low = wall(lowerHalf);
        EXPECT_NEAR(exposureOf(target), 0.5, 1e-5);
        EXPECT_NEAR(hitOn(target).damage, open.damage / 2, 1e-3);
        world.destroy(low);
    }
    wall(box(0.1f, 6), {2, 0});
    EXPECT_EQ(exposureOf(target), 0);
}

TEST_F(BlastCover, ACrateSeenOnlyThroughASlitIsHit) {
    options.falloff = Falloff::constant;
    const Body crate = loose(box(1, 6), {5, 0});
    wall(Edge{{2, -5}, {2, 0.5f}});
    wall(Edge{{2, 0.501f}, {2, 5}});
    const double slit = std::atan(0.501f / 2.0) - std::atan(0.25);
    const BlastHit hit = hitOn(crate);
    EXPECT_NEAR(hit.exposure, slit / (2 * std::atan(3 / 4.5)), 1e-7);
    EXPECT_VEC_NEAR(hit.point, {4.5f, 1.125f}, 1e-4);
    EXPECT_LT(hit.torque, 0);
}

TEST_F(BlastCover, ARocketJustInsideAWallReachesOnlyItsOwnSide) {
    const Body left = loose(box(1, 1), {-3, 0});
    const Body right = loose(box(1, 1), {3, 0});
    wall(box(1, 8));
    for (const float x : {-0.5f, -0.49f, -0.4f}) {
        options.origin = {x, 0};
        EXPECT_EQ(exposureOf(left), 1);
        EXPECT_EQ(exposureOf(right), 0);
    }
}

TEST_F(BlastCover, ABlastOnABallsCentreGivesFullDamageAndARepeatableVelocity) {
    options.origin = {1, 2};
    const Body ball = loose(circle(0.5f), options.origin);
    for (int repeat = 1; repeat <= 2; ++repeat) {
        const auto hits = mechanics.blast(options);
        ASSERT_OK(hits);
        ASSERT_EQ(hits->size(), 1U);
        EXPECT_EQ(hits->front().damage, 80);
        EXPECT_VEC_NEAR(velocity(ball), {0, static_cast<float>(repeat) * 100 / pi / mass(ball)}, 1e-4);
    }
    options.area = knack::disc(0);
    EXPECT_ERROR(mechanics.blast(options), ErrorCode::invalidArgument, "area.radius");
}

TEST_F(BlastCover, NothingLeaksBetweenTilesWhereverTheWallStands) {
    for (const float far : {0.0f, 37.3f, 900.1f}) {
        for (const float side : {1.0f, -1.0f}) {
            std::vector<Body> made;
            for (int tile = -10; tile <= 10; ++tile) {
                made.push_back(wall(box(0.32f, 0.32f), {far + 2 * side, far + 0.32f * static_cast<float>(tile)}));
            }
            made.push_back(loose(box(1, 4), {far + 4 * side, far}));
            for (int seam = -3; seam <= 3; ++seam) {
                options.origin = {far, far + 0.32f * (static_cast<float>(seam) + 0.5f)};
                EXPECT_EQ(exposureOf(made.back()), 0) << far << " " << side << " " << seam;
            }
            for (const Body body : made) {
                world.destroy(body);
            }
        }
    }
}

TEST_F(BlastCover, ARocketInASeamOrACornerComesOutIntoTheOpen) {
    const Body left = loose(box(1, 1), {-3, 2});
    const Body right = loose(box(1, 1), {3, 2});
    for (int tile = -1; tile < 6; ++tile) {
        wall(box(0.25f, 1), {0.125f, static_cast<float>(tile) + 0.5f});
    }
    wall(box(10, 1), {0, -0.5f});
    for (const Vec2 origin : {Vec2{0.01f, 2}, Vec2{0.03f, 1.999f}, Vec2{0.01f, -0.01f}, Vec2{0, 0}}) {
        options.origin = origin;
        EXPECT_EQ(exposureOf(left), 1) << origin.y;
        EXPECT_EQ(exposureOf(right), 0) << origin.y;
    }
}

TEST_F(BlastCover, ACrateThatLeansOnAWallDoesntSendTheBlastThroughIt) {
    wall(box(0.1f, 8));
    const Body crate = loose(box(1, 1), {-0.55f, 0});
    const Body right = loose(box(1, 1), {3, 0});
    for (const float x : {-0.04f, -0.06f}) {
        options.origin = {x, 0};
        EXPECT_EQ(hitOn(crate).damage, 80);
        EXPECT_LT(hitOn(crate).impulse.x, 0);
        EXPECT_EQ(exposureOf(right), 0);
    }
}

TEST_F(BlastCover, ARocketOnACratePushesItAndSparesWhatIsBehind) {
    const Body crate = loose(box(1, 2), {0.49f, 0});
    const Body behind = loose(box(1, 1), {3, 0});
    EXPECT_EQ(hitOn(crate).damage, 80);
    EXPECT_NEAR(hitOn(crate).impulse.x, 100 / pi, 0.5);
    EXPECT_EQ(exposureOf(behind), 0);
}

TEST_F(BlastCover, ABlastDeepInRockIsSmotheredButBurstsOutOfAGrenade) {
    const Body crate = loose(box(1, 1), {4, 0});
    world.add({.type = BodyType::dynamic, .shapes = {{circle(0.1f)}, {box(0.1f, 0.5f, {0.2f, 0})}}});
    EXPECT_EQ(exposureOf(crate), 1);
    const Body rock = wall(box(2, 2));
    EXPECT_EQ(exposureOf(crate), 0);
    EXPECT_EQ(exposureOf(rock), 1);
    EXPECT_TRUE(result.outline().empty());
}

TEST_F(BlastCover, ARocketOnTheFloorDoesntShineUnderARestingCrate) {
    world.setGravity({0, -10});
    wall(box(20, 1), {0, -0.5f});
    loose(box(1, 2), {2, 1});
    const Body player = loose(box(1, 1.5f), {4, 0.75f});
    world.run(60);
    EXPECT_EQ(exposureOf(player), 0);
}

TEST_F(BlastCover, AChainShieldsFromItsSolidSideAndARocketJustUnderItStaysAbove) {
    wall(Chain{.points = {{9, 0}, {1, 0}, {0, 0.2f}, {-1, 0}, {-9, 0}}});
    const Body above = loose(box(1, 1), {0, 3});
    const Body below = loose(box(1, 1), {0, -3});
    for (const Vec2 origin : {Vec2{0, 1}, Vec2{3, 0}, Vec2{3, -0.01f}, Vec2{1, -0.01f}, Vec2{0, 0.19f}}) {
        options.origin = origin;
        EXPECT_EQ(exposureOf(above), 1) << origin.x;
        EXPECT_EQ(exposureOf(below), 0) << origin.x;
    }
    options.origin = {0, -1};
    EXPECT_EQ(exposureOf(above), 1);
}

TEST_F(BlastCover, ABodyThatHasSunkIntoAnEdgeIsStillBehindIt) {
    wall(Edge{{-5, 2}, {5, 2}});
    const Body crate = loose(box(1, 1), {0, 2.496f});
    const Body ball = loose(circle(0.5f), {2, 2.496f});
    const Body halfThrough = loose(box(1, 1), {-2, 2.2f});
    EXPECT_EQ(exposureOf(crate), 0);
    EXPECT_EQ(exposureOf(ball), 0);
    EXPECT_GT(exposureOf(halfThrough), 0.5f);
}

TEST_F(BlastCover, WhatHasSunkIntoTheCornerOfARoomIsHiddenFromAllRound) {
    const std::array<Vec2, 4> corners{{{0, 0}, {2, 0}, {2, 2}, {0, 2}}};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        wall(Edge{corners[i], corners[(i + 1) % corners.size()]});
    }
    const std::array sunk{loose(box(0.5f, 0.5f), {0.245f, 0.245f}), loose(circle(0.2f), {1.805f, 0.195f}),
                          wall(box(0.5f, 0.5f), {1.755f, 1.755f})};
    for (int degrees = 0; degrees < 360; ++degrees) {
        options.origin = Vec2{1, 1} + 5 * direction(static_cast<float>(degrees) * pi / 180);
        for (const Body body : sunk) {
            ASSERT_EQ(exposureOf(body), 0) << degrees;
        }
    }
}

TEST_F(BlastCover, ABlastInLineWithAnEdgeMissesWhatHasSunkThroughIt) {
    for (int degrees = 0; degrees < 360; degrees += 7) {
        const float angle = static_cast<float>(degrees) * pi / 180;
        const Body corner = world.add(
            {.position = {50, 40}, .angle = angle, .shapes = {{Edge{{0, 0}, {5, 0}}}, {Edge{{0, 0}, {0, 5}}}}});
        const Body ball = loose(circle(0.09f), worldPoint(corner, {0.6f, 0.088f}));
        options.origin = worldPoint(corner, {-0.02f, 0});
        EXPECT_EQ(exposureOf(ball), 0) << degrees;
        world.destroy(ball);
        world.destroy(corner);
    }
}

TEST_F(BlastCover, AnEdgeThatBarelyCrossesAnotherIsHit) {
    wall(Edge{{-5, 2}, {5, 2}});
    EXPECT_GT(exposureOf(wall(Edge{{1, 1.995f}, {3, 2.5f}})), 0);
}

TEST_F(BlastCover, ARocketOnAnEdgeSparesWhatHasSunkThroughFromBehind) {
    wall(Edge{{-5, 0}, {5, 0}});
    const Body above = loose(box(1, 1), {0, 0.495f});
    const Body below = loose(box(1, 1), {0, -3});
    options.origin = {0, -0.0002f};
    EXPECT_EQ(exposureOf(above), 0);
    EXPECT_EQ(exposureOf(below), 1);
}

TEST_F(BlastCover, ARocketOnAnOuterCornerReachesWhatEitherFaceLooksAt) {
    wall(knack::levels::Polygon{{{0, 0}, {6, -3}, {6, 3}}});
    for (const float side : {-1.0f, 1.0f}) {
        EXPECT_EQ(exposureOf(loose(box(0.4f, 0.4f), {4, 3 * side})), 1) << side;
    }
}

TEST_F(BlastCover, CoverCanBeLimitedOrOff) {
    const Body target = loose(box(1, 2), {6, 0});
    world.add({.position = {2, -1.5f}, .shapes = {{.geometry = box(0.1f, 3), .filter = {.category = 2}}}});
    const Body crate = loose(box(1, 3), {4, 1.5f});
    EXPECT_EQ(exposureOf(target), 0);
    const auto exposureWith = [&](auto change) {
        const BlastOptions before = options;
        change();
        const float exposure = exposureOf(target);
        options = before;
        return exposure;
    };
    EXPECT_NEAR(exposureWith([&] { options.cover = Cover::staticBodies; }), 0.5, 1e-5);
    EXPECT_NEAR(exposureWith([&] { options.coverCategories = 1; }), 0.5, 1e-5);
    EXPECT_NEAR(exposureWith([&] { options.ignore = {crate}; }), 0.5, 1e-5);
    EXPECT_NEAR(exposureWith([&] { options.shooter = crate; }), 0.5, 1e-5);
    EXPECT_EQ(result.find(crate), nullptr);
    EXPECT_EQ(exposureWith([&] { options.cover = Cover::none; }), 1);
    options.targetCategories = 2;
    EXPECT_EQ(exposureOf(crate), 0);
    EXPECT_EQ(result.hits().size(), 1U);
}

TEST_F(BlastCover, EachPaneOfGlassLetsItsShareThrough) {
    const Body target = loose(box(1, 2), {6, 0});
    const Body first = wall(box(0.1f, 6), {2, 0});
    const Body second = wall(box(0.1f, 3), {3, -1.5f});
    ASSERT_OK(mechanics.setBlastTransmission(first, 0.5f));
    ASSERT_OK(mechanics.setBlastTransmission(second, 0.2f));
    EXPECT_EQ(*mechanics.blastTransmission(shape(second)), 0.2f);
    EXPECT_NEAR(exposureOf(target), 0.5 * (0.5 + 0.5 * 0.2), 1e-5);
    EXPECT_EQ(exposureOf(first), 1);
    EXPECT_NEAR(exposureOf(second), 0.5, 1e-6);
    EXPECT_ERROR(mechanics.setBlastTransmission(first, 1.5f), ErrorCode::invalidArgument, "share");
    world.destroy(first);
    wall(box(0.1f, 6), {2, 0});
    EXPECT_EQ(exposureOf(target), 0);
}

TEST_F(BlastCover, APaneOfSeveralShapesWeakensARayOnce) {
    const Body target = loose(box(1, 2), {6, 0});
    const Body window =
        world.add({.position = {3, 0}, .shapes = {{box(1, 3, {0, -1.2f})}, {box(1, 3, {0, 1.8f})}, {circle(0.7f)}}});
    ASSERT_OK(mechanics.setBlastTransmission(window, 0.5f));
    EXPECT_NEAR(exposureOf(target), 0.5, 1e-5);
}

TEST_F(BlastCover, AOneWayPlatformShieldsFromItsSolidSideUnlessToldOtherwise) {
    using knack::OneWayCover;
    const Body above = loose(box(1, 1), {0, 2});
    const Body below = loose(box(1, 1), {0, -2});
    for (const Geometry& geometry : {Geometry{box(5, 0.5f)}, Geometry{circle(1)}, Geometry{Edge{{-3, 0}, {3, 0}}}}) {
        const Body platform = wall(geometry);
        ASSERT_OK(mechanics.oneWay().add(platform));
        for (const OneWayCover rule : {OneWayCover::solidSide, OneWayCover::always, OneWayCover::never}) {
            options.oneWayCover = rule;
            options.origin = {0, 1.2f};
            EXPECT_EQ(exposureOf(below), rule == OneWayCover::never ? 1 : 0);
            options.origin = {0, -1.2f};
            EXPECT_EQ(exposureOf(above), rule == OneWayCover::always ? 0 : 1);
            EXPECT_EQ(exposureOf(platform), 1);
        }
        world.destroy(platform);
    }
}

TEST_F(BlastCover, ARoundOneWayPlatformSeenFromTheSideShieldsWithItsSolidArc) {
    options.falloff = Falloff::constant;
    const Body screen = loose(Edge{{8, -4}, {8, 4}}, {0, 0});
    ASSERT_OK(mechanics.oneWay().add(wall(circle(1), {4, 0}), {.solidArc = pi}));
    EXPECT_NEAR(exposureOf(screen), 1 - std::asin(0.25) / (2 * std::atan(0.5)), 1e-4);
}

} // namespace
} // namespace blast_tests
