// A projectile's place in the game: who shot it, and that its body stays the game's.

#include "range.hpp"

namespace shooting {
namespace {

class Owning : public EachAttachment {};

INSTANTIATE_TEST_SUITE_P(Attachments, Owning, EachAttachment::all(), EachAttachment::nameOf);

TEST(Shooter, IsFlownThroughAtAnySpeedAndHitByOthers) {
    for (const float speed : {3.0f, 30.0f, 110.0f}) {
        Range range;
        const Body archer = range.world.add(blockDef({-0.3f, 0}, 1, 2, BodyType::dynamic));
        const Body wall = range.addTarget(blockDef({4, 0}, 1, 8));
        const Shot own = range.shoot(speed, {.shooter = archer});
        EXPECT_TRUE(same(range.runUntilStuck().target, wall)) << speed;
        EXPECT_VEC_NEAR(velocity(archer), {0, 0}, 0);
        range.launch(arrowDef({-3, 0.5f}, {speed, 0}));
        EXPECT_TRUE(same(range.runUntilStuck().target, archer)) << speed;

        EXPECT_TRUE(same(range.projectiles.get(own.id)->shooter, archer));
        range.world.destroy(archer);
        EXPECT_TRUE(same(range.projectiles.get(own.id)->shooter, Body{}));
        EXPECT_ERROR(range.projectiles.set(own.id, {.shooter = archer}), ErrorCode::invalidArgument, "shooter");
    }
}

TEST(Shooter, CanStandOnItsOwnSolidArrow) {
    Range range;
    const Body archer = range.world.add(blockDef({2.5f, 2}, 1, 1, BodyType::dynamic));
    range.addTarget(blockDef({4, 0}, 1, 8));
    range.shoot(30, {.attachment = Attachment::freeze, .solid = true, .shooter = archer});
    range.runUntilStuck();
    setVelocity(archer, {0, -2});
    range.run(90);
    EXPECT_GT(position(archer).y, 0.4);
}

TEST_P(Owning, APooledArrowIsLetGoAndFliesFromWhereTheGamePutsIt) {
    Range range;
    // Box2D 3.1.1 fails an assertion on disabling any body that is jointed only to static ones.
    range.addTarget(blockDef({2, 0}, 1, 8, GetParam() == Attachment::weld ? BodyType::dynamic : BodyType::fixed));
    const Body farWall = range.addTarget(blockDef({2, 20}, 1, 8));
    const Shot arrow = range.shoot(30, {.attachment = GetParam()});
    range.runUntilStuck();
    setEnabled(arrow.body, false);
    range.run(3);
    setPose(arrow.body, {{-5, 20}, 0});
    setEnabled(arrow.body, true);
    setVelocity(arrow.body, {30, 0});
    const StuckEvent second = range.runUntilStuck();
    EXPECT_TRUE(same(second.target, farWall));
    EXPECT_VEC_NEAR(second.point, {2, 20}, 0.01);
    ASSERT_EQ(range.released.size(), 1U);
    EXPECT_EQ(range.released[0].cause, ReleaseCause::pulled);
}

TEST(Owned, AWeldedArrowThatTheGameMovesAwayDoesNotSnapBack) {
    Range range;
    range.addTarget(blockDef({2, 0}, 1, 8, BodyType::dynamic));
    const Shot arrow = range.shoot(30);
    range.runUntilStuck();
    setPose(arrow.body, {{-5, 20}, 0});
    setVelocity(arrow.body, {6, 0});
    range.run(10);
    EXPECT_VEC_NEAR(position(arrow.body), {-4, 20}, 0.01);
    EXPECT_TRUE(joints(arrow.body).empty());
}

} // namespace
} // namespace shooting
