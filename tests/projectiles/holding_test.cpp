// Stuck projectiles, and how they come free.

#include "range.hpp"

namespace shooting {
namespace {

class Holding : public EachAttachment {
protected:
    /// An arrow that goes into a wall at x = 2 in the first steps.
    Shot shootAtWall(Range& range, ProjectileOptions options = {}) {
        wall = range.addTarget(blockDef({2, 0}, 1, 8));
        options.attachment = GetParam();
        const Shot arrow = range.shoot(60, options);
        EXPECT_EQ(range.runUntilStuck().attachment, GetParam());
        return arrow;
    }

    Body wall{};
};

INSTANTIATE_TEST_SUITE_P(Attachments, Holding, EachAttachment::all(), EachAttachment::nameOf);

void expectFalling(Range& range, Body arrow) {
    range.run(30);
    EXPECT_NEAR(velocity(arrow).y, -5, 0.4);
    EXPECT_NEAR(mass(arrow), arrowMass, 1e-5);
    EXPECT_EQ(filter(shape(arrow)).mask & 0xFFFF, 0xFFFFU);
    EXPECT_TRUE(joints(arrow).empty());
}

TEST_P(Holding, TheArrowFallsWhenItsHostIsDestroyed) {
    for (const int delay : {0, 60}) {
        for (const bool wholeBody : {true, false}) {
            Range range{10};
            const Shot arrow = shootAtWall(range, {.drag = 0});
            range.run(delay);
            wholeBody ? range.world.destroy(wall) : range.world.destroy(range.stuck[0].shape);
            EXPECT_FALSE(range.projectiles.stuck(arrow.id));

            expectFalling(range, arrow.body);
            ASSERT_EQ(range.released.size(), 1U);
            EXPECT_EQ(range.released[0].cause, ReleaseCause::hostGone);
            EXPECT_TRUE(same(range.released[0].shape, Shape{}));
            EXPECT_TRUE(same(range.released[0].target, wholeBody ? Body{} : wall));
        }
    }
}

TEST_P(Holding, APulledArrowIsClearOfItsHostAndCanStickAgain) {
    Range range{10};
    const Shot arrow = shootAtWall(range, {.drag = 0, .tag = 5});
    range.run(60);
    ASSERT_OK(range.projectiles.release(arrow.id));
    EXPECT_NEAR(tipOf(arrow.body).x, 2, 0.01);
    EXPECT_EQ(shapes(wall).size(), 1U);
    EXPECT_ERROR(range.projectiles.release(arrow.id), ErrorCode::invalidArgument, "projectile");

    expectFalling(range, arrow.body);
    ASSERT_EQ(range.released.size(), 1U);
    EXPECT_EQ(range.released[0].cause, ReleaseCause::pulled);
    EXPECT_EQ(range.released[0].tag, 5U);
    EXPECT_EQ(range.released[0].depth, range.stuck[0].depth);

    setPose(arrow.body, {});
    setVelocity(arrow.body, {60, 0});
    EXPECT_EQ(range.runUntilStuck().projectile, arrow.id);
}

TEST_P(Holding, DestroyingTheArrowLeavesItsHostAsItWas) {
    Range range{10};
    const Shot arrow = shootAtWall(range);
    range.world.destroy(arrow.body);
    EXPECT_ERROR(range.projectiles.get(arrow.id), ErrorCode::staleHandle, "projectile");
    const Body newcomer = range.world.add(arrowDef({-9, 0}, {1, 0}));
    range.run(1);

    EXPECT_EQ(shapes(wall).size(), 1U);
    EXPECT_FALSE(range.projectiles.find(newcomer));
    EXPECT_TRUE(range.released.empty());
}

TEST_P(Holding, AStuckArrowIsAStepOnlyIfSolid) {
    for (const bool solid : {true, false}) {
        Range range{10};
        const Shot arrow = shootAtWall(range, {.solid = solid});
        const Body crate = range.world.add({.type = BodyType::dynamic,
                                            .position = {1.6f, 0.5f},
                                            .fixedRotation = true,
                                            .shapes = {{box(0.6f, 0.6f)}}});
        range.run(120);
        EXPECT_EQ(position(crate).y > 0, solid);

        ASSERT_OK(range.projectiles.set(arrow.id, {.solid = false}));
        range.run(60);
        EXPECT_LT(position(crate).y, -1);
    }
}

TEST_P(Holding, ALoadAboveTheBreakingForceTearsItOut) {
    for (const float kilograms : {1.0f, 8.0f}) {
        Range range{10};
        const Shot arrow = shootAtWall(range, {.solid = true, .breakForce = 50});
        const float top = position(arrow.body).y + 0.1f;
        range.world.add({.type = BodyType::dynamic,
                         .position = {1.6f, top + 0.31f},
                         .fixedRotation = true,
                         .mass = levels::Mass{kilograms},
                         .shapes = {{box(0.7f, 0.6f)}}});
        range.run(120);

        ASSERT_EQ(range.released.size(), kilograms > 5 ? 1U : 0U);
        EXPECT_TRUE(range.released.empty() || range.released[0].cause == ReleaseCause::broken);
    }
}

TEST_P(Holding, AJoltOfTheHostTearsItOut) {
    Range range;
    const Body cart = range.addTarget(blockDef({2, 0}, 1, 8, BodyType::kinematic));
    range.shoot(60, {.attachment = GetParam(), .breakForce = 100});
    range.runUntilStuck();
    setVelocity(cart, {0, 1});
    range.run(10);
    EXPECT_TRUE(range.released.empty());

    setVelocity(cart, {0, 20});
    range.run(2);
    EXPECT_EQ(range.released.size(), 1U);
}

TEST_P(Holding, AnExpiredArrowDropsAndSticksNoMore) {
    Range range{10};
    range.world.add({.position = {0, -4.5f}, .shapes = {{box(40, 1)}}});
    const Shot arrow = shootAtWall(range, {.sticking = Sticking::anyPart, .lifetime = 1});
    range.run(58);
    EXPECT_TRUE(range.released.empty());
    range.run(240);

    ASSERT_EQ(range.released.size(), 1U);
    EXPECT_EQ(range.released[0].cause, ReleaseCause::expired);
    EXPECT_FALSE(range.released[0].destroyed);
    EXPECT_EQ(range.stuck.size(), 1U);
    EXPECT_NEAR(position(arrow.body).y, -3.5, 0.7);
}

TEST_P(Holding, TheCapRemovesTheOldestAndDestroysOnlyOnRequest) {
    Range range;
    ASSERT_OK(range.projectiles.setSettings({.maxStuck = 2}));
    std::vector<Shot> arrows{shootAtWall(range, {.disposal = Disposal::destroy})};
    for (const float height : {1.0f, 2.0f, 3.0f}) {
        arrows.push_back(range.launch(arrowDef({0, height}, {60, 0}), {.attachment = GetParam()}));
        range.runUntilStuck();
    }

    ASSERT_EQ(range.released.size(), 2U);
    EXPECT_EQ(range.released[0].projectile, arrows[0].id);
    EXPECT_EQ(range.released[0].cause, ReleaseCause::crowded);
    EXPECT_TRUE(range.released[0].destroyed && same(range.released[0].body, Body{}));
    EXPECT_TRUE(!range.released[1].destroyed && same(range.released[1].body, arrows[1].body));
    EXPECT_EQ(range.world.bodies().size(), 4U);
    std::vector<ProjectileId> listed;
    ASSERT_OK(range.projectiles.stuckIn(wall, listed));
    EXPECT_EQ(listed, (std::vector{arrows[2].id, arrows[3].id}));
}

TEST_P(Holding, ASleepingArrowRisesWithItsDoor) {
    for (const BodyType atFirst : {BodyType::kinematic, BodyType::fixed}) {
        Range range{10};
        const Body door = range.addTarget(blockDef({2, 0}, 0.5f, 4, atFirst));
        const Shot arrow = range.shoot(30, {.attachment = GetParam()});
        range.run(120);
        const Pose seat{localPoint(door, position(arrow.body)), angle(arrow.body)};
        setType(door, BodyType::kinematic);
        setVelocity(door, {0, 2});
        range.run(120);

        EXPECT_NEAR(position(door).y, 4, 0.01);
        EXPECT_VEC_NEAR(localPoint(door, position(arrow.body)), seat.position, 0.01);
        EXPECT_NEAR(degrees(angle(arrow.body) - seat.angle), 0, 1);
        EXPECT_NEAR(range.projectiles.stuck(arrow.id).value_or(StuckEvent{}).point.y, range.stuck[0].point.y + 4, 0.01);
    }
}

TEST_P(Holding, ArrowsInADiscGainNoEnergy) {
    for (const auto& [count, solid] : {std::pair{4, false}, {4, true}, {20, false}, {20, true}, {60, false}}) {
        Range range;
        std::vector<Body> bodies{range.addTarget({.type = BodyType::dynamic, .shapes = {{circle(0.5f)}}})};
        for (int i = 0; i < count; ++i) {
            const Vec2 out = direction(2 * pi * static_cast<float>(i) / static_cast<float>(count));
            const BodyDef shot = arrowDef(position(bodies[0]) + 1.2f * out, -20 * out);
            bodies.push_back(range.launch(shot, {.attachment = GetParam()}).body);
            range.runUntilStuck();
            for (const Body body : bodies) {
                setVelocity(body, {0, 0});
                setAngularVelocity(body, 0);
            }
        }
        for (const StuckEvent& hit : range.stuck) {
            ASSERT_OK(range.projectiles.set(hit.projectile, {.solid = solid}));
        }
        applyImpulse(bodies[0], {1, 0}, worldPoint(bodies[0], {0, 0.5f}));
        const float nudged = kineticEnergyOf(bodies);
        for (int step = 0; step < 600; ++step) {
            range.run(1);
            ASSERT_LE(kineticEnergyOf(bodies), nudged * 1.001f) << count << " arrows at step " << step;
        }
    }
}

TEST_P(Holding, ALightCrateFullOfArrowsFallsAsleep) {
    Range range{10};
    range.world.add({.position = {0, -1}, .shapes = {{box(200, 1)}}});
    const Body crate = range.addTarget({.type = BodyType::dynamic, .shapes = {{box(1, 1)}}});
    for (int i = 0; i < 20; ++i) {
        const float x = 0.04f * static_cast<float>(i % 2 == 0 ? i / 2 : -i / 2);
        range.launch(arrowDef(position(crate) + Vec2{x, 1.3f}, {0, -10}), {.attachment = GetParam()});
        range.run(10);
    }
    range.run(300);

    EXPECT_EQ(range.stuck.size(), 20U);
    EXPECT_FALSE(isAwake(crate));
    EXPECT_NEAR(angle(crate), 0, 0.05);
}

TEST_P(Holding, DetachingPutsTheBodyBackAsItWas) {
    sandbox::World world;
    const Body post = world.add(blockDef({2, 0}, 1, 8));
    BodyDef def = arrowDef({0, 0}, {60, 0});
    def.bullet = def.fixedRotation = true;
    def.angularDamping = 3;
    def.mass = levels::Mass{0.7f, {0.1f, 0}};
    def.shapes[0].filter = {.category = 4, .mask = 5, .group = 2};
    const Body arrow = world.add(def);
    {
        Mechanics mechanics{world.native()};
        const ProjectileId id = must(mechanics.projectiles().add(arrow, {.attachment = GetParam()}));
        ASSERT_OK(mechanics.step(timeStep));
        ASSERT_OK(mechanics.step(timeStep));
        ASSERT_TRUE(mechanics.projectiles().stuck(id));
    }
    EXPECT_TRUE(isBullet(arrow) && hasFixedRotation(arrow) && isEnabled(arrow) && type(arrow) == BodyType::dynamic);
    EXPECT_EQ(angularDamping(arrow), 3);
    EXPECT_FLOAT_EQ(mass(arrow), 0.7f);
    EXPECT_VEC_NEAR(localCentreOfMass(arrow), {0.1f, 0}, 1e-6);
    EXPECT_EQ(filter(shape(arrow)).mask, 5U);
    EXPECT_EQ(filter(shape(arrow)).group, 2);
    EXPECT_TRUE(joints(arrow).empty() && shapes(post).size() == 1);
}

TEST(Merging, TheHostGetsTheShapesAndTheMassUntilTheArrowIsPulled) {
    for (const std::optional<levels::Mass> given : {std::optional<levels::Mass>{}, {{7, {0.2f, 0}, 3}}}) {
        Range range;
        BodyDef crateDef = blockDef({2, 0.3f}, 1, 2, BodyType::dynamic);
        crateDef.mass = given;
        const Body crate = range.addTarget(crateDef);
        const levels::Mass before{mass(crate), localCentreOfMass(crate), inertia(crate)};
        BodyDef def = arrowDef({0, 0}, {40, 0});
        def.shapes[0].friction = 0.25f;
        def.shapes[0].restitution = 0.5f;
        def.shapes[0].filter = {.category = 4, .mask = 5, .group = -2};
        const Shot arrow = range.launch(def, {.attachment = Attachment::merge, .solid = true});
        setUserData(shape(arrow.body), &range);
        range.run(30);

        const Shape copy = shape(crate, 1);
        EXPECT_TRUE(friction(copy) == 0.25f && restitution(copy) == 0.5f && userData(copy) == &range);
        EXPECT_TRUE(filter(copy).category == 4 && filter(copy).mask == 5 && filter(copy).group == -2);
        EXPECT_EQ(range.projectiles.find(copy), arrow.id);
        EXPECT_VEC_NEAR(bounds(copy).lower, bounds(shape(arrow.body)).lower, 1e-4);
        EXPECT_NEAR(mass(crate), before.mass + arrowMass, 1e-4);

        ASSERT_OK(range.projectiles.remove(arrow.id));
        EXPECT_NEAR(mass(crate), before.mass, 1e-4);
        EXPECT_NEAR(inertia(crate), before.inertia, 1e-4);
        EXPECT_VEC_NEAR(localCentreOfMass(crate), before.centre, 1e-5);
        EXPECT_VEC_NEAR(mass(crate) * velocity(crate) + arrowMass * velocity(arrow.body), {40 * arrowMass, 0}, 1e-3);
    }
}

TEST(Merging, ARopeArrowIsWeldedSoThatItKeepsItsRope) {
    Range range;
    range.addTarget(blockDef({2, 0}, 1, 8));
    const Shot arrow = range.shoot(30, {.attachment = Attachment::merge});
    const Body knot = range.world.add({.type = BodyType::dynamic, .velocity = {30, 0}, .shapes = {{circle(0.05f)}}});
    range.world.addJoint(arrow.body, knot, {.kind = levels::RevoluteJoint{}});

    EXPECT_EQ(range.runUntilStuck().attachment, Attachment::weld);
    ASSERT_OK(range.projectiles.release(arrow.id));
    ASSERT_EQ(joints(arrow.body).size(), 1U);
    EXPECT_TRUE(same(ends(joints(arrow.body)[0]).bodyB, knot));
}

TEST(Letting, TheGameMayDestroyTheWeldOrTheMergedShape) {
    for (const Attachment attachment : {Attachment::weld, Attachment::merge}) {
        Range range{10};
        const Body wall = range.addTarget(blockDef({2, 0}, 1, 8));
        const Shot arrow = range.shoot(60, {.drag = 0, .attachment = attachment});
        range.run(90);
        attachment == Attachment::weld ? range.world.destroy(joints(arrow.body).at(0))
                                       : range.world.destroy(shape(wall, 1));

        expectFalling(range, arrow.body);
        ASSERT_EQ(range.released.size(), 1U);
        EXPECT_EQ(range.released[0].cause, ReleaseCause::broken);
    }
}

} // namespace
} // namespace shooting
