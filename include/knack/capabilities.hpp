#pragma once

/// @file
/// What the Box2D that the game is linked with lets Knack do.

#include <knack/engine.hpp>

namespace knack::inline KNACK_PORT {

/// All are true on an unmodified engine of a supported version. A call that needs one that is false fails with
/// ErrorCode::unsupported, and says why.
struct Capabilities {
    bool snapshots = false;      ///< save() and restore() work, and look-ahead is exact.
    bool surfaceRegions = false; ///< A surface can have regions and a profile.
};

/// On Box2D 3, the first call that needs to know this makes and destroys two scratch worlds. The engine's table of
/// worlds has no lock, so a game that makes or destroys worlds on several threads should call this once at start-up.
[[nodiscard]] KNACK_API Capabilities capabilities();

} // namespace knack::inline KNACK_PORT
