#include "files/picture.hpp"

#include "files/cairo_renderer.hpp"

#include <cairo-svg.h>
#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace testbed {
namespace {

/// Lines and text grow with the picture, and shrink with it only as far as they stay legible.
float scaleFor(PictureSize size) {
    constexpr float smallest = 0.75f;
    constexpr PictureSize usual;
    return std::max(smallest, std::min(static_cast<float>(size.width) / usual.width,
                                       static_cast<float>(size.height) / usual.height));
}

void drawWith(CairoRenderer& renderer, PictureSize size, const Artist& artist) {
    artist(renderer, (1 / scaleFor(size)) * Vec2{static_cast<float>(size.width), static_cast<float>(size.height)});
    renderer.finish();
}

CairoSurface surfaceOn(Bitmap& bitmap) {
    return CairoSurface{cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(bitmap.pixels.data()),
                                                            CAIRO_FORMAT_RGB24, bitmap.size.width, bitmap.size.height,
                                                            bitmap.size.width * 4)};
}

cairo_status_t appendBytes(void* text, const unsigned char* bytes, unsigned count) {
    static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), count);
    return CAIRO_STATUS_SUCCESS;
}

std::string escapedXml(const std::string& text) {
    std::string escaped;
    for (const char each : text) {
        switch (each) {
        case '&': escaped += "&amp;"; break;
        case '<': escaped += "&lt;"; break;
        case '>': escaped += "&gt;"; break;
        default: escaped += each;
        }
    }
    return escaped;
}

/// Cairo would turn text into outlines, so this keeps it back as elements to lay over Cairo's drawing.
class SvgRenderer : public CairoRenderer {
public:
    using CairoRenderer::CairoRenderer;

    void text(Vec2 at, const std::string& line, const TextStyle& style) override {
        const char* anchor = style.align == Align::left ? "start" : style.align == Align::centre ? "middle" : "end";
        const Colour colour = style.colour;
        elements += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" font-size="{}" font-weight="{}" text-anchor="{}" )"
                                R"(fill="#{:02x}{:02x}{:02x}" opacity="{:.2f}">{}</text>)"
                                "\n",
                                at.x, at.y + baselineDrop * style.size, style.size,
                                style.weight == Weight::bold ? "bold" : "normal", anchor, colour.red, colour.green,
                                colour.blue, colour.alpha / 255.0, escapedXml(line));
    }

    void name(Bounds area, const std::string& name) override {
        if (!name.empty()) {
            const Vec2 size = area.upper - area.lower;
            elements += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill-opacity="0">)"
                                    "<title>{}</title></rect>\n",
                                    area.lower.x, area.lower.y, size.x, size.y, escapedXml(name));
        }
    }

    std::string elements;
};

} // namespace

Bitmap render(PictureSize size, const Artist& artist) {
    Bitmap bitmap{size, std::vector<std::uint32_t>(static_cast<std::size_t>(size.width) * size.height)};
    const CairoSurface surface = surfaceOn(bitmap);
    CairoRenderer renderer{surface.get(), scaleFor(size)};
    drawWith(renderer, size, artist);
    return bitmap;
}

std::string encodePng(Bitmap bitmap) {
    std::string bytes;
    checkCairo(cairo_surface_write_to_png_stream(surfaceOn(bitmap).get(), appendBytes, &bytes));
    return bytes;
}

std::string renderSvg(PictureSize size, const Artist& artist) {
    std::string document;
    const CairoSurface surface{cairo_svg_surface_create_for_stream(appendBytes, &document, size.width, size.height)};
    cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PX);
    SvgRenderer renderer{surface.get(), scaleFor(size)};
    drawWith(renderer, size, artist);
    cairo_surface_finish(surface.get());
    checkCairo(cairo_surface_status(surface.get()));
    return document.insert(
        document.rfind("</svg>"),
        fmt::format("<g transform=\"scale({})\" font-family=\"{}, sans-serif\" xml:space=\"preserve\">\n{}</g>\n",
                    scaleFor(size), fontFamily, renderer.elements));
}

void writeFile(const std::string& path, const std::string& bytes) {
    std::FILE* file = std::fopen(path.c_str(), "wb");
    const bool written = file != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    const bool closed = file != nullptr && std::fclose(file) == 0;
    if (!written || !closed) {
        throw std::system_error{errno, std::generic_category(), "Can't write " + path};
    }
}

} // namespace testbed
