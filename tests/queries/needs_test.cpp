// What a real game needs of projectiles, previews and blasts, beside queries.

#include "game.hpp"

namespace queries_test {
namespace {

using knack::Attachment;
using knack::same;
using Replacing = Game;
using ByHand = Game;
using Sensors = Game;
using Shots = Game;

TEST_F(Replacing, ACraterKeepsTheMechanicsAndTheArrowsThatAreStillInGround) {
    const Body ground = world.add({.position = {0, 5}, .shapes = {{box(6, 1)}}});
    const Shape old = shape(ground);
    const auto platform = must(mechanics.oneWay().add(old));
    const auto belt = must(mechanics.surfaces().add(old, {.speed = 2}));
    const auto target = must(projectiles.addTarget(old, {.tag = 3}));
    must(mechanics.setBlastTransmission(old, 0.4f));
    const auto kept = projectiles.find(addArrow({-2, 8}, {0, -30}));
    const auto merged = projectiles.find(addArrow({2, 8}, {0, -30}, {.attachment = Attachment::merge}));
    const auto lost = projectiles.find(addArrow({0, 8}, {0, -30}));
    run(20);
    const Shape left = world.addShape(ground, {box(2, 1, {-2, 0})});
    const Shape right = world.addShape(ground, {box(2, 1, {2, 0})});
    ASSERT_OK(mechanics.replaceShapes(old, {left, right}));
    world.destroy(old);
    const Body crate = addBox(BodyType::dynamic, {1.3f, 5.7f}, 0.4f, 0.4f);
    run(1);
    ASSERT_EQ(mechanics.events().released.size(), 1);
    EXPECT_EQ(mechanics.events().released[0].projectile, lost);
    EXPECT_TRUE(same(projectiles.stuck(kept).value().shape, left));
    EXPECT_TRUE(same(projectiles.stuck(merged).value().shape, right));
    EXPECT_EQ(mechanics.oneWay().find(left), platform);
    EXPECT_EQ(mechanics.surfaces().find(right), belt);
    EXPECT_EQ(projectiles.findTarget(left), target);
    EXPECT_EQ(must(mechanics.blastTransmission(right)), 0.4f);
    run(40);
    EXPECT_NEAR(velocity(crate).x, 2, 0.01);
}

TEST_F(Replacing, AShapeMayReplaceItself) {
    const Body ledge = addLedge(2);
    const auto belt = must(mechanics.surfaces().add(ledge, {.speed = 1, .friction = 0.9f}));
    const auto arrow = projectiles.find(addArrow({0, 5}, {0, -30}));
    run(20);
    ASSERT_OK(mechanics.replaceShapes(shape(ledge), shape(ledge)));
    run(2);
    EXPECT_TRUE(projectiles.stuck(arrow));
    EXPECT_ERROR(queries.castRay({2, 1}, {2, 5}), ErrorCode::noHit);
    must(mechanics.surfaces().remove(belt));
    EXPECT_EQ(friction(shape(ledge)), 0.6f);
}

TEST_F(Replacing, BadListsChangeNothing) {
    const Body ledge = addLedge(2);
    const Shape old = shape(ledge);
    const Shape plain = world.addShape(ledge, {circle(1)});
    EXPECT_ERROR(mechanics.replaceShapes(old, floor), ErrorCode::invalidArgument, "replacements");
    EXPECT_ERROR(mechanics.replaceShapes(ledge, plain), ErrorCode::invalidArgument, "old");
    EXPECT_ERROR(mechanics.replaceShapes(Shape{}, plain), ErrorCode::invalidArgument, "old");
    EXPECT_ERROR(mechanics.replaceShapes(plain, old), ErrorCode::alreadyRegistered, "replacements");
    EXPECT_TRUE(mechanics.oneWay().find(old) && !mechanics.oneWay().find(plain));
}

TEST_F(ByHand, ItIsHeldAsAShotWasAndLivesOutItsTime) {
    for (const Attachment attachment : {Attachment::weld, Attachment::merge, Attachment::freeze}) {
        const knack::ProjectileOptions options{.attachment = attachment, .lifetime = 1.0f};
        const Body shot = addArrow({0, 2}, {10, -30}, options);
        run(30);
        const knack::StuckEvent saved = projectiles.stuck(projectiles.find(shot)).value();
        const Body copy = addArrow({50, 50}, {1, 0}, options);
        ASSERT_OK(projectiles.stick(projectiles.find(copy), saved.shape, pose(shot), saved.age));
        const knack::StuckEvent loaded = projectiles.stuck(projectiles.find(copy)).value();
        EXPECT_EQ(loaded.attachment, attachment);
        EXPECT_NEAR(loaded.depth, saved.depth, 0.005);
        EXPECT_VEC_NEAR(loaded.point, saved.point, 0.01);
        for (int step = 0; step < 60 && mechanics.events().released.empty(); ++step) {
            run(1);
            EXPECT_TRUE(mechanics.events().stuck.empty());
        }
        EXPECT_EQ(mechanics.events().released.size(), 2);
        world.destroy(shot);
        world.destroy(copy);
    }
}

TEST_F(ByHand, APoseInTheAirIsRefused) {
    const Body arrow = addArrow({0, 5}, {1, 0});
    EXPECT_ERROR(projectiles.stick(projectiles.find(arrow), shape(floor), {{0, 3}}), ErrorCode::invalidArgument,
                 "pose");
    EXPECT_ERROR(projectiles.stick(projectiles.find(arrow), shape(arrow), {{0, 5}}), ErrorCode::invalidArgument,
                 "host");
    EXPECT_VEC_NEAR(position(arrow), {0, 5}, 0);
}

TEST_F(Sensors, ASensedArrowIsSeenButNotBumpedInto) {
    for (const bool sensed : {false, true}) {
        const Body arrow = addArrow({0, 2}, {0, -30}, {.sensed = sensed});
        run(10);
        std::array<QueryHit, 2> out;
        EXPECT_EQ(must(queries.overlap(QueryShape::circle(0.2f), {{0, 0.4f}}, out, {.sensors = true})).size(),
                  sensed ? 1 : 0);
        EXPECT_EQ(filter(shape(arrow)).mask == knack::allCategories, sensed);
        const Body ball = world.add({.type = BodyType::dynamic,
                                     .position = {-1, 0.4f},
                                     .velocity = {9, 0},
                                     .gravityScale = 0,
                                     .shapes = {{circle(0.2f)}}});
        run(20);
        EXPECT_VEC_NEAR(velocity(ball), {9, 0}, 0);
        world.destroy(arrow);
    }
}

TEST_F(Sensors, AThinHurtboxIsReportedOnceAtAnySpeed) {
    const Body enemy = world.add({.position = {10, 5}, .shapes = {{.geometry = box(0.05f, 2), .sensor = true}}});
    const Body behindWall =
        world.add({.position = {12.6f, 5}, .shapes = {{.geometry = box(0.05f, 2), .sensor = true}}});
    const Body wall =
        world.add({.position = {12.25f, 5}, .shapes = {{box(0.5f, 2)}, {.geometry = box(0.5f, 2), .sensor = true}}});
    must(projectiles.addHurtbox(shape(enemy), 1));
    must(projectiles.addHurtbox(shape(wall, 1), 2));
    must(projectiles.addHurtbox(shape(behindWall), 3));
    Random random{1};
    for (int shot = 0; shot < 50; ++shot) {
        const knack::Sticking sticking = random.pick({knack::Sticking::tipFirst, knack::Sticking::never});
        const Body arrow = addArrow({random.uniform(7, 9), 5}, {random.logUniform(5, 119), 0}, {.sticking = sticking});
        std::vector<knack::Tag> tags;
        for (int step = 0; step < 70; ++step) {
            run(1);
            for (const knack::Impact& hit : mechanics.events().hurtboxHits) {
                tags.push_back(hit.targetTag);
                EXPECT_NEAR(hit.point.x, hit.targetTag == 1 ? 9.975 : 12, 0.002);
            }
        }
        EXPECT_EQ(tags, (std::vector<knack::Tag>{1, 2})) << shot;
        world.destroy(arrow);
    }
    EXPECT_ERROR(projectiles.addHurtbox(shape(wall)), ErrorCode::invalidArgument, "sensor");
}

TEST_F(Shots, OneThatComesBackHitsItsShooterIfAsked) {
    const Body archer = addBox(BodyType::fixed, {0, 1}, 2, 2);
    for (const bool hits : {false, true}) {
        const Body bomb =
            world.add({.type = BodyType::dynamic, .position = {0, 1}, .velocity = {0, 8}, .shapes = {{circle(0.1f)}}});
        const auto id = must(projectiles.add(
            bomb, {.drag = 0, .sticking = knack::Sticking::anyPart, .shooter = archer, .hitsShooterOnceClear = hits}));
        knack::Preview preview;
        must(mechanics.preview(bomb, velocity(bomb), preview));
        run(150);
        EXPECT_TRUE(same(projectiles.stuck(id).value().target, hits ? archer : floor));
        EXPECT_TRUE(same(preview.hits().front().body, hits ? archer : floor));
    }
}

TEST_F(Shots, APreviewCanGoThroughAPebble) {
    const Body pebble =
        world.add({.type = BodyType::dynamic, .position = {0, 3}, .gravityScale = 0, .shapes = {{circle(0.018f)}}});
    const Body ball = world.add({.type = BodyType::dynamic, .position = {0, 6}, .shapes = {{circle(0.5f)}}});
    knack::Preview preview;
    must(mechanics.preview(ball, {0, 0}, preview));
    EXPECT_TRUE(same(preview.hits().front().body, pebble));
    must(mechanics.preview(ball, {0, 0}, preview, {.minMassRatio = 0.01f}));
    ASSERT_TRUE(same(preview.hits().front().body, floor));
    run(50);
    EXPECT_VEC_NEAR(position(ball), preview.path()[50].centre, 0.01);
}

TEST_F(Shots, ACardNeedNotBeCover) {
    addBox(BodyType::dynamic, {1, 5}, 0.005f, 1.4f);
    const Body crate = addBox(BodyType::dynamic, {3, 5}, 1, 1);
    knack::BlastResult result;
    must(mechanics.queryBlast({.origin = {0, 5}, .area = knack::disc(4.5f)}, result));
    EXPECT_EQ(result.find(crate), nullptr);
    must(mechanics.queryBlast({.origin = {0, 5}, .area = knack::disc(4.5f), .minCoverMass = 0.1f}, result));
    ASSERT_EQ(result.hits().size(), 2);
    EXPECT_NEAR(result.find(crate)->exposure, 1, 1e-4);
}

TEST_F(Shots, AFixedPredictionStepHoldsTheAimLineStill) {
    const Body ball = world.add({.type = BodyType::dynamic, .position = {0, 50}, .shapes = {{circle(0.5f)}}});
    must(mechanics.setPredictionStep(0.02f));
    must(mechanics.step(0.013f));
    EXPECT_EQ(must(mechanics.flightOf(ball)).stepping.timeStep, 0.02f);
    knack::LookAheadBuffer buffer;
    const Vec2 foreseen =
        must(mechanics.lookAhead({.steps = 10, .follow = ball}, buffer)).tracks[0].poses.back().position;
    EXPECT_EQ(mechanics.stepping().timeStep, 0.013f);
    world.run(10, 0.02f);
    EXPECT_VEC_NEAR(position(ball), foreseen, 0);
    EXPECT_ERROR(mechanics.setPredictionStep(0.0f), ErrorCode::invalidArgument, "timeStep");
}

} // namespace
} // namespace queries_test
