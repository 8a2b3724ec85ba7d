#pragma once

/// @file
/// How the world is stepped.

#include <knack/engine.hpp>

namespace knack::inline KNACK_PORT {

/// The arguments of the engine's step. Box2D doesn't remember them, and predictions depend on them.
struct Stepping {
    float timeStep = 1.0f / 60; ///< Seconds, 0.000001 to 10.
    int subSteps = 4;           ///< Box2D 3 only. 1 to 1,000.
    int velocityIterations = 8; ///< Box2D 2.4 only. 1 to 1,000.
    int positionIterations = 3; ///< Box2D 2.4 only. 0 to 1,000.
};

} // namespace knack::inline KNACK_PORT
