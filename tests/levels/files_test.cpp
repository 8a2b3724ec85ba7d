#include "helpers.hpp"

#include <map>

namespace levels_tests {
namespace {

/// Latin-1 text in units of 2 or 4 bytes.
std::string widened(const std::string& latin1, std::size_t width, bool bigEndian) {
    std::string wide(latin1.size() * width, '\0');
    for (std::size_t i = 0; i < latin1.size(); ++i) {
        wide[i * width + (bigEndian ? width - 1 : 0)] = latin1[i];
    }
    return wide;
}

LoadOptions withFiles(const std::map<std::string, std::string>& files) {
    return {.readFile = [files](const std::string& path) {
        return files.contains(path) ? std::optional{files.at(path)} : std::nullopt;
    }};
}

TEST(Files, AsPeopleSaveThemGiveTheSameLevel) {
    for (const std::string name : {"tiled/yard.tmx", "tiled/yard.tmj"}) {
        const std::string text = readData(name);
        const std::string latin1 = replaced(text, "\xC3\xA9", "\xE9");
        std::vector<std::string> variants{"\xEF\xBB\xBF" + text,
                                          replaced(text, "\n", "\r\n"),
                                          "\xFF\xFE" + widened(latin1, 2, false),
                                          "\xFE\xFF" + widened(latin1, 2, true),
                                          widened(latin1, 2, false),
                                          widened(latin1, 4, true),
                                          replaced(text, "\"crate.t", R"("..\\tiled\\crate.t)")};
        if (name.ends_with("x")) {
            variants.insert(variants.end(), {replaced(latin1, "UTF-8", "ISO-8859-1"), replaced(text, "0.25", "0,25")});
        } else {
            variants.insert(variants.end(), {replaced(text, "0.25", "\"0,25\""), replaced(text, "true", "\"True\""),
                                             replaced(text, "160", "\"160\""), "// [\"\n" + text});
        }
        const std::string expected = fingerprint(must(load(dataFolder + name)));
        for (const std::string& variant : variants) {
            EXPECT_EQ(fingerprint(must(loadText(variant, dataFolder + name))), expected);
        }
        EXPECT_THAT(errorOf(loadText(latin1)), testing::ContainsRegex("line 3, column .*save it as UTF-8"));
    }
}

TEST(Files, ResolveAgainstTheFileThatNamesThem) {
    const auto level =
        load("maps/a.tmx", withFiles({{"maps/a.tmx", tmx(collision(R"(<object template="..\décor\crate.tx"/>)"))},
                                      {"décor/crate.tx", readData("tiled/crate.tx")},
                                      {"décor/tiles.tsx", readData("tiled/tiles.tsx")}}));
    ASSERT_OK(level);
    EXPECT_THAT(level->files, testing::ElementsAre("maps/a.tmx", "décor/crate.tx", "décor/tiles.tsx"));
}

TEST(Files, AnErrorNamesTheFileThePlaceAndTheCause) {
    EXPECT_THAT(errorOf(loadText("<map>\n <layer>\n</map>", "a.tmx")),
                HasSubstr("a.tmx: line 3, column 3: invalid XML"));
    EXPECT_THAT(errorOf(loadText("{\n\"body\": [,]}", "a.json")), HasSubstr("a.json: line 2, column 10: invalid JSON"));
    EXPECT_THAT(errorOf(loadText("{\n\"body\": 1e999}")), HasSubstr("line 2, column 9: invalid JSON: number overflow"));
    EXPECT_EQ(errorOf(loadText(tmx(collision("<object id='3' name='pit' x='nan'/>")), "a.tmx")),
              "a.tmx: layer 1 'Collision', object 3 'pit': x must be a finite number, not 'nan'");
    EXPECT_EQ(errorOf(loadText(tmx("<tileset source='t.tsx'/>"), "a.tmx", withFiles({}))),
              "t.tsx: there is no such file (a.tmx refers to it)");
    EXPECT_THAT(errorOf(load(dataFolder + "none.tmx")), HasSubstr("none.tmx: it can't be read"));
    EXPECT_THAT(errorOf(load(dataFolder)), HasSubstr("folder"));
    EXPECT_THAT(errorOf(load(dataFolder + "tiled/tiles.tsx")), HasSubstr("this is a Tiled tileset"));
    EXPECT_THAT(errorOf(loadText(" ")), HasSubstr("empty"));
    EXPECT_THAT(errorOf(loadText("[1]")), HasSubstr("neither a Tiled map nor"));
    EXPECT_THAT(errorOf(loadText("<map orientation='isometric'/>")), HasSubstr("the map is 'isometric'"));
    EXPECT_THAT(errorOf(loadText("<map orientation='hexagonal'/>")), HasSubstr("the map is 'hexagonal'"));
}

TEST(Files, BadMapsAreRefused) {
    const auto data = [](const std::string& attributes, const std::string& text) {
        return sampleTiles + "<layer width='2' height='1'><data " + attributes + ">" + text + "</data></layer>";
    };
    const auto object = [](const std::string& inside) {
        return collision("<object width='9' height='9'>" + inside + "</object>");
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {data("encoding='csv'", "1"), "its size is 2 tiles, but its data has 1"},
        {data("encoding='csv'", "1,x"), "value 2 of its data must be a tile id, not 'x'"},
        {data("encoding='hex'", "1"), "encoding must be csv or base64"},
        {data("encoding='base64'", "AA*A"), "not valid base64"},
        {data("encoding='base64' compression='lzma'", "AAAA"), "compression must be gzip, zlib or zstd"},
        {data("encoding='base64' compression='zlib'", "AAAA"), "damaged"},
        {data("encoding='base64' compression='zstd'", "AAAA"), "damaged"},
        {data("encoding='base64' compression='zlib'", "eJztwQENAAAAwqD3T20ON6AAAAAAAAAAAADg3wAnEAAB"),
         "its data has more"},
        {data("encoding='base64' compression='zstd'",
              "KLUv/aBAQg8AVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAAMSCgA="),
         "its data has more"},
        {tileLayer({{0, 5}}), "tile at 1,0: the tile id 5 is in no tileset"},
        {object("<polygon points='0,0 1,5,2,5 3,0'/>"), "a point must be x,y"},
        {object("<polygon points='0,0 9000000,0 0,9'/>"), "a point must be from -20000 to 20000"},
        {object(properties({{"bodyType", "heavy"}})), "'bodyType' must be static, kinematic or dynamic, not 'heavy'"},
        {object(properties({{"density", "1,250"}})), "ambiguous"},
        {object(properties({{"name", "&#xD800;"}})), "not a character"},
    };
    for (const auto& [map, message] : cases) {
        EXPECT_THAT(errorOf(loadTmx(map)), HasSubstr(message));
    }
}

TEST(Files, CyclesAreRefused) {
    const auto options = withFiles({{"self.tx", "<template><object template='./self.tx'/></template>"},
                                    {"a.tx", "<template><tileset source='b.tsx'/><object/></template>"},
                                    {"b.tsx", "<tileset><tile><objectgroup><object template='a.tx'/></objectgroup>"
                                              "</tile></tileset>"}});
    EXPECT_THAT(errorOf(loadText(tmx(collision("<object template='self.tx'/>")), "m", options)), HasSubstr("cycle"));
    EXPECT_THAT(errorOf(loadText(tmx(collision("<object template='a.tx'/>")), "m", options)), HasSubstr("cycle"));
}

TEST(Files, EachLimitIsEnforced) {
    const auto errorWith = [](const Limits& limits) {
        return errorOf(load(dataFolder + "tiled/yard.tmx", {.limits = limits}));
    };
    EXPECT_THAT(errorWith({.fileBytes = 2500}), HasSubstr("over the limit of 2500 bytes of files"));
    EXPECT_THAT(errorWith({.elements = 50}), HasSubstr("50 elements"));
    EXPECT_THAT(errorWith({.tiles = 15}), HasSubstr("15 tiles"));
    EXPECT_THAT(errorWith({.shapes = 10}), HasSubstr("10 shapes"));
    EXPECT_THAT(errorWith({.textBytes = 500}), HasSubstr("500 bytes of names"));

    EXPECT_THAT(errorOf(loadTmx("<layer width='99999999' height='99999999'><data/></layer>")),
                HasSubstr("over the limit of 32000000 tiles"));
    EXPECT_THAT(errorOf(loadText(std::string(100'000, '['))), HasSubstr("nesting"));
    std::string opening;
    std::string closing;
    for (int depth = 0; depth < 10'000; ++depth) {
        opening += "<group>";
        closing += "</group>";
    }
    EXPECT_THAT(errorOf(loadTmx(opening + closing)), HasSubstr("nesting"));
}

} // namespace
} // namespace levels_tests
