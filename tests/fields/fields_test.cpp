// Uniform and radial fields, against closed forms.

#include "fields/pond.hpp"
#include "helpers/allocations.hpp"

namespace fields_test {
namespace {

struct Field : Pond {};
INSTANTIATE_TEST_SUITE_P(SubSteps, Field, eachSubStepCount);

TEST_P(Field, AnUpdraughtWakesASleepingCrate) {
    addFloor();
    const Body crate = addBody({0, 0.52f}, box(1, 1));
    run(2);
    ASSERT_FALSE(isAwake(crate));
    ASSERT_OK(fields.addUniform(addSensor({0, 5}, box(4, 10)), {.acceleration = {0, 15}}));
    run(1);
    EXPECT_NEAR(velocity(crate).y, 5, 0.1f);
}

TEST_P(Field, AWellLetsGoOfABallAtOnce) {
    const std::array<std::function<void(Body, Body, knack::FieldId)>, 5> ways{
        [](Body ball, Body, knack::FieldId) { setPose(ball, {{50, 0}, 0}); },
        [&](Body, Body, knack::FieldId well) { must(fields.remove(well)); },
        [&](Body, Body planet, knack::FieldId) { world.destroy(planet); },
        [](Body, Body planet, knack::FieldId) { setPose(planet, {{-50, 0}, 0}); },
        [](Body, Body planet, knack::FieldId) { setEnabled(planet, false); }};
    for (const auto& letGo : ways) {
        const Body planet = addSensor({0, 0}, circle(10));
        const knack::FieldId well = must(fields.addRadial(planet, {.acceleration = 20}));
        const Body ball = addBody({5, 0}, circle(0.2f));
        events.clear();
        run(0.1f);
        const Vec2 before = velocity(ball);
        EXPECT_NEAR(before.x, -2, 0.01f);
        letGo(ball, planet, well);
        run(timeStep);
        EXPECT_VEC_NEAR(velocity(ball), before + Vec2{0, -10 * timeStep}, 1e-5);
        EXPECT_EQ(count(FieldEventKind::entered), 1);
        EXPECT_EQ(count(FieldEventKind::left), 1);
        world.destroy(ball);
        static_cast<void>(fields.remove(well));
    }
}

TEST_P(Field, OverlapsAddOrReplaceInEitherOrder) {
    world.setGravity({0, 0});
    for (const FieldBlend blend : {FieldBlend::add, FieldBlend::replace}) {
        std::array<knack::UniformField, 2> both{
            {{.acceleration = {4, 0}}, {.acceleration = {0, 3}, .blend = blend, .priority = 1}}};
        for (int order = 0; order < 2; ++order, std::swap(both[0], both[1])) {
            const Body region = addSensor({0, 0}, box(20, 20));
            ASSERT_OK(fields.addUniform(region, both[0]));
            ASSERT_OK(fields.addUniform(region, both[1]));
            const Body ball = addBody({0, 0}, circle(0.2f));
            run(1);
            EXPECT_VEC_NEAR(velocity(ball), {blend == FieldBlend::add ? 4.0f : 0.0f, 3}, 0.001);
            world.destroy(ball);
            world.destroy(region);
        }
    }
}

TEST_P(Field, AnOrbitKeepsItsRadiusPeriodAndEnergy) {
    ASSERT_OK(fields.addRadial(
        wholeWorld,
        {.acceleration = 250, .falloff = RadialFalloff::inverseSquare, .blend = FieldBlend::replaceGravity}));
    const Body moon = addBody({5, 0}, circle(0.1f), 1, {0, std::sqrt(50.0f)});
    float radius = 0;
    float energy = 0;
    double turned = 0;
    Vec2 last = position(moon);
    run(600, [&] {
        const Vec2 now = position(moon);
        radius = std::max(radius, std::abs(length(now) / 5 - 1));
        energy = std::max(energy, std::abs((dot(velocity(moon), velocity(moon)) / 2 - 250 / length(now)) / -25 - 1));
        turned += std::atan2(cross(last, now), dot(last, now));
        last = now;
    });
    EXPECT_LT(radius, 0.015f);
    EXPECT_LT(energy, 0.0006f);
    EXPECT_NEAR(600 * 2 * pi / turned, 4.443, 0.005);
}

TEST_P(Field, AThinStripActsForTheRightTimeFromAnyOffset) {
    world.setGravity({0, 0});
    const knack::FieldId strip = must(fields.addUniform(addSensor({0, 0}, box(0.2f, 50)), {}));
    for (int offset = 0; offset < 40; ++offset) {
        for (const Vec2 push : {Vec2{0, 500}, Vec2{500, 0}}) {
            ASSERT_OK(fields.setUniform(strip, {.acceleration = push}));
            const Body ball = addBody({-2 - 0.043f * static_cast<float>(offset), 0}, circle(0.05f), 1, {100, 0});
            run(0.1f);
            EXPECT_VEC_NEAR(velocity(ball), {std::sqrt(100 * 100 + 2 * push.x * 0.2f), push.y * 0.2f / 100}, 0.02)
                << offset;
            world.destroy(ball);
        }
    }
    EXPECT_EQ(count(FieldEventKind::entered), 80);
    EXPECT_EQ(count(FieldEventKind::left), 80);
}

TEST_P(Field, EachFalloffAndTheSwirlHaveTheirStrength) {
    world.setGravity({0, 0});
    const knack::FieldId well = must(fields.addRadial(addSensor({1, 1}, circle(8)), {}));
    for (const auto& [falloff, radius, share] : {std::tuple{RadialFalloff::constant, 0.0f, 1.0f},
                                                 {RadialFalloff::linear, 0, 0.5f},
                                                 {RadialFalloff::linear, 3, 0},
                                                 {RadialFalloff::inverse, 2, 0.5f},
                                                 {RadialFalloff::inverseSquare, 2, 0.25f}}) {
        ASSERT_OK(fields.setRadial(well, {.acceleration = -6, .swirl = 12, .falloff = falloff, .radius = radius}));
        const Body ball = addBody({5, 1}, circle(0.1f));
        const Body central = addBody({1, 1}, circle(0.1f));
        run(timeStep);
        EXPECT_VEC_NEAR(velocity(ball), share * timeStep * Vec2{6, 12}, 1e-5);
        EXPECT_VEC_NEAR(velocity(central), {0, 0}, 0);
        world.destroy(ball);
        world.destroy(central);
    }
}

TEST_P(Field, AForceTurnsWithItsRegionAndPicksItsCategories) {
    world.setGravity({0, 0});
    const Body duct = addSensor({0, 0}, box(30, 30));
    setPose(duct, {{0, 0}, pi / 2});
    ASSERT_OK(fields.addUniform(duct, {.force = {8, 0}, .local = true, .categories = 2}));
    const Body chosen = addBody({0, 0}, box(1, 1), 4);
    const Body other = addBody({5, 0}, box(1, 1), 4);
    setFilter(shape(chosen), {.category = 2});
    run(1);
    EXPECT_VEC_NEAR(velocity(chosen), {0, 2}, 0.005);
    EXPECT_VEC_NEAR(velocity(other), {0, 0}, 0);
}

TEST_P(Field, WindDragsByWidthAndNeverOvertakesItself) {
    world.setGravity({0, 0});
    ASSERT_OK(fields.addUniform(wholeWorld, {.wind = Vec2{10, 0}}));
    const Body sail = addBody({0, 0}, box(0.1f, 2), 500);
    const Body leaf = addBody({0, 9}, box(0.1f, 0.1f), 0.001f);
    run(1, [&] { ASSERT_LE(velocity(leaf).x, 10); });
    const float rate = 0.5f * 1.225f * 2 / 100;
    EXPECT_NEAR(velocity(sail).x, 10 - 10 / (1 + rate * 10), 0.005f);
    EXPECT_GT(velocity(leaf).x, 9.9f);
}

TEST_P(Field, GroundFrictionStopsAPuckAndDampingSlowsOne) {
    world.setGravity({0, 0});
    ASSERT_OK(fields.addUniform(addSensor({0, 0}, box(40, 10)), {.acceleration = {0, 3}, .groundFriction = 5}));
    ASSERT_OK(fields.addUniform(addSensor({0, 20}, box(40, 10)), {.damping = 1, .angularDamping = 2}));
    const Body puck = addBody({0, 0}, circle(0.2f), 1, {2, 0});
    const Body drifter = addBody({0, 20}, circle(0.2f), 1, {4, 0});
    setAngularVelocity(puck, 5);
    setAngularVelocity(drifter, 5);
    run(1);
    EXPECT_NEAR(velocity(drifter).x, 4 * std::exp(-1.0f), 0.02f);
    EXPECT_NEAR(angularVelocity(drifter), 5 * std::exp(-2.0f), 0.03f);
    EXPECT_VEC_NEAR(velocity(puck), {0, 0}, 1e-6);
    EXPECT_NEAR(angularVelocity(puck), 0, 1e-6);
}

TEST_P(Field, AStackSleepsUnderAPlanetUntilItsFieldChanges) {
    const Body planet = world.add({.shapes = {{box(6, 6)}, {.geometry = circle(20), .sensor = true}}});
    knack::RadialField gravity{.acceleration = 10, .blend = FieldBlend::replaceGravity};
    const knack::FieldId well = must(fields.addRadial(planet, gravity));
    const Body first = addBody({0, -3.52f}, box(1, 1));
    const Body second = addBody({0, -4.54f}, box(1, 1));
    run(3, [&] { must(fields.setRadial(well, gravity)); });
    EXPECT_FALSE(isAwake(second));
    EXPECT_VEC_NEAR(position(second), {0, -4.52f}, 0.03);
    EXPECT_VEC_NEAR(must(fields.gravityOn(first)), {0, 10}, 0.05);
    EXPECT_VEC_NEAR(must(mechanics.supportOf(first)).normal, {0, -1}, 0.01);
    gravity.acceleration = -10;
    ASSERT_OK(fields.setRadial(well, gravity));
    run(0.5f);
    EXPECT_NEAR(velocity(second).y, -5, 0.1f);
}

TEST_P(Field, AMovingFieldWakesWhatItReachesButSparesItsCarrier) {
    world.setGravity({0, 0});
    const Body crate = addBody({5, 0}, box(1, 1));
    const Body fan = addBody({0, 3}, circle(0.2f), 1, {2, 0});
    ASSERT_OK(fields.addUniform(world.addShape(fan, {.geometry = box(2, 20), .density = 0, .sensor = true}),
                                {.acceleration = {0, -1}}));
    run(1);
    ASSERT_FALSE(isAwake(crate));
    run(3);
    EXPECT_VEC_NEAR(velocity(crate), {0, -1}, 0.02);
    EXPECT_VEC_NEAR(velocity(fan), {2, 0}, 0);
}

TEST_P(Field, ManyRegionsFollowAShiftOfTheOriginAndEndWithTheirSensors) {
    world.setGravity({0, 0});
    std::vector<Body> ducts;
    for (int i = 0; i < 500; ++i) {
        ducts.push_back(addSensor({0, 3 * static_cast<float>(i)}, box(20, 2)));
        ASSERT_OK(fields.addUniform(ducts.back(), {.acceleration = {static_cast<float>(i), 0}}));
    }
    const Body ball = addBody({0, 900}, circle(0.1f));
    world.shiftOrigin({100, 50});
    run(timeStep);
    EXPECT_NEAR(velocity(ball).x, 5, 1e-4f);
    world.destroy(ducts[300]);
    run(timeStep);
    EXPECT_NEAR(velocity(ball).x, 5, 1e-4f);
}

TEST_P(Field, AReplacedSensorHandsOnItsFields) {
    const Body region = addSensor({0, 0}, box(1, 1));
    const knack::FieldId well =
        must(fields.addRadial(region, {.acceleration = 6, .blend = FieldBlend::replaceGravity}));
    const Shape old = shape(region);
    const Shape larger = world.addShape(region, {.geometry = circle(5), .sensor = true});
    ASSERT_OK(mechanics.replaceShapes(old, larger));
    world.destroy(old);
    EXPECT_EQ(fields.find(larger, knack::FieldKind::radial), well);
    EXPECT_FALSE(fields.find(larger, knack::FieldKind::water));
    EXPECT_VEC_NEAR(must(fields.gravityOn(addBody({3, 0}, circle(0.1f)))), {-6, 0}, 1e-5);
}

TEST_P(Field, BadInputIsRefusedByName) {
    const Body region = addSensor({0, 0}, box(1, 1));
    const auto bad = ErrorCode::invalidArgument;
    EXPECT_ERROR(fields.addUniform(region, {.acceleration = {NAN, 0}}), bad, "acceleration");
    EXPECT_ERROR(fields.addUniform(region, {.wind = Vec2{0, INFINITY}}), bad, "wind");
    EXPECT_ERROR(fields.addUniform(region, {.groundFriction = -1}), bad, "groundFriction");
    EXPECT_ERROR(fields.addRadial(wholeWorld, {.falloff = RadialFalloff::linear}), bad, "radius");
    EXPECT_ERROR(fields.addWater(region, {.density = -1}), bad, "density");
    EXPECT_ERROR(fields.addWater(addFloor()), bad, "shapes");
    EXPECT_ERROR(fields.addWater(addSensor({0, 0}, knack::levels::Edge{{0, 0}, {1, 0}})), bad, "shapes");
    EXPECT_FALSE(fields.find(shape(region), knack::FieldKind::uniform));
    const knack::FieldId pool = must(fields.addWater(region, {.drag = 2}));
    EXPECT_ERROR(fields.setWater(pool, {.lift = -1}), bad, "lift");
    EXPECT_ERROR(fields.setUniform(pool, {}), bad, "field");
    EXPECT_EQ(must(fields.getWater(pool)).drag, 2);
    world.destroy(region);
    EXPECT_ERROR(fields.getWater(pool), ErrorCode::staleHandle, "field");
}

TEST_P(Field, AWarmedUpStepAllocatesNothing) {
    addSea();
    ASSERT_OK(fields.addUniform(addSensor({0, 1}, box(40, 2)),
                                {.acceleration = {0, 25}, .wind = Vec2{0, 1}, .airDensity = 0.01f}));
    for (int i = 0; i < 10; ++i) {
        addBody({static_cast<float>(2 * i - 10), 5}, box(1, 0.5f), 0.5f);
    }
    run(20);
    const support::AllocationCounter allocations;
    std::size_t crossings = 0;
    for (int i = 0; i < 120; ++i) {
        must(mechanics.step(timeStep));
        crossings += mechanics.events().fields.size();
    }
    EXPECT_EQ(allocations.count(), 0);
    EXPECT_GT(crossings, 10U);
}

} // namespace
} // namespace fields_test
