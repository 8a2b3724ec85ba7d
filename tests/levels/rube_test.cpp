#include "helpers.hpp"

namespace levels_tests {
namespace {

using sandbox::engine::hasGearsAndPulleys;
using sandbox::engine::hasSpringMotors;
using sandbox::engine::jointsCanDiverge;

LevelResult<Level> loadRubeBody(const std::string& members) {
    return loadText(R"({"body": [{"name": "thing", )" + members + "}]}", "scene.json");
}

TEST(Rube, EveryJointDoesItsJob) {
    sandbox::World world;
    const BuiltLevel built = world.addLevel(must(load(dataFolder + "rube/machines.json")));
    const auto at = [&](const char* name) { return sandbox::position(built.findBody(name)); };
    world.run(30);
    if (hasGearsAndPulleys) {
        // Masses of 3 and 1 accelerate at half of gravity.
        EXPECT_NEAR(sandbox::velocity(built.findBody("right")).y, 2.5f, 0.05f);
        EXPECT_NEAR(sandbox::angularVelocity(built.findBody("cog")), -0.5f, 0.01f);
    }
    world.run(210);
    EXPECT_NEAR(sandbox::angularVelocity(built.findBody("hinge")), 1, 0.01f);
    EXPECT_VEC_NEAR(at("slider"), {-25, 3}, 0.02);
    EXPECT_VEC_NEAR(at("rod"), {-20, 5}, 0.02);
    EXPECT_VEC_NEAR(at("wheel"), {-15, 5 - 10 / (4 * sandbox::pi * sandbox::pi)}, 0.02);
    EXPECT_VEC_NEAR(at("welded"), {-10, 5}, 0.02);
    EXPECT_VEC_NEAR(at("roped"), {-5, 3}, 0.02);
    EXPECT_VEC_NEAR(at("driven"), {1, 7}, 0.03);
    EXPECT_VEC_NEAR(at("held"), {6, 8}, 0.03);
    EXPECT_VEC_NEAR(at("braked"), {10.5f, 5}, 0.02); // From 1 m/s at 1 m/s².
}

TEST(Rube, NamesWhatThisEngineCannotBuild) {
    sandbox::World world;
    const BuiltLevel built = world.addLevel(must(load(dataFolder + "rube/machines.json")));
    EXPECT_EQ(knack::same(built.joints[0], knack::Joint{}), !hasGearsAndPulleys);
    if (hasGearsAndPulleys) {
        EXPECT_EQ(textOf(built.notes), "");
    } else {
        EXPECT_THAT(textOf(built.notes), HasSubstr("skipped: joint 0 'gear': Box2D 3 has no gear joint"));
        EXPECT_THAT(textOf(built.notes), HasSubstr("skipped: joint 10 'pulley'"));
        EXPECT_THAT(textOf(built.notes),
                    HasSubstr(hasSpringMotors ? "approximated: joint 7 'motor'" : "approximated: joint 9 'friction'"));
    }
}

TEST(Rube, ReadsHexFloatsMassShapesAndProperties) {
    const Level level = must(load(dataFolder + "rube/machines.json"));
    const BodyDef& hex = *level.findBody("hex");
    EXPECT_VEC_NEAR(hex.position, {30, 5}, 0);
    EXPECT_EQ(hex.angle, 0.5f);
    EXPECT_EQ(hex.mass->inertia, 5 - 2 * 1 * 1);

    const auto& shapes = level.findBody("ground")->shapes;
    EXPECT_TRUE(std::holds_alternative<Edge>(shapes[0].geometry));
    EXPECT_VEC_NEAR(*std::get<Chain>(shapes[1].geometry).after, {54, 1}, 0);
    EXPECT_TRUE(std::get<Chain>(shapes[2].geometry).loop);
    EXPECT_TRUE(std::get<Chain>(shapes[3].geometry).loop);
    EXPECT_EQ(std::get<Chain>(shapes[3].geometry).points.size(), 4U);
    EXPECT_EQ(std::get<Chain>(shapes[3].geometry).sides, Sides::both);
    EXPECT_TRUE(std::holds_alternative<Edge>(shapes[4].geometry));
    EXPECT_EQ(shapes[5].filter.mask, 5U);
    EXPECT_EQ(shapes[5].filter.group, -3);

    EXPECT_EQ(numberProperty(level.properties, "lives"), 3);
    EXPECT_EQ(numberProperty(level.properties, "steps_per_second"), 60);
    EXPECT_EQ(textProperty(level.properties, "sky"), "#ff0102ab");
    EXPECT_VEC_NEAR(std::get<Vec2>(findProperty(level.properties, "wind")->value), {1, 2}, 0);
}

TEST(Rube, AMissingFieldHasTheFormatsDefault) {
    const Level level = must(loadRubeBody(R"("type": 2, "fixture": [{"circle": {"radius": 1}}])"));
    const BodyDef& body = level.bodies[0];
    EXPECT_VEC_NEAR(level.gravity, {0, 0}, 0);
    EXPECT_FALSE(body.awake);
    EXPECT_TRUE(body.allowSleep && body.enabled);
    EXPECT_EQ(body.gravityScale, 1);
    EXPECT_EQ(body.mass->mass, 1);
    EXPECT_EQ(body.shapes[0].friction, 0);
    EXPECT_EQ(body.shapes[0].density, 0);
    EXPECT_EQ(body.shapes[0].filter.category, 1U);
    EXPECT_EQ(body.shapes[0].filter.mask, knack::allCategories);
}

TEST(Rube, SkipsShapesOfNoSize) {
    const Level level = must(loadRubeBody(R"("fixture": [{"circle": {}}, {"name": "odd"},
        {"polygon": {"vertices": {"x": [0, 1, 2], "y": [0, 1, 2]}}}, {"chain": {"vertices": {"x": [1], "y": [1]}}}])"));
    EXPECT_TRUE(level.bodies[0].shapes.empty());
    EXPECT_EQ(level.notes.size(), 4U);
    EXPECT_THAT(textOf(level.notes), HasSubstr("skipped: body 0 'thing', fixture 2: the shape has no size"));
}

TEST(Rube, ASlideThatTheSolverCouldNotHoldIsSkippedWhereTheSolverWouldDiverge) {
    const std::string disc =
        R"("type": 2, "awake": true, "fixture": [{"circle": {"radius": 0.5}}], "massData-mass": 1, "massData-I": 0.125)";
    const auto slideTo = [&](int x) {
        return R"({"body": [{)" + disc + "}, {" + disc + R"(, "position": {"x": )" + std::to_string(x) +
               R"(}}], "joint": [{"type": "prismatic", "bodyB": 1, "localAxisA": {"x": 1, "y": 0}}]})";
    };
    for (const int x : {2, 25}) {
        const Level level = must(loadText(slideTo(x)));
        sandbox::World world;
        const BuiltLevel built = must(build(world.native(), level));
        const bool skipped = jointsCanDiverge && x == 25;
        EXPECT_EQ(sandbox::joints(built.bodies[0].body).size(), skipped ? 0U : 1U);
        EXPECT_EQ(built.notes.size(), skipped ? 1U : 0U);
    }
}

TEST(Rube, AJointFarOutOfPlaceIsSkippedWhereTheSolverWouldDiverge) {
    const Level level = must(loadText(R"({"body": [{"angle": 3.1415927}, {"type": 2, "position": {"x": -9}}], "joint": [
        {"type": "revolute", "bodyB": 1, "anchorA": {"x": 9}}, {"type": "weld", "bodyB": 1, "anchorA": {"x": -9}}]})"));
    sandbox::World world;
    const BuiltLevel built = must(build(world.native(), level));
    EXPECT_EQ(sandbox::joints(built.bodies[0].body).size(), jointsCanDiverge ? 1U : 2U);
    EXPECT_EQ(textOf(built.notes).find("joint 1: it starts over 5 m") != std::string::npos, jointsCanDiverge);
}

TEST(Rube, AnErrorNamesTheFileThePlaceAndTheCause) {
    EXPECT_EQ(errorOf(loadRubeBody(R"("position": {"x": "7FC00000"})")),
              "scene.json: body 0 'thing', position: x must be a finite number, not '7FC00000'");
    EXPECT_EQ(errorOf(loadRubeBody(R"("fixture": [{"friction": -1, "circle": {"radius": 1}}])")),
              "scene.json: body 0 'thing', fixture 0: friction must be from 0 to 1000000, not -1");
    EXPECT_THAT(errorOf(loadRubeBody(R"("angle": null)")), HasSubstr("angle must be a finite number, not null"));
    EXPECT_THAT(errorOf(loadRubeBody(R"("type": 3)")), HasSubstr("type must be a whole number from 0 to 2"));
    EXPECT_THAT(errorOf(loadRubeBody(R"("fixture": {})")), HasSubstr("fixture must be a list"));
    EXPECT_THAT(errorOf(loadRubeBody(R"("fixture": [{"polygon": {"vertices": {"x": [1, 2], "y": [1]}}}])")),
                HasSubstr("2 x values but 1 y values"));
    EXPECT_THAT(errorOf(loadRubeBody(R"("type": 2, "massData-mass": 1, "massData-center": {"x": 2}, "massData-I": 1)")),
                HasSubstr("massData-I"));
    EXPECT_THAT(errorOf(loadText(R"({"body": [{}], "joint": [{"type": "weld", "bodyB": 7}]})")),
                HasSubstr("joint 0: bodyB is 7, but there are only 1"));
    EXPECT_THAT(errorOf(loadText(R"({"body": [], "joint": [{"type": "glue"}]})")), HasSubstr("not 'glue'"));
    EXPECT_THAT(errorOf(loadText(R"({"metaworld": {}})")), HasSubstr("export the scene"));
}

} // namespace
} // namespace levels_tests
