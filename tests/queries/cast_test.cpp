#include "game.hpp"
#include "helpers/allocations.hpp"

#include <future>

namespace queries_test {
namespace {

using Casts = Game;
using knack::same;

TEST_F(Casts, ARayMeetsAPlatformFromTheFrontOnly) {
    const Body ledge = addLedge(2);
    EXPECT_TRUE(same(must(queries.castRay({0, 5}, {0, -5})).body, ledge));
    EXPECT_ERROR(queries.castRay({0, 1}, {0, 5}), ErrorCode::noHit);
    EXPECT_OK(queries.castRay({0, 1}, {0, 5}, {.platformMode = knack::OneWayMode::solid}));
    EXPECT_TRUE(same(must(queries.castRay({0, 5}, {0, -5}, {.platformMode = knack::OneWayMode::open})).body, floor));
}

TEST_F(Casts, ARayFromBelowPassesTheSeamsOfTilesWithSolidEnds) {
    const Body tiles = world.add({.position = {0, 3}, .shapes = {{box(1, 1, {-0.5f, 0})}, {box(1, 1, {0.5f, 0})}}});
    must(mechanics.oneWay().add(tiles, {.solidEnds = true}));
    run(1);
    EXPECT_ERROR(queries.castRay({-1, 2}, {1, 4}), ErrorCode::noHit);
    EXPECT_VEC_NEAR(must(queries.castRay({-3, 3}, {3, 3})).point, {-1, 3}, 0.001);
}

TEST_F(Casts, ABodySeesThroughWhatItIsDroppingThrough) {
    const Body ledge = addLedge(2);
    const Body hero = addBox(BodyType::dynamic, {0, 2.52f}, 1, 1);
    run(10);
    EXPECT_TRUE(same(must(queries.castRay({0, 5}, {0, -5}, {.body = hero})).body, ledge));
    EXPECT_TRUE(same(must(queries.castShape(hero, pose(hero), {0, -5})).body, ledge));
    must(mechanics.oneWay().dropThrough(hero));
    EXPECT_TRUE(same(must(queries.castRay({0, 5}, {0, -5}, {.body = hero})).body, floor));
    EXPECT_TRUE(same(must(queries.castShape(hero, pose(hero), {0, -5})).body, floor));
    EXPECT_TRUE(same(must(queries.castRay({0, 5}, {0, -5}, {.ignore = hero})).body, ledge));
}

TEST_F(Casts, AShotAndItsShooterDontSeeEachOther) {
    const Body archer = addBox(BodyType::fixed, {0, 5}, 1, 1);
    const Body arrow = addArrow({-3, 5}, {1, 0}, {.shooter = archer});
    EXPECT_ERROR(queries.castShape(arrow, pose(arrow), {5, 5}), ErrorCode::noHit);
    EXPECT_ERROR(queries.castRay({0, 5}, {-5, 5}, {.body = archer}), ErrorCode::noHit);
    EXPECT_EQ(must(queries.castRay({0, 5}, {-5, 5})).projectile, projectiles.find(arrow));
}

TEST_F(Casts, AMergedProjectileIsReportedAsItselfIfItIsSolid) {
    addBox(BodyType::dynamic, {3, 1}, 2, 2);
    const Body arrow = addArrow({0, 1}, {20, 0}, {.attachment = knack::Attachment::merge, .solid = true});
    run(20);
    const Vec2 over = position(arrow) + Vec2{-0.2f, 3};
    const QueryHit hit = must(queries.castRay(over, over - Vec2{0, 9}));
    EXPECT_TRUE(same(hit.body, arrow) && same(hit.shape, shape(arrow)));
    EXPECT_EQ(hit.projectile, projectiles.find(arrow));
    EXPECT_TRUE(same(must(queries.castRay(over, over - Vec2{0, 9}, {.ignore = arrow})).body, floor));
    must(projectiles.set(hit.projectile, {}));
    EXPECT_TRUE(same(must(queries.castRay(over, over - Vec2{0, 9}, {.sensors = true})).body, floor));
}

TEST_F(Casts, StartingInsideIsSkippedOrReported) {
    const Body crate = addBox(BodyType::fixed, {0, 3}, 2, 2);
    const knack::QueryOptions inside{.startInside = knack::StartInside::hit};
    const QueryShape ball = QueryShape::circle(0.1f);
    EXPECT_TRUE(same(must(queries.castRay({0, 3.7f}, {0, -5})).body, floor));
    EXPECT_TRUE(same(must(queries.castShape(ball, {{0, 3.7f}}, {0, -5})).body, floor));
    for (const QueryHit& hit : {must(queries.castRay({0, 3.6f}, {0, -5}, inside)),
                                must(queries.castShape(ball, {{0, 3.7f}}, {0, -5}, inside))}) {
        EXPECT_TRUE(same(hit.body, crate));
        EXPECT_EQ(hit.fraction, 0);
        EXPECT_NEAR(hit.depth, 0.4, 1e-4);
        EXPECT_VEC_NEAR(hit.normal, {0, 1}, 1e-4);
    }
}

TEST_F(Casts, ARestingShapeSlidesAlongItsFloor) {
    const Body crate = addBox(BodyType::dynamic, {0, 0.5f}, 1, 1);
    run(30);
    EXPECT_ERROR(queries.castShape(crate, pose(crate), position(crate) + Vec2{5, 0}), ErrorCode::noHit);
    EXPECT_LT(must(queries.castShape(crate, pose(crate), position(crate) - Vec2{0, 1})).fraction, 0.02f);
}

TEST_F(Casts, AHeadroomTestIgnoresAPlatformOverhead) {
    addLedge(1.5f);
    std::array<QueryHit, 4> out;
    EXPECT_TRUE(must(queries.overlap(QueryShape::box(0.6f, 1.8f), {{0, 0.95f}}, out)).empty());
    EXPECT_EQ(must(queries.overlap(QueryShape::box(0.6f, 1.8f), {{0, 2.395f}}, out)).size(), 1);
}

TEST_F(Casts, BadInputNamesItsField) {
    const std::array<Vec2, 4> bowTie{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}};
    std::array<knack::HitscanHit, 1> hits;
    EXPECT_ERROR(queries.castRay({NAN, 0}, {0, 0}), ErrorCode::invalidArgument, "from");
    EXPECT_ERROR(queries.castRayAll({0, 1}, {0, 0}, {}), ErrorCode::invalidArgument, "out");
    EXPECT_ERROR(queries.castRay({0, 1}, {0, 0}, {.minMass = -1}), ErrorCode::invalidArgument, "minMass");
    EXPECT_ERROR(queries.castRay({0, 1}, {0, 0}, {.ignore = Body{}}), ErrorCode::invalidArgument, "ignore");
    EXPECT_ERROR(queries.castShape(Body{}, {}, {0, 0}), ErrorCode::invalidArgument, "shape");
    EXPECT_ERROR(queries.castShape(QueryShape::circle(-1), {}, {0, 0}), ErrorCode::invalidArgument, "radius");
    EXPECT_ERROR(queries.castShape(QueryShape::polygon(bowTie), {}, {0, 0}), ErrorCode::invalidArgument, "points");
    EXPECT_ERROR(queries.castShape(QueryShape::polygon({}), {}, {0, 0}), ErrorCode::invalidArgument, "points");
    EXPECT_ERROR(queries.castMover(QueryShape::circle(1), {INFINITY, 0}), ErrorCode::invalidArgument, "translation");
    EXPECT_ERROR(mechanics.hitscan({0, 1}, {0, 0}, hits, {.speed = 0}), ErrorCode::invalidArgument, "speed");
    EXPECT_ERROR(queries.castRay({0, 1}, {0, 1}), ErrorCode::noHit);
}

TEST_F(Casts, TheyAllocateNothingAndRunOnSeveralThreads) {
    addLedge(2);
    const Body hero = addBox(BodyType::dynamic, {0, 4}, 1, 1);
    const auto ask = [&] {
        std::array<QueryHit, 4> out;
        std::array<knack::HitscanHit, 4> shots;
        return queries.castRayAll({0, 9}, {0, -9}, out)->size() +
               queries.castShapeAll(hero, pose(hero), {0, -9}, out)->size() +
               queries.overlap(QueryShape::circle(1), {}, out)->size() +
               mechanics.queryHitscan({0, 9}, {0, -9}, shots)->size();
    };
    const support::AllocationCounter allocations;
    EXPECT_EQ(ask(), 7);
    EXPECT_EQ(allocations.count(), 0);
    std::array<std::size_t, 4> totals{};
    std::vector<std::future<void>> threads;
    threads.reserve(totals.size());
    for (std::size_t& total : totals) {
        threads.push_back(std::async(std::launch::async, [&] {
            for (int i = 0; i < 200; ++i) {
                total += ask();
            }
        }));
    }
    threads.clear();
    EXPECT_EQ(totals, (std::array<std::size_t, 4>{1400, 1400, 1400, 1400}));
}

struct Hitscan : Game {
    Body addWall(float x, float thickness, const knack::TargetOptions& options, BodyType type = BodyType::fixed) {
        const Body wall = addBox(type, {x, 5}, thickness, 2);
        must(projectiles.addTarget(wall, options));
        return wall;
    }

