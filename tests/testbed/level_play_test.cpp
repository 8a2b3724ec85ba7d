// `knack play FILE`: where the player starts, what it can do, and what happens when the file is saved.

#include "game/level_scene.hpp"
#include "scene/timeline.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <unistd.h>

namespace testbed {
namespace {

/// Keeps only the text that is drawn.
class TextCollector : public Renderer {
public:
    void fill(std::span<const Path> /*rings*/, Colour /*colour*/) override {}
    void stroke(std::span<const Vec2> /*points*/, Ends /*ends*/, Pen /*pen*/) override {}
    void disc(Vec2 /*centre*/, float /*radius*/, Colour /*colour*/) override {}
    void text(Vec2 /*at*/, const std::string& line, const TextStyle& /*style*/) override { all += line; }

    std::string all;
};

std::string textOnScreen(const SceneRunner& runner) {
    TextCollector collector;
    Canvas canvas{collector, View::fitting(runner.frame(), {{0, 0}, {400, 300}})};
    runner.draw(canvas);
    return collector.all;
}

/// A map at 10 pixels to the metre.
std::string mapWith(const std::string& objects, const std::string& more = {}) {
    return R"(<map orientation="orthogonal" width="6" height="5" tilewidth="10" tileheight="10">)" + more +
           "<objectgroup>" + objects + "</objectgroup></map>";
}

/// From x = 0 to 40, at y = -10.
const std::string floorObject = R"(<object name="floor" x="0" y="100" width="400" height="10">
    <properties><property name="collides" value="true"/></properties></object>)";
const std::string spawnObject = R"(<object name="spawn" x="50" y="100"><point/></object>)";

/// At y = -7.5, above the spawn point.
std::string ledgeObject(const std::string& property) {
    return R"(<object name="ledge" x="20" y="75" width="60" height="3"><properties>
        <property name="collides" value="true"/>)" +
           property + "</properties></object>";
}

std::string tilesetWith(const std::string& solid) {
    return R"(<tileset tilewidth="10" tileheight="10" tilecount="1" columns="1"><tile id="0"><properties>
        <property name="collides" value=")" +
           solid + R"("/></properties></tile></tileset>)";
}

/// Solid rock from x = 0 to 6 and y = -5 to 0, with a cave from x = 3 to 5 and y = -4 to -1.
const std::string caveLayer = R"(<tileset firstgid="1" source="rock.tsx"/>
    <layer name="cave" width="6" height="5"><data encoding="csv">
    1,1,1,1,1,1, 1,1,1,0,0,1, 1,1,1,0,0,1, 1,1,1,0,0,1, 1,1,1,1,1,1</data></layer>)";

class LevelPlay : public testing::Test {
protected:
    LevelPlay() { std::filesystem::create_directories(folder_); }
    ~LevelPlay() override { std::filesystem::remove_all(folder_); }

    /// Each save is a second later than the last, as a person's would be.
    void save(const std::string& name, const std::string& text) {
        std::ofstream{folder_ / name} << text;
        savedAt_ += std::chrono::seconds{1};
        std::filesystem::last_write_time(folder_ / name, savedAt_);
    }

    void open(const std::string& map) {
        save("map.tmx", map);
        timeline_.emplace(playableFile((folder_ / "map.tmx").string()), PlayOptions{});
    }

    /// What the window does four times a second.
    bool poll() {
        const bool outdated = timeline_->info().outdated();
        if (outdated) {
            timeline_->restart();
        }
        return outdated;
    }

    void runner(int steps, Input input = {}) {
        for (int step = 0; step < steps; ++step) {
            timeline_->step(input);
        }
    }

    /// The height at which the player comes to rest after pressing a button.
    float restAfter(Button button) {
        runner(20);
        runner(100, Input{}.hold(button));
        return feet().y;
    }

