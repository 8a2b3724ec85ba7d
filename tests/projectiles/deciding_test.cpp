// Which shots stick.

#include "range.hpp"

namespace shooting {
namespace {

const Vec2 wallFace{5, 0};

/// Whether a shot sticks in a wall. One that doesn't must report one bounce, or more as it clatters.
bool sticksInWall(const BodyDef& shot, const TargetOptions& target, const ProjectileOptions& options = {}) {
    Range range;
    range.addTarget(blockDef(wallFace, 1, 200), target);
    range.launch(shot, options);
    range.run(90);
    EXPECT_LE(range.stuck.size(), 1U);
    EXPECT_EQ(range.bounced.empty(), !range.stuck.empty());
    return !range.stuck.empty();
}

BodyDef arrowAt(float speed, float degreesOffNormal = 0) {
    return arrowDef({0, 0}, speed * direction(radians(degreesOffNormal)));
}

BodyDef ballAt(Vec2 velocity) {
    return {.type = BodyType::dynamic, .velocity = velocity, .shapes = {{circle(0.25f)}}};
}

TEST(Deciding, AnArrowSticksWhenItsImpulseBeatsTheHardness) {
    EXPECT_TRUE(sticksInWall(arrowAt(25.1f), wood));
    EXPECT_FALSE(sticksInWall(arrowAt(24.9f), wood));
    EXPECT_FALSE(sticksInWall(arrowAt(110), steel));
    EXPECT_FALSE(sticksInWall(arrowAt(110), {.hardness = impenetrable}));
}

TEST(Deciding, OnlyTheSpeedAlongTheNormalCounts) {
    EXPECT_TRUE(sticksInWall(arrowAt(50.5f, 60), wood));
    EXPECT_FALSE(sticksInWall(arrowAt(49.5f, 60), wood));
}

TEST(Deciding, HardnessCanBeAnApproachSpeed) {
    EXPECT_TRUE(sticksInWall(arrowAt(20.1f), {.minSpeed = 20}));
    EXPECT_FALSE(sticksInWall(arrowAt(19.9f), {.minSpeed = 20}));
}

TEST(Deciding, UnmarkedShapesHaveTheDefaultHardness) {
    for (const float hardness : {0.0f, 7.0f}) {
        Range range;
        range.world.add(blockDef(wallFace, 1, 4));
        ASSERT_OK(range.projectiles.setSettings({.unmarked = {.hardness = hardness}}));
        range.shoot(30);
        range.run(30);
        EXPECT_EQ(range.stuck.size(), hardness == 0 ? 1U : 0U);
    }
}

TEST(Deciding, AnArrowThatSkimsTilesBitesOnlyAFaceThatStandsProud) {
    for (const float step : {0.0f, 0.015f}) {
        Range range;
        range.addTarget(blockDef({0, -0.5f}, 5, 1));
        range.addTarget(blockDef({5, step - 0.5f}, 5, 1));
        // Its tip is 1 mm under the first tile's top, a moment before the seam.
        const float dip = radians(-12);
        BodyDef arrow = arrowDef(Vec2{4.99f, -0.001f} - rotated(arrowTip, dip), {60, 0});
        arrow.angle = dip;
        range.launch(arrow, {.drag = 0});
        range.run(1);
        EXPECT_EQ(range.stuck.size(), step > 0 ? 1U : 0U);
    }
}

TEST(Deciding, AShallowShotGlancesOff) {
    EXPECT_TRUE(sticksInWall(arrowAt(60, 74), {}));
    EXPECT_FALSE(sticksInWall(arrowAt(60, 76), {}));
    EXPECT_TRUE(sticksInWall(arrowAt(60, 29), {}, {.maxAngle = radians(30)}));
    EXPECT_FALSE(sticksInWall(arrowAt(60, 31), {}, {.maxAngle = radians(30)}));
}

TEST(Deciding, OnlyATipFirstArrowSticks) {
    for (const float turn : {0.0f, 90.0f, -90.0f, 180.0f}) {
        BodyDef shot = arrowAt(30);
        shot.position.x = 3;
        shot.angle = radians(turn);
        EXPECT_EQ(sticksInWall(shot, wood, {.drag = 0}), turn == 0) << turn;
        EXPECT_TRUE(sticksInWall(shot, wood, {.drag = 0, .sticking = Sticking::anyPart})) << turn;
    }
}

TEST(Deciding, DragCanBeUsedWithoutSticking) {
    EXPECT_FALSE(sticksInWall(arrowAt(60), {}, {.sticking = Sticking::never}));
}

TEST(Deciding, AStickyBombSticksHoweverSlowlyItComes) {
    BodyDef bomb = ballAt({0.3f, 0});
    bomb.position.x = 4.5f;
    EXPECT_TRUE(sticksInWall(bomb, {}, {.drag = 0, .sticking = Sticking::anyPart}));
}

TEST(Deciding, TheVerdictIsTheSameWhereverInTheStepTheShotLands) {
    for (int phase = 0; phase < 100; ++phase) {
        for (const float speed : {24.99f, 25.01f}) {
            BodyDef shot = arrowAt(speed);
            shot.position.x = 0.01f * static_cast<float>(phase) * speed * timeStep;
            EXPECT_EQ(sticksInWall(shot, wood), speed > 25) << phase;
        }
    }
}

TEST(Deciding, TheGameCanVetoAHit) {
    Range range;
    const Body wall = range.addTarget(blockDef(wallFace, 1, 4), {.tag = 7});
    std::vector<Impact> asked;
    ASSERT_OK(range.projectiles.setVeto([&](const Impact& impact) {
        asked.push_back(impact);
        EXPECT_ERROR(range.projectiles.remove(impact.projectile), ErrorCode::wrongPhase);
        return Ruling::bounce;
    }));
    range.shoot(30, {.tag = 3});
    range.run(30);

    EXPECT_TRUE(range.stuck.empty());
    ASSERT_EQ(range.bounced.size(), 1U);
    EXPECT_EQ(range.bounced[0].depth, 0);
    EXPECT_TRUE(same(asked.at(0).target, wall));
    EXPECT_EQ(asked[0].tag, 3U);
    EXPECT_EQ(asked[0].targetTag, 7U);
    EXPECT_GT(asked[0].depth, 0);
}

TEST(Deciding, TheGameCanLetAShotThroughAFriend) {
    Range range;
    const Body ally = range.world.add(blockDef({2, 0}, 1, 2, BodyType::dynamic));
    const Body wall = range.world.add(blockDef({8, 0}, 1, 4));
    ASSERT_OK(range.projectiles.setVeto(
        [&](const Impact& impact) { return same(impact.target, ally) ? Ruling::pass : Ruling::allow; }));
    range.shoot(30);

    const StuckEvent hit = range.runUntilStuck();
    EXPECT_TRUE(same(hit.target, wall));
    EXPECT_NEAR(hit.speed, 30, 1e-3);
    EXPECT_VEC_NEAR(velocity(ally), {0, 0}, 0);
    EXPECT_TRUE(range.bounced.empty());
}

TEST(Deciding, AShotThatDoesNotStickBouncesAsInPlainBox2D) {
    Random random{1};
    for (int trial = 0; trial < 100; ++trial) {
        const BodyType type = random.pick({BodyType::fixed, BodyType::kinematic, BodyType::dynamic});
        BodyDef plate = blockDef(wallFace, random.pick({0.1f, 2.0f}), 30, type);
        plate.shapes[0].restitution = 0.4f;
        const float speed = random.uniform(10, 100);
        BodyDef shot = arrowAt(speed, random.uniform(-60, 60));
        shot.bullet = type != BodyType::fixed || random.chance();

        Range range;
        range.addTarget(plate, steel);
        const Shot arrow = range.launch(shot, {.drag = 0});
        range.run(90);
        sandbox::World plain{{.gravity = {0, 0}}};
        plain.add(plate);
        plain.add(shot);
        plain.run(90);

        EXPECT_EQ(range.world.hash(), plain.hash()) << trial;
        EXPECT_FALSE(range.bounced.empty()) << trial;
        EXPECT_EQ(isBullet(arrow.body), shot.bullet);
    }
}

TEST(Deciding, AShotObeysFiltersAndSensors) {
    Range range;
    BodyDef sensor = blockDef({2, 0}, 0.5f, 4);
    sensor.shapes[0].sensor = true;
    BodyDef masked = blockDef({4, 0}, 0.5f, 4);
    masked.shapes[0].filter.mask = 2;
    BodyDef teamMate = blockDef({6, 0}, 0.5f, 4);
    teamMate.shapes[0].filter.group = -1;
    range.world.addLevel({.bodies = {sensor, masked, teamMate}});
    const Body wall = range.world.add(blockDef({8, 0}, 1, 4));
    BodyDef shot = arrowAt(100);
    shot.shapes[0].filter.group = -1;
    range.launch(shot);

    EXPECT_TRUE(same(range.runUntilStuck().target, wall));
}

TEST(Deciding, AnArrowFliesUpThroughAOneWayPlatformAndSticksInItsTop) {
    Range range{10};
    const Body platform = range.world.add({.position = {0, 4}, .shapes = {{box(50, 0.5f)}}});
    ASSERT_OK(range.mechanics.oneWay().add(platform));
    BodyDef shot = arrowDef({0, 0}, {4, 18});
    shot.angularDamping = 3;
    range.launch(shot);

    const StuckEvent hit = range.runUntilStuck();
    EXPECT_VEC_NEAR(hit.normal, {0, 1}, 1e-4);
    EXPECT_NEAR(hit.point.y, 4.25, 1e-3);
    EXPECT_TRUE(range.bounced.empty());
}

TEST(Deciding, AChainIsSolidFromOneSideOnly) {
    for (const float side : {1.0f, -1.0f}) {
        Range range;
        range.world.add({.shapes = {{levels::Chain{{{5, 3 * side}, {5, 0.3f}, {5, -3 * side}}}}}});
        range.shoot(60);
        range.run(30);
        EXPECT_EQ(range.stuck.size(), side > 0 ? 1U : 0U);
    }
}

TEST(Deciding, ARicochetSticksInTheNextThingItMeets) {
    for (int phase = 0; phase < 10; ++phase) {
        Range range;
        range.addTarget({.position = {0, -1.5f}, .shapes = {{.geometry = box(40, 1), .friction = 0}}}, steel);
        const Body wall = range.addTarget(blockDef({1.3f, 0}, 1, 10));
        BodyDef bomb = ballAt({60, -60});
        bomb.position = (1 + 0.1f * static_cast<float>(phase)) * Vec2{-1, 1};
        range.launch(bomb, {.drag = 0, .sticking = Sticking::anyPart});

        const StuckEvent hit = range.runUntilStuck();
        EXPECT_TRUE(same(hit.target, wall));
        EXPECT_NEAR(hit.speed, 60, 0.1);
        EXPECT_NEAR(position(hit.body).x, 1.05f + hit.depth, 0.01);
        EXPECT_EQ(range.bounced.size(), 1U);
    }
}

TEST(Deciding, ProjectilesBounceOffEachOther) {
    Range range;
    BodyDef other = ballAt({-20, 0});
    other.position.x = 6;
    const ProjectileOptions sticky{.drag = 0, .sticking = Sticking::anyPart};
    const Shot left = range.launch(ballAt({20, 0}), sticky);
    const Shot right = range.launch(other, sticky);
    range.run(30);

    EXPECT_TRUE(range.stuck.empty());
    EXPECT_LT(position(left.body).x, position(right.body).x);
}

} // namespace
} // namespace shooting
