#pragma once

// What scenes draw on. Places and sizes are in the world's metres; pens, dots and text are in pixels.

#include "canvas/renderer.hpp"
#include "canvas/view.hpp"

#include <string_view>

namespace testbed {

/// Points on a circle, from one angle to another, both included.
Path arc(Vec2 centre, float radius, float from, float to);
/// A whole circle, anticlockwise.
Path ring(Vec2 centre, float radius);
Path placed(Path local, knack::Pose pose);
Bounds boundsOf(std::span<const Vec2> points);

class Canvas {
public:
    Canvas(Renderer& renderer, const View& view) : renderer_{&renderer}, view_{view} {}

    [[nodiscard]] const View& view() const { return view_; }
    /// The length in the world of so many pixels.
    [[nodiscard]] float metres(float pixels) const { return pixels / view_.scale; }
    [[nodiscard]] bool shows(Bounds area) const;

    void fill(const Path& outline, Colour colour);
    /// With holes.
    void fill(std::span<const Path> rings, Colour colour);
    void outline(const Path& points, Pen pen);
    void polyline(const Path& points, Pen pen);
    void line(Vec2 from, Vec2 to, Pen pen);
    void dashed(const Path& points, Pen pen);
    void arrow(Vec2 from, Vec2 to, Pen pen);
    void dot(Vec2 at, float pixelRadius, Colour colour);
    void text(Vec2 at, std::string_view line, const TextStyle& style = {});
    /// Text at a place in pixels, whatever the view.
    void caption(Vec2 pixel, std::string_view line, const TextStyle& style);
    void name(Bounds area, std::string_view name);

private:
    [[nodiscard]] Path toPixels(const Path& points) const;
    void stroke(const Path& points, Ends ends, Pen pen);

    Renderer* renderer_;
    View view_;
};

} // namespace testbed
