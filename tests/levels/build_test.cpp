#include "helpers.hpp"

#include <sandbox/random.hpp>

#include <functional>
#include <limits>

namespace levels_tests {
namespace {

using sandbox::pi;

TEST(Build, GivesABodyItsDescribedState) {
    sandbox::World world;
    const auto built = must(buildBody(world.native(), {.type = BodyType::dynamic,
                                                       .position = {1, 2},
                                                       .angle = 0.7f,
                                                       .velocity = {3, 4},
                                                       .angularVelocity = 5,
                                                       .linearDamping = 0.1f,
                                                       .gravityScale = 2,
                                                       .bullet = true,
                                                       .mass = Mass{6, {1, 0}, 7},
                                                       .shapes = {{box(1, 1, {3, 0})}}}));
    EXPECT_VEC_NEAR(sandbox::worldPoint(built.body, {10, 0}), {1 + 10 * std::cos(0.7f), 2 + 10 * std::sin(0.7f)}, 1e-5);
    EXPECT_VEC_NEAR(sandbox::velocity(built.body), {3, 4}, 0);
    EXPECT_VEC_NEAR(sandbox::localCentreOfMass(built.body), {1, 0}, 0);
    EXPECT_EQ(sandbox::angularVelocity(built.body), 5);
    EXPECT_EQ(sandbox::linearDamping(built.body), 0.1f);
    EXPECT_EQ(sandbox::gravityScale(built.body), 2);
    EXPECT_EQ(sandbox::mass(built.body), 6);
    EXPECT_NEAR(sandbox::inertia(built.body), 7, 1e-5);
    EXPECT_TRUE(sandbox::isBullet(built.body));
}

TEST(Build, CapsulesAndRoundedPolygonsHaveTheirOutlineAndMassOnBothEngines) {
    sandbox::World world;
    const auto pill = world.add({.type = BodyType::dynamic, .shapes = {{Capsule{{0, -1}, {0, 1}, 0.5f}}}});
    EXPECT_NEAR(sandbox::mass(pill), 2 + pi / 4, 1e-4);
    EXPECT_TRUE(isSolidAt(pill, {0.34f, 1.34f}));
    EXPECT_FALSE(isSolidAt(pill, {0.37f, 1.37f}));

    const auto soap = world.add({.type = BodyType::dynamic, .shapes = {{Polygon{box(2, 2).points, 0.1f}}}});
    EXPECT_NEAR(sandbox::mass(soap), 4 + 0.8f + pi / 100, 0.01); // Box2D 3.1 weighs the corners as if square.
    EXPECT_TRUE(isSolidAt(soap, {1.09f, 0}));
    EXPECT_TRUE(isSolidAt(soap, {1.06f, 1.06f}));
    EXPECT_FALSE(isSolidAt(soap, {1.08f, 1.08f}));
}

bool encloses(const std::vector<Vec2>& outline, Vec2 p) {
    bool inside = false;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = outline[i];
        const Vec2 b = outline[(i + 1) % outline.size()];
        inside ^= (a.y > p.y) != (b.y > p.y) && p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y);
    }
    return inside;
}

/// A star, or a skyline on a grid, which has many corners in line with each other.
std::vector<Vec2> randomOutline(sandbox::Random& random) {
    std::vector<Vec2> points;
    const int count = random.integer(4, 40);
    const bool isStar = random.chance();
    for (int i = 0; i < count; ++i) {
        const auto x = static_cast<float>(i);
        if (isStar) {
            points.push_back(random.uniform(1, 10) * sandbox::direction(2 * pi * x / static_cast<float>(count)));
        } else {
            const auto height = static_cast<float>(random.integer(1, 4));
            points.insert(points.end(), {{x / 4, height}, {(x + 1) / 4, height}});
        }
    }
    if (!isStar) {
        points.insert(points.end(), {{static_cast<float>(count) / 4, 0}, {0, 0}});
    }
    return points;
}

