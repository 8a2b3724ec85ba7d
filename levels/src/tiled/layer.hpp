#pragma once

/// @file
/// Turns one layer of a map into bodies and markers.

#include "tiled/assets.hpp"

namespace knack::inline KNACK_PORT::levels::detail::tiled {

struct Map {
    ReadContext& reading;
    Assets& assets;
    Node root{};
    Scope scope{};
    Point cell{}; ///< In pixels.
    double pixelsPerMetre = 1;
    bool isInfinite = false;

    /// From pixels with y down to metres with y up.
    [[nodiscard]] Affine toWorld() const { return Affine::scale(1 / pixelsPerMetre, -1 / pixelsPerMetre); }
};

enum class CollisionRole {
    byMarks,  ///< What is marked collides.
    solid,    ///< All of it collides, unless it says otherwise.
    leftOut,  ///< LoadOptions::layers doesn't name it.
    parallax, ///< Scenery.
};

/// A layer, with what it inherits from its groups.
struct Layer {
    std::string name{};
    std::string place{};
    CollisionRole role = CollisionRole::byMarks;
    CollisionRole roleInFront = CollisionRole::byMarks; ///< What it would be without parallax.
    Point parallax{1, 1};
    Point offset{};
    Properties properties{};
};

/// Whether something on a layer collides. `properties` ends with the layer's; `use` is its tile, if it has one.
[[nodiscard]] bool collides(const Properties& properties, const TileUse& use, const Layer& layer, const Map& map);

void readObjectLayer(Node node, const Layer& layer, const Map& map);
void readTileLayer(Node node, const Layer& layer, const Map& map);

} // namespace knack::inline KNACK_PORT::levels::detail::tiled
