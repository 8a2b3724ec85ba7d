// Runs the real program, and reads what it writes with parsers that it doesn't use.

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <cstdio>
#include <fstream>
#include <sstream>
#include <sys/wait.h>
#include <unistd.h>

namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;
using Json = nlohmann::ordered_json;

const std::string coverLevel = "'" KNACK_SOURCE_DIR "/tests/testbed/data/cover.json'";
const std::string oddName = "</text><b a=\"1\">&amp; \\ é";

class TemporaryFile {
public:
    explicit TemporaryFile(const std::string& name)
        : path{testing::TempDir() + "knack-" + std::to_string(getpid()) + "-" + name} {}
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile() { std::remove(path.c_str()); }

    [[nodiscard]] std::string read() const {
        std::ostringstream bytes;
        bytes << std::ifstream{path, std::ios::binary}.rdbuf();
        return bytes.str();
    }

    const std::string path;
};

struct Outcome {
    int exitCode;
    std::string out;
    std::string error;
};

Outcome runKnack(const std::string& arguments) {
    const TemporaryFile out{"out"};
    const TemporaryFile error{"error"};
    const std::string command = "env -u DISPLAY -u WAYLAND_DISPLAY SDL_VIDEODRIVER=dummy '" KNACK_PROGRAM "' " +
                                arguments + " >" + out.path + " 2>" + error.path;
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, out.read(), error.read()};
}

std::vector<std::string> keysOf(const Json& object) {
    std::vector<std::string> keys;
    for (const auto& item : object.items()) {
        keys.push_back(item.key());
    }
    return keys;
}

TEST(CommandLine, ListsScenesAndHelps) {
    for (const char* scene : {"platforms", "conveyors", "arrows", "trajectories", "blasts"}) {
        EXPECT_THAT(runKnack("list").out, HasSubstr(scene));
    }
    EXPECT_THAT(runKnack("list --settings").out, HasSubstr("attachment=weld|merge|freeze"));
    EXPECT_THAT(runKnack("--version").out, HasSubstr("Box2D"));
    const Outcome help = runKnack("run --help");
    EXPECT_EQ(help.exitCode, 0);
    EXPECT_THAT(help.out, HasSubstr("--blast"));
}

TEST(CommandLine, ExplainsMistakes) {
    for (const auto& [arguments, advice] : std::initializer_list<std::pair<const char*, const char*>>{
             {"run arows", "Did you mean \"arrows\""},
             {"play traj", "Did you mean \"trajectories\""},
             {"run arrows --stpes 3", "Did you mean \"--steps\""},
             {"rnu arrows", "Did you mean \"run\""},
             {"arrows", "knack play arrows"},
             {"run", "required"},
             {"run arrows blasts", "too many"},
             {"run arrows --steps -1", "--steps"},
             {"run arrows --steps many", "--steps"},
             {"run arrows --hz 0", "--hz"},
             {"run arrows --hz nan", "--hz"},
             {"run arrows --blast 1,2", "X,Y,RADIUS"},
             {"run arrows --blast 1,2,0", "X,Y,RADIUS"},
             {"run arrows --blast 1,2,3,4", "X,Y,RADIUS"},
             {"run arrows --blast nan,2,3", "X,Y,RADIUS"},
             {"run arrows --out picture.jpg", ".png"},
             {"run arrows --set sped=20", "Did you mean \"speed\""},
             {"run arrows --set speed=1e9", "speed=10..110"}}) {
        const Outcome outcome = runKnack(arguments);
        EXPECT_EQ(outcome.exitCode, 2) << arguments;
        EXPECT_EQ(outcome.out, "") << arguments;
        EXPECT_THAT(outcome.error, HasSubstr(advice)) << arguments;
    }
}

TEST(CommandLine, NamesTheFileThatCannotBeReadOrWritten) {
    const TemporaryFile broken{"broken.json"};
    std::ofstream{broken.path} << "{\"body\": [";
    const std::string missing = broken.path + ".folder/a.png";
    for (const auto& [arguments, file] : {std::pair{"check " + broken.path, broken.path},
                                          {"run " + broken.path, broken.path},
                                          {"check " + missing, missing},
                                          {"run arrows --steps 0 --out " + missing, missing}}) {
        const Outcome outcome = runKnack(arguments);
        EXPECT_EQ(outcome.exitCode, 1) << arguments;
        EXPECT_THAT(outcome.error, HasSubstr(file));
    }
}

TEST(CommandLine, SaysWhatToDoWithoutADisplay) {
    const Outcome outcome = runKnack("play platforms");
    EXPECT_EQ(outcome.exitCode, 1);
    EXPECT_THAT(outcome.error, HasSubstr("knack run"));
}

TEST(CommandLine, ChecksAFile) {
    const Outcome outcome = runKnack("check " + coverLevel);
    EXPECT_EQ(outcome.exitCode, 0);
    EXPECT_THAT(outcome.out, HasSubstr("4 (3 dynamic, 1 static)"));
}

TEST(CommandLine, SaysWhatTheValuesOfAnLdtkLevelMean) {
    const std::string check = "check '" KNACK_SOURCE_DIR "/tests/levels/data/ldtk/keep.ldtk'";
    EXPECT_THAT(runKnack(check).out, HasSubstr("Collisions/moat: water_density = 2"));
    EXPECT_THAT(runKnack(check + " --meaning moat:hardness=7").out, HasSubstr("Collisions/moat: hardness = 7"));
    EXPECT_THAT(runKnack(check + " --level Yard").out, HasSubstr("1 (1 chain)"));
    EXPECT_THAT(runKnack(check + " --level Attic").error, HasSubstr("Keep/Yard"));
    EXPECT_EQ(runKnack(check + " --meaning moat").exitCode, 2);
}

