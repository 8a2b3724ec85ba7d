#pragma once

/// @file
/// How the game names shapes to Knack, and how Knack names registrations to the game.

#include <knack/engine.hpp>

#include <cstdint>

namespace knack::inline KNACK_PORT {

/// Names one registration. A default-constructed handle is null. A handle whose registration is gone, or that belongs
/// to another world, is refused with ErrorCode::staleHandle.
template <typename Kind>
struct Handle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    std::uint32_t world = 0;

    explicit operator bool() const { return generation != 0; }
    friend bool operator==(const Handle&, const Handle&) = default;
};

namespace detail {
struct ShapesReader;
}

/// The shapes that a call applies to: one shape, every shape that a body has now, or a Box2D 3 chain.
/// Pass any of these where a call takes `Shapes`.
class Shapes {
public:
    Shapes(Shape shape) : shape_{shape} {}
    Shapes(Body body) : body_{body} {}
#if KNACK_BOX2D != 24
    Shapes(b2ChainId chain) : chain_{chain} {}
#endif

private:
    friend struct detail::ShapesReader;
    Shape shape_{};
    Body body_{};
#if KNACK_BOX2D != 24
    b2ChainId chain_{};
#endif
};

} // namespace knack::inline KNACK_PORT
