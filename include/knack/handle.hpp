#pragma once

/// @file
/// How the game names shapes to Knack, and how Knack names registrations to the game.

#include <knack/engine.hpp>

#include <compare>
#include <concepts>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>

namespace knack::inline KNACK_PORT {

/// Names one registration. A default-constructed handle is null. A handle whose registration is gone, or that belongs
/// to another world, is refused with ErrorCode::staleHandle. It can be the key of a map, ordered or hashed.
template <typename Kind>
struct Handle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    std::uint32_t world = 0;

    explicit operator bool() const { return generation != 0; }
    friend auto operator<=>(const Handle&, const Handle&) = default;
};

namespace detail {
struct ShapesReader;
}

/// The shapes that a call applies to: one shape, a list of one body's shapes, every shape that a body has now, or a
/// Box2D 3 chain. Pass any of these where a call takes `Shapes`.
class Shapes {
public:
    Shapes(Shape shape) : shape_{shape} {}
    Shapes(Body body) : body_{body} {}
    /// A `std::vector`, array or span. It is not copied, and need only outlive the call.
    template <std::convertible_to<std::span<const Shape>> List>
    Shapes(const List& list) : list_{list} {}
    Shapes(std::initializer_list<Shape> list) : list_{list} {}
#if KNACK_BOX2D != 24
    Shapes(b2ChainId chain) : chain_{chain} {}
#endif

private:
    friend struct detail::ShapesReader;
    Shape shape_{};
    Body body_{};
    std::span<const Shape> list_{};
#if KNACK_BOX2D != 24
    b2ChainId chain_{};
#endif
};

} // namespace knack::inline KNACK_PORT

template <typename Kind>
struct std::hash<knack::Handle<Kind>> {
    std::size_t operator()(const knack::Handle<Kind>& handle) const {
        return std::hash<std::uint64_t>{}(std::uint64_t{handle.generation} << 32U | handle.index);
    }
};