TEST(Build, ConcavePolygonsKeepTheirAreaAndOutline) {
    sandbox::Random random{1};
    for (int trial = 0; trial < 100; ++trial) {
        const std::vector<Vec2> outline = randomOutline(random);
        float area = 0;
        for (std::size_t i = 0; i < outline.size(); ++i) {
            area += sandbox::cross(outline[i], outline[(i + 1) % outline.size()]) / 2;
        }
        sandbox::World world{{.workers = 1}};
        const auto body = world.add({.type = BodyType::dynamic, .shapes = {{Polygon{outline}}}});
        ASSERT_NEAR(sandbox::mass(body), std::abs(area), 1e-3) << "trial " << trial;
        for (int sample = 0; sample < 50; ++sample) {
            const Vec2 point = random.point({-5, -5}, {10, 10});
            ASSERT_EQ(isSolidAt(body, point), encloses(outline, point)) << "trial " << trial;
        }
    }
}

float heightAfterDropOn(const Chain& chain) {
    sandbox::World world;
    world.add({.shapes = {{chain}}});
    const auto ball = world.add({.type = BodyType::dynamic, .position = {0, 2}, .shapes = {{circle(0.25f)}}});
    world.run(90);
    return sandbox::position(ball).y;
}

TEST(Build, ChainsAreSolidOnTheirRightOrBothSides) {
    EXPECT_NEAR(heightAfterDropOn({{{5, 0}, {-5, 0}}}), 0.25f, 0.02f);
    EXPECT_LT(heightAfterDropOn({{{-5, 0}, {5, 0}}}), -1);
    EXPECT_NEAR(heightAfterDropOn({.points = {{-5, 0}, {5, 0}}, .sides = Sides::both}), 0.25f, 0.02f);
    EXPECT_NEAR(heightAfterDropOn({.points = {{5, 0}, {-5, 0}, {0, -3}}, .loop = true}), 0.25f, 0.02f);
}

TEST(Build, AHingeKeepsLimitsBeyondHalfATurn) {
    sandbox::World world{{.gravity = {0, 0}}};
    const auto built = world.addLevel(
        {.bodies = {{}, {.type = BodyType::dynamic, .angle = 2.5f, .shapes = {{box(1, 1)}}}},
         .joints = {{.kind = RevoluteJoint{.limit = {2, 4}, .motor = {.speed = 2, .maxForce = 10}}, .bodyB = 1}}});
    world.run(120);
    EXPECT_NEAR(sandbox::wrapped(sandbox::angle(built.bodies[1].body) - 4), 0, 0.05f);
}

TEST(Build, ARodOfNoLengthHoldsStill) {
    sandbox::World world{{.gravity = {0, 0}}};
    const BodyDef disc{.type = BodyType::dynamic, .shapes = {{circle(2.5f)}}};
    Level level{.bodies = {disc, disc},
                .joints = {{.kind = DistanceJoint{.length = 0}, .bodyB = 1, .anchorB = {-7.500004f, -2.000003f}}}};
    level.bodies[1].position = {7.5f, 2};
    const auto built = world.addLevel(level);
    world.run(600);
    EXPECT_VEC_NEAR(sandbox::position(built.bodies[1].body), {7.5f, 2}, 0.02);
}