    [[nodiscard]] Vec2 feet() const { return dynamic_cast<const LevelScene&>(*now().scene).hero().player().feet(); }
    [[nodiscard]] const SceneRunner& now() const { return timeline_->runner(); }
    [[nodiscard]] bool has(const char* body) const { return !knack::same(now().context.world.find(body), Body{}); }
    [[nodiscard]] bool logged(std::string_view type, std::string_view body) const {
        const std::vector<LogEntry>& log = now().context.log;
        return std::any_of(log.begin(), log.end(),
                           [&](const auto& each) { return each.type == type && each.body == body; });
    }

    std::filesystem::path folder_{testing::TempDir() + "knack-level-play-" + std::to_string(getpid())};
    std::filesystem::file_time_type savedAt_ = std::filesystem::file_time_type::clock::now();
    std::optional<Timeline> timeline_;
};

TEST_F(LevelPlay, TickingOneWayAndSavingLetsThePlayerThrough) {
    open(mapWith(floorObject + spawnObject + ledgeObject("")));
    EXPECT_FALSE(poll());
    EXPECT_NEAR(restAfter(Button::jump), -10, 0.05f);

    save("map.tmx", mapWith(floorObject + spawnObject + ledgeObject(R"(<property name="one_way" value="true"/>)")));
    EXPECT_TRUE(poll());
    EXPECT_FALSE(poll());
    EXPECT_NEAR(restAfter(Button::jump), -7.5f, 0.05f);
    EXPECT_NEAR(restAfter(Button::down), -10, 0.05f);
}

TEST_F(LevelPlay, ABrokenSaveShowsItsErrorAndKeepsTheLastGoodLevel) {
    const std::string good = mapWith(floorObject + spawnObject);
    open(good);
    // One can't be read, and the other can't be built.
    for (const auto& [text, cause] :
         {std::pair{good.substr(0, 150), "map.tmx"},
          {mapWith(ledgeObject(R"(<property name="hardness" value="-1"/>)")), "hardness"}}) {
        runner(10);
        save("map.tmx", text);
        EXPECT_FALSE(poll());
        EXPECT_EQ(timeline_->position(), 10);
        EXPECT_THAT(textOnScreen(now()), testing::HasSubstr(cause));
        timeline_->restart();
        EXPECT_TRUE(has("floor"));
        EXPECT_FALSE(has("ledge"));
    }
    save("map.tmx", good);
    EXPECT_TRUE(poll());
    EXPECT_EQ(textOnScreen(now()), "");
}

TEST_F(LevelPlay, AFileThatIsDeletedAndWrittenAgainReloads) {
    open(mapWith(floorObject));
    std::filesystem::remove(folder_ / "map.tmx");
    EXPECT_FALSE(poll());
    EXPECT_THAT(textOnScreen(now()), testing::HasSubstr("map.tmx"));
    save("map.tmx", mapWith(floorObject + ledgeObject("")));
    EXPECT_TRUE(poll());
    EXPECT_TRUE(has("ledge"));
}

TEST_F(LevelPlay, TilesetsAreWatchedEvenBeforeTheyExist) {
    open(mapWith(floorObject));
    save("map.tmx", mapWith(floorObject, caveLayer));
    EXPECT_FALSE(poll());
    EXPECT_THAT(textOnScreen(now()), testing::HasSubstr("rock.tsx"));
    save("rock.tsx", tilesetWith("true"));
    EXPECT_TRUE(poll());
    EXPECT_TRUE(has("cave"));
    save("rock.tsx", tilesetWith("false"));
    EXPECT_TRUE(poll());
    EXPECT_FALSE(has("cave"));
}

TEST_F(LevelPlay, TheExternalLevelsOfAnLdtkProjectAreWatched) {
    const auto levelWith = [](const std::string& cells) {
        return R"({"layerInstances": [{"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 1,
            "__gridSize": 16, "__cWid": 2, "__cHei": 1, "intGridCsv": [)" +
               cells + "]}]}";
    };
    save("hall.ldtkl", levelWith("1, 1"));
    open(R"({"jsonVersion": "1.5.3", "levels": [{"identifier": "Hall", "externalRelPath": "hall.ldtkl"}],
        "defs": {"layers": [{"uid": 1, "identifier": "Walls", "__type": "IntGrid", "intGridValues": [{"value": 1}]}]}})");
    EXPECT_TRUE(has("Walls"));
    save("hall.ldtkl", levelWith("0, 0"));
    EXPECT_TRUE(poll());
    EXPECT_FALSE(has("Walls"));
}