    std::span<knack::HitscanHit> fire(const knack::HitscanOptions& options = {}) {
        return must(mechanics.hitscan({0, 5}, {100, 5}, out, options));
    }

    std::array<knack::HitscanHit, 64> out;
};

TEST_F(Hitscan, ItPiercesWhatIsSoftAndThinAndStopsAtTheRest) {
    addWall(2, 0.1f, {.hardness = 1, .pierceable = true, .tag = 7});
    const Body steel = addWall(4, 0.1f, {.hardness = 20, .pierceable = true});
    addWall(6, 0.1f, {.pierceable = true});
    const auto hits = fire();
    ASSERT_EQ(hits.size(), 2);
    EXPECT_TRUE(hits[0].pierced && hits[0].targetTag == 7);
    EXPECT_TRUE(!hits[1].pierced && same(hits[1].body, steel));
    EXPECT_LT(hits[1].speed, hits[0].speed);
    EXPECT_EQ(fire({.speed = 5000}).size(), 3);
    EXPECT_EQ(fire({.speed = 5000, .maxDepth = 0.05f}).size(), 1);
}

TEST_F(Hitscan, TheBodiesGetTheBulletsMomentum) {
    const Body plank = addWall(2, 0.1f, {.hardness = 0.5f, .pierceable = true}, BodyType::dynamic);
    const Body block = addWall(4, 1, {}, BodyType::dynamic);
    must(mechanics.queryHitscan({0, 5}, {100, 5}, out));
    EXPECT_EQ(velocity(block).x, 0);
    fire();
    EXPECT_GT(velocity(plank).x, 0);
    EXPECT_NEAR(mass(plank) * velocity(plank).x + mass(block) * velocity(block).x, 0.01 * 800, 1e-3);
}

TEST_F(Hitscan, AWallOfTilesCostsWhatOneSlabDoes) {
    const Body slab = addWall(2.1f, 0.2f, {.hardness = 2, .pierceable = true});
    addWall(9, 1, {});
    const float beyondSlab = fire().back().speed;
    world.destroy(slab);
    const Body tiles = world.add({.position = {2, 5}});
    for (int i = 0; i < 20; ++i) {
        world.addShape(tiles, {box(0.01f, 2, {0.005f + 0.01f * static_cast<float>(i), 0})});
    }
    must(projectiles.addTarget(tiles, {.hardness = 2, .pierceable = true}));
    EXPECT_EQ(fire().size(), 21);
    EXPECT_NEAR(fire().back().speed, beyondSlab, 1);
}

TEST_F(Hitscan, ItReportsHurtboxesButNoOtherSensor) {
    const Body zones = world.add(
        {.shapes = {{.geometry = circle(1, {3, 5}), .sensor = true}, {.geometry = circle(1, {6, 5}), .sensor = true}}});
    must(projectiles.addHurtbox(shape(zones, 1), 9));
    const auto hits = fire();
    ASSERT_EQ(hits.size(), 1);
    EXPECT_TRUE(hits[0].sensor && hits[0].pierced && hits[0].targetTag == 9);
}

} // namespace
} // namespace queries_test
