#pragma once

/// @file
/// Tiled's objects, tiles, tilesets and templates as the files have them: in pixels, with y down.

#include "geometry/point.hpp"
#include "read_context.hpp"

#include <map>

namespace knack::inline KNACK_PORT::levels::detail::tiled {

/// A global tile id. Its top four bits are flags, of which the fourth is only for hexagonal maps.
struct Gid {
    std::uint32_t bits = 0;

    [[nodiscard]] std::uint32_t id() const { return bits & 0x0FFF'FFFFU; }
    [[nodiscard]] bool flipsX() const { return (bits & 0x8000'0000U) != 0; }
    [[nodiscard]] bool flipsY() const { return (bits & 0x4000'0000U) != 0; }
    [[nodiscard]] bool swapsAxes() const { return (bits & 0x2000'0000U) != 0; }
};

struct Tile;
struct Tileset;

/// What a Gid stands for.
struct TileUse {
    const Tileset* tileset = nullptr;
    const Tile* tile = nullptr;
    Gid gid{};
};

/// Which of an object's or a tile's properties each flattened one comes from. Tiled overrides those whole.
struct PropertySources {
    std::map<std::string, std::string> ofMember{}; ///< Only for the members of classes and the items of lists.
    std::set<std::string> names{};                 ///< All that it sets.
};

enum class Form { rectangle, ellipse, capsule, polygon, polyline, point, text, tile };

struct Object {
    std::string name{};
    std::string type{};
    std::string place{};
    Form form = Form::rectangle;
    Point position{};
    Point size{};
    double rotation = 0; ///< Radians, clockwise on the screen, about `position`.
    Outline points{};
    TileUse use{};
    Properties properties{};
    PropertySources sources{};
    std::size_t id = 0;
};

struct Tile {
    std::string type{};
    Point size{};
    std::vector<Object> shapes{};
    Properties properties{}; ///< Its own, without the tileset's.
    PropertySources sources{};
};

struct Tileset {
    std::string name{};
    Point offset{};
    Point alignment{0, 1}; ///< Where a tile object's position is in its box, from (0, 0) at top left to (1, 1).
    bool fitsGrid = false;
    bool keepsAspect = false;
    std::uint32_t count = 0; ///< 0 if the file doesn't say.
    Tile plainTile{};        ///< Stands for every tile that is not listed.
    std::map<std::uint32_t, Tile> tiles{};
    Properties properties{};
};

/// What a map, tileset or template refers to by.
struct Scope {
    std::string file{};
    std::map<std::uint32_t, const Tileset*> tilesets{}; ///< By first id.
};

/// Reads each external file once, and owns all tilesets and templates.
class Assets {
public:
    explicit Assets(ReadContext& reading) : reading_{reading} {}

    /// Reads the tilesets of a map or template.
    [[nodiscard]] Scope readScope(Node root, const std::string& file);

    /// `owner` is the place of its layer or tile.
    [[nodiscard]] Object readObject(Node node, const Scope& scope, const std::string& owner);

    [[nodiscard]] TileUse findTile(Gid gid, const Scope& scope, const std::string& place);

private:
    template <typename T, typename Read>
    const T& external(std::map<std::string, T>& cache, const Scope& scope, Node reference, const Read& read);

    Tileset readTileset(Node node, const std::string& file);
    void readTile(Node node, Tile& tile, const Scope& scope, const std::string& place);
    Object fromTemplate(Node reference, const Scope& scope);

    ReadContext& reading_;
    std::map<std::string, Tileset> tilesets_;
    std::map<std::string, Object> templates_;
    std::vector<std::unique_ptr<Tileset>> embedded_;
    std::vector<std::string> unfinished_;
    std::set<const Tileset*> overrun_;
};

/// Two lengths in pixels.
[[nodiscard]] Point readPixels(Node node, const char* x, const char* y, Point fallback = {});

/// Ids are unsigned, but some exporters write them signed.
[[nodiscard]] Gid readGid(Node node);

/// The `type` of an object or tile, which Tiled 1.9 saved as `class`.
[[nodiscard]] std::string readClass(Node node);

/// A class's members are named "property.member", and a list's items "property.0". In properties.cpp.
[[nodiscard]] Properties readPropertyList(Node list, const std::string& place, ReadContext& reading,
                                          PropertySources* sources = nullptr);
/// The same for all that an object, tile, layer or map has.
[[nodiscard]] Properties readProperties(Node owner, const std::string& place, ReadContext& reading,
                                        PropertySources* sources = nullptr);

/// Without the members of the classes and lists that something nearer sets.
[[nodiscard]] Properties notOverridden(Properties properties, const PropertySources& sources,
                                       const PropertySources& nearer);

} // namespace knack::inline KNACK_PORT::levels::detail::tiled
