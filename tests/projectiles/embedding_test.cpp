// How a projectile flies, sinks in and pierces.

#include "range.hpp"

namespace shooting {
namespace {

float depthInWall(float speed, const TargetOptions& target, const ProjectileOptions& options = {}) {
    Range range;
    range.addTarget(blockDef({5, 0}, 4, 4), target);
    const Shot arrow = range.shoot(speed, options);
    const StuckEvent hit = range.runUntilStuck();
    EXPECT_NEAR(tipOf(arrow.body).x, 5 + hit.depth, 1e-3);
    return hit.depth;
}

TEST(TailDrag, TurnsAnArrowIntoItsPath) {
    Range range{10};
    BodyDef lob = arrowDef({0, 0}, {25, 25});
    lob.angularDamping = 3;
    const Shot arrow = range.launch(lob);
    lob.position.y = 10;
    const Shot stick = range.launch(lob, {.drag = 0});
    range.run(280);

    const Vec2 path = velocity(arrow.body);
    EXPECT_LT(path.y, -15);
    EXPECT_NEAR(degrees(angle(arrow.body)), degrees(std::atan2(path.y, path.x)), 12);
    EXPECT_NEAR(degrees(angle(stick.body)), 45, 0.2);
}

TEST(TailDrag, NeverAddsEnergyOrReversesTheArrow) {
    Random random{1};
    for (int trial = 0; trial < 200; ++trial) {
        Range range;
        const float step = random.logUniform(0.001f, 0.2f);
        BodyDef shot = arrowDef({0, 0}, {random.logUniform(0.1f, 400), 0});
        shot.angle = random.angle();
        shot.angularVelocity = random.uniform(-20, 20);
        const Body arrow = range.launch(shot, {.drag = random.logUniform(0.01f, 1000)}).body;
        for (int i = 0; i < 20; ++i) {
            const float before = kineticEnergyOf({arrow});
            range.run(1, step);
            ASSERT_LE(kineticEnergyOf({arrow}), before * 1.00001f) << trial;
            ASSERT_GE(velocity(arrow).x, 0) << trial;
        }
    }
}

TEST(TailDrag, LetsAnArrowOnTheGroundFallAsleep) {
    Range range{10};
    range.addTarget({.position = {0, -1}, .shapes = {{box(40, 1)}}}, steel);
    const Shot arrow = range.shoot(2);
    range.run(300);
    EXPECT_FALSE(isAwake(arrow.body));
}

TEST(Embedding, DepthGrowsWithTheImpactAndIsLimitedByTheLength) {
    EXPECT_LT(depthInWall(26, wood), depthInWall(50, wood));
    EXPECT_LT(depthInWall(50, wood), depthInWall(50, {.hardness = 1}));
    EXPECT_NEAR(depthInWall(75, wood), 0.5, 1e-3);
    EXPECT_LT(depthInWall(119, {}, {.maxDepth = 1}), 2);
    EXPECT_EQ(depthInWall(119, {}, {.maxDepth = 0}), 0);
}

TEST(Embedding, TheEventDescribesTheHit) {
    Range range;
    const Body crate = range.addTarget(blockDef({5, 0}, 1, 20, BodyType::dynamic), {.hardness = 1, .tag = 9});
    const Shot arrow = range.launch(arrowDef({0, 0}, {40, 30}), {.tag = 4});

    const StuckEvent hit = range.runUntilStuck();
    EXPECT_EQ(hit.projectile, arrow.id);
    EXPECT_TRUE(same(hit.body, arrow.body) && same(hit.target, crate) && same(hit.shape, shape(crate)));
    EXPECT_EQ(hit.tag, 4U);
    EXPECT_EQ(hit.targetTag, 9U);
    EXPECT_VEC_NEAR(hit.point, {5, 3.75f}, 0.02);
    EXPECT_VEC_NEAR(hit.normal, {-1, 0}, 1e-5);
    EXPECT_NEAR(hit.speed, 40, 0.01);
    EXPECT_NEAR(hit.impulse, 40 * arrowMass * 20 / 20.2, 0.01);
}

TEST(Embedding, AnArrowIntoASeamIsAttachedOnce) {
    for (const BodyType type : {BodyType::fixed, BodyType::dynamic}) {
        Range range;
        range.addTarget(blockDef({5, 0.5f}, 1, 1, type), {.hardness = 1});
        range.addTarget(blockDef({5, -0.5f}, 1, 1, type), {.hardness = 1});
        range.shoot(30);
        range.run(60);

        EXPECT_EQ(range.world.joints().size(), 1U);
        EXPECT_EQ(range.stuck.size(), 1U);
        EXPECT_TRUE(range.bounced.empty());
    }
}

TEST(Embedding, AHangingTargetShudders) {
    Range range{10};
    const Body beam = range.world.add({.position = {3.25f, 3}});
    const Body sign = range.addTarget(blockDef({3, 0}, 0.5f, 4, BodyType::dynamic));
    range.world.addJoint(beam, sign, {.kind = levels::RevoluteJoint{}, .anchorB = {0, 3}});
    range.shoot(50);
    range.runUntilStuck();

    // The arrow's angular momentum about the hinge, over the inertia of both about it.
    const float swing = arrowMass * 50 * 3 / (inertia(sign) + mass(sign) * 9 + arrowMass * 9.3f);
    range.run(2);
    EXPECT_NEAR(angularVelocity(sign), swing, 0.05 * swing);
}

TEST(Embedding, AFastTargetCannotSweepPastASmallProjectile) {
    for (int phase = 0; phase < 10; ++phase) {
        Range range;
        BodyDef bat = blockDef({5 + 0.1f * static_cast<float>(phase), 0}, 0.05f, 2, BodyType::kinematic);
        bat.velocity = {-60, 0};
        range.addTarget(bat);
        range.launch({.type = BodyType::dynamic, .velocity = {1, 0}, .shapes = {{circle(0.05f)}}},
                     {.drag = 0, .sticking = Sticking::anyPart});
        EXPECT_NEAR(range.runUntilStuck().speed, 61, 0.01);
    }
}

constexpr TargetOptions paper{.hardness = 1, .pierceable = true};

TEST(Piercing, AnArrowGoesThroughThinSheetsAndSlowsAtEach) {
    Range range;
    for (const float x : {3.0f, 3.1f, 3.5f}) {
        range.addTarget(blockDef({x, 0}, 0.1f, 4), paper);
    }
    const Body wall = range.world.add(blockDef({12, 0}, 1, 4));
    range.shoot(100);

    const StuckEvent hit = range.runUntilStuck();
    EXPECT_TRUE(same(hit.target, wall));
    ASSERT_EQ(range.pierced.size(), 3U);
    EXPECT_NEAR(range.pierced[0].depth, 0.1, 1e-3);
    EXPECT_GT(range.pierced[0].speed, range.pierced[1].speed);
    EXPECT_GT(range.pierced[2].speed, hit.speed);
    EXPECT_TRUE(range.bounced.empty());
}

TEST(Piercing, ItSticksInWhatIsThickOrNotPierceable) {
    for (const bool thick : {true, false}) {
        Range range;
        range.addTarget(blockDef({3, 0}, thick ? 1 : 0.05f, 4), {.hardness = 1, .pierceable = thick});
        range.shoot(100);
        range.run(20);
        EXPECT_EQ(range.stuck.size(), 1U);
        EXPECT_TRUE(range.pierced.empty());
    }
}

TEST(Piercing, TheTargetGetsTheMomentumThatTheArrowLoses) {
    Range range;
    const Body sheet = range.addTarget(blockDef({3, 0.5f}, 0.2f, 10, BodyType::dynamic), paper);
    const Shot arrow = range.shoot(60, {.drag = 0});
    range.run(30);

    EXPECT_EQ(range.pierced.size(), 1U);
    EXPECT_GT(velocity(sheet).x, 0.1);
    EXPECT_GT(angularVelocity(sheet), 0);
    EXPECT_VEC_NEAR(mass(sheet) * velocity(sheet) + arrowMass * velocity(arrow.body), {60 * arrowMass, 0}, 1e-3);
    EXPECT_LT(kineticEnergyOf({sheet, arrow.body}), arrowMass * 60 * 60 / 2);
}

TEST(Piercing, ASheetOfTilesOrAChainIsPiercedOnce) {
    for (const float height : {0.0f, 0.03f, -0.08f}) {
        const BodyDef tiles{.shapes = {{box(0.1f, 1, {3, 0.5f})}, {box(0.1f, 1, {3, -0.5f})}}};
        const BodyDef chain{.shapes = {{levels::Chain{{{3, 2}, {3, 0}, {3, -2}}}}}};
        for (const BodyDef& sheet : {tiles, chain}) {
            Range range;
            range.addTarget(sheet, paper);
            const Shot arrow = range.launch(arrowDef({0, height}, {30, 0}));
            range.run(30);

            EXPECT_EQ(range.pierced.size(), 1U) << height;
            EXPECT_TRUE(range.bounced.empty() && range.stuck.empty());
            EXPECT_GT(position(arrow.body).x, 10);
            EXPECT_NEAR(angle(arrow.body), 0, 1e-4);
        }
    }
}

TEST(Piercing, TheSheetIsSolidAgainAfterwards) {
    Range range;
    range.addTarget(blockDef({3, 0}, 0.1f, 4), paper);
    const Shot arrow = range.shoot(30, {.drag = 0});
    range.run(20);
    setVelocity(arrow.body, {-10, 0});
    range.run(90);

    EXPECT_EQ(range.bounced.size(), 1U);
    EXPECT_GT(position(arrow.body).x, 3);
}

} // namespace
} // namespace shooting
