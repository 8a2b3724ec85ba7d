#pragma once

/// @file
/// Reads a R.U.B.E scene, a Tiled map in XML or JSON, or an LDtk project into a level description. The content tells
/// which it is.

#include <knack/levels/level.hpp>
#include <knack/levels/limits.hpp>

#include <functional>

namespace knack::inline KNACK_PORT::levels {

/// Global tile ids, as in a map's layer data. Both ends are included.
struct TileRange {
    std::uint32_t first = 1;
    std::uint32_t last = 1;
};

struct LoadOptions {
    /// Tiled and LDtk: the scale. With 0 it is the level's `pixels_per_metre` property, or else a cell is a metre high.
    float pixelsPerMetre = 0;

    /// Tiled and LDtk: the names of the only layers or groups that collide. With none, the map's own marks decide.
    std::vector<std::string> layers{};

    /// Tiled: tiles that are solid without being marked.
    std::vector<TileRange> solidTiles{};

    Limits limits{};

    /// Gives the bytes of a file, or nothing if there is none, for a game that keeps its levels in an archive.
    /// Paths are UTF-8 with forward slashes. Without it, files are read from disk.
    std::function<std::optional<std::string>(const std::string& path)> readFile{};

    /// LDtk: the name or iid of the level, `world/level`, or a world's name for its first. Empty is the first of all.
    std::string level{};

    /// LDtk: whether to read every level of that level's world, each at its place in it.
    bool wholeWorld = false;

    /// LDtk: these go before the conventions. A name is that of an IntGrid value, a group of values, a tile tag, an
    /// entity or an entity's tag; or `layer/name` or `layer/number` for one layer's value.
    std::vector<Meaning> meanings{};
};

/// One level of an LDtk project.
struct LevelEntry {
    std::string name{};
    std::string world{}; ///< Empty unless the project has multi-worlds.
    std::string id{};
    Vec2 position{0, 0}; ///< Of its top left corner in its world, in metres.
    Vec2 size{0, 0};
    Properties properties{};
};

/// The levels of an LDtk project, in order. Any other level file has none.
LevelResult<std::vector<LevelEntry>> listLevels(const std::string& path, const LoadOptions& options = {});

/// Reads a level and the files that it names. `path` is UTF-8.
LevelResult<Level> load(const std::string& path, const LoadOptions& options = {});

/// Reads a level from memory as if it were the file `path`, which messages name and other files are found beside.
LevelResult<Level> loadText(std::string_view text, const std::string& path = "level", const LoadOptions& options = {});

} // namespace knack::inline KNACK_PORT::levels
