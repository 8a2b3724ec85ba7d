#include "helpers/allocations.hpp"
#include "range.hpp"

#include <future>
#include <limits>
#include <utility>

namespace blast_tests {
namespace {

using BlastEffect = Range;

TEST_F(BlastEffect, AFaceGetsTheImpulseAndTorqueOfItsRays) {
    options.falloff = Falloff::constant;
    const Body crate = loose(box(1, 3), {2.5f, 1.5f});
    const double top = std::atan2(3, 2);
    const Vec2 impulse =
        100 / (2 * pi) * Vec2{static_cast<float>(std::sin(top)), static_cast<float>(1 - std::cos(top))};
    setAwake(crate, false);
    EXPECT_VEC_NEAR(hitOn(crate).impulse, impulse, 1e-4);
    EXPECT_FALSE(isAwake(crate));
    ASSERT_OK(mechanics.applyBlast(result));
    EXPECT_TRUE(isAwake(crate));
    EXPECT_VEC_NEAR(mass(crate) * velocity(crate), impulse, 1e-4);
    EXPECT_NEAR(inertia(crate) * angularVelocity(crate), cross({-2.5f, -1.5f}, impulse), 1e-3);
}

TEST_F(BlastEffect, EachFalloffGivesItsDamage) {
    const Body ball = loose(circle(1), {5, 0});
    const auto damageWith = [&](Falloff falloff, float innerRadius) {
        options.falloff = falloff;
        options.innerRadius = innerRadius;
        return hitOn(ball).damage / 80;
    };
    float scale = 3;
    options.customFalloff = {[](float fraction, void* by) { return fraction * *static_cast<float*>(by); }, &scale};
    EXPECT_FLOAT_EQ(damageWith(Falloff::constant, 0), 1);
    EXPECT_FLOAT_EQ(damageWith(Falloff::linear, 0), 0.6f);
    EXPECT_FLOAT_EQ(damageWith(Falloff::linear, 2), 0.75f);
    EXPECT_FLOAT_EQ(damageWith(Falloff::linear, 20), 1);
    EXPECT_FLOAT_EQ(damageWith(Falloff::inverseSquare, 0), 1.0f / 16);
    EXPECT_FLOAT_EQ(damageWith(Falloff::inverseSquare, 2), 0.25f);
    EXPECT_FLOAT_EQ(damageWith(Falloff::custom, 2), 0.75f);
    scale = std::numeric_limits<float>::quiet_NaN();
    EXPECT_EQ(damageWith(Falloff::custom, 2), 0);
}

TEST_F(BlastEffect, AnImplosionPullsAndTheCapHoldsBackOnlyLightBodies) {
    const Body feather = world.add(
        {.type = BodyType::dynamic, .position = {2, 1}, .shapes = {{.geometry = box(1, 1), .density = 0.001f}}});
    const Body crate = loose(box(1, 1), {-3, 0});
    const Vec2 push = hitOn(crate).impulse;
    options.impulse = -100;
    options.maxSpeed = 20;
    ASSERT_OK(mechanics.blast(options));
    EXPECT_VEC_NEAR(velocity(crate), -push, 1e-5);
    EXPECT_NEAR(length(velocity(feather)), 20, 1e-3);
    EXPECT_LT(velocity(feather).x, 0);
    EXPECT_VEC_NEAR(hitOn(feather).shapes[0].impulse, mass(feather) * velocity(feather), 1e-6);
}

TEST_F(BlastEffect, ABodyOfManyShapesGetsOneHitAndTheSameAsAWholeOne) {
    wall(Edge{{2, -3}, {2, 0.2f}});
    const Body whole = loose(box(2, 2), {5, 0});
    const BlastHit expected = hitOn(whole);
    world.destroy(whole);
    const Body quartered =
        world.add({.type = BodyType::dynamic,
                   .position = {5, 0},
                   .shapes = {{box(1, 1, {-0.5f, 0.5f})}, {box(1, 1, {0.5f, 0.5f})}, {box(2, 1, {0, -0.5f})}}});
    const BlastHit hit = hitOn(quartered);
    EXPECT_EQ(result.hits().size(), 2U);
    EXPECT_NEAR(hit.exposure, expected.exposure, 1e-5);
    EXPECT_VEC_NEAR(hit.impulse, expected.impulse, 1e-5);
    EXPECT_NEAR(hit.torque, expected.torque, 1e-5);
    ASSERT_EQ(hit.shapes.size(), 1U);
    EXPECT_TRUE(knack::same(hit.shapes[0].shape, shape(quartered, 0)));
    EXPECT_NEAR(hit.shapes[0].exposure, 2 * expected.exposure, 1e-5);
    EXPECT_VEC_NEAR(hit.shapes[0].impulse, hit.impulse, 1e-5);

    options.cover = Cover::none;
    EXPECT_EQ(hitOn(quartered).shapes.size(), 3U);
    options.origin = {4.2f, 0.5f};
    EXPECT_EQ(hitOn(quartered).shapes.size(), 3U);
    EXPECT_EQ(hitOn(quartered).damage, 80);
}

TEST_F(BlastEffect, HitsComeNearestFirstWithTheirTagsAndBecomeEvents) {
    const std::array bodies{loose(circle(0.5f), {0, 6}), loose(circle(0.5f), {2, 0}), wall(box(1, 1), {-4, 0})};
    options.weapon = 7;
    options.owner = 9;
    const auto first = mechanics.blast(options);
    options.shot = 40;
    const auto second = mechanics.blast(options);
    ASSERT_EQ(first->size(), 3U);
    EXPECT_TRUE(knack::same((*first)[0].body, bodies[1]) && knack::same((*first)[1].body, bodies[2]));
    EXPECT_EQ(std::tuple(first->back().shot, first->back().weapon, first->back().owner), std::tuple(1U, 7U, 9U));
    EXPECT_EQ(second->front().shot, 40U);
    EXPECT_TRUE(mechanics.events().blastHits.empty());

    world.destroy(bodies[0]);
    ASSERT_OK(mechanics.step(defaultTimeStep));
    const auto events = mechanics.events().blastHits;
    ASSERT_EQ(events.size(), 4U);
    EXPECT_TRUE(knack::same(events[3].shapes[0].shape, shape(bodies[2])));
    ASSERT_OK(mechanics.step(defaultTimeStep));
    EXPECT_TRUE(mechanics.events().blastHits.empty());
}

TEST_F(BlastEffect, AStoredResultSkipsWhatWasDestroyedEvenIfATwinTakesItsPlace) {
    const Body doomed = loose(box(1, 1), {3, 0});
    const Body spared = loose(box(1, 1), {-3, 0});
    const Shape shed = world.addShape(spared, {box(1, 1, {0, 1})});
    ASSERT_EQ(hitOn(spared).shapes.size(), 2U);
    world.destroy(doomed);
    const Body twin = loose(box(1, 1), {3, 0});
    world.destroy(shed);
    const auto hits = mechanics.applyBlast(result);
    ASSERT_EQ(hits->size(), 1U);
    EXPECT_EQ(hits->front().shapes.size(), 1U);
    EXPECT_VEC_NEAR(velocity(twin), {0, 0}, 0);
    EXPECT_LT(velocity(spared).x, 0);
}

TEST_F(BlastEffect, AStrongBlastTearsOutAStuckArrowAndAWeakOneDoesnt) {
    using knack::Attachment;
    const Body post = wall(box(1, 4), {3, 0});
    for (const Attachment attachment : {Attachment::weld, Attachment::merge, Attachment::freeze}) {
        const Body arrow = world.add({.type = BodyType::dynamic, .velocity = {30, 0}, .shapes = {{box(2, 0.1f)}}});
        ASSERT_OK(mechanics.projectiles().add(arrow, {.attachment = attachment, .breakForce = 120}));
        const auto blastAndRun = [&](float impulse, int steps) {
            ASSERT_OK(
                mechanics.blast({.origin = {1.5f, -1}, .area = knack::disc(5), .impulse = impulse, .maxSpeed = 15}));
            for (int step = 0; step < steps; ++step) {
                ASSERT_OK(mechanics.step(defaultTimeStep));
            }
        };
        blastAndRun(0, 10);
        blastAndRun(1, 1);
        EXPECT_TRUE(mechanics.events().released.empty());
        EXPECT_NEAR(position(arrow).y, 0, 0.01);
        const auto hits =
            mechanics.blast({.origin = {1.5f, -1}, .area = knack::disc(5), .impulse = 500, .maxSpeed = 15});
        EXPECT_NEAR(length(velocity(arrow)), 15, 0.1);
        EXPECT_EQ(shapes(post).size(), 1U);
        EXPECT_EQ(hits->back().shapes.size(), 1U);
        ASSERT_OK(mechanics.step(defaultTimeStep));
        EXPECT_EQ(mechanics.events().released.size(), 1U);
        world.destroy(arrow);
    }
}

TEST_F(BlastEffect, BadInputIsRefusedAndChangesNothing) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const Body crate = loose(box(1, 1), {3, 0});
    const knack::BlastArea area = knack::disc(5);
    const std::array<Vec2, 3> line{{{0, 0}, {1, 1}, {2, 2}}};
    const std::array<Vec2, 3> broken{{{0, 0}, {1, nan}, {2, 2}}};
    const std::vector<std::pair<BlastOptions, std::string_view>> cases{
        {{}, "area"},
        {{.origin = {nan, 0}, .area = area}, "origin"},
        {{.area = knack::disc(-1)}, "area.radius"},
        {{.area = knack::cone(5, {0, 0}, 1)}, "area.direction"},
        {{.area = knack::cone(5, {1, 0}, 7)}, "area.angle"},
        {{.area = knack::beam(HUGE_VALF, {1, 0}, 1)}, "area.length"},
        {{.area = knack::beam(5, {1, 0}, 0)}, "area.width"},
        {{.area = knack::areaOf(line)}, "area"},
        {{.area = knack::areaOf(broken)}, "area.points"},
        {{.area = knack::areaOf(Shape{})}, "area"},
        {{.area = knack::areaOf(shape(crate), {.angle = nan})}, "area.pose"},
        {{.area = area, .impulse = nan}, "impulse"},
        {{.area = area, .damage = -1}, "damage"},
        {{.area = area, .falloff = Falloff::custom}, "customFalloff"},
        {{.area = area, .innerRadius = -1}, "innerRadius"},
        {{.area = area, .maxSpeed = -1}, "maxSpeed"},
        {{.area = area, .cover = static_cast<Cover>(9)}, "cover"},
    };
    for (const auto& [bad, field] : cases) {
        EXPECT_ERROR(mechanics.blast(bad), ErrorCode::invalidArgument, field);
    }
    EXPECT_ERROR(mechanics.applyBlast(result), ErrorCode::invalidArgument, "result");
    const World otherWorld;
    ASSERT_OK(knack::Mechanics{otherWorld.native()}.queryBlast(options, result));
    EXPECT_ERROR(mechanics.applyBlast(result), ErrorCode::invalidArgument, "result");
    ASSERT_OK(mechanics.beforeStep(defaultTimeStep));
    EXPECT_ERROR(mechanics.blast(options), ErrorCode::wrongPhase);
    EXPECT_VEC_NEAR(velocity(crate), {0, 0}, 0);
}

/// Enough bodies that the area is searched in rings, on a floor of many shapes.
void crowd(World& world, int count) {
    Random random{5};
    for (int i = 0; i < count; ++i) {
        const Geometry geometry = i % 2 == 0 ? Geometry{circle(0.1f)} : box(0.3f, 0.1f);
        world.add({.type = BodyType::dynamic,
                   .position = random.point({-9, 1}, {9, 9}),
                   .angle = random.angle(),
                   .shapes = {{geometry}}});
    }
    const Body floor = world.add({});
    for (int tile = -20; tile < 20; ++tile) {
        world.addShape(floor, {box(0.5f, 0.5f, {0.5f * static_cast<float>(tile), -1})});
    }
}

std::vector<float> numbersOf(const knack::BlastResult& result) {
    std::vector<float> numbers;
    for (const BlastHit& hit : result.hits()) {
        numbers.insert(numbers.end(), {position(hit.body).x, hit.exposure, hit.impulse.x, hit.impulse.y, hit.torque});
    }
    return numbers;
}

TEST_F(BlastEffect, ThreadsAndTwinWorldsGetTheSameBitsInTheSameOrder) {
    crowd(world, 400);
    World twin;
    crowd(twin, 400);
    ASSERT_OK(knack::Mechanics{twin.native()}.queryBlast(options, result));
    const std::vector<float> expected = numbersOf(result);
    ASSERT_GT(expected.size(), 100U);
    std::array<std::future<void>, 4> threads;
    for (std::future<void>& thread : threads) {
        thread = std::async(std::launch::async, [&] {
            knack::BlastResult own;
            for (int i = 0; i < 20; ++i) {
                EXPECT_OK(std::as_const(mechanics).queryBlast(options, own));
                EXPECT_EQ(numbersOf(own), expected);
            }
        });
    }
    threads = {};
}

TEST_F(BlastEffect, AWarmBlastAllocatesNothing) {
    crowd(world, 400);
    ASSERT_OK(mechanics.setBlastTransmission(wall(box(1, 0.1f), {0, 0.5f}), 0.5f));
    options.impulse = 0;
    const auto round = [&] {
        const bool done =
            mechanics.blast(options) && mechanics.queryBlast(options, result) && !result.outline().empty();
        return done && mechanics.beforeStep(defaultTimeStep) && mechanics.afterStep();
    };
    ASSERT_TRUE(round() && round());
    const support::AllocationCounter allocations;
    ASSERT_TRUE(round());
    EXPECT_EQ(allocations.count(), 0);
}

} // namespace
} // namespace blast_tests
