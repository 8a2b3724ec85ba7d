// The sandbox's own calls are in metres with y up, whatever the engine's length unit and Knack's y axis. So one trial
// can run in pixels, or mirrored, if it converts what it hands to Knack and gets back.
#pragma once

#include <sandbox/types.hpp>

namespace sandbox {

struct Coordinates {
    float unitsPerMetre = knack::unitsPerMetre();
    knack::YAxis yAxis = knack::yAxis();
};

/// Sets the program's coordinates while it lives. No world may be older or outlive it. Throws if the engine's length
/// unit is fixed and another is asked for.
class CoordinatesScope {
public:
    explicit CoordinatesScope(const Coordinates& coordinates) { apply(coordinates); }
    CoordinatesScope(const CoordinatesScope&) = delete;
    CoordinatesScope& operator=(const CoordinatesScope&) = delete;
    ~CoordinatesScope() { apply(before_); }

private:
    static void apply(const Coordinates& coordinates);

    Coordinates before_;
};

/// An angle or a spin, to or from the game's coordinates.
inline float gameTurn(float turn) {
    return knack::yAxis() == knack::YAxis::up ? turn : -turn;
}

/// A direction, either way.
inline Vec2 gameDirection(Vec2 direction) {
    return {direction.x, gameTurn(direction.y)};
}

// Lengths, speeds, forces and impulses. Masses are the same in both.

inline float toGame(float metres) {
    return metres * knack::unitsPerMetre();
}

inline float fromGame(float units) {
    return units / knack::unitsPerMetre();
}

using knack::levels::toGame;

inline Vec2 fromGame(Vec2 v) {
    return gameDirection({fromGame(v.x), fromGame(v.y)});
}

inline Bounds toGame(Bounds area) {
    return {b2Min(toGame(area.lower), toGame(area.upper)), b2Max(toGame(area.lower), toGame(area.upper))};
}

} // namespace sandbox
