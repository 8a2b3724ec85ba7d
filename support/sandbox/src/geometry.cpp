// What follows from each engine's primitives, and so is written once.

#include <sandbox/bodies.hpp>
#include <sandbox/shapes.hpp>

#include <algorithm>
#include <limits>

namespace sandbox {
namespace {

constexpr float infinite = std::numeric_limits<float>::infinity();

Bounds emptyBounds() {
    return {{infinite, infinite}, {-infinite, -infinite}};
}

void extend(Bounds& area, Shape shape) {
    for (const Piece& piece : pieces(shape)) {
        const Vec2 margin{piece.radius, piece.radius};
        for (const Vec2 point : piece.points()) {
            area = {b2Min(area.lower, point - margin), b2Max(area.upper, point + margin)};
        }
    }
}

} // namespace

Pose pose(Body body) {
    return {position(body), angle(body)};
}

Shape shape(Body body, int index) {
    return shapes(body).at(static_cast<std::size_t>(index));
}

bool touching(Body a, Body b) {
    const std::vector<Contact> all = contacts(a);
    return std::any_of(all.begin(), all.end(), [b](const Contact& contact) {
        return knack::same(bodyOf(contact.shapeA), b) || knack::same(bodyOf(contact.shapeB), b);
    });
}

Piece fromGame(Piece piece) {
    const std::span points{piece.storage.data(), piece.points().size()};
    std::ranges::transform(points, points.begin(), [](Vec2 point) { return fromGame(point); });
    if (knack::yAxis() == knack::YAxis::down) {
        std::ranges::reverse(points);
    }
    piece.radius = fromGame(piece.radius);
    piece.skin = fromGame(piece.skin);
    return piece;
}

std::vector<Piece> pieces(Shape shape) {
    std::vector<Piece> placed = localPieces(shape);
    for (Piece& piece : placed) {
        for (int i = 0; i < piece.count; ++i) {
            piece.storage[i] = worldPoint(bodyOf(shape), piece.storage[i]);
        }
    }
    return placed;
}

Bounds bounds(Shape shape) {
    Bounds area = emptyBounds();
    extend(area, shape);
    return area;
}

Bounds bounds(Body body) {
    Bounds area = emptyBounds();
    for (const Shape each : shapes(body)) {
        extend(area, each);
    }
    return area;
}

float gap(Body a, Body b) {
    float least = infinite;
    for (const Shape first : shapes(a)) {
        for (const Shape second : shapes(b)) {
            least = std::min(least, gap(first, second));
        }
    }
    return least;
}

} // namespace sandbox
