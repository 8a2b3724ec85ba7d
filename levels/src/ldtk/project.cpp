// The worlds and levels of an LDtk project, and which of them are read.

#include "files/disk.hpp"
#include "ldtk/terrain.hpp"
#include "text.hpp"

#include <algorithm>

namespace knack::inline KNACK_PORT::levels::detail {
namespace ldtk {
namespace {

/// A level as the project lists it. Its layers may be in a file of its own.
struct ListedLevel {
    Node node{};
    std::string name{};
    std::string world{};
    std::size_t worldIndex = 0;
    Point position{}; ///< Pixels.
    Point size{};

    [[nodiscard]] std::string place() const { return "level " + inQuotes(name); }
    [[nodiscard]] std::string fullName() const { return world.empty() ? name : world + "/" + name; }
};

// In a linear layout only their order places the levels.
std::vector<ListedLevel> levelsOf(Node root, ReadContext& reading) {
    const bool hasWorlds = root["worlds"].size() > 0;
    const std::vector<Node> worlds = hasWorlds ? root.list("", "worlds") : std::vector{root};
    std::vector<ListedLevel> levels;
    for (std::size_t index = 0; index < worlds.size(); ++index) {
        const std::string world = hasWorlds ? worlds[index]["identifier"].text() : "";
        const std::string layout = worlds[index]["worldLayout"].text();
        Point next{};
        for (const Node node : worlds[index].list("", "levels")) {
            reading.textBytes.spend(sizeof(ListedLevel) + world.size());
            const std::string name = at(label("level", levels.size(), ""), [&] { return node["identifier"].text(); });
            ListedLevel& level = levels.emplace_back(ListedLevel{node, name, world, index});
            at([&] { return level.place(); },
               [&] {
                   level.size = readPixels(node["pxWid"], node["pxHei"]);
                   level.position = layout.starts_with("Linear") || !node["worldX"]
                                        ? next
                                        : readPixels(node["worldX"], node["worldY"]);
               });
            next = next + (layout == "LinearVertical" ? Point{0, level.size.y} : Point{level.size.x, 0});
        }
    }
    return levels;
}

/// An exact name goes before one that differs in case or separators, and a level's before a world's.
const ListedLevel& chosenAmong(const std::vector<ListedLevel>& levels, const std::string& wanted) {
    constexpr std::size_t longestList = 400;
    if (levels.empty()) {
        fail("the project has no level");
    }
    const auto rankOf = [&](const ListedLevel& level) {
        if (wanted.empty() || level.name == wanted || level.fullName() == wanted ||
            level.node["iid"].text() == wanted) {
            return 3;
        }
        return sameName(level.name, wanted) || sameName(level.fullName(), wanted) ? 2
               : sameName(level.world, wanted)                                    ? 1
                                                                                  : 0;
    };
    const ListedLevel& best = *std::ranges::max_element(levels, {}, rankOf);
    if (rankOf(best) == 0) {
        std::string listed;
        for (const ListedLevel& level : levels) {
            listed += listed.size() >= longestList ? "" : (listed.empty() ? "" : ", ") + inQuotes(level.fullName());
        }
        fail("the options name the level " + inQuotes(wanted) + ", but the project has only: " + listed);
    }
    return best;
}

/// Sets the level's properties, gravity and scale, and returns the frame of its world.
LayerFrame readSettings(Node root, const ListedLevel& level, Point origin, ReadContext& reading) {
    const auto cell = static_cast<double>(root["defaultGridSize"].whole(1, largestCell, 16));
    return at(level.place(), [&] {
        // The fields may hold the scale, which their points need.
        reading.level.properties = readFields(level.node, {}, level.place(), reading);
        const LayerFrame frame{origin, cell, reading.readGravityAndScale(cell)};
        reading.level.properties = readFields(level.node, frame, level.place(), reading);
        return frame;
    });
}

class LevelReader {
public:
    LevelReader(Node root, const std::string& path, ReadContext& reading)
        : path_{path}, reading_{reading}, definitions_{root["defs"], reading}, terrain_{definitions_, reading} {}

    void read(const ListedLevel& level, const LayerFrame& frame) {
        const Node external =
            at(level.place(), [&] { return level.node["layerInstances"] ? Node{} : level.node["externalRelPath"]; });
        if (!external) {
            readLayers(level.node, level.place(), frame);
            return;
        }
        const std::string path = pathBeside(path_, external.text());
        const Document document = reading_.openReferred(path, path_);
        inFile(path, [&] { readLayers(document.root(), level.place(), frame); });
    }

    void finish() { terrain_.finish(); }

private:
    void readLayers(Node level, const std::string& place, const LayerFrame& frame) {
        at(place, [&] {
            if (!level["layerInstances"].isArray()) {
                level["layerInstances"].refuse("a list");
            }
            for (const Node layer : level["layerInstances"].children()) {
                const std::string own = "layer " + inQuotes(layer["__identifier"].text());
                at(own, [&] { readLayer(layer, (place + ", ").append(own), frame); });
            }
        });
    }

    void readLayer(Node layer, const std::string& place, LayerFrame frame) {
        LayerDefinition& definition = definitions_.layer(layer["layerDefUid"]);
        frame.cell = static_cast<double>(layer["__gridSize"].whole(1, largestCell));
        frame.origin = frame.origin + readPixels(layer["__pxTotalOffsetX"], layer["__pxTotalOffsetY"],
                                                 readPixels(layer["pxOffsetX"], layer["pxOffsetY"]));
        terrain_.addLayer(layer, definition, frame);
        readEntities(layer, definition, definitions_, frame, place, reading_);
    }

    const std::string& path_;
    ReadContext& reading_;
    Definitions definitions_;
    Terrain terrain_;
};

} // namespace
} // namespace ldtk

void readLdtk(Node root, const std::string& path, ReadContext& reading) {
    const std::vector<ldtk::ListedLevel> levels = ldtk::levelsOf(root, reading);
    const ldtk::ListedLevel& chosen = chosenAmong(levels, reading.options.level);
    const bool wholeWorld = reading.options.wholeWorld;
    ldtk::LayerFrame frame = readSettings(root, chosen, wholeWorld ? chosen.position : Point{}, reading);
    ldtk::LevelReader reader{root, path, reading};
    for (const ldtk::ListedLevel& level : levels) {
        if (&level == &chosen || (wholeWorld && level.worldIndex == chosen.worldIndex)) {
            frame.origin = wholeWorld ? level.position : Point{};
            reader.read(level, frame);
        }
    }
    reader.finish();
    if (reading.level.bodies.empty()) {
        reading.note(NoteKind::warning, "",
                     "nothing in this level collides: name an IntGrid value or a tile tag 'solid', or give one a "
                     "meaning in the options");
    }
}

std::vector<LevelEntry> listLdtkLevels(Node root, ReadContext& reading) {
    std::vector<LevelEntry> entries;
    for (const ldtk::ListedLevel& level : ldtk::levelsOf(root, reading)) {
        const ldtk::LayerFrame frame = readSettings(root, level, level.position, reading);
        entries.push_back({level.name, level.world, level.node["iid"].text(), frame.toWorld({}),
                           toVec(1 / frame.pixelsPerMetre * level.size), std::move(reading.level.properties)});
    }
    return entries;
}

} // namespace knack::inline KNACK_PORT::levels::detail
