#pragma once

// Box2D 3.1 keeps its worlds in memory that no header describes, so it has no images, and look-ahead uses copies.
// Nothing here but isSupported() is ever called.

#include <knack/engine.hpp>

#include <cstddef>
#include <span>

namespace knack::inline KNACK_PORT::detail::port {

class WorldSnapshot {
public:
    static bool isSupported() { return false; }
    void save(World /*world*/) {}
    void restore(World /*world*/) {}
    [[nodiscard]] std::size_t bytes() const { return 0; }
};

class Freezer {
public:
    void freezeAllBut(World /*world*/, std::span<const Body> /*keep*/) {}
    void thaw(Body /*body*/) {}
    void thaw(Joint /*joint*/) {}
    void thawJoined(World /*world*/) {}
    [[nodiscard]] static bool isFrozen(Body /*body*/) { return false; }
};

} // namespace knack::inline KNACK_PORT::detail::port
