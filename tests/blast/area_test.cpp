#include "range.hpp"

namespace blast_tests {
namespace {

using BlastArea = Range;

bool isIn(std::span<const Vec2> polygon, Vec2 point) {
    bool inside = false;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec2 a = polygon[i] - point;
        const Vec2 b = polygon[(i + 1) % polygon.size()] - point;
        inside ^= (a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > a.y);
    }
    return inside;
}

TEST_F(BlastArea, AConeGivesAllItsImpulseToWhatFillsIt) {
    options.falloff = Falloff::constant;
    options.area = knack::cone(8, {-2, 0}, 0.6f);
    const Body ahead = loose(box(1, 6), {-4, 0});
    const Body aside = loose(box(1, 1), {0, 3});
    EXPECT_VEC_NEAR(hitOn(ahead).impulse, {-100 * std::sin(0.3f) / 0.3f, 0}, 1e-3);
    EXPECT_EQ(exposureOf(ahead), 1);
    EXPECT_EQ(exposureOf(aside), 0);
    ASSERT_EQ(result.outline().size(), 1U);
    EXPECT_NEAR(sizeOf(result.outline()), 3.5 * 3.5 * std::tan(0.3), 1e-4);
}

TEST_F(BlastArea, ABeamPushesAlongItselfAndCastsParallelShadows) {
    options.falloff = Falloff::constant;
    options.area = knack::beam(9, {0, 1}, 2);
    wall(box(2, 2), {1.5f, 0});
    const Body behind = loose(box(1, 1), {0, -1});
    const Body target = loose(box(4, 1), {0, 6});
    const BlastHit hit = hitOn(target);
    EXPECT_NEAR(hit.exposure, 0.75, 1e-5);
    EXPECT_VEC_NEAR(hit.impulse, {0, 75}, 1e-3);
    EXPECT_NEAR(hit.torque, -75 * 0.25, 1e-3);
    EXPECT_EQ(exposureOf(behind), 0);
    EXPECT_NEAR(sizeOf(result.outline()), 1.5 * 5.5, 1e-4);
}

TEST_F(BlastArea, AConcavePolygonSkipsItsNotchButCoverThereStillShields) {
    options.area = knack::areaOf(horseshoe);
    const Body farArm = loose(box(0.5f, 0.5f), {6, 4});
    EXPECT_EQ(exposureOf(farArm), 1);
    const Body inNotch = loose(box(1, 2), {3, 2.2f});
    EXPECT_EQ(exposureOf(inNotch), 0);
    EXPECT_EQ(exposureOf(farArm), 0);
}

TEST_F(BlastArea, AShapeAwayFromTheOriginHitsWhatOverlapsIt) {
    const Body sensor = world.add({.position = {50, 50}, .shapes = {{.geometry = box(4, 2), .sensor = true}}});
    options.area = knack::areaOf(shape(sensor), {{5, 0}, pi / 2});
    const Body straddling = loose(box(3, 0.5f), {3, 0});
    const Body inside = loose(circle(0.2f), {5, 1.6f});
    const Body beyond = loose(circle(0.2f), {5, -2.3f});
    EXPECT_NEAR(hitOn(straddling).distance, 4, 1e-5);
    EXPECT_EQ(exposureOf(inside), 1);
    EXPECT_EQ(exposureOf(beyond), 0);
}

TEST_F(BlastArea, ABodyOfManyShapesThatStraddlesTheAreasEdgeDoesntShieldItself) {
    const std::array<Vec2, 4> square{{{4, -2}, {8, -2}, {8, 2}, {4, 2}}};
    options.area = knack::areaOf(square);
    const Body plank = world.add({.type = BodyType::dynamic, .shapes = {{box(1, 1, {3, 0})}, {box(2, 1, {4.5f, 0})}}});
    EXPECT_EQ(exposureOf(plank), 1);
}

TEST_F(BlastArea, ABeamStrikesEveryBodyThatItStartsIn) {
    options.area = knack::beam(9, {1, 0}, 4);
    const Body first = loose(box(1, 1), {0, 1});
    const Body second = loose(circle(0.5f), {-0.1f, 1.2f});
    EXPECT_EQ(exposureOf(first), 1);
    EXPECT_EQ(exposureOf(second), 1);
}

TEST_F(BlastArea, ABodyCutByTheRimIsFullyExposed) {
    const Body poking = loose(box(2, 2), {10.99f, 0});
    const Body outside = loose(circle(1), {7.8f, 7.8f});
    EXPECT_EQ(exposureOf(poking), 1);
    EXPECT_EQ(exposureOf(outside), 0);
}

TEST_F(BlastArea, AQueryOfAnEmptyWorldLightsTheWholeDisc) {
    EXPECT_TRUE(result.outline().empty());
    ASSERT_OK(mechanics.queryBlast(options, result));
    ASSERT_EQ(result.outline(0.05f).size(), 1U);
    const std::span<const Vec2> rim = result.outline(0.05f)[0];
    for (std::size_t i = 0; i < rim.size(); ++i) {
        EXPECT_NEAR(length(rim[i]), 10, 1e-5);
        EXPECT_NEAR(length(0.5f * (rim[i] + rim[(i + 1) % rim.size()])), 10, 0.05);
    }
}

TEST_F(BlastArea, TheOutlineHoldsJustThePointsThatTheEnginesRaysReach) {
    Random random{3};
    for (int i = 0; i < 500; ++i) {
        const Vec2 place = random.uniform(1, 10) * random.direction();
        const Geometry geometry = i % 2 == 0 ? Geometry{circle(0.04f)} : box(0.15f, 0.05f, {0, 0}, random.angle());
        wall(geometry, place);
    }
    for (const bool concave : {false, true}) {
        options.area = concave ? knack::areaOf(horseshoe) : knack::disc(10);
        ASSERT_OK(mechanics.queryBlast(options, result));
        const auto outline = result.outline(1e-5f);
        int lit = 0;
        for (int i = 0; i < 1000; ++i) {
            const Vec2 point = random.point({-7, -7}, {7, 7});
            const bool reached = (!concave || isIn(horseshoe, point)) && !world.castRay({0, 0}, point);
            const auto holders =
                std::count_if(outline.begin(), outline.end(), [&](auto polygon) { return isIn(polygon, point); });
            EXPECT_EQ(holders, reached ? 1 : 0) << point.x << " " << point.y;
            lit += reached ? 1 : 0;
        }
        EXPECT_GT(lit, 20);
    }
}

TEST_F(BlastArea, ShapesOnAGridWithTheOriginOnTheirLinesGiveSaneHits) {
    Random random{11};
    const auto onGrid = [&] {
        return 0.5f * Vec2{static_cast<float>(random.integer(-6, 6)), static_cast<float>(random.integer(-6, 6))};
    };
    for (int i = 0; i < 24; ++i) {
        const std::array<Geometry, 4> kinds{box(1, 1), circle(0.5f), Edge{{0, 0}, {1, 0}},
                                            Capsule{{0, 0}, {0, 1}, 0.5f}};
        world.add({.type = random.pick({BodyType::fixed, BodyType::dynamic}),
                   .position = onGrid(),
                   .shapes = {{kinds[i % 4]}}});
    }
    for (int i = 0; i < 3000; ++i) {
        const Vec2 aim = random.pick({Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{1, 1}});
        options.origin = onGrid();
        options.area = random.pick({knack::disc(2.5f), knack::cone(3, aim, pi / 2), knack::cone(3, aim, pi),
                                    knack::beam(3, aim, 1), knack::areaOf(horseshoe, {onGrid()})});
        options.cover = random.pick({Cover::allBodies, Cover::staticBodies, Cover::none});
        options.falloff = random.pick({Falloff::constant, Falloff::linear, Falloff::inverseSquare});
        ASSERT_OK(mechanics.queryBlast(options, result));
        ASSERT_GE(sizeOf(result.outline()), -1e-4) << i;
        for (const BlastHit& hit : result.hits()) {
            ASSERT_EQ(result.find(hit.body), &hit) << i;
            ASSERT_TRUE(hit.exposure > 0 && hit.exposure <= 1 && hit.damage <= 80 && std::isfinite(hit.torque)) << i;
            ASSERT_LE(length(hit.impulse), 100.01f) << i;
            ASSERT_TRUE(options.cover != Cover::none || hit.exposure > 0.9999f) << i;
        }
    }
}

} // namespace
} // namespace blast_tests
