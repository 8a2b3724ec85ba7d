#pragma once

// What a back end has to draw. Everything here is in pixels, with y down.

#include "canvas/colour.hpp"

#include <sandbox/types.hpp>

#include <span>
#include <string>
#include <vector>

namespace testbed {

using knack::Vec2;
using sandbox::Bounds;

using Path = std::vector<Vec2>;

enum class Ends { open, joined };
enum class Align { left, centre, right };
enum class Weight { regular, bold };

/// How much of a line of text lies to the left of its place.
constexpr float shareBefore(Align align) {
    return align == Align::left ? 0 : align == Align::centre ? 0.5f : 1;
}

struct Pen {
    Colour colour{};
    float width = 1.5f; ///< Pixels, at any zoom.
};

struct TextStyle {
    Colour colour = palette::dimText;
    float size = 13; ///< Pixels to the em.
    Align align = Align::centre;
    Weight weight = Weight::regular;
};

inline constexpr const char* fontFamily = "DejaVu Sans";

class Renderer {
public:
    virtual ~Renderer() = default;

    /// Fills what is inside an odd number of the rings, which may be concave.
    virtual void fill(std::span<const Path> rings, Colour colour) = 0;
    virtual void stroke(std::span<const Vec2> points, Ends ends, Pen pen) = 0;
    virtual void disc(Vec2 centre, float radius, Colour colour) = 0;
    /// One line of printable UTF-8, with its middle at the height of `at`.
    virtual void text(Vec2 at, const std::string& line, const TextStyle& style) = 0;
    /// Names an area, in a format that can show the name on hovering.
    virtual void name(Bounds /*area*/, const std::string& /*name*/) {}
};

} // namespace testbed
