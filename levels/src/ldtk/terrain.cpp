#include "ldtk/terrain.hpp"

#include "text.hpp"

#include <utility>

namespace knack::inline KNACK_PORT::levels::detail::ldtk {
namespace {

using tiled::unitsPerPixel;

/// Cells from the origin. It keeps their numbers within an int.
constexpr double farthestCell = 1e8;

Point cellAt(Point pixels, double cell) {
    return {std::floor(pixels.x / cell), std::floor(pixels.y / cell)};
}

void placeAt(tiled::TileShapes& shapes, const tiled::PreparedTile& square, Point cell) {
    if (std::max(std::abs(cell.x), std::abs(cell.y)) > farthestCell) {
        fail("a cell is too far from the origin");
    }
    shapes.place(square, static_cast<int>(cell.x), -1 - static_cast<int>(cell.y));
}

} // namespace

Terrain::Grid::Grid(BodyDef empty, const LayerFrame& frame, ReadContext& reading)
    : body{std::move(empty)},
      shapes{body, unitsPerPixel * Point{frame.cell, frame.cell}, 1 / (unitsPerPixel * frame.pixelsPerMetre), reading} {
}

Terrain::Grid& Terrain::gridFor(const LayerDefinition& definition, const LayerFrame& frame) {
    const Point offset = frame.origin - frame.cell * cellAt(frame.origin, frame.cell);
    Grid*& grid = gridByOffset_[{&definition, frame.cell, offset.x, offset.y}];
    if (grid == nullptr) {
        reading_.textBytes.spend(sizeof(Grid) + definition.name.size());
        BodyDef body{.name = definition.name,
                     .position = frame.toWorld(offset - frame.origin),
                     .place = "layer " + inQuotes(definition.name)};
        grid = &grids_.emplace_back(std::move(body), frame, reading_);
    }
    return *grid;
}

const tiled::PreparedTile& Terrain::squareOf(const Patch& patch, const Filling& filling, Point offset, double size) {
    const auto [entry, isNew] = patch.grid.squares.try_emplace({&filling, offset.x, offset.y});
    if (isNew) {
        reading_.textBytes.spend(sizeof(tiled::PreparedTile) + filling.name.size());
        reading_.spendOn(filling.properties);
        const Affine toCell =
            Affine::scale(unitsPerPixel, -unitsPerPixel) * Affine::move(offset - Point{0, patch.cell});
        entry->second = patch.grid.shapes.prepare(
            {{tiled::rectangle({size, size}).mapped(toCell), filling.name, filling.properties}}, patch.grid.body.place);
    }
    return entry->second;
}

// Before 0.8 only the cells that are set are listed, each with one less than its value.
void Terrain::addCells(Node node, LayerDefinition& definition, Patch& patch) {
    std::int64_t lastValue = 0;
    const Filling* filling = nullptr;
    const tiled::PreparedTile* square = nullptr;
    const auto add = [&](std::size_t index, std::int64_t value) {
        if (value != 0 && std::exchange(lastValue, value) != value) {
            filling = &definitions_.value(definition, value);
            square = filling->collides ? &squareOf(patch, *filling, {}, patch.cell) : nullptr;
        }
        if (value != 0 && square != nullptr) {
            const std::size_t row = index / patch.width;
            patch.isSolid[index] = !filling->isSensor;
            placeAt(patch.grid.shapes, *square,
                    patch.firstCell + Point{static_cast<double>(index % patch.width), static_cast<double>(row)});
        }
    };
    const std::size_t count = patch.isSolid.size();
    const Node values = node["intGridCsv"];
    if (!values && node["intGrid"]) {
        for (const Node cell : node.list("", "intGrid")) {
            add(static_cast<std::size_t>(cell["coordId"].whole(0, static_cast<std::int64_t>(count) - 1)),
                cell["v"].whole(-1, INT32_MAX) + 1);
        }
        return;
    }
    if (!values.isArray()) {
        values.refuse("a list");
    }
    if (values.size() != count) {
        fail("its size is " + std::to_string(count) + " cells, but intGridCsv has " + std::to_string(values.size()));
    }
    std::size_t index = 0;
    at([&] { return "cell " + std::to_string(index % patch.width) + "," + std::to_string(index / patch.width); },
       [&] {
           for (; index < count; ++index) {
               add(index, values.item(index).whole(0, INT32_MAX));
           }
       });
}

// A tile on a cell that is solid already only dresses it.
void Terrain::addTiles(Node tiles, const TilesetDefinition& tileset, const Patch& patch) {
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        at([&] { return label("tile", i, ""); },
           [&] {
               const Node tile = tiles.item(i);
               const auto filling = tileset.tiles.find(tile["t"].whole(INT32_MIN, INT32_MAX, -1));
               if (filling == tileset.tiles.end()) {
                   return;
               }
               const Point corner = readPixels(tile["px"].item(0), tile["px"].item(1));
               const Point cell = cellAt(corner, patch.cell);
               const double index = cell.y * static_cast<double>(patch.width) + cell.x;
               const bool isOnGrid = cell.x >= 0 && cell.x < static_cast<double>(patch.width) && index >= 0 &&
                                     index < static_cast<double>(patch.isSolid.size());
               if (!isOnGrid || !patch.isSolid[static_cast<std::size_t>(index)]) {
                   reading_.tiles.spend(1);
                   placeAt(patch.grid.shapes,
                           squareOf(patch, filling->second, corner - patch.cell * cell, tileset.tileSize),
                           patch.firstCell + cell);
               }
           });
    }
}

void Terrain::addLayer(Node node, LayerDefinition& definition, const LayerFrame& frame) {
    const bool hasCells = isIntGrid(node["__type"]);
    const TilesetDefinition* tileset = definition.isScenery ? nullptr : definitions_.tileset(node["__tilesetDefUid"]);
    if (definition.isLeftOut || (!hasCells && tileset == nullptr)) {
        return;
    }
    const std::int64_t width = node["__cWid"].whole(0, INT32_MAX);
    const auto count = static_cast<std::uint64_t>(hasCells ? width * node["__cHei"].whole(0, INT32_MAX) : 0);
    reading_.tiles.spend(count);
    Patch patch{gridFor(definition, frame), cellAt(frame.origin, frame.cell), frame.cell,
                static_cast<std::size_t>(width), std::vector<bool>(static_cast<std::size_t>(count))};
    if (hasCells) {
        addCells(node, definition, patch);
    }
    if (tileset != nullptr) {
        addTiles(node["gridTiles"], *tileset, patch);
        addTiles(node["autoLayerTiles"], *tileset, patch);
    }
}

void Terrain::finish() {
    for (Grid& grid : grids_) {
        at(grid.body.place, [&] { grid.shapes.finish(); });
        if (!grid.body.shapes.empty()) {
            reading_.addBody(std::move(grid.body));
        }
    }
}

} // namespace knack::inline KNACK_PORT::levels::detail::ldtk
