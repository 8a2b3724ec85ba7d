#pragma once

// The window's fonts and colours.

#include "canvas/renderer.hpp"

#include <imgui.h>

namespace testbed {

inline constexpr Colour accent = palette::oneWay;
inline constexpr Colour widgetColour = rgb(0x1b2432);

inline ImU32 toImGui(Colour colour) {
    return IM_COL32(colour.red, colour.green, colour.blue, colour.alpha);
}

inline ImVec2 toImGui(Vec2 point) {
    return {point.x, point.y};
}

/// Loads the fonts into the present ImGui context, and sets its style.
class Theme {
public:
    /// `density` is the screen's pixels for each of the window's.
    explicit Theme(float density);

    /// The loaded font that is nearest to a size, in pixels to the em.
    [[nodiscard]] ImFont* font(float size, Weight weight = Weight::regular) const;
    /// ImGui sizes a font by the height of its line.
    static float lineHeight(float size);

private:
    struct Loaded {
        float size;
        Weight weight;
        ImFont* font;
    };

    std::vector<Loaded> fonts_;
};

} // namespace testbed
