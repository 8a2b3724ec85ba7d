#pragma once

/// @file
/// IntGrid cells and tagged tiles, merged as Tiled's tiles are.

#include "ldtk/entities.hpp"
#include "tiled/tile_shapes.hpp"

#include <list>

namespace knack::inline KNACK_PORT::levels::detail::ldtk {

/// Each layer is one body. So is a layer of several levels where their grids line up, so that nothing snags between
/// them.
class Terrain {
public:
    Terrain(Definitions& definitions, ReadContext& reading) : definitions_{definitions}, reading_{reading} {}

    void addLayer(Node node, LayerDefinition& definition, const LayerFrame& frame);
    /// Adds the bodies to the level.
    void finish();

private:
    /// A layer, on a grid that begins at some offset of less than a cell.
    struct Grid {
        Grid(BodyDef empty, const LayerFrame& frame, ReadContext& reading);

        BodyDef body;
        tiled::TileShapes shapes;
        /// By what fills it, and its offset from its cell in pixels.
        std::map<std::tuple<const Filling*, double, double>, tiled::PreparedTile> squares;
    };

    /// One layer of one level.
    struct Patch {
        Grid& grid;
        Point firstCell; ///< In the grid.
        double cell;
        std::size_t width;
        std::vector<bool> isSolid; ///< For each cell.
    };

    Grid& gridFor(const LayerDefinition& definition, const LayerFrame& frame);
    const tiled::PreparedTile& squareOf(const Patch& patch, const Filling& filling, Point offset, double size);
    void addCells(Node node, LayerDefinition& definition, Patch& patch);
    void addTiles(Node tiles, const TilesetDefinition& tileset, const Patch& patch);

    Definitions& definitions_;
    ReadContext& reading_;
    std::list<Grid> grids_;
    std::map<std::tuple<const LayerDefinition*, double, double, double>, Grid*> gridByOffset_;
};

} // namespace knack::inline KNACK_PORT::levels::detail::ldtk
