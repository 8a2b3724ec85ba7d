/// @file
/// The game's unit of length and its y axis. Both hold for the whole program, and are set before anything is made.
#pragma once

#include <knack/engine.hpp>

#include <type_traits>

namespace knack::inline KNACK_PORT {

/// The engine's length unit: `b2SetLengthUnitsPerMeter()` on Box2D 3, and `b2_lengthUnitsPerMeter` on 2.4. Knack's
/// calls take and return the game's units wherever their comments say metres. Its defaults and tolerances are scaled.
[[nodiscard]] inline float unitsPerMetre() {
#if KNACK_BOX2D == 24
    return b2_lengthUnitsPerMeter;
#else
    return b2GetLengthUnitsPerMeter();
#endif
}

/// Which way +y points on the screen.
enum class YAxis { up, down };

/// With YAxis::down, platforms face −y by default, "up" is −y where no gravity says otherwise, and a surface is
/// described as it looks on the screen. Call it before making any options or Mechanics, and before starting threads.
KNACK_API void setYAxis(YAxis axis);
[[nodiscard]] KNACK_API YAxis yAxis();

namespace detail {

// For the defaults of options. A constant can't know the program's settings, so it gets metres with y up.

constexpr float defaultLength(float metres) {
    return std::is_constant_evaluated() ? metres : metres * unitsPerMetre();
}

constexpr float defaultY(float upward) {
    return std::is_constant_evaluated() || yAxis() == YAxis::up ? upward : -upward;
}

} // namespace detail
} // namespace knack::inline KNACK_PORT
