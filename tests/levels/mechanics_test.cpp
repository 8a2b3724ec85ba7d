#include "helpers.hpp"

#include <knack/levels/mechanics.hpp>

#include <fstream>

namespace levels_tests {
namespace {

struct Game {
    explicit Game(const Level& level) : world{{.gravity = level.gravity}}, built{must(build(mechanics, level))} {}

    void run(int steps) {
        for (int step = 0; step < steps; ++step) {
            ASSERT_OK(mechanics.step(sandbox::defaultTimeStep));
        }
    }

    [[nodiscard]] knack::Shape shape(std::size_t body, std::size_t index = 0) const {
        return built.bodies[body].shapes[index].shapes[0];
    }

    knack::Body addCrate(Vec2 position, Vec2 velocity = {0, 0}) {
        return world.add({.type = BodyType::dynamic,
                          .position = position,
                          .velocity = velocity,
                          .fixedRotation = true,
                          .shapes = {{box(0.5f, 0.5f)}}});
    }

    sandbox::World world;
    knack::Mechanics mechanics{world.native()};
    BuiltLevel built;
};

/// Each of these is a ledge from x = 0 to 3, whose top is at y = 0.
TEST(LevelMechanics, ACrateJumpsThroughEveryKindOfLedgeAndLandsOnIt) {
    for (const std::string& ledge :
         {collision("<object type='platform'><polyline points='0,0 48,0'/></object>"),
          collision("<object type='platform'><polyline points='48,0 20,0 0,0'/></object>"),
          "<objectgroup><object width='48' height='8'>" + properties({{"One Way", "true"}}) + "</object></objectgroup>",
          tileLayer({{3, 3, 3}}), tileLayer({{7, 7, 7}}), tileLayer({{1, 1, 1}}, "", properties({{"oneWay", "1"}}))}) {
        Game game{must(loadTmx(sampleTiles + ledge))};
        const auto crate = game.addCrate({1.1f, -2}, {0, 8});
        game.run(120);
        EXPECT_VEC_NEAR(sandbox::position(crate), {1.1f, 0.25f}, 0.03) << ledge;
    }
}

TEST(LevelMechanics, BeltTilesCarryCargoTowardsPlusXAndOnOntoTheFloor) {
    Game game{must(loadTmx(sampleTiles + tileLayer({{1, 4, 4, 4, 1, 1}})))};
    const auto crate = game.addCrate({1.5f, 0.26f});
    game.run(45);
    EXPECT_NEAR(sandbox::velocity(crate).x, 1.5f, 0.01f);
    game.run(180);
    EXPECT_GT(sandbox::position(crate).x, 4.1f);
    EXPECT_NEAR(sandbox::velocity(crate).x, 0, 0.01f);
}

TEST(LevelMechanics, ACharacterFromAMapClimbsALadderOfObjectsOrTiles) {
    const std::string climbable = properties({{"character_ladder", "true"}});
    const std::string hero = "<objectgroup><object x='4' y='36' width='8' height='12'>" +
                             properties({{"character_controller", "true"}, {"character_climb_speed", "2"}}) +
                             "</object></objectgroup>";
    for (const std::string& ladder :
         {"<objectgroup><object width='16' height='64'>" + climbable + "</object></objectgroup>",
          tileLayer({{1}, {1}, {1}, {1}}, "", climbable)}) {
        Game game{must(loadTmx(std::string{sampleTiles}.append(hero).append(ladder)))};
        EXPECT_EQ(textOf(game.built.notes), "");
        const knack::Body body = game.built.bodies[0].body;
        const Vec2 start = sandbox::position(body);
        ASSERT_OK(game.mechanics.characters().control(game.mechanics.characters().find(body), {.climb = 1}));
        game.run(60);
        EXPECT_VEC_NEAR(sandbox::position(body), start + Vec2{0, 2}, 0.001) << ladder;
    }
}

TEST(LevelMechanics, FieldsAndWaterFromAMapMoveABall) {
    using Set = std::vector<std::pair<std::string, std::string>>;
    const std::vector<std::pair<Set, Vec2>> cases{
        {{{"field_acceleration_x", "4"}, {"field_acceleration_y", "13"}}, {4, 3}},
        {{{"field_blend", "replace_gravity"}}, {0, 0}},
        {{{"field_pull", "6"}, {"field_blend", "replace_gravity"}}, {6, 0}},
        {{{"field_pull", "6"}, {"field_acceleration_x", "1"}, {"field_blend", "replace_gravity"}}, {7, 0}},
        {{{"water_density", "3"}, {"water_drag", "0"}, {"water_damping", "0"}}, {0, 20}}};
    const std::string ball = "<objectgroup><object x='8' y='24' width='16' height='16'>" +
                             properties({{"body_type", "dynamic"}}) + "<ellipse/></object></objectgroup>";
    for (const auto& [set, acceleration] : cases) {
        std::string region = "<objectgroup><object width='64' height='64'><properties>";
        for (const auto& [name, value] : set) {
            region.append("<property name='").append(name).append("' value='").append(value).append("'/>");
        }
        Game game{must(loadTmx(ball + region.append("</properties></object></objectgroup>")))};
        EXPECT_EQ(textOf(game.built.notes), "");
        game.run(6);
        EXPECT_VEC_NEAR(sandbox::velocity(game.built.bodies[0].body), 0.1f * acceleration, 0.002) << region;
    }
}

TEST(LevelMechanics, TheNearestPropertyWins) {
    const auto speed = [](const char* value) { return properties({{"conveyor_speed", value}}); };
    Game game{must(loadTmx("<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='0'>" + speed("3") +
                           "</tile><tile id='1'>" + speed("3") + "<objectgroup><object width='9' height='9'>" +
                           speed("5") + "</object></objectgroup></tile>" + "</tileset><group>" + speed("1") +
                           "<objectgroup><object gid='3'/></objectgroup><objectgroup>" + speed("2") +
                           "<object gid='3'/><object gid='1'/><object gid='1'>" + speed("4") +
                           "</object><object gid='2'>" + speed("4") + "</object></objectgroup></group>"))};
    const knack::Surfaces& surfaces = game.mechanics.surfaces();
    for (std::size_t body = 0; body < 5; ++body) {
        EXPECT_EQ(must(surfaces.get(surfaces.find(game.shape(body)))).speed, static_cast<float>(body + 1));
    }
}

TEST(LevelMechanics, AnArrowSticksOnlyInWhatIsSoftEnough) {
    for (const double hardness : {1.0, 100.0}) {
        Game game{{.gravity = {0, 0},
                   .bodies = {{.position = {5, 0}, .shapes = {{box(1, 4)}}, .properties = {{"hardness", hardness}}},
                              {.type = BodyType::dynamic,
                               .velocity = {30, 0},
                               .shapes = {{box(2, 0.1f)}},
                               .properties = {{"arrow", true}}}}}};
        game.run(30);
        const knack::Projectiles& projectiles = game.mechanics.projectiles();
        EXPECT_EQ(projectiles.stuck(projectiles.find(game.built.bodies[1].body)).has_value(), hardness < 0.2 * 30);
    }
}

TEST(LevelMechanics, GlassOfAnyShapePassesItsShareOfABlastOnce) {
    const std::string half = properties({{"blast_transmission", "0.5"}});
    for (const std::string& pane :
         {tileLayer({{6}, {6}, {6}, {6}}), collision("<object width='16' height='64'>" + half + "</object>"),
          collision("<object>" + half + "<polyline points='0,0 4,20 0,64'/></object>"),
          collision("<object>" + half + "<polygon points='0,0 16,0 16,64 0,64 0,34 12,30 0,26'/></object>"),
          collision("<object width='16' height='64'>" + half + "<ellipse/></object>")}) {
        Game game{must(loadTmx(sampleTiles + pane))};
        const auto crate = game.addCrate({3, -2.4f});
        float exposure = 0;
        for (const auto& hit : must(game.mechanics.blast({.origin = {-2, -1.4f}, .area = knack::disc(9)}))) {
            exposure += knack::same(hit.body, crate) ? hit.exposure : 0;
        }
        EXPECT_NEAR(exposure, 0.5f, 1e-3) << pane;
    }
}

TEST(LevelMechanics, OptionsReachTheirMechanics) {
    Game game{{.bodies = {{.shapes = {{box(1, 1)}, {box(1, 1, {1, 0})}},
                           .properties = {{"one_way", true},
                                          {"one_way_facing", "Left"},
                                          {"one_way_solid_arc", 90},
                                          {"one_way_solid_ends", true},
                                          {"one_way_categories", 6},
                                          {"one_way_mode", "open"},
                                          {"conveyor_speed_top", 2},
                                          {"friction_left", 0},
                                          {"restitution_right", 0.9},
                                          {"conveyor_max_acceleration", 4},
                                          {"stick_min_speed", 7},
                                          {"pierceable", true},
                                          {"smooth_seams", true}}},
                          {.type = BodyType::dynamic,
                           .shapes = {{.properties = {{"sticky", true}}}},
                           .properties = {{"projectile_max_angle", 90},
                                          {"projectile_max_depth", 0.25},
                                          {"projectile_attachment", "merge"},
                                          {"projectile_solid", true},
                                          {"projectile_break_force", 80},
                                          {"projectile_lifetime", 0},
                                          {"projectile_disposal", "destroy"}}}}}};
    EXPECT_EQ(textOf(game.built.notes), "");
    const knack::Mechanics& mechanics = game.mechanics;
    EXPECT_EQ(mechanics.oneWay().find(game.shape(0, 0)), mechanics.oneWay().find(game.shape(0, 1)));
    const auto platform = must(mechanics.oneWay().get(mechanics.oneWay().find(game.shape(0))));
    EXPECT_VEC_NEAR(platform.facing, {-1, 0}, 0);
    EXPECT_FLOAT_EQ(platform.solidArc, sandbox::pi / 2);
    EXPECT_TRUE(platform.solidEnds && platform.categories == 6 && platform.mode == knack::OneWayMode::open);

    const auto surface = must(mechanics.surfaces().get(mechanics.surfaces().find(game.shape(0))));
    const auto& top = surface.regions.at(must(mechanics.surfaces().sample(game.shape(0), {0, 1})).region.value());
    EXPECT_TRUE(top.speed == 2 && top.maxAcceleration == 4);
    EXPECT_FALSE(must(mechanics.surfaces().sample(game.shape(0), {0, -1})).region);
    EXPECT_EQ(must(mechanics.surfaces().sample(game.shape(0), {-1, 0})).friction, 0);
    EXPECT_EQ(must(mechanics.surfaces().sample(game.shape(0, 1), {2, 0})).restitution, 0.9f);

    const knack::Projectiles& projectiles = mechanics.projectiles();
    const auto target = must(projectiles.get(projectiles.findTarget(game.shape(0))));
    EXPECT_TRUE(target.minSpeed == 7 && target.pierceable);
    const auto bomb = must(projectiles.get(projectiles.find(game.built.bodies[1].body)));
    EXPECT_TRUE(bomb.sticking == knack::Sticking::anyPart && bomb.drag == 0 && bomb.solid && !bomb.lifetime);
    EXPECT_TRUE(bomb.attachment == knack::Attachment::merge && bomb.disposal == knack::Disposal::destroy);
    EXPECT_TRUE(bomb.breakForce == 80 && bomb.maxDepth == 0.25f);
    EXPECT_FLOAT_EQ(bomb.maxAngle, sandbox::pi / 2);
}

TEST(LevelMechanics, RubeScenesHaveThemToo) {
    const Game game{must(load(dataFolder + "rube/machines.json"))};
    EXPECT_TRUE(game.mechanics.surfaces().find(game.shape(0, 2)));
    EXPECT_TRUE(game.mechanics.oneWay().find(game.shape(0, 4)));
    EXPECT_FALSE(game.mechanics.oneWay().find(game.shape(0, 0)));
    EXPECT_EQ(must(game.mechanics.blastTransmission(game.shape(0, 5))), 0.5f);
    EXPECT_TRUE(game.mechanics.projectiles().find(game.built.findBody("hex")));
}

TEST(LevelMechanics, ABadPropertyOrTheWrongMomentChangesNothing) {
    Game game{{}};
    Level level{.bodies = {{.shapes = {{box(1, 1)}}}, {.name = "pane", .shapes = {{box(1, 1)}}}}};
    ASSERT_OK(game.mechanics.beforeStep(sandbox::defaultTimeStep));
    EXPECT_FALSE(build(game.mechanics, level));
    ASSERT_OK(game.mechanics.afterStep());

    level.bodies[1].shapes[0].properties = {{"Blast Transmission", 2}};
    EXPECT_EQ(errorOf(build(game.mechanics, level)),
              "body 1 'pane', shape 0: the property 'Blast Transmission' must be a number from 0 to 1, not 2");
    EXPECT_TRUE(game.world.shapesAt({0, 0}).empty());
}

/// The text after `"key": ` on a line of JSON, without its quotes.
std::string memberOn(const std::string& line, const std::string& key) {
    const std::size_t start = line.find_first_not_of('"', line.find('"' + key + "\": ") + key.size() + 4);
    return line.substr(start, line.find_first_of("\",}", start) - start);
}

TEST(LevelMechanics, EveryMemberOfTheTiledTypesIsKnownAndAccepted) {
    std::ifstream types{KNACK_SOURCE_DIR "/levels/tiled-types.json"};
    int members = 0;
    for (std::string line; std::getline(types, line);) {
        if (line.find("\"value\"") == std::string::npos) {
            continue;
        }
        ++members;
        const std::string name = memberOn(line, "name");
        const auto mapWith = [&](const std::string& member, const std::string& value) {
            const std::string set =
                "<properties><property name='any' type='class' propertytype='KnackAny'>" +
                properties({{member, value}, {"one_way", "1"}, {"arrow", "1"}, {"character_controller", "1"}}) +
                "</property></properties>";
            return loadTmx(collision("<object width='9' height='9'>" + set + "</object>").append(set));
        };
        EXPECT_OK(mapWith(name, memberOn(line, "value")));
        EXPECT_THAT(textOf(must(mapWith(name + "q", "1")).notes), HasSubstr("did you mean '" + name + "'"));
        if (name != "collides") {
            EXPECT_THAT(errorOf(mapWith(name, "nonsense")), HasSubstr("'" + name + "' must be"));
        }
    }
    EXPECT_GT(members, 50);
}

} // namespace
} // namespace levels_tests
