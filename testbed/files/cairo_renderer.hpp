#pragma once

// The back end for files. It needs no display.

#include "canvas/renderer.hpp"

#include <cairo.h>

#include <memory>

namespace testbed {

struct CairoDeleter {
    void operator()(cairo_t* context) const { cairo_destroy(context); }
    void operator()(cairo_surface_t* surface) const { cairo_surface_destroy(surface); }
};

using CairoSurface = std::unique_ptr<cairo_surface_t, CairoDeleter>;

/// Throws unless the status is success.
void checkCairo(cairo_status_t status);

/// Capitals are about 0.7 em high, so a line's middle is half of that above its baseline.
inline constexpr float baselineDrop = 0.35f;

class CairoRenderer : public Renderer {
public:
    /// Clears the surface. Each pixel drawn covers `scale` of the surface's.
    CairoRenderer(cairo_surface_t* surface, float scale);

    void fill(std::span<const Path> rings, Colour colour) override;
    void stroke(std::span<const Vec2> points, Ends ends, Pen pen) override;
    void disc(Vec2 centre, float radius, Colour colour) override;
    void text(Vec2 at, const std::string& line, const TextStyle& style) override;

    /// Throws if anything could not be drawn.
    void finish();

private:
    void use(Colour colour);
    void trace(std::span<const Vec2> points, Ends ends);

    std::unique_ptr<cairo_t, CairoDeleter> context_;
};

} // namespace testbed