TEST(Build, RefusesABadDescriptionAndLeavesTheWorldUntouched) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const auto withShape = [](const ShapeDef& shape) {
        return [=](Level& level) { level.bodies[1].shapes.push_back(shape); };
    };
    const auto withJoint = [](const JointDef& joint) { return [=](Level& level) { level.joints.push_back(joint); }; };
    const std::vector<std::pair<std::function<void(Level&)>, std::string>> cases{
        {[](Level& level) { level.bodies[1].position.x = nan; }, "body 1 'crate': position must be"},
        {[](Level& level) { level.bodies[1].linearDamping = -1; }, "linearDamping must be"},
        {[](Level& level) { level.bodies[1].mass = Mass{1, {1000, 0}, 0.001f}; }, "too far from its origin"},
        {withShape({.density = -1}), "shape 0: density must be"},
        {withShape({circle(0)}), "radius must be"},
        {withShape({circle(0.01f, {900, 0})}), "too far from its origin"},
        {withShape({Polygon{{{0, 0}, {1, 1}, {2, 2}}}}), "no area"},
        {withShape({Polygon{{{0, 0}, {3, 2}, {3, 0}, {0, 1}}}}), "crosses"},
        {withShape({Edge{{1, 1}, {1, 1}}}), "length must be"},
        {withShape({Chain{{{0, 0}, {0.001f, 0}}}}), "needs 2 points"},
        {withJoint({.bodyB = 2}), "joint 0: bodyB is 2"},
        {withJoint({}), "to itself"},
        {withJoint({.kind = PrismaticJoint{.limit = {1, 0}}, .bodyB = 1}), "upper limit"},
        {withJoint({.kind = WheelJoint{.axis = {0, 0}}, .bodyB = 1}), "axis"},
        {withJoint({.kind = MouseJoint{}, .bodyA = 1}), "must be dynamic"},
        {withJoint({.kind = PulleyJoint{.ratio = 0}, .bodyB = 1}), "ratio"},
        {withJoint({.kind = GearJoint{}}), "revolute or prismatic"},
        {[](Level& level) {
             level.bodies[0].enabled = false;
             level.joints = {{.bodyB = 1}, {.kind = GearJoint{}}};
         },
         "must be enabled"},
    };
    for (const auto& [spoil, message] : cases) {
        Level level{.bodies = {{.shapes = {{box(1, 1)}}}, {.name = "crate", .type = BodyType::dynamic}}};
        spoil(level);
        sandbox::World world{{.workers = 1}};
        EXPECT_THAT(errorOf(build(world.native(), level)), HasSubstr(message));
        EXPECT_TRUE(world.shapesAt({0, 0}).empty());
    }
    EXPECT_THAT(errorOf(build(knack::World{}, {})), HasSubstr("doesn't exist"));
    EXPECT_THAT(errorOf(buildShape({}, {})), HasSubstr("doesn't exist"));
}

TEST(Build, AddsShapesAndJointsToExistingBodies) {
    sandbox::World world;
    sandbox::World other;
    const auto ground = world.add({});
    const auto crate = world.add({.type = BodyType::dynamic, .shapes = {{box(1, 1)}}});
    ASSERT_OK(buildShape(crate, {box(2, 1)}));
    EXPECT_FLOAT_EQ(sandbox::mass(crate), 3);
    ASSERT_OK(buildJoint(ground, crate, {WeldJoint{}}));
    world.run(30);
    EXPECT_VEC_NEAR(sandbox::position(crate), {0, 0}, 0.01);
    EXPECT_THAT(errorOf(buildJoint(ground, crate, {GearJoint{}})), HasSubstr("gear"));
    EXPECT_THAT(errorOf(buildJoint(other.add({}), crate, {})), HasSubstr("different worlds"));
}

TEST(Properties, IgnoreCaseAndSeparatorsAndReadText) {
    const Properties all{{"One Way", "TRUE"}, {"oneWay", false}, {"speed", " 2,5 "}, {"lives", 3}, {"gold", "1,250"}};
    EXPECT_EQ(boolProperty(all, "one_way"), true);
    EXPECT_EQ(numberProperty(all, "Speed"), 2.5);
    EXPECT_EQ(numberProperty(all, "lives"), 3);
    EXPECT_EQ(numberProperty(all, "gold"), std::nullopt);
    EXPECT_EQ(boolProperty(all, "lives"), std::nullopt);
    EXPECT_EQ(textProperty(all, "lives"), std::nullopt);
    EXPECT_EQ(findProperty(all, "one"), nullptr);
}

} // namespace
} // namespace levels_tests
