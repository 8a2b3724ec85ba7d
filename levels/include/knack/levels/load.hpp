#pragma once

/// @file
/// Reads a R.U.B.E scene, or a Tiled map in XML or JSON, into a level description. The content tells which it is.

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
    /// Tiled: the scale. With 0 it is the map's `pixels_per_metre` property, or else a tile is one metre high.
    float pixelsPerMetre = 0;

    /// Tiled: the names of the only layers or groups that collide. With none, the map's own marks decide.
    std::vector<std::string> layers{};

    /// Tiled: tiles that are solid without being marked.
    std::vector<TileRange> solidTiles{};

    Limits limits{};

    /// Gives the bytes of a file, or nothing if there is none, for a game that keeps its levels in an archive.
    /// Paths are UTF-8 with forward slashes. Without it, files are read from disk.
    std::function<std::optional<std::string>(const std::string& path)> readFile{};
};

/// Reads a level and the files that it names. `path` is UTF-8.
LevelResult<Level> load(const std::string& path, const LoadOptions& options = {});

/// Reads a level from memory as if it were the file `path`, which messages name and other files are found beside.
LevelResult<Level> loadText(std::string_view text, const std::string& path = "level", const LoadOptions& options = {});

} // namespace knack::inline KNACK_PORT::levels
