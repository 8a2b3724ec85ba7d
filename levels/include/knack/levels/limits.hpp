#pragma once

/// @file
/// The most that a level may hold. Anything larger is refused, with the limit in the message.

#include <knack/engine.hpp>

#include <cstddef>

namespace knack::inline KNACK_PORT::levels {

/// Points of one filled polygon. A chain may have any number.
inline constexpr std::size_t maxPolygonPoints = 2'000;

} // namespace knack::inline KNACK_PORT::levels
