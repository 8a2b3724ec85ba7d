#pragma once

#include <sandbox/types.hpp>

#include <algorithm>

namespace testbed {

inline knack::Vec2 centreOf(sandbox::Bounds area) {
    return 0.5f * (area.lower + area.upper);
}

inline sandbox::Bounds grown(sandbox::Bounds area, float margin) {
    return {area.lower - knack::Vec2{margin, margin}, area.upper + knack::Vec2{margin, margin}};
}

inline sandbox::Bounds united(sandbox::Bounds a, sandbox::Bounds b) {
    return {{std::min(a.lower.x, b.lower.x), std::min(a.lower.y, b.lower.y)},
            {std::max(a.upper.x, b.upper.x), std::max(a.upper.y, b.upper.y)}};
}

inline bool overlap(sandbox::Bounds a, sandbox::Bounds b) {
    return a.lower.x <= b.upper.x && b.lower.x <= a.upper.x && a.lower.y <= b.upper.y && b.lower.y <= a.upper.y;
}

/// Maps the world, in metres with y up, to a rectangle of pixels with y down.
struct View {
    sandbox::Bounds pixels{};
    knack::Vec2 centre{0, 0}; ///< The point of the world in the middle of the rectangle.
    float scale = 1;          ///< Pixels to the metre.

    /// The closest view that shows all of an area.
    static View fitting(sandbox::Bounds area, sandbox::Bounds pixels) {
        const knack::Vec2 size = area.upper - area.lower;
        const knack::Vec2 room = pixels.upper - pixels.lower;
        return {pixels, centreOf(area), std::min(room.x / size.x, room.y / size.y)};
    }

    [[nodiscard]] knack::Vec2 toPixel(knack::Vec2 point) const {
        return centreOf(pixels) + scale * knack::Vec2{point.x - centre.x, centre.y - point.y};
    }

    [[nodiscard]] knack::Vec2 toWorld(knack::Vec2 pixel) const {
        const knack::Vec2 offset = (1 / scale) * (pixel - centreOf(pixels));
        return {centre.x + offset.x, centre.y - offset.y};
    }

    [[nodiscard]] sandbox::Bounds visible() const {
        return {toWorld({pixels.lower.x, pixels.upper.y}), toWorld({pixels.upper.x, pixels.lower.y})};
    }
};

} // namespace testbed
