#include "helpers.hpp"

#include <knack/levels/mechanics.hpp>

namespace levels_tests {
namespace {

const std::string keepFile = dataFolder + "ldtk/keep.ldtk";

/// What is in each cell of a built level, from its top left: # solid, - one-way, H ladder, ~ water.
std::string pictureOf(const Level& level, Vec2 corner, int width, int height) {
    const sandbox::World world;
    knack::Mechanics mechanics{world.native()};
    const BuiltLevel built = must(build(mechanics, level));
    std::string picture;
    for (int row = 0; row < height; ++row, picture += '|') {
        for (int column = 0; column < width; ++column) {
            const Vec2 point = corner + Vec2{static_cast<float>(column) + 0.7f, -static_cast<float>(row) - 0.4f};
            const auto isSolid = [&](const BuiltBody& body) { return body.id.empty() && isSolidAt(body.body, point); };
            char cell = std::ranges::any_of(built.bodies, isSolid) ? '#' : '.';
            for (const knack::Shape shape : world.shapesAt(point)) {
                cell = mechanics.oneWay().find(shape) ? '-' : mechanics.characters().isLadder(shape) ? 'H' : cell;
                cell = mechanics.fields().find(shape, knack::FieldKind::water) ? '~' : cell;
            }
            picture += cell;
        }
    }
    return picture;
}

TEST(Ldtk, CellsAndTaggedTilesMeanWhatTheirNamesSay) {
    const Level level = must(load(keepFile));
    EXPECT_EQ(pictureOf(level, {0, 0}, 8, 4), "..###...|.--...H.|......H.|#####~~#|");
    EXPECT_EQ(textOf(level.notes), "");
    EXPECT_VEC_NEAR(level.gravity, {0, -8}, 0);
    EXPECT_EQ(level.findBody("Collisions")->shapes.size(), 5U) << "Two loops, a ledge, a ladder and a pool.";
    const auto meaning = std::ranges::find(level.meanings, "Background/Walls", &Meaning::name);
    ASSERT_NE(meaning, level.meanings.end());
    EXPECT_EQ(boolProperty(meaning->properties, "collides"), false);
}

TEST(Ldtk, TheOptionsGiveAnyNameAMeaning) {
    const Level level = must(load(keepFile, {.meanings = {{"Collisions/1", {{"one_way", true}}},
                                                          {"liquids"},
                                                          {"ladder", {{"collides", false}}},
                                                          {"Torch", {{"water_density", 1}}},
                                                          {"actor"},
                                                          {"lava"}}}));
    EXPECT_EQ(pictureOf(level, {0, 0}, 8, 4), "..###..~|.--.....|........|-----##-|");
    EXPECT_NE(level.findBody("Player"), nullptr);
    EXPECT_THAT(textOf(level.notes), HasSubstr("a meaning to 'lava'"));
    EXPECT_EQ(pictureOf(must(load(keepFile, {.layers = {"Background"}})), {0, 0}, 2, 2), "##|##|");
}

TEST(Ldtk, EntitiesAreBodiesOrMarkersWithTheirFields) {
    const Level level = must(load(keepFile));
    EXPECT_VEC_NEAR(level.findMarker("Player")->position, {1.5f, -2.5f}, 0);
    EXPECT_VEC_NEAR(level.findMarker("Player")->size, {0.5f, 1}, 0);
    EXPECT_EQ(std::get<Circle>(level.findBody("Ball")->shapes[0].geometry).radius, 0.25f);
    const Properties& fields = level.markerWithId("switch-1")->properties;
    EXPECT_VEC_NEAR(std::get<Vec2>(findProperty(fields, "route.2")->value), {3.5f, -2.5f}, 0);
    EXPECT_EQ(findProperty(fields, "route.1"), nullptr);
    EXPECT_EQ(findProperty(fields, "label"), nullptr);
    EXPECT_EQ(textProperty(fields, "tint"), "#ffff8000");
    EXPECT_EQ(std::get<double>(findProperty(fields, "delay")->value), 2);

    const sandbox::World world;
    const knack::Body door = must(build(world.native(), level)).bodyWithId(referenceProperty(fields, "opens"));
    EXPECT_VEC_NEAR(sandbox::position(door), {4.25f, -2}, 0);
    EXPECT_EQ(sandbox::type(door), BodyType::kinematic);
    EXPECT_EQ(level.bodyWithId("door-1")->name, "porte dérobée");
}

TEST(Ldtk, LevelsAreListedChosenOrLaidOutInTheirWorld) {
    const std::vector<LevelEntry> entries = must(listLevels(keepFile));
    ASSERT_EQ(entries.size(), 4U);
    EXPECT_EQ(entries[3].world + "/" + entries[3].name, "Tower/Foot");
    EXPECT_VEC_NEAR(entries[0].position, {-8, -2}, 0);
    EXPECT_VEC_NEAR(entries[3].position, {0, -2}, 0);
    EXPECT_TRUE(must(listLevels(dataFolder + "tiled/yard.tmx")).empty());
    for (const char* name : {"Yard", "keep/yard", "yard-1"}) {
        const Level yard = must(load(keepFile, {.level = name}));
        EXPECT_EQ(pictureOf(yard, {0, 0}, 2, 2), "..|##|");
        EXPECT_EQ(yard.files.back(), dataFolder + "ldtk/keep/Yard.ldtkl");
    }
    const Level keep = must(load(keepFile, {.wholeWorld = true}));
    EXPECT_EQ(pictureOf(keep, {-3, -4}, 6, 2), ".H....|~~###.|");
    EXPECT_EQ(keep.findBody("Collisions")->shapes.size(), 5U) << "The floor is one loop across the two levels.";
    EXPECT_EQ(pictureOf(must(load(keepFile, {.level = "Tower", .wholeWorld = true})), {0, 0}, 2, 4), "..|#.|..|#.|");
}

TEST(Ldtk, AProjectFromBeforeVersion08IsRead) {
    const Level level = must(load(dataFolder + "ldtk/old.ldtk"));
    EXPECT_EQ(pictureOf(level, {0, 0}, 2, 3), "..|..|#.|");
    EXPECT_VEC_NEAR(level.findMarker("Player")->position, {0.5f, -1}, 0);
    EXPECT_VEC_NEAR(level.findMarker("Player")->size, {0.5f, 2}, 0);
}

TEST(Ldtk, AsPeopleSaveItGivesTheSameLevel) {
    const std::string text = readData("ldtk/keep.ldtk");
    const LoadOptions whole{.wholeWorld = true};
    const std::string expected = fingerprint(must(load(keepFile, whole)));
    for (const std::string& variant : {"\xEF\xBB\xBF" + text, replaced(text, "\n", "\r\n"), replaced(text, "\n", ""),
                                       replaced(text, ", ", ",\n\t"), replaced(text, "keep/Yard", R"(keep\\Yard)")}) {
        EXPECT_EQ(fingerprint(must(loadText(variant, keepFile, whole))), expected);
    }
}

TEST(Ldtk, AnErrorNamesTheFileThePlaceAndTheCause) {
    const auto errorWith = [](const std::string& from, const std::string& to) {
        return errorOf(loadText(replaced(readData("ldtk/keep.ldtk"), from, to), keepFile, {.wholeWorld = true}));
    };
    EXPECT_THAT(errorWith("7, 7, 1]", "7, 7]"),
                HasSubstr("keep.ldtk: level 'Hall', layer 'Collisions': its size is 32 cells, but intGridCsv has 31"));
    EXPECT_THAT(errorWith("7, 7, 1]", "7, -7, 1]"), HasSubstr("cell 6,3: intGridCsv must be a whole number"));
    EXPECT_THAT(errorWith("[24, 32]", "[24]"), HasSubstr("entity 0 'Player': px must be a list of at least 2"));
    EXPECT_THAT(errorWith(R"("layerDefUid": 3)", R"("layerDefUid": 9)"),
                HasSubstr("layerDefUid must be that of one of"));
    EXPECT_THAT(errorWith(R"("IntGrid")", R"("intgrid")"), HasSubstr("type must be IntGrid, Entities, Tiles or"));
    EXPECT_THAT(errorWith("Kinematic", "Heavy"), HasSubstr("entity 2 'Door': the property 'Body_type' must be"));
    EXPECT_THAT(errorWith("keep/Yard", "keep/Lost"),
                testing::ContainsRegex("Lost.ldtkl: it can't be read.*refers to it"));
    EXPECT_THAT(errorWith(R"("__cWid": 8)", R"("__cWid": 2000000000)"), HasSubstr("over the limit of 32000000 tiles"));
    EXPECT_THAT(errorOf(load(keepFile, {.level = "Cellar"})), HasSubstr("has only: 'Keep/Hall', 'Keep/Yard'"));
    EXPECT_THAT(errorOf(load(dataFolder + "ldtk/keep/Yard.ldtkl")), HasSubstr("load the .ldtk file"));
}

} // namespace
} // namespace levels_tests
