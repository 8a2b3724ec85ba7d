#include "files/cairo_renderer.hpp"

#include <numbers>
#include <stdexcept>

namespace testbed {

void checkCairo(cairo_status_t status) {
    if (status != CAIRO_STATUS_SUCCESS) {
        throw std::runtime_error{std::string{"Can't draw the picture: "} + cairo_status_to_string(status)};
    }
}

CairoRenderer::CairoRenderer(cairo_surface_t* surface, float scale) : context_{cairo_create(surface)} {
    cairo_t* context = context_.get();
    use(palette::background);
    cairo_paint(context);
    cairo_scale(context, scale, scale);
    cairo_set_fill_rule(context, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(context, CAIRO_LINE_CAP_ROUND);

    // The desktop's own font settings would make pictures differ from one machine to the next.
    cairo_font_options_t* options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_set_font_options(context, options);
    cairo_font_options_destroy(options);
}

void CairoRenderer::use(Colour colour) {
    constexpr double full = 255;
    cairo_set_source_rgba(context_.get(), colour.red / full, colour.green / full, colour.blue / full,
                          colour.alpha / full);
}

void CairoRenderer::trace(std::span<const Vec2> points, Ends ends) {
    cairo_new_sub_path(context_.get());
    for (const Vec2 point : points) {
        cairo_line_to(context_.get(), point.x, point.y);
    }
    if (ends == Ends::joined) {
        cairo_close_path(context_.get());
    }
}

void CairoRenderer::fill(std::span<const Path> rings, Colour colour) {
    for (const Path& each : rings) {
        trace(each, Ends::joined);
    }
    use(colour);
    cairo_fill(context_.get());
}

void CairoRenderer::stroke(std::span<const Vec2> points, Ends ends, Pen pen) {
    trace(points, ends);
    use(pen.colour);
    cairo_set_line_width(context_.get(), pen.width);
    cairo_stroke(context_.get());
}

void CairoRenderer::disc(Vec2 centre, float radius, Colour colour) {
    cairo_arc(context_.get(), centre.x, centre.y, radius, 0, 2 * std::numbers::pi);
    use(colour);
    cairo_fill(context_.get());
}

void CairoRenderer::text(Vec2 at, const std::string& line, const TextStyle& style) {
    cairo_t* context = context_.get();
    cairo_select_font_face(context, fontFamily, CAIRO_FONT_SLANT_NORMAL,
                           style.weight == Weight::bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(context, style.size);
    cairo_text_extents_t extents{};
    cairo_text_extents(context, line.c_str(), &extents);
    cairo_move_to(context, at.x - extents.x_advance * shareBefore(style.align), at.y + baselineDrop * style.size);
    use(style.colour);
    cairo_show_text(context, line.c_str());
    cairo_new_path(context);
}

void CairoRenderer::finish() {
    checkCairo(cairo_status(context_.get()));
    cairo_surface_flush(cairo_get_target(context_.get()));
}

} // namespace testbed
