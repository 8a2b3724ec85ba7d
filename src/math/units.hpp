// Constants that follow the game's unit of length, and directions that follow its y axis.
#pragma once

#include <knack/coordinates.hpp>

namespace knack::inline KNACK_PORT::detail {

/// A length, speed or acceleration that is written in metres, and reads as the game's units.
template <typename Number>
struct Metric {
    Number metres;

    operator Number() const { return metres * unitsPerMetre(); }
};

using Metres = Metric<float>;
using MetresPerSecond = Metric<float>;

/// 1 if +y is up on the screen, and -1 if it is down.
inline float ySign() {
    return yAxis() == YAxis::up ? 1.0f : -1.0f;
}

inline Vec2 screenUp() {
    return {0, ySign()};
}

/// The game's vector as it looks on the screen, with y up, or the reverse.
inline Vec2 onScreen(Vec2 v) {
    return {v.x, ySign() * v.y};
}

} // namespace knack::inline KNACK_PORT::detail
