#pragma once

/// @file
/// The game's own contact callbacks, which go on being called.

#include <knack/engine.hpp>

namespace knack::inline KNACK_PORT {

#if KNACK_BOX2D == 24
/// Empty on Box2D 2.4, where Knack finds the game's listeners and filter by itself, whenever they are set.
struct Callbacks {};
#else
/// Box2D 3 holds one pre-solve and one custom filter, and has no way to read them. So a game that has its own gives
/// them to Knack instead of to the world. Knack calls them as the engine would, and installs them when it detaches.
struct Callbacks {
    b2PreSolveFcn* preSolve = nullptr;
    void* preSolveContext = nullptr;
    b2CustomFilterFcn* filter = nullptr;
    void* filterContext = nullptr;
#if KNACK_BOX2D >= 32
    b2PreContinuousFcn* preContinuous = nullptr; ///< Box2D 3.2 only. It is given `preSolveContext`.
#endif
};
#endif

} // namespace knack::inline KNACK_PORT
