#pragma once

/// @file
/// What an LDtk project defines once for all its levels, with what each thing has been taken to mean.

#include "geometry/point.hpp"
#include "ldtk/conventions.hpp"

#include <map>

namespace knack::inline KNACK_PORT::levels::detail::ldtk {

using Uid = std::int64_t;

/// Pixels.
inline constexpr std::int64_t largestCell = 100'000;
inline constexpr std::int64_t farthestPixel = 1'000'000'000;

[[nodiscard]] inline Uid readUid(Node node) {
    return node.whole(INT32_MIN, INT32_MAX, -1);
}

/// Two whole numbers of pixels.
[[nodiscard]] inline Point readPixels(Node x, Node y, Point fallback = {}) {
    const auto read = [](Node node, double otherwise) {
        return node ? static_cast<double>(node.whole(-farthestPixel, farthestPixel)) : otherwise;
    };
    return {read(x, fallback.x), read(y, fallback.y)};
}

/// What fills a cell or a tile.
struct Filling {
    std::string name{};
    Properties properties{};
    bool collides = false;
    bool isSensor = false;
};

struct LayerDefinition {
    std::string name{};
    bool isScenery = false;
    bool isLeftOut = false;
    std::map<std::int64_t, Filling> values{};
};

struct TilesetDefinition {
    double tileSize = 0;
    std::map<std::int64_t, Filling> tiles{}; ///< Only those that collide.
};

struct EntityDefinition {
    Point size{};
    Point pivot{};
    bool isEllipse = false;
    Properties properties{}; ///< From its name and its tags.
};

/// Reads a layer's type. One that LDtk doesn't have is an error, as its layer would otherwise be lost in silence.
[[nodiscard]] bool isIntGrid(Node type);

class Definitions {
public:
    /// Lists the meanings in the level.
    Definitions(Node defs, ReadContext& reading);

    /// These fail if there is none.
    [[nodiscard]] LayerDefinition& layer(Node uid);
    [[nodiscard]] const EntityDefinition& entity(Node uid) const;
    /// Null if the layer has no tileset, or none of its tiles collides.
    [[nodiscard]] const TilesetDefinition* tileset(Node uid) const;
    /// A value that has no definition, as when that has been deleted, is empty. It is noted once.
    [[nodiscard]] const Filling& value(LayerDefinition& layer, std::int64_t number);

private:
    void readLayer(Node node);
    void readTileset(Node node);
    void readEntity(Node node);
    Filling fillingOf(std::string name, Properties properties, const std::string& listedAs);

    ReadContext& reading_;
    Conventions conventions_;
    std::map<Uid, LayerDefinition> layers_;
    std::map<Uid, TilesetDefinition> tilesets_;
    std::map<Uid, EntityDefinition> entities_;
};

} // namespace knack::inline KNACK_PORT::levels::detail::ldtk
