#pragma once

#include <knack/engine.hpp>

#include <bit>
#include <cstdint>
#include <type_traits>

namespace knack::inline KNACK_PORT::detail {

/// Folds values into a 64-bit hash that is the same on every machine. Never give it an address.
class Hasher {
public:
    template <typename... Values>
    void add(const Values&... values) {
        (addOne(values), ...);
    }

    [[nodiscard]] std::uint64_t value() const { return hash_; }

private:
    template <typename Whole>
        requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
    void addOne(Whole whole) {
        hash_ = (std::rotl(hash_, 27) ^ static_cast<std::uint64_t>(whole)) * 0x9E3779B97F4A7C15;
    }
    void addOne(float number) { addOne(std::bit_cast<std::uint32_t>(number)); }
    void addOne(double number) { addOne(std::bit_cast<std::uint64_t>(number)); }
    void addOne(Vec2 v) {
        addOne(std::uint64_t{std::bit_cast<std::uint32_t>(v.x)} << 32 | std::bit_cast<std::uint32_t>(v.y));
    }

    std::uint64_t hash_ = 1;
};

} // namespace knack::inline KNACK_PORT::detail
