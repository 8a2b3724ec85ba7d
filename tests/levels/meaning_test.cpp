// Files are read as their editors mean them. Each joint is simulated, and compared with its law in R.U.B.E's Box2D 2.3.

#include "helpers.hpp"

#include <knack/levels/mechanics.hpp>

namespace levels_tests {
namespace {

using namespace sandbox;

/// A plank of 2 × 0.2 m and 0.4 kg, whose origin is at one end, jointed to a base.
struct Rig {
    explicit Rig(const std::string& joint, const std::string& plankFields = "", const std::string& baseFields = "") {
        const std::string scene = R"({"body": [{"awake": true, "type": 1)" + baseFields +
                                  R"(}, {"type": 2, "awake": true, "fixture": [{"density": 1, "polygon": {"vertices":
            {"x": [0, 2, 2, 0], "y": [-0.1, -0.1, 0.1, 0.1]}}}])" +
                                  plankFields + R"(}], "joint": [{"bodyB": 1, )" + joint + "}]}";
        const BuiltLevel built = world.addLevel(must(loadText(scene)));
        base = built.bodies[0].body;
        plank = built.bodies[1].body;
    }

    /// From the time that the plank's origin takes to cross y = 0 four times.
    float frequency() {
        int step = 0;
        for (int crossings = 0; crossings < 4 && step < 5000; ++step) {
            const float before = position(plank).y;
            world.step(1.0f / 600);
            crossings += step > 0 && (before < 0) != (position(plank).y < 0) ? 1 : 0;
        }
        return 1200.0f / static_cast<float>(step);
    }

    World world{{.gravity = {0, 0}}};
    Body base{};
    Body plank{};
};

TEST(RubeJoints, ASpringSwingsAtItsOwnFrequency) {
    for (const char* joint : {R"("type": "distance", "anchorA": {"y": 5}, "length": 5, "frequency": 2)",
                              R"("type": "wheel", "localAxisA": {"y": 1}, "springFrequency": 2)",
                              R"("type": "weld", "anchorA": {"x": 1}, "anchorB": {"x": 1}, "frequency": 2)"}) {
        EXPECT_NEAR(Rig(joint, R"(, "angularVelocity": 0.02)").frequency(), 2, 0.05f) << joint;
    }
    Rig held{R"("type": "mouse", "anchorB": {"x": 1}, "target": {"x": 1}, "maxForce": 100, "frequency": 2)",
             R"(, "linearVelocity": {"y": 0.1})"};
    EXPECT_NEAR(held.frequency(), 2, 0.05f);
}

TEST(RubeJoints, AMotorsOffsetTurnsWithItsBase) {
    for (const char* base : {R"(, "angle": 1)", R"(, "angle": -2)", R"(, "angularVelocity": 0.5)"}) {
        Rig rig{
            R"("type": "motor", "linearOffset": {"x": 2}, "refAngle": 0.3, "maxForce": 1000, "maxTorque": 1000, "correctionFactor": 0.3)",
            "", base};
        rig.world.run(180);
        EXPECT_VEC_NEAR(position(rig.plank), worldPoint(rig.base, {2, 0}), 0.05) << base;
        EXPECT_NEAR(wrapped(angle(rig.plank) - angle(rig.base)), 0.3f, 0.03f) << base;
    }
}

TEST(RubeJoints, HingesAndSlidersRunToLimitsThatCountFromTheirReference) {
    Rig hinge{R"("type": "revolute", "refAngle": 0.5, "enableLimit": true, "lowerLimit": -1, "upperLimit": 0.7,
                 "enableMotor": true, "motorSpeed": 1, "maxMotorTorque": 20)"};
    Rig slider{R"("type": "prismatic", "localAxisA": {"y": 1}, "refAngle": -1, "enableLimit": true, "upperLimit": 1.5,
                  "enableMotor": true, "motorSpeed": 1, "maxMotorForce": 20)",
               "", R"(, "angle": 1)"};
    Rig wheel{
        R"("type": "wheel", "localAxisA": {"y": 1}, "anchorA": {"x": 1}, "anchorB": {"x": 1}, "springFrequency": 4,
                 "enableMotor": true, "motorSpeed": -3, "maxMotorTorque": 20)"};
    for (Rig* rig : {&hinge, &slider, &wheel}) {
        rig->world.run(150);
    }
    EXPECT_NEAR(angle(hinge.plank), 1.2f, 0.04f);
    EXPECT_VEC_NEAR(position(slider.plank), rotated({0, 1.5f}, 1), 0.01);
    EXPECT_NEAR(angularVelocity(wheel.plank), -3, 0.01f);
}

