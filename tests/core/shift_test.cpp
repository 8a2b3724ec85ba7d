// The game may move the world's origin between any two steps.

#include "core/game.hpp"

namespace core_tests {
namespace {

/// A small shift leaves a body within the bounds that the engine had padded for it; a large one doesn't.
class Shift : public testing::TestWithParam<float> {
protected:
    Vec2 origin{GetParam(), -GetParam()};
    World world;
    Mechanics mechanics{world.native()};

    Body arrowAt(Vec2 at, Vec2 velocity) {
        return world.add(
            {.type = BodyType::dynamic, .position = at, .velocity = velocity, .shapes = {{box(0.8f, 0.05f)}}});
    }
};

TEST_P(Shift, BlastsAndPreviewsFindStaticAndSleepingBodies) {
    world.add(ledgeAt({0, 0}, 40));
    const Body wall = world.add({.position = {-3, 1}, .shapes = {{box(1, 2)}}});
    const Body crate = world.add(crateAt({3, 0.5f}));
    run(world, mechanics, 120);
    ASSERT_FALSE(isAwake(crate));
    knack::BlastResult before;
    ASSERT_OK(mechanics.queryBlast({.origin = {0, 0.5f}, .area = knack::disc(2.53f)}, before));
    world.shiftOrigin(origin);
    const Vec2 from = Vec2{0, 0.5f} - origin;
    knack::BlastResult after;
    ASSERT_OK(mechanics.queryBlast({.origin = from, .area = knack::disc(2.53f)}, after));
    for (const Body body : {wall, crate}) {
        ASSERT_NE(after.find(body), nullptr);
        EXPECT_NEAR(after.find(body)->damage, before.find(body)->damage, 1e-4);
        knack::Preview preview;
        const knack::Flight flight{.position = from, .velocity = 10 * (position(body) - from)};
        ASSERT_OK(mechanics.preview(knack::Ball{.radius = 0.1f}, flight, preview));
        ASSERT_FALSE(preview.hits().empty());
        EXPECT_TRUE(knack::same(preview.hits()[0].body, body));
    }
}

TEST_P(Shift, ALocalLookAheadHasTheSleepersAroundItsBodies) {
    world.add(ledgeAt({0, 0}, 40));
    const Body crate = world.add(crateAt({3, 0.5f}));
    run(world, mechanics, 120);
    world.shiftOrigin(origin);
    knack::LookAheadBuffer buffer;
    bool included = false;
    const knack::Vicinity vicinity{position(crate) - Vec2{1, 0.1f}, position(crate) + Vec2{-0.47f, 0.1f}};
    ASSERT_OK(mechanics.lookAhead(
        {.steps = 1, .vicinity = vicinity, .start = [&](knack::Future& future) { included = future.includes(crate); }},
        buffer));
    EXPECT_TRUE(included);
}

TEST_P(Shift, AGlancingShotBouncesOnce) {
    const auto bounces = [&](int stepOfShift) {
        World own{{.gravity = {0, 0}}};
        Mechanics knack{own.native()};
        own.add(ledgeAt({0, 0}, 60));
        const Body arrow = own.add({.type = BodyType::dynamic,
                                    .position = {0, 1},
                                    .angle = -0.5f,
                                    .velocity = 20 * direction(-0.5f),
                                    .shapes = {{box(0.8f, 0.05f)}}});
        must(knack.projectiles().add(arrow, {.drag = 0, .sticking = knack::Sticking::never}));
        std::size_t count = 0;
        for (int step = 0; step < 12; ++step) {
            own.shiftOrigin(step == stepOfShift ? origin : Vec2{0, 0});
            run(own, knack, 1);
            count += knack.events().bounced.size();
        }
        return count;
    };
    for (int step = -1; step < 12; ++step) {
        EXPECT_EQ(bounces(step), 1) << "with a shift before step " << step;
    }
}

TEST_P(Shift, AReleaseIsReportedWhereTheArrowIsNow) {
    world.setGravity({0, 0});
    for (const bool hostGoes : {false, true}) {
        const Body wall = world.add({.position = {5.5f, 0}, .shapes = {{box(1, 2)}}});
        const Body arrow = arrowAt({0, 0}, {30, 0});
        const auto id = must(mechanics.projectiles().add(arrow));
        run(world, mechanics, 20);
        const Vec2 point = mechanics.projectiles().stuck(id).value().point;
        if (hostGoes) {
            world.destroy(wall);
        } else {
            ASSERT_OK(mechanics.projectiles().release(id));
        }
        world.shiftOrigin(origin);
        run(world, mechanics, 1);
        ASSERT_EQ(mechanics.events().released.size(), 1);
        EXPECT_VEC_NEAR(mechanics.events().released[0].point, point - origin, 0.002);
        world.shiftOrigin({0, 50});
    }
}

INSTANTIATE_TEST_SUITE_P(Metres, Shift, testing::Values(0.05f, -0.05f, 500.0f));

} // namespace
} // namespace core_tests
