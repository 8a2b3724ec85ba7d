#pragma once

/// @file
/// How the game names shapes to Knack, and how Knack names registrations to the game.

#include <knack/engine.hpp>

#include <array>
#include <compare>
#include <concepts>
#include <cstdint>
#include <functional>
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
    static constexpr std::size_t capacity = 8;

public:
    Shapes(Shape shape) : shape_{shape} {}
    Shapes(Body body) : body_{body} {}
    /// A `std::vector`, array or span. It is not copied, and need only outlive the call.
    template <std::convertible_to<std::span<const Shape>> List>
    Shapes(const List& list) : list_{list} {}
    /// From two to eight in braces. These are copied.
    template <std::same_as<Shape>... More>
        requires(sizeof...(More) >= 1 && sizeof...(More) < capacity)
    Shapes(Shape first, More... more) : own_{first, more...}, count_{1 + sizeof...(More)} {}
#if KNACK_BOX2D != 24
    Shapes(b2ChainId chain) : chain_{chain} {}
#endif

private:
    friend struct detail::ShapesReader;
    Shape shape_{};
    Body body_{};
    std::span<const Shape> list_{};
    std::array<Shape, capacity> own_{};
    std::size_t count_ = 0;
#if KNACK_BOX2D != 24
    b2ChainId chain_{};
#endif
};

} // namespace knack::inline KNACK_PORT

/// @cond
template <typename Kind>
struct std::hash<knack::Handle<Kind>> {
    std::size_t operator()(const knack::Handle<Kind>& handle) const {
        return std::hash<std::uint64_t>{}(std::uint64_t{handle.generation} << 32U | handle.index);
    }
};
/// @endcond
