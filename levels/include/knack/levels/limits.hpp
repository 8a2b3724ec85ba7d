#pragma once

/// @file
/// The most that a level may hold. Anything larger is refused, with the limit in the message.

#include <knack/engine.hpp>

#include <cstddef>

namespace knack::inline KNACK_PORT::levels {

/// Points of one filled polygon. The readers turn a longer outline into a hollow loop, which may have any number.
inline constexpr std::size_t maxPolygonPoints = 2'000;

/// Depth of XML elements, of JSON arrays and objects, and of files that name other files.
inline constexpr std::size_t maxNesting = 100;

/// Totals for one level, with all the files that it names. Lower them for files that strangers send.
struct Limits {
    std::size_t fileBytes = 64'000'000;
    std::size_t elements = 8'000'000;    ///< XML elements and attributes; JSON arrays, objects and members.
    std::size_t tiles = 32'000'000;      ///< Cells of all tile layers. Each is 4 bytes once decompressed.
    std::size_t shapes = 4'000'000;      ///< A chain counts one for each segment, and a polygon one for each 4 points.
    std::size_t textBytes = 256'000'000; ///< Names and properties, counted again for each thing that inherits them.
};

} // namespace knack::inline KNACK_PORT::levels
