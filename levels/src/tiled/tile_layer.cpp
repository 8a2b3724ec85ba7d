#include "text.hpp"
#include "tiled/conventions.hpp"
#include "tiled/layer.hpp"
#include "tiled/tile_data.hpp"
#include "tiled/tile_shapes.hpp"

namespace knack::inline KNACK_PORT::levels::detail::tiled {
namespace {

PreparedTile prepareTile(Gid gid, TileShapes& shapes, const Layer& layer, const Map& map) {
    const TileUse use = map.assets.findTile(gid, map.scope, layer.place);
    const Properties own = propertiesOf(use, map.reading);
    Properties nearestFirst = own;
    map.reading.inherit(nearestFirst, layer.properties);
    if (!collides(nearestFirst, use, layer, map)) {
        return {};
    }
    // A tile of another size than the grid's stands on the bottom left corner of its cell.
    // One that is fitted to the grid is fitted before it is turned.
    const Point fitted = gid.swapsAxes() ? Point{map.cell.y, map.cell.x} : map.cell;
    const Point size = use.tileset->fitsGrid ? fitted : flippedSize(use, map.cell);
    const Affine boxToCell = Affine::scale(unitsPerPixel, -unitsPerPixel) * Affine::move({0, -size.y});
    std::vector<TilePart> parts = partsOf(use, size, boxToCell, map.reading);
    for (TilePart& part : parts) {
        map.reading.inherit(part.properties, own);
    }
    return shapes.prepare(std::move(parts), layer.place + ", " + label("tile id", gid.id(), ""));
}

} // namespace

void readTileLayer(Node node, const Layer& layer, const Map& map) {
    if (layer.role == CollisionRole::leftOut || layer.role == CollisionRole::parallax) {
        return;
    }
    BodyDef body = bodyFrom(layer.properties);
    body.name = layer.name;
    body.place = layer.place;
    body.position =
        toVec(map.toWorld()(layer.offset + Affine::scale(map.cell.x, map.cell.y)(readPixels(node, "x", "y"))));

    TileShapes shapes{body, unitsPerPixel * map.cell, 1 / (unitsPerPixel * map.pixelsPerMetre), map.reading};
    std::map<std::uint32_t, PreparedTile> preparedTiles;
    for (const Chunk& chunk : readChunks(node, map.isInfinite, map.reading.tiles)) {
        for (std::size_t i = 0; i < chunk.gids.size(); ++i) {
            const Gid gid{chunk.gids[i]};
            if (gid.id() == 0) {
                continue;
            }
            const int x = chunk.x + static_cast<int>(i % chunk.width);
            const int y = chunk.y + static_cast<int>(i / chunk.width);
            at([&] { return "tile at " + std::to_string(x) + "," + std::to_string(y); },
               [&] {
                   const auto [entry, isNew] = preparedTiles.try_emplace(gid.bits);
                   if (isNew) {
                       map.reading.textBytes.spend(sizeof(PreparedTile));
                       entry->second = prepareTile(gid, shapes, layer, map);
                   }
                   shapes.place(entry->second, x, -1 - y);
               });
        }
    }
    shapes.finish();
    if (!body.shapes.empty()) {
        map.reading.addBody(std::move(body));
    }
}

} // namespace knack::inline KNACK_PORT::levels::detail::tiled
