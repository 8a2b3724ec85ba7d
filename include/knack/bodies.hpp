#pragma once

/// @file
/// How the game names several bodies in an option.

#include <knack/engine.hpp>

#include <array>
#include <concepts>
#include <ranges>
#include <span>

namespace knack::inline KNACK_PORT {

/// One body, up to eight in braces, or a list of any length.
class Bodies {
    static constexpr std::size_t capacity = 8;

public:
    Bodies() = default;
    /// As in `{player, shield}`. These are copied.
    template <std::same_as<Body>... Each>
        requires(sizeof...(Each) <= capacity)
    Bodies(Each... bodies) : own_{bodies...}, count_{sizeof...(Each)} {}
    /// A `std::vector`, array or span. It is not copied, so it must last as long as the options do, and a temporary
    /// container doesn't compile.
    template <std::convertible_to<std::span<const Body>> List>
        requires std::ranges::borrowed_range<List>
    Bodies(List&& list) : list_{list} {}

    [[nodiscard]] const Body* begin() const { return count_ > 0 ? own_.data() : list_.data(); }
    [[nodiscard]] const Body* end() const { return begin() + count_ + list_.size(); }

private:
    std::array<Body, capacity> own_{};
    std::size_t count_ = 0;
    std::span<const Body> list_{};
};

} // namespace knack::inline KNACK_PORT
