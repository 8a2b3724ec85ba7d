#pragma once

/// @file
/// Decodes the cells of a tile layer, in every encoding and compression.

#include "tiled/assets.hpp"

namespace knack::inline KNACK_PORT::levels::detail::tiled {

/// A rectangle of cells: a whole layer, or one chunk of an infinite map.
struct Chunk {
    int x = 0;
    int y = 0;
    int width = 0;
    std::vector<std::uint32_t> gids{}; ///< Row by row, from the top.
};

[[nodiscard]] std::vector<Chunk> readChunks(Node layer, bool isInfinite, Budget& tiles);

} // namespace knack::inline KNACK_PORT::levels::detail::tiled
