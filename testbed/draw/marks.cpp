#include "draw/marks.hpp"

#include "draw/outline.hpp"

#include <sandbox/sandbox.hpp>

namespace testbed {
namespace {

using knack::Shape;

/// An arrowhead without a shaft, `size` from its tip to its back.
void drawChevron(Canvas& canvas, Vec2 centre, Vec2 pointing, float size, Pen pen) {
    const Vec2 tip = centre + size / 2 * pointing;
    const Vec2 back = centre - size / 2 * pointing;
    const Vec2 across = size * Vec2{-pointing.y, pointing.x};
    canvas.polyline({back + across, tip, back - across}, pen);
}

void drawWayThrough(Canvas& canvas, const Face& face, Vec2 facing, Colour colour) {
    constexpr float spacing = 0.8f; // Metres.
    constexpr float closest = 16;   // Pixels.
    constexpr int most = 500;
    const float room = sandbox::distance(face.from, face.to) / std::max(spacing, canvas.metres(closest));
    const int count = static_cast<int>(std::min<float>(most, std::round(room)));
    const float size = std::min(0.13f, canvas.metres(6));
    for (int i = 0; i < count; ++i) {
        const Vec2 onFace = face.from + (i + 0.5f) / count * (face.to - face.from);
        drawChevron(canvas, onFace - (size + canvas.metres(2)) * face.normal, facing, size, {colour, 1.2f});
    }
}

} // namespace

std::optional<Colour> materialColour(const knack::Mechanics& mechanics, Shape shape) {
    if (mechanics.oneWay().find(shape)) {
        return mixed(palette::background, palette::oneWay, 0.5f);
    }
    return {};
}

bool isHelper(const knack::Mechanics& /*mechanics*/, Shape /*shape*/) {
    return false;
}

void drawOneWay(Canvas& canvas, Shape shape, const knack::OneWayOptions& options) {
    const Vec2 facing = sandbox::normalised(sandbox::worldVector(sandbox::bodyOf(shape), options.facing));
    const float leastAgreement = options.mode == knack::OneWayMode::solid ? -2 : std::cos(options.solidArc / 2);
    const Colour colour = faded(palette::oneWay, options.mode == knack::OneWayMode::open ? 0.25f : 1);
    std::vector<Path> solid;
    for (const sandbox::Piece& piece : sandbox::pieces(shape)) {
        for (const Face& face : facesOf(piece)) {
            if (sandbox::dot(face.normal, facing) < leastAgreement) {
                continue;
            }
            extendRuns(solid, face.from, face.to);
            if (options.mode == knack::OneWayMode::oneWay) {
                drawWayThrough(canvas, face, facing, faded(colour, 0.75f));
            }
        }
    }
    for (const Path& run : solid) {
        canvas.polyline(run, {colour, 2.6f});
    }
}

void drawMarks(Canvas& canvas, const knack::Mechanics& mechanics, std::span<const Shape> shapes) {
    for (const Shape shape : shapes) {
        if (const auto options = mechanics.oneWay().get(mechanics.oneWay().find(shape))) {
            drawOneWay(canvas, shape, *options);
        }
    }
}

} // namespace testbed
