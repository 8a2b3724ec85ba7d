#pragma once

#include <algorithm>
#include <cstdint>

namespace testbed {

struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    friend bool operator==(Colour, Colour) = default;
};

/// From 0xRRGGBB.
constexpr Colour rgb(std::uint32_t bits) {
    return {static_cast<std::uint8_t>(bits >> 16), static_cast<std::uint8_t>(bits >> 8),
            static_cast<std::uint8_t>(bits)};
}

/// Keeps a share of the opacity, from 0 to 1.
constexpr Colour faded(Colour colour, float share) {
    colour.alpha = static_cast<std::uint8_t>(colour.alpha * std::clamp(share, 0.0f, 1.0f));
    return colour;
}

/// A share of the way from one colour to another.
constexpr Colour mixed(Colour from, Colour to, float share) {
    const auto mix = [share](int a, int b) {
        return static_cast<std::uint8_t>(a + (b - a) * std::clamp(share, 0.0f, 1.0f));
    };
    return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue), mix(from.alpha, to.alpha)};
}

/// Scenery is cool and dim, so that each bright colour can stand for one thing.
namespace palette {

inline constexpr Colour background = rgb(0x121822);
inline constexpr Colour grid = rgb(0x18202c);
inline constexpr Colour panel = rgb(0x0c1118);
inline constexpr Colour text = rgb(0xe6ecf5);
inline constexpr Colour dimText = rgb(0x8b9ab2);

inline constexpr Colour fixed = rgb(0x5d6f8c);
inline constexpr Colour kinematic = rgb(0x9a8cf5);
inline constexpr Colour dynamic = rgb(0xffc48a);
inline constexpr Colour joint = rgb(0xc3cee0);
inline constexpr Colour sensor = rgb(0xb5e061);
inline constexpr Colour water = rgb(0x3d8fe0);
inline constexpr Colour field = rgb(0x8fd8d8);

inline constexpr Colour oneWay = rgb(0x45e0b0);
inline constexpr Colour belt = rgb(0xffcc3d);
inline constexpr Colour ice = rgb(0xbdeeff);
inline constexpr Colour bouncy = rgb(0xff70b8);
inline constexpr Colour glass = rgb(0x74c8f0);
inline constexpr Colour straw = rgb(0xead66b);
inline constexpr Colour wood = rgb(0xc9824d);
inline constexpr Colour steel = rgb(0xa9bbd1);

inline constexpr Colour player = rgb(0x55aeff);
inline constexpr Colour rival = rgb(0xff6b6b);
inline constexpr Colour projectile = rgb(0xf4f1e8);
inline constexpr Colour blast = rgb(0xff9445);
inline constexpr Colour good = rgb(0x7ee787);

} // namespace palette

} // namespace testbed
