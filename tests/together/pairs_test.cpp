// The mechanics two at a time.

#include "helpers/checks.hpp"

#include <knack/knack.hpp>
#include <sandbox/sandbox.hpp>

namespace {

using namespace sandbox;

class Together : public testing::TestWithParam<knack::Attachment> {
protected:
    Body addArrow(Vec2 at, Vec2 velocity, std::optional<float> breakForce = {}) {
        const Body arrow =
            world.add({.type = BodyType::dynamic,
                       .position = at,
                       .angle = std::atan2(velocity.y, velocity.x),
                       .velocity = velocity,
                       .angularDamping = 3,
                       .shapes = {{knack::levels::Polygon{{{-1.4f, 0}, {0, -0.1f}, {0.6f, 0}, {0, 0.1f}}}}}});
        id = must(mechanics.projectiles().add(arrow, {.attachment = GetParam(), .breakForce = breakForce}));
        return arrow;
    }

    Body addFloor(float y) { return world.add({.position = {0, y - 0.25f}, .shapes = {{box(60, 0.5f)}}}); }

    /// Takes each step twice where the engine can roll back, and checks that both give the same state.
    void run(int steps) {
        for (int i = 0; i < steps; ++i) {
            const bool saved = static_cast<bool>(mechanics.save(snapshot));
            must(mechanics.step(defaultTimeStep));
            if (saved) {
                const std::uint64_t first = must(mechanics.stateHash());
                must(mechanics.step(defaultTimeStep));
                must(mechanics.restore(snapshot));
                must(mechanics.step(defaultTimeStep));
                ASSERT_EQ(must(mechanics.stateHash()), first) << "at step " << i;
            }
            releases += static_cast<int>(mechanics.events().released.size());
        }
    }

    [[nodiscard]] bool isStuckIn(Body host) const {
        const auto stuck = mechanics.projectiles().stuck(id);
        return stuck && knack::same(stuck->target, host);
    }

    World world;
    knack::Mechanics mechanics{world.native()};
    knack::Snapshot snapshot;
    knack::Preview preview;
    knack::ProjectileId id;
    int releases = 0;
};

TEST_P(Together, AnArrowGoesUpThroughAOneWayFloorAndSticksInItComingDownAsPreviewed) {
    const Body floor = addFloor(4);
    must(mechanics.oneWay().add(floor));
    const Body arrow = addArrow({-10, 0}, {6, 18});
    ASSERT_OK(mechanics.preview(arrow, velocity(arrow), preview, {.steps = 240}));
    ASSERT_EQ(preview.hits().size(), 1U);
    EXPECT_EQ(preview.hits()[0].outcome, knack::HitOutcome::sticks);
    run(240);
    ASSERT_TRUE(isStuckIn(floor));
    EXPECT_VEC_NEAR(mechanics.projectiles().stuck(id)->normal, {0, 1}, 1e-3);
    EXPECT_VEC_NEAR(mechanics.projectiles().stuck(id)->point, preview.hits()[0].point, 0.01);
}

TEST_P(Together, AnArrowInABeltStaysPutAndOneInItsCargoRidesAlong) {
    const Body belt = addFloor(0);
    must(mechanics.surfaces().add(belt, {.speed = 2}));
    const Body crate = world.add({.type = BodyType::dynamic, .position = {0, 1}, .shapes = {{box(2, 2)}}});
    const Body inBelt = addArrow({-10, 3}, {0, -30});
    run(60);
    ASSERT_TRUE(isStuckIn(belt));
    const Body inCrate = addArrow(position(crate) + Vec2{0, 3}, {0, -30});
    run(60);
    ASSERT_TRUE(isStuckIn(crate));
    const Vec2 before = position(inCrate);
    run(60);
    EXPECT_VEC_NEAR(position(inCrate) - before, {2, 0}, 0.02);
    EXPECT_NEAR(position(inBelt).x, -10, 0.01);
}

TEST_P(Together, ACrateWithAnArrowInItDropsThroughAndLandsAsOne) {
    must(mechanics.oneWay().add(addFloor(0)));
    must(mechanics.oneWay().add(addFloor(-5)));
    const Body crate = world.add({.type = BodyType::dynamic, .position = {0, 1}, .shapes = {{box(2, 2)}}});
    addArrow({0, 5}, {0, -30});
    run(60);
    ASSERT_OK(mechanics.oneWay().dropThrough(crate));
    run(120);
    EXPECT_NEAR(position(crate).y, -4, 0.03);
    EXPECT_TRUE(isStuckIn(crate));
}

TEST_P(Together, AStrongBlastTearsAnArrowLooseAndAWeakOneDoesNot) {
    const Body floor = addFloor(0);
    addArrow({0, 3}, {0, -30}, 300.0f);
    run(30);
    ASSERT_OK(mechanics.blast({.origin = {-1, 1}, .area = knack::disc(5), .impulse = 1}));
    run(10);
    EXPECT_TRUE(isStuckIn(floor));
    ASSERT_OK(mechanics.blast({.origin = {-1, 1}, .area = knack::disc(5), .impulse = 200}));
    run(2);
    EXPECT_EQ(releases, 1);
}

INSTANTIATE_TEST_SUITE_P(Attachments, Together,
                         testing::Values(knack::Attachment::weld, knack::Attachment::merge, knack::Attachment::freeze));

using PreviewAcross = Together;

TEST_F(PreviewAcross, ABallPassesAFloorThenBouncesOnItsBeltWhereThePreviewSaid) {
    const Body floor = addFloor(3);
    must(mechanics.oneWay().add(floor));
    must(mechanics.surfaces().add(floor, {.speed = -4, .restitution = 0.6f}));
    const Body ball = world.add({.type = BodyType::dynamic, .velocity = {2, 12}, .shapes = {{circle(0.25f)}}});
    ASSERT_OK(mechanics.preview(ball, velocity(ball), preview, {.steps = 240, .bounces = 1}));
    ASSERT_EQ(preview.hits().size(), 2U);
    const int step = preview.hits()[1].step - 5;
    run(step);
    EXPECT_VEC_NEAR(centreOfMass(ball), preview.path()[static_cast<std::size_t>(step)].centre, 0.05);
    EXPECT_LT(velocity(ball).x, 0.5f) << "the belt should have checked it";
}

} // namespace
