#pragma once

/// @file
/// Collects the shapes of a tile layer's tiles, and adds them to the layer's body merged.

#include "tiled/raw_shape.hpp"
#include "tiled/tile_merger.hpp"

#include <tuple>

namespace knack::inline KNACK_PORT::levels::detail::tiled {

/// A tile's shapes, prepared once to be placed in any number of cells.
struct PreparedTile {
    std::vector<PlacedFragment> fragments{};
    std::vector<std::uint32_t> groups{};                        ///< One for each fragment.
    std::vector<DirectedEdge> lines{};                          ///< From polylines.
    std::vector<std::pair<RawShape, std::uint32_t>> unmerged{}; ///< What can't merge, such as circles, with its kind.
};

/// Works in the units of TileMerger, with the body at the origin.
class TileShapes {
public:
    TileShapes(BodyDef& body, Point cell, double metresPerUnit, ReadContext& reading);

    /// `parts` are in the frame of cell (0, 0), and hold all their properties but the layer's.
    [[nodiscard]] PreparedTile prepare(std::vector<TilePart> parts, const std::string& place);
    void place(const PreparedTile& prepared, int x, int y);
    void finish();

private:
    enum class Merging {
        outline, ///< Hollow loops, shared with other kinds that have the same filter, so that no seam snags.
        filled,  ///< Polygons, for what has an inside that matters: a sensor, glass, a dynamic body.
        rows,    ///< Polygons a row high, so that each row of one-way tiles is a ledge.
    };

    /// Tiles with the same properties.
    struct Kind {
        ShapeDef shape; ///< All but the geometry.
        std::uint32_t group;
        std::vector<DirectedEdge> lines;
    };

    /// Kinds that merge with each other.
    struct Group {
        Merging merging;
        std::vector<PlacedFragment> placed;
    };

    std::uint32_t kindOf(TilePart& part);
    std::uint32_t groupOf(const ShapeDef& shape, const Properties& nearestFirst);
    [[nodiscard]] Point snapped(Point p) const;

    void add(std::uint32_t kind, Geometry geometry);
    void addLoop(Loop loop);
    bool addFilled(const std::vector<Loop>& loops);
    void addRows(std::span<const PlacedFragment> placed);

    BodyDef& body_;
    Point cell_;
    Affine toMetres_;
    ReadContext& reading_;
    TileMerger merger_;
    std::vector<Kind> kinds_;
    std::vector<Group> groups_;
    std::map<std::string, std::uint32_t> kindByProperties_;
    std::map<std::tuple<Categories, Categories, int>, std::uint32_t> groupByFilter_;
};

} // namespace knack::inline KNACK_PORT::levels::detail::tiled
