// What Box2D 3.2 changes with no compile error: contact recycling, the custom filter's switch and motion locks.

#include "core/game.hpp"

#if KNACK_BOX2D >= 32

namespace core_tests {
namespace {

TEST(Recycling, IsOffWhileAnyShapeOfABodyNeedsItAndThenComesBack) {
    World world;
    const Body level = world.add({.shapes = {{box(2, 1)}, {box(2, 1, {5, 0})}, {box(2, 1, {10, 0})}}});
    const Body neverRecycled = world.add(ledgeAt({0, 9}));
    b2Body_EnableContactRecycling(neverRecycled, false);
    {
        Mechanics mechanics{world.native()};
        must(mechanics.oneWay().add(neverRecycled));
        const knack::OneWayId platform = must(mechanics.oneWay().add(shape(level, 0)));
        const knack::SurfaceId belt = must(mechanics.surfaces().add(shape(level, 1), {.speed = 1}));
        must(mechanics.oneWay().remove(platform));
        EXPECT_FALSE(b2Body_IsContactRecyclingEnabled(level));
        must(mechanics.surfaces().remove(belt));
        EXPECT_TRUE(b2Body_IsContactRecyclingEnabled(level));
        must(mechanics.oneWay().add(shape(level, 2)));
        EXPECT_FALSE(b2Body_IsContactRecyclingEnabled(level));
    }
    EXPECT_TRUE(b2Body_IsContactRecyclingEnabled(level));
    EXPECT_FALSE(b2Body_IsContactRecyclingEnabled(neverRecycled));
}

TEST(Recycling, DoesNotHideANewMechanicFromABodyAtRest) {
    World world;
    Mechanics mechanics{world.native()};
    const std::array ledges{world.add(ledgeAt({0, 0})), world.add(ledgeAt({20, 0}))};
    const std::array crates{world.add(crateAt({0, 0.5f})), world.add(crateAt({20, 0.5f}))};
    run(world, mechanics, 20);
    const knack::SurfaceId belt = must(mechanics.surfaces().add(ledges[0], {.speed = 0}));
    must(mechanics.oneWay().add(ledges[1]));
    run(world, mechanics, 5);
    must(mechanics.surfaces().setSpeed(belt, 1));
    must(mechanics.oneWay().dropThrough(crates[1]));
    run(world, mechanics, 40);
    EXPECT_NEAR(velocity(crates[0]).x, 1, 0.001);
    EXPECT_LT(position(crates[1]).y, -1);
}

TEST(CustomFilter, IsAskedByAPreviewJustWhereTheStepAsksIt) {
    for (const bool switchedOn : {false, true}) {
        World world;
        const auto refuse = [](b2ShapeId, b2ShapeId, void*) { return false; };
        Mechanics mechanics{world.native(), {.filter = refuse}};
        b2ShapeDef def = b2DefaultShapeDef();
        const b2Polygon square = b2MakeBox(0.5f, 0.5f);
        const Body crate = world.add({.type = BodyType::dynamic, .position = {0, 2}});
        b2CreatePolygonShape(crate, &def, &square);
        def.enableCustomFiltering = switchedOn;
        b2CreatePolygonShape(world.add({}), &def, &square);

        knack::Preview preview;
        must(mechanics.preview(crate, {0, 0}, preview, {.steps = 60}));
        run(world, mechanics, 60);
        EXPECT_EQ(position(crate).y < 0, switchedOn);
        EXPECT_EQ(preview.path().back().centre.y < 0, switchedOn);
    }
}

TEST(MotionLocks, AreKeptOrRefusedButNeverIgnored) {
    World world;
    Mechanics mechanics{world.native()};
    const Body crate = world.add(crateAt({0, 2}));
    b2Body_SetMotionLocks(crate, {false, true, false});
    EXPECT_ERROR(mechanics.flightOf(crate), ErrorCode::unsupported, "body");
    knack::LookAheadBuffer buffer;
    const knack::Forecast forecast = must(mechanics.lookAhead({.follow = crate, .alwaysCopy = true}, buffer));
    EXPECT_EQ(forecast.tracks[0].poses.back().position.y, 2);
}

} // namespace
} // namespace core_tests

#endif