TEST(CommandLine, PrintsEveryBodyInOrderAtTheGivenRate) {
    const Json state = Json::parse(runKnack("run " + coverLevel + " --steps 60 --hz 20 --json").out);
    EXPECT_THAT(keysOf(state), testing::ElementsAre("engine", "steps", "bodies", "events"));
    EXPECT_EQ(state["steps"], 60);
    ASSERT_EQ(state["bodies"].size(), 4U);
    const Json& drifter = state["bodies"][2];
    EXPECT_THAT(keysOf(drifter), testing::ElementsAre("name", "position", "angle", "velocity", "awake"));
    EXPECT_EQ(drifter["name"], oddName + '\a');
    EXPECT_NEAR(drifter["position"][0].get<double>(), -30 + 2 * 3, 1e-3);
    EXPECT_EQ(state["bodies"][3]["name"], "123");
}

TEST(CommandLine, ABlastGoesOffBeforeTheFirstStepAndRespectsCover) {
    const Json state = Json::parse(runKnack("run " + coverLevel + " --blast -0.5,0,8 --steps 0 --json").out);
    ASSERT_EQ(state["events"].size(), 2U);
    const Json& hit = state["events"][1];
    EXPECT_THAT(keysOf(hit), testing::ElementsAre("step", "type", "body", "exposure"));
    EXPECT_EQ(hit["step"], 0);
    EXPECT_EQ(hit["type"], "blast_hit");
    EXPECT_EQ(hit["body"], "half hidden");
    EXPECT_NEAR(hit["exposure"].get<double>(), 0.5, 0.01);
    EXPECT_GT(state["bodies"][1]["velocity"][0].get<double>(), 1);
    EXPECT_EQ(state["bodies"][3]["velocity"], Json::array({0, 0}));
}

TEST(CommandLine, SettingsChangeTheHashAndWorkersDoNot) {
    const std::string plain = runKnack("run conveyors --steps 60 --hash").out;
    EXPECT_EQ(plain.size(), 17U);
    EXPECT_EQ(runKnack("run conveyors --steps 60 --hash --workers 3").out, plain);
    EXPECT_NE(runKnack("run conveyors --steps 60 --hash --set upper-belt=-2").out, plain);
}

TEST(CommandLine, NamesStayTextInAnSvg) {
    const TemporaryFile picture{"names.svg"};
    ASSERT_EQ(runKnack("run " + coverLevel + " --steps 0 --names --out " + picture.path).exitCode, 0);
    pugi::xml_document document;
    ASSERT_TRUE(document.load_file(picture.path.c_str()));
    for (const char* query : {"//text", "//title"}) {
        std::vector<std::string> texts;
        for (const pugi::xpath_node& found : document.select_nodes(query)) {
            texts.emplace_back(found.node().text().get());
        }
        EXPECT_THAT(texts, testing::Contains(oddName + ' '));
    }
    EXPECT_TRUE(document.select_nodes("//b").empty());
    EXPECT_GE(document.select_nodes("//path").size(), 4U);
}

TEST(CommandLine, DrawsAPngOfTheGivenSize) {
    const TemporaryFile early{"early.png"};
    const TemporaryFile late{"late.PNG"};
    ASSERT_EQ(runKnack("run conveyors --size 320x200 --steps 0 --out " + early.path).exitCode, 0);
    ASSERT_EQ(runKnack("run conveyors --size 320x200 --steps 20 --out " + late.path).exitCode, 0);
    EXPECT_THAT(early.read(), StartsWith("\x89PNG"));
    EXPECT_EQ(early.read().substr(16, 8), std::string("\0\0\x01\x40\0\0\0\xc8", 8));
    EXPECT_NE(early.read(), late.read());
}

TEST(CommandLine, AGifPlaysInRealTimeAtAnyRate) {
    for (const char* oneSecond : {"--hz 20 --steps 20", "--hz 200 --steps 200"}) {
        const TemporaryFile film{"film.gif"};
        const Outcome outcome = runKnack("run conveyors --size 200x120 --out " + film.path + " " + oneSecond);
        EXPECT_EQ(outcome.error, "") << "A progress bar is only for a terminal.";
        const std::string bytes = film.read();
        ASSERT_THAT(bytes, StartsWith("GIF89a"));
        // Each frame has a control block, with its delay in hundredths of a second.
        int hundredths = 0;
        for (std::size_t at = 0; (at = bytes.find("\x21\xf9\x04", at + 1)) != std::string::npos;) {
            hundredths += bytes[at + 4];
        }
        EXPECT_NEAR(hundredths, 100, 4) << oneSecond;
    }
}

TEST(CommandLine, ReplaysAPlayTrialAndNamesTheMechanicsThatHaveOne) {
    const auto picture = [](const std::string& arguments) {
        const TemporaryFile file{"play.svg"};
        EXPECT_EQ(runKnack("run " + arguments + " --out " + file.path).exitCode, 0);
        return file.read();
    };
    const std::string first = picture("one_way:1:3 --steps 50");
    EXPECT_THAT(first, HasSubstr("hero"));
    EXPECT_EQ(first, picture("one_way:1:3 --steps 50"));
    EXPECT_NE(first, picture("one_way:1:4 --steps 50"));

    const Outcome unknown = runKnack("run ladders:1:3");
    EXPECT_EQ(unknown.exitCode, 2);
    EXPECT_THAT(unknown.error, HasSubstr("one_way"));
}

} // namespace