TEST_F(LevelPlay, AFileThatIsBadFromTheStartIsRefused) {
    EXPECT_THROW(open("<map"), std::runtime_error);
}

TEST_F(LevelPlay, AMisspeltPropertyIsShown) {
    open(mapWith(floorObject + ledgeObject(R"(<property name="one_wya" value="true"/>)")));
    EXPECT_THAT(textOnScreen(now()), testing::HasSubstr("one_wya"));
}

TEST_F(LevelPlay, ThePlayerTakesItsMarkersPlaceAndSize) {
    open(mapWith(floorObject + R"(<object name="enemy spawn" x="300" y="100"/>
        <object name="mainPlayer" x="100" y="71" width="10" height="30"/>
        <object type="platform" x="80" y="45"><polyline points="0,0 50,0"/></object>)"));
    EXPECT_LT(sandbox::distance(feet(), {10.5f, -10}), 1);
    EXPECT_NEAR(restAfter(Button::jump), -4.5f, 0.05f) << "Only a player of 3 m jumps that high.";
}

TEST_F(LevelPlay, ThePlayerNeverStartsInsideHollowRock) {
    save("rock.tsx", tilesetWith("true"));
    for (const char* marker : {"", R"(<object name="spawn" x="22" y="35"/>)"}) {
        open(mapWith(marker, caveLayer));
        runner(60);
        EXPECT_NEAR(feet().x, 4, 0.62f) << marker;
        EXPECT_NEAR(feet().y, -4, 0.05f) << marker;
    }
}

TEST_F(LevelPlay, ThePlayerCanJumpAtAFullRun) {
    open(mapWith(floorObject + spawnObject));
    runner(60, Input{}.hold(Button::right));
    runner(20, Input{}.hold(Button::right).hold(Button::jump));
    EXPECT_GT(feet().y, -7.5f);
}

TEST_F(LevelPlay, ThePlayerComesBackFromFallingOffTheLevel) {
    open(mapWith(floorObject + spawnObject));
    runner(60, Input{}.hold(Button::left));
    runner(180);
    EXPECT_TRUE(logged("sent_back", "player"));
    EXPECT_LT(sandbox::distance(feet(), {5, -10}), 0.5f);
}

TEST_F(LevelPlay, AMapWithNothingSolidGivesThePlayerAPadAndSaysWhy) {
    open(mapWith(spawnObject));
    runner(660);
    EXPECT_NEAR(feet().y, -10, 0.1f);
    EXPECT_FALSE(logged("sent_back", "player"));
    EXPECT_THAT(textOnScreen(now()), testing::HasSubstr("collide"));
}

TEST_F(LevelPlay, WithoutGravityThePlayerSteersEveryWay) {
    open(mapWith(floorObject + spawnObject, R"(<properties><property name="gravity" value="0"/></properties>)"));
    runner(30, Input{}.hold(Button::up).hold(Button::right).hold(Button::secondary));
    EXPECT_GT(feet().x, 7);
    EXPECT_GT(feet().y, -8);
    EXPECT_EQ(textOnScreen(now()), "");
}

TEST_F(LevelPlay, ArrowsStickAndGrenadesPush) {
    open(mapWith(floorObject + spawnObject + R"(<object name="crate" x="150" y="80" width="20" height="20">
        <properties><property name="body_type" value="dynamic"/></properties></object>)"));
    runner(60, Input{{15, -7.5f}}.hold(Button::fire));
    EXPECT_TRUE(logged("stuck", "arrow"));
    runner(120, Input{{12, -9.8f}}.hold(Button::secondary));
    EXPECT_TRUE(logged("blast_hit", "crate"));
    EXPECT_FALSE(has("grenade"));
    EXPECT_GT(sandbox::position(now().context.world.find("crate")).x, 17);
}

} // namespace
} // namespace testbed
