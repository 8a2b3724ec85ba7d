#include "tiled/raw_shape.hpp"

#include "geometry/outline.hpp"
#include "tiled/conventions.hpp"

#include <algorithm>
#include <numbers>

namespace knack::inline KNACK_PORT::levels::detail::tiled {
namespace {

/// Within 1% of the curve's radius. A multiple of 4, so that the polygon has the same box.
constexpr int facets = 24;

/// A width and a height within this share of each other make a circle: no designer can see the difference.
constexpr double roundness = 0.01;

bool nearlyEqual(double a, double b) {
    return std::abs(a - b) <= roundness * std::max(a, b);
}

/// The outline of a circle or capsule.
Outline facetsOf(const Outline& centres, double radius) {
    const Point axis = centres.back() - centres.front();
    const double start = centres.size() == 2 ? std::atan2(axis.y, axis.x) - std::numbers::pi / 2 : 0;
    Outline points;
    for (int half = 0; half < 2; ++half) {
        for (int i = 0; i < facets / 2 + static_cast<int>(centres.size()) - 1; ++i) {
            const double angle = start + std::numbers::pi * (half + 2.0 * i / facets);
            points.push_back((half == 0 ? centres.back() : centres.front()) + radius * Affine::turn(angle).xAxis);
        }
    }
    return points;
}

} // namespace

RawShape RawShape::mapped(const Affine& map) const {
    const double across = length(map.xAxis);
    const double down = length(map.yAxis);
    const bool keepsCircles =
        nearlyEqual(across, down) && std::abs(dot(map.xAxis, map.yAxis)) <= roundness * across * down;
    if (kind == Kind::round && !keepsCircles) {
        return {Kind::area, map(facetsOf(points, radius)), 0, true};
    }
    return {kind, map(points), radius * (across + down) / 2, isFaceted};
}

Geometry RawShape::geometry() const {
    if (kind == Kind::area) {
        return Polygon{toVecs(points)};
    }
    if (kind == Kind::line) {
        return Chain{.points = toVecs(points), .sides = Sides::both};
    }
    if (points.size() == 1) {
        return Circle{toFloat(radius), toVec(points[0])};
    }
    return Capsule{toVec(points[0]), toVec(points[1]), toFloat(radius)};
}

bool hasShape(const Object& object) {
    switch (object.form) {
    case Form::point:
    case Form::text: return false;
    case Form::polygon:
    case Form::polyline:
    case Form::tile: return true;
    default: return object.size != Point{}; // Before Tiled had points, people used rectangles of no size.
    }
}

Affine placement(const Object& object) {
    return Affine::move(object.position) * Affine::turn(object.rotation);
}

RawShape rectangle(Point size) {
    const bool isLine = size.x == 0 || size.y == 0;
    return isLine ? RawShape{RawShape::Kind::line, {{}, size}}
                  : RawShape{.points = {{}, {size.x, 0}, size, {0, size.y}}};
}

RawShape rawShapeOf(const Object& object) {
    const Point half = 0.5 * object.size;
    switch (object.form) {
    case Form::polygon: return {RawShape::Kind::area, object.points};
    case Form::polyline: return {RawShape::Kind::line, object.points};
    case Form::ellipse:
        return RawShape{RawShape::Kind::round, {{}}, 1}.mapped(Affine::move(half) * Affine::scale(half.x, half.y));
    case Form::capsule: {
        const double radius = std::min(std::abs(half.x), std::abs(half.y));
        const Point reach{std::abs(half.x) - radius, std::abs(half.y) - radius};
        return {RawShape::Kind::round, {half - reach, half + reach}, radius};
    }
    default: return rectangle(object.size);
    }
}

Point flippedSize(const TileUse& use, Point fallback) {
    const Point size = use.tile->size;
    if (size.x < smallestSize || size.y < smallestSize) {
        return fallback;
    }
    return use.gid.swapsAxes() ? Point{size.y, size.x} : size;
}

Affine tileInBox(const TileUse& use, Point size) {
    const Point image = flippedSize(use, size);
    Point scale = image == size ? Point{1, 1} : Point{size.x / image.x, size.y / image.y};
    if (use.tileset->keepsAspect) {
        scale.x = scale.y = std::min(scale.x, scale.y);
    }
    const Point offset = Affine::scale(scale.x, scale.y)(use.tileset->offset);
    const Affine swap = use.gid.swapsAxes() ? Affine{{0, 1}, {1, 0}} : Affine{};
    const Affine flip = Affine::scale(use.gid.flipsX() ? -scale.x : scale.x, use.gid.flipsY() ? -scale.y : scale.y);
    return Affine::move(0.5 * size + offset) * flip * Affine::move(-0.5 * image) * swap;
}

bool hasShapes(const Tile& tile) {
    return std::any_of(tile.shapes.begin(), tile.shapes.end(), hasShape);
}

std::vector<TilePart> partsOf(const TileUse& use, Point size, const Affine& boxToFrame, ReadContext& reading) {
    const Affine imageToFrame = boxToFrame * tileInBox(use, size);
    if (!hasShapes(*use.tile)) {
        const Point image = flippedSize(use, size);
        return {{rectangle(use.gid.swapsAxes() ? Point{image.y, image.x} : image).mapped(imageToFrame)}};
    }
    std::vector<TilePart> parts;
    for (const Object& shape : use.tile->shapes) {
        reading.textBytes.spend(shape.name.size() + shape.type.size() + shape.points.size() * sizeof(Point));
        Properties properties;
        reading.inherit(properties, shape.properties);
        addClass(properties, shape.type);
        if (hasShape(shape) && statedCollision(properties) != false) {
            parts.push_back(
                {rawShapeOf(shape).mapped(imageToFrame * placement(shape)), shape.name, std::move(properties)});
        }
    }
    return parts;
}

Properties propertiesOf(const TileUse& use, ReadContext& reading) {
    // Whoever asks will look through its shapes too.
    reading.textBytes.spend(use.tile->type.size() + use.tile->shapes.size() * sizeof(Point));
    Properties properties;
    reading.inherit(properties, use.tile->properties);
    addClass(properties, use.tile->type);
    reading.inherit(properties, use.tileset->properties);
    return properties;
}

} // namespace knack::inline KNACK_PORT::levels::detail::tiled
