#pragma once

// What the one-way recipes have in common on every engine.

#include "recipes/one_way.hpp"

namespace recipes {

inline constexpr float decidingSpeed = 1;   // m/s
inline constexpr float nearFace = 0.05f;    // m
inline constexpr float feetSlack = 0.015f;  // m
inline constexpr float steepestFace = 0.5f; // cos 60°

/// `speed` and `height` are a contact point's, along the platform's y axis and from its face.
inline bool pointLands(float speed, float height) {
    return speed < -decidingSpeed || (speed < decidingSpeed && height > -nearFace);
}

} // namespace recipes