TEST(RubeJoints, ARopeIsSlackAndARodIsNot) {
    const std::string ends = R"("anchorA": {"x": 3}, "anchorB": {"x": 1}, )";
    Rig rope{ends + R"("type": "rope", "maxLength": 3)", R"(, "linearVelocity": {"x": -1})"};
    Rig rod{ends + R"("type": "distance", "length": 2)", R"(, "linearVelocity": {"x": -1})"};
    rope.world.run(30);
    EXPECT_NEAR(position(rope.plank).x, -0.5f, 0.001f);
    rope.world.run(90);
    rod.world.run(120);
    EXPECT_NEAR(position(rope.plank).x, -1, 0.02f);
    EXPECT_NEAR(position(rod.plank).x, 0, 0.01f);
}

TEST(RubeJoints, FrictionActsAtItsAnchor) {
    Rig rig{R"("type": "friction", "anchorB": {"x": 1}, "maxForce": 0.4)", R"(, "linearVelocity": {"y": 2})"};
    rig.world.run(60);
    EXPECT_VEC_NEAR(velocity(rig.plank), {0, 1}, 0.01);
    EXPECT_NEAR(angularVelocity(rig.plank), 0, 0.001f);
}

TEST(RubeJoints, APulleyKeepsItsRope) {
    if (!engine::hasGearsAndPulleys) {
        GTEST_SKIP();
    }
    Rig rig{R"("type": "pulley", "anchorB": {"x": 1}, "groundAnchorA": {"y": 4}, "groundAnchorB": {"x": 1, "y": 4},
               "lengthA": 4, "lengthB": 4, "ratio": 2)",
            "", R"(, "linearVelocity": {"y": -1})"};
    rig.world.run(60);
    EXPECT_NEAR(position(rig.plank).y, 0.5f, 0.01f);
}

// The first joint's angle plus the ratio times the second's stays constant.
TEST(RubeJoints, AGearKeepsItsRatio) {
    if (!engine::hasGearsAndPulleys) {
        GTEST_SKIP();
    }
    World world;
    const BuiltLevel built = world.addLevel(must(loadText(R"({"body": [{"type": 0},
        {"type": 2, "awake": true, "fixture": [{"density": 1, "circle": {"radius": 1}}]},
        {"type": 2, "awake": true, "position": {"x": 4}, "fixture": [{"density": 1, "circle": {"radius": 1}}]}],
      "joint": [{"type": "revolute", "bodyB": 1, "enableMotor": true, "motorSpeed": 1, "maxMotorTorque": 1000},
        {"type": "revolute", "bodyB": 2, "anchorA": {"x": 4}},
        {"type": "gear", "bodyA": 1, "bodyB": 2, "joint1": 0, "joint2": 1, "ratio": 2}]})")));
    world.run(60);
    EXPECT_NEAR(angularVelocity(built.bodies[1].body), 1, 0.01f);
    EXPECT_NEAR(angularVelocity(built.bodies[2].body), -0.5f, 0.01f);
}

TEST(RubeScene, AWorldThatDoesNotMentionSleepForbidsIt) {
    const auto allowsSleep = [](const std::string& world) {
        return must(loadText("{" + world + R"("body": [{"type": 2, "awake": true}]})")).bodies[0].allowSleep;
    };
    EXPECT_FALSE(allowsSleep(""));
    EXPECT_TRUE(allowsSleep(R"("allowSleep": true,)"));
}

TEST(LevelEvents, AFootSensesTheGroundAndATriggerInItDoesNot) {
    World world;
    const BuiltLevel built =
        must(build(world.native(),
                   {.bodies = {{.position = {0, -0.5f}, .shapes = {{box(40, 1)}}},
                               {.position = {10, 0.9f}, .shapes = {{.geometry = box(2, 2), .sensor = true}}},
                               {.position = {10, 2}, .shapes = {{.geometry = box(4, 1), .sensor = true}}},
                               {.type = BodyType::dynamic,
                                .position = {0, 2},
                                .shapes = {{box(1, 1)}, {.geometry = circle(0.2f, {0, -0.5f}), .sensor = true}}}}}));
    world.run(60);
    EXPECT_TRUE(senses(built.bodies[3].shapes[1].shapes[0]));
    EXPECT_FALSE(senses(shape(built.bodies[1].body)));
    EXPECT_FALSE(senses(shape(built.bodies[2].body)));
    setPose(built.bodies[3].body, {{10, 0.5f}, 0});
    setAwake(built.bodies[3].body, true);
    world.run(3);
    EXPECT_TRUE(senses(shape(built.bodies[1].body)));
}

std::string classProperty(const std::string& type, const std::string& members) {
    return "<properties><property name='set' type='class' propertytype='" + type + "'>" + members +
           "</property></properties>";
}

