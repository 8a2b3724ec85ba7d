#include "draw/fields.hpp"

#include "draw/outline.hpp"

#include <sandbox/sandbox.hpp>

namespace testbed {
namespace {

/// An arrow along `wayAt(point)` at each point of a grid that is in the sensor and in view.
template <typename WayAt>
void drawArrows(Canvas& canvas, knack::Shape sensor, Colour colour, const WayAt& wayAt) {
    const float spacing = canvas.metres(44);
    const Vec2 lower = b2Max(sandbox::bounds(sensor).lower, canvas.view().visible().lower);
    const Vec2 size = b2Min(sandbox::bounds(sensor).upper, canvas.view().visible().upper) - lower;
    const int columns = static_cast<int>(std::ceil(size.x / spacing));
    const int rows = static_cast<int>(std::ceil(size.y / spacing));
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const Vec2 point = lower + Vec2{size.x * (column + 0.5f) / columns, size.y * (row + 0.5f) / rows};
            const Vec2 half = 0.16f * spacing * sandbox::normalised(wayAt(point));
            if (sandbox::contains(sensor, point) && sandbox::length(half) > 0) {
                canvas.arrow(point - half, point + half, {colour, 1});
            }
        }
    }
}

} // namespace

bool drawField(Canvas& canvas, const knack::Fields& fields, knack::Shape sensor) {
    const auto water = fields.getWater(fields.find(sensor, knack::FieldKind::water));
    const auto uniform = fields.getUniform(fields.find(sensor, knack::FieldKind::uniform));
    const auto radial = fields.getRadial(fields.find(sensor, knack::FieldKind::radial));
    if (!water && !uniform && !radial) {
        return false;
    }
    const knack::Body body = sandbox::bodyOf(sensor);
    canvas.fill(outlineOf(sandbox::pieces(sensor).front()),
                water ? faded(palette::water, 0.3f) : faded(palette::field, 0.05f));
    if (water) {
        drawArrows(canvas, sensor, faded(palette::water, 0.7f), [&](Vec2 /*point*/) { return water->current; });
    }
    if (uniform) {
        const Vec2 way = uniform->acceleration + uniform->force + uniform->wind.value_or(Vec2{0, 0});
        drawArrows(canvas, sensor, faded(palette::field, 0.35f),
                   [&](Vec2 /*point*/) { return uniform->local ? sandbox::worldVector(body, way) : way; });
    }
    if (radial) {
        const Vec2 centre =
            radial->centre ? sandbox::worldPoint(body, *radial->centre) : centreOf(sandbox::bounds(sensor));
        drawArrows(canvas, sensor, faded(palette::field, 0.2f), [&](Vec2 point) {
            const Vec2 inwards = centre - point;
            return radial->acceleration * inwards + radial->swirl * Vec2{inwards.y, -inwards.x};
        });
    }
    return true;
}

} // namespace testbed
