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

} // namespace
} // namespace blast_tests
