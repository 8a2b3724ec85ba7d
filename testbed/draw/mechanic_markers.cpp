#include "draw/mechanic_markers.hpp"

#include "draw/outline.hpp"

#include <sandbox/sandbox.hpp>

namespace testbed {
namespace {

using knack::Shape;

constexpr float faceWidth = 2.6f; // Pixels.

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

void drawRungs(Canvas& canvas, sandbox::Bounds ladder) {
    constexpr float spacing = 0.4f; // Metres.
    constexpr float most = 500;
    const float height = ladder.upper.y - ladder.lower.y;
    const float count = std::clamp(std::round(height / spacing), 1.0f, most);
    for (int i = 0; i < count; ++i) {
        const float y = ladder.lower.y + (i + 0.5f) / count * height;
        canvas.line({ladder.lower.x, y}, {ladder.upper.x, y}, {palette::wood, 1.5f});
    }
}

/// Colours a shape's outline by what its surface is there, with chevrons that travel with a belt.
class SurfaceMarker {
public:
    SurfaceMarker(Canvas& canvas, const knack::Surfaces& surfaces, Shape shape, float lineWidth)
        : canvas_{&canvas}, surfaces_{&surfaces}, shape_{shape}, id_{surfaces.find(shape)},
          options_{*surfaces.get(id_)}, lineWidth_{lineWidth} {}

    void draw() {
        constexpr float longestBit = 0.25f; // Metres: how finely regions are told apart.
        constexpr float mostBits = 400;
        for (const sandbox::Piece& piece : sandbox::pieces(shape_)) {
            for (const Face& face : facesOf(piece)) {
                if (!canvas_->shows(boundsOf(Path{face.from, face.to}))) {
                    continue;
                }
                const float count = std::min(mostBits, std::ceil(sandbox::distance(face.from, face.to) / longestBit));
                const auto at = [&](int i) { return face.from + i / count * (face.to - face.from); };
                for (int i = 0; i < count; ++i) {
                    drawBit({at(i), at(i + 1), face.normal});
                }
            }
        }
    }

private:
    [[nodiscard]] std::optional<Colour> colourAt(const knack::SurfaceSample& sample) const {
        constexpr float icy = 0.1f;
        constexpr float bouncy = 0.5f;
        if (sample.speed == 0 && sample.restitution >= bouncy) {
            return palette::bouncy;
        }
        if (sample.speed == 0 && sample.friction <= icy) {
            return palette::ice;
        }
        const bool plain = sample.speed == 0 && !sample.region && !options_.regions.empty();
        return plain ? std::nullopt : std::optional{palette::belt};
    }

    void drawBit(const Face& bit) {
        constexpr float justOutside = 0.001f; // Metres. It tells the two sides of an edge apart.
        const Vec2 middle = 0.5f * (bit.from + bit.to);
        const auto sample = surfaces_->sample(shape_, middle + justOutside * bit.normal);
        const std::optional<Colour> colour = sample ? colourAt(*sample) : std::nullopt;
        if (colour && lineWidth_ > 0) {
            canvas_->line(bit.from, bit.to, {*colour, lineWidth_});
        }
        if (colour != palette::belt) {
            return;
        }
        // Wide enough apart that a fast belt doesn't seem to run backwards in an animation.
        const double spacing = 0.9 * std::ceil(canvas_->metres(14) / 0.9);
        const double travelled = *surfaces_->distance(id_, sample->region);
        const auto ahead = static_cast<float>(std::remainder(travelled - sample->place, spacing));
        if (std::abs(ahead) <= sandbox::distance(bit.from, bit.to) / 2) {
            const Vec2 clockwise{bit.normal.y, -bit.normal.x};
            const float size = std::min(0.15f, canvas_->metres(6));
            const Vec2 centre = middle + ahead * clockwise - (size + canvas_->metres(2.5f)) * bit.normal;
            drawChevron(*canvas_, centre, sample->speed < 0 ? -clockwise : clockwise, size, {palette::belt, 1.8f});
        }
    }

    Canvas* canvas_;
    const knack::Surfaces* surfaces_;
    Shape shape_;
    knack::SurfaceId id_;
    knack::SurfaceOptions options_;
    float lineWidth_;
};

} // namespace

std::optional<Colour> materialColour(const knack::Mechanics& mechanics, Shape shape) {
    constexpr float hardestStraw = 2; // N·s.
    constexpr float hardestWood = 50;
    if (const auto share = mechanics.blastTransmission(shape); share && *share > 0) {
        return palette::glass;
    }
    if (const auto target = mechanics.projectiles().get(mechanics.projectiles().findTarget(shape))) {
        const float hardness = target->hardness;
        return hardness <= hardestStraw ? palette::straw : hardness <= hardestWood ? palette::wood : palette::steel;
    }
    if (mechanics.oneWay().find(shape)) {
        return mixed(palette::background, palette::oneWay, 0.5f);
    }
    return {};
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
        canvas.polyline(run, {colour, faceWidth});
    }
}

void drawMarks(Canvas& canvas, const knack::Mechanics& mechanics, Shape shape) {
    if (mechanics.characters().isLadder(shape)) {
        drawRungs(canvas, sandbox::bounds(shape));
    }
    const auto oneWay = mechanics.oneWay().get(mechanics.oneWay().find(shape));
    if (oneWay) {
        drawOneWay(canvas, shape, *oneWay);
    }
    if (mechanics.surfaces().find(shape)) {
        // On a one-way belt, the solid face keeps its own colour.
        SurfaceMarker{canvas, mechanics.surfaces(), shape, oneWay ? 0 : faceWidth}.draw();
    }
}

} // namespace testbed
