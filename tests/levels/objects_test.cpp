#include "helpers.hpp"

namespace levels_tests {
namespace {

void expectBounds(knack::Body body, Vec2 lower, Vec2 upper) {
    EXPECT_VEC_NEAR(sandbox::bounds(body).lower, lower, 1e-4);
    EXPECT_VEC_NEAR(sandbox::bounds(body).upper, upper, 1e-4);
}

TEST(TiledObjects, EveryFormLandsWhereTiledShowsIt) {
    sandbox::World world;
    const BuiltLevel built = world.addLevel(must(load(dataFolder + "tiled/yard.tmx")));
    // The offsets of the group and the layer add up to 11 tiles right and 1 down.
    expectBounds(built.findBody("beam"), {10, -5}, {11, -1});
    expectBounds(built.findBody("ball"), {13, -2.5f}, {14.5f, -1});
    expectBounds(built.findBody("egg"), {15, -2}, {17, -1});
    expectBounds(built.findBody("pill"), {18, -4}, {19, -1});
    expectBounds(built.findBody("cup"), {20, -4}, {23, -1});
    expectBounds(built.findBody("ledge"), {24, -1}, {26, -1 + 8.5f / 16});
    expectBounds(built.findBody("crate"), {27, -3}, {29, -1});
    EXPECT_FALSE(isSolidAt(built.findBody("cup"), {21.5f, -2}));
    EXPECT_TRUE(isSolidAt(built.findBody("cup"), {21.5f, -3.5f}));
    EXPECT_FALSE(isSolidAt(built.findBody("pill"), {18.1f, -1.1f}));
    EXPECT_THAT(textOf(built.notes), HasSubstr("object 3 'egg': Box2D has no ellipse"));

    // The instance's density beats the template's, and the group gives the friction.
    EXPECT_FLOAT_EQ(sandbox::mass(built.findBody("crate")), 2 * 2 * 3);
    EXPECT_EQ(sandbox::friction(sandbox::shape(built.findBody("crate"))), 0.25f);
}

TEST(TiledObjects, XmlAndJsonGiveTheSameLevel) {
    EXPECT_EQ(fingerprint(must(load(dataFolder + "tiled/yard.tmx"))),
              fingerprint(must(load(dataFolder + "tiled/yard.tmj"))));
}

TEST(TiledObjects, WhatDoesNotCollideIsAMarkerWithTheGamesProperties) {
    const Level level = must(load(dataFolder + "tiled/yard.tmx"));
    EXPECT_EQ(level.markers.size(), 3U);
    EXPECT_VEC_NEAR(level.findMarker("spawn")->position, {11.5f, 1.5f}, 0);
    const Marker& goal = *level.findMarker("goal");
    EXPECT_VEC_NEAR(goal.position, {2.5f, 3}, 0);
    EXPECT_VEC_NEAR(goal.size, {1, 2}, 0);
    EXPECT_EQ(goal.type, "exit");
    EXPECT_EQ(goal.layer, "Triggers");
    EXPECT_EQ(textProperty(goal.properties, "next"), "two.tmx");
    EXPECT_EQ(numberProperty(goal.properties, "reward.coins"), 7);
    EXPECT_EQ(textProperty(goal.properties, "keys.0"), "red");
    EXPECT_THAT(level.files, testing::ElementsAre(testing::EndsWith("yard.tmx"), testing::EndsWith("tiles.tsx"),
                                                  testing::EndsWith("crate.tx")));
}

TEST(TiledObjects, TileObjectsAreAlignedScaledFlippedAndTurned) {
    sandbox::World world;
    const BuiltLevel built = world.addLevel(
        must(loadTmx(sampleTiles + R"(<tileset firstgid="20" tilewidth="16" tileheight="16" objectalignment="center">
            <tileoffset x="8" y="0"/></tileset>)" +
                     collision(R"(<object name="ramp" gid="2147483650" x="0" y="0" width="64" height="32"/>
                     <object name="turned" gid="1" x="160" y="0" width="32" height="16" rotation="90"/>
                     <object name="centred" gid="20" x="320" y="0" width="32" height="32"/>)"))));
    expectBounds(built.findBody("ramp"), {0, 0}, {4, 2});
    EXPECT_TRUE(isSolidAt(built.findBody("ramp"), {0.5f, 1.5f}));
    EXPECT_FALSE(isSolidAt(built.findBody("ramp"), {3.5f, 0.5f}));
    expectBounds(built.findBody("turned"), {10, -2}, {11, 0});
    expectBounds(built.findBody("centred"), {20, -1}, {22, 1});
}

TEST(TiledObjects, AnOutlineThatCrossesItselfIsHollowAndOneOfNoAreaIsSkipped) {
    const Level level = must(loadTmx(collision(R"(<object id="1"><polygon points="0,0 32,32 32,0 0,32"/></object>
                                                  <object id="2"><polygon points="0,0 8,8 16,16"/></object>)")));
    EXPECT_TRUE(std::get<Chain>(level.bodies[0].shapes[0].geometry).loop);
    EXPECT_THAT(textOf(level.notes), HasSubstr("approximated: layer 1 'Collision', object 1: the polygon's outline"));
    EXPECT_THAT(textOf(level.notes), HasSubstr("skipped: layer 1 'Collision', object 2"));
}

bool objectCollides(const std::string& layerTag, const std::string& objectTag, const std::string& inside = "") {
    const Level level = must(loadTmx(sampleTiles + "<objectgroup " + layerTag + "><object width='16' height='16' " +
                                     objectTag + ">" + inside + "</object></objectgroup>"));
    EXPECT_EQ(textOf(level.notes).find("nothing in this map collides: name a layer") != std::string::npos,
              level.bodies.empty());
    return !level.bodies.empty();
}

TEST(TiledConventions, DecideWhatCollides) {
    EXPECT_FALSE(objectCollides("name='Decor'", ""));
    EXPECT_FALSE(objectCollides("name='No collision'", ""));
    EXPECT_FALSE(objectCollides("name='Collision' parallaxx='0.5'", ""));
    EXPECT_FALSE(objectCollides("name='Collision'", "", properties({{"collides", "false"}})));
    EXPECT_FALSE(objectCollides("", "gid='8'"));
    EXPECT_FALSE(objectCollides("", "", properties({{"one_way", "false"}, {"arrow", "left"}})));
    EXPECT_TRUE(objectCollides("name='Wall collisions' visible='0'", ""));
    EXPECT_TRUE(objectCollides("", "type='platform'"));
    EXPECT_TRUE(objectCollides("", "class='Platform'"));
    EXPECT_TRUE(objectCollides("", "gid='1'"));
    EXPECT_TRUE(objectCollides("", "", properties({{"bodyType", "static"}})));
    EXPECT_TRUE(objectCollides("", "", properties({{"collidable", "true"}})));
    EXPECT_TRUE(objectCollides("", "", properties({{"One Way", "true"}})));
}

TEST(TiledConventions, OptionsPickLayersTilesAndTheScale) {
    const std::string map = sampleTiles + collision("<object name='a' width='32' height='16'/>") +
                            "<group name='Rock'><objectgroup><object name='b' width='32' height='16'/></objectgroup>" +
                            "</group>" + tileLayer({{8}});
    const Level picked = must(loadTmx(map, {.pixelsPerMetre = 8, .layers = {"rock"}}));
    ASSERT_EQ(picked.bodies.size(), 1U);
    EXPECT_VEC_NEAR(picked.findBody("b")->position, {2, -1}, 0);
    EXPECT_NE(picked.findMarker("a"), nullptr);

    EXPECT_EQ(must(loadTmx(map)).findBody("Tiles"), nullptr);
    EXPECT_NE(must(loadTmx(map, {.solidTiles = {{7, 8}}})).findBody("Tiles"), nullptr);
    EXPECT_THAT(errorOf(loadTmx(map, {.layers = {"Rocks"}})), HasSubstr("'Rocks', but the map has only: 'Collision'"));
    EXPECT_THAT(errorOf(loadTmx(map, {.pixelsPerMetre = -1})), HasSubstr("pixelsPerMetre"));

    const Level marked = must(loadTmx(properties({{"pixels per metre", "4"}, {"gravity", "20"}}) + map));
    EXPECT_EQ(marked.pixelsPerMetre, 4);
    EXPECT_VEC_NEAR(marked.gravity, {0, -20}, 0);
}

TEST(TiledConventions, OldJsonKeepsPropertiesAndTilesInDictionaries) {
    const Level level = must(loadText(R"({"tilewidth": 16, "tileheight": 16, "properties": {"lives": "3"},
        "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "tiles": {"0": {"type": "rock"}},
                      "tileproperties": {"0": {"collides": "true"}}}],
        "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2]}]})"));
    EXPECT_EQ(numberProperty(level.properties, "lives"), 3);
    ASSERT_EQ(level.bodies[0].shapes.size(), 1U);
    EXPECT_EQ(textProperty(level.bodies[0].shapes[0].properties, "class"), "rock");
}

TEST(TiledConventions, ANearMissIsWarnedOfOnceEvenOnAMarker) {
    const std::string object = "<object id='4'>" + properties({{"one_wya", "true"}, {"owner", "me"}}) + "</object>";
    const Level level = must(loadTmx(collision(object + object + "<object width='9' height='9'/>")));
    EXPECT_EQ(textOf(level.notes), "warning: layer 1 'Collision', object 4: the property 'one_wya' does nothing in "
                                   "Knack; did you mean 'one_way'?\n");
}

} // namespace
} // namespace levels_tests