TEST(TiledMeaning, AResolvedClassCountsOnlyWhatWasChanged) {
    const std::string resolved = properties(
        {{"blast_transmission", "0.5"}, {"hardness", "0"}, {"pierceable", "false"}, {"stick_min_speed", "0"}});
    for (const std::string& object : {"<object width='9' height='9'>" + classProperty("KnackTarget", resolved),
                                      "<object type='KnackTarget' width='9' height='9'>" + resolved}) {
        const Level level = must(loadTmx(collision(object + "</object>")));
        EXPECT_EQ(numberProperty(level.bodies[0].properties, "blast_transmission"), 0.5);
        EXPECT_EQ(findProperty(level.bodies[0].properties, "hardness"), nullptr);
    }
    const std::string chosen = classProperty("KnackTarget", properties({{"hardness", "0"}}));
    EXPECT_EQ(numberProperty(
                  must(loadTmx(collision("<object width='9' height='9'>" + chosen + "</object>"))).bodies[0].properties,
                  "hardness"),
              0);
}

TEST(TiledMeaning, AClassThatJsonDoesNotNameGetsAWarning) {
    const Level level =
        must(loadText(R"({"type": "map", "tilewidth": 16, "tileheight": 16, "properties": [{"name": "belt",
        "type": "class", "propertytype": "Machine", "value": {"surface": {"conveyor_speed": 2}}}]})"));
    EXPECT_THAT(textOf(level.notes), HasSubstr("'belt.surface' looks like a KnackSurface"));
}

TEST(TiledMeaning, AClassWhoseNameWasLostIsKnownByItsMembers) {
    const std::string lost =
        replaced(classProperty("?", properties({{"body_type", "dynamic"}})), "propertytype='?'", "");
    EXPECT_EQ(must(loadTmx(collision("<object width='9' height='9'>" + lost + "</object>"))).bodies[0].type,
              BodyType::dynamic);
}

TEST(TiledMeaning, AClassReplacesThatOfATemplateOrTileWhole) {
    const std::string ghost = classProperty("KnackBody", properties({{"sensor", "true"}}));
    const std::string slippery = classProperty("KnackBody", properties({{"friction", "0.1"}})) + "</object>";
    const LoadOptions options{.readFile = [&](const std::string&) {
        return "<template><object width='9' height='9'>" + ghost + "</object></template>";
    }};
    const Level level = must(loadTmx("<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='0'>" + ghost +
                                         "</tile></tileset>" +
                                         collision("<object template='t'>" + slippery + "<object gid='1'>" + slippery +
                                                   "<object template='t'/><object gid='1'/>"),
                                     options));
    for (std::size_t i = 0; i < 4; ++i) {
        EXPECT_EQ(level.bodies[i].shapes[0].sensor, i >= 2) << i;
    }
}

TEST(TiledMeaning, LayersAndTurnedTilesLieWhereTiledDrawsThem) {
    const auto expectBounds = [](const std::string& layers, Bounds expected) {
        World world;
        const Level level = must(loadText("<map tilewidth='32' tileheight='16'><tileset firstgid='1' tilewidth='64' "
                                          "tileheight='32' tilerendersize='grid'/>" +
                                          layers + "</map>"));
        ASSERT_EQ(level.bodies.size(), 1U) << layers;
        const Bounds actual = bounds(world.addLevel(level).bodies[0].body);
        EXPECT_VEC_NEAR(actual.lower, expected.lower, 1e-4) << layers;
        EXPECT_VEC_NEAR(actual.upper, expected.upper, 1e-4) << layers;
    };
    const std::string one = " name='Collision' width='1' height='1'><data encoding='csv'>1</data></layer>";
    expectBounds("<layer x='2' y='3'" + one, {{4, -4}, {6, -3}});
    expectBounds("<group parallaxx='0.5'><layer parallaxx='2'" + one + "<layer" + one + "</group>", {{0, -1}, {2, 0}});
    expectBounds(tileLayer({{0}, {0x2000'0001}}, "Collision"), {{0, -2}, {1, 0}});
}

TEST(TiledMeaning, AReferenceLeadsToItsObject) {
    const Level level =
        must(loadTmx(collision("<object id='4'><point/><properties><property name='opens' type='object' value='9'/>"
                               "<property name='closes' type='object' value='0'/></properties></object><object id='9' "
                               "name='door' width='9' height='9'/>")));
    const Properties& lever = level.markerWithId("4")->properties;
    EXPECT_EQ(level.bodyWithId(referenceProperty(lever, "opens")), level.findBody("door"));
    EXPECT_EQ(level.bodyWithId(referenceProperty(lever, "closes")), nullptr);
}

} // namespace
} // namespace levels_tests
