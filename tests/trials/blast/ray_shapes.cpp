#include "ray_shapes.hpp"

#include <algorithm>

namespace trials::blast {

std::vector<Lump> lumpsOf(knack::Shape shape) {
    const knack::Body body = sandbox::bodyOf(shape);
    // The columns of the engine's own rotation, which on Box2D 3.1 is only close to that of the body's angle.
    const Spot turn = spotOf(sandbox::worldVector(body, {1, 0}));
    std::vector<Lump> lumps;
    for (const sandbox::Piece& piece : sandbox::localPieces(shape)) {
        Lump lump{.points = {}, .radius = piece.radius, .oneSided = piece.kind == sandbox::Piece::Kind::chainSegment};
        for (const knack::Vec2 point : piece.points()) {
            lump.points.push_back(spotOf(sandbox::position(body)) + turn * spotOf(point));
        }
        lumps.push_back(lump);
    }
    return lumps;
}

Spot nearestOn(Spot a, Spot b, Spot spot) {
    return a == b ? a : a + std::clamp(along(spot - a, b - a) / std::norm(b - a), 0.0, 1.0) * (b - a);
}

double distanceTo(const Lump& lump, Spot spot) {
    double distance = std::numeric_limits<double>::infinity();
    bool inside = lump.points.size() > 2;
    Spot last = lump.points.back();
    for (const Spot point : lump.points) {
        distance = std::min(distance, std::abs(spot - nearestOn(last, point, spot)));
        inside &= across(point - last, spot - last) > 0;
        last = point;
    }
    return (inside ? -distance : distance) - lump.radius;
}

Passage passageThrough(const Lump& lump, const Ray& ray) {
    Passage passage;
    const auto include = [&](double distance) {
        passage = {std::min(passage.in, distance), std::max(passage.out, distance)};
    };
    if (lump.oneSided && across(lump.points[1] - lump.points[0], ray.direction) <= 0) {
        return passage;
    }
    Spot last = lump.points.back();
    for (const Spot point : lump.points) {
        Spot offset;
        if (lump.radius > 0) {
            const double aside = across(ray.direction, point - ray.from);
            if (std::abs(aside) < lump.radius) {
                const double half = std::sqrt(lump.radius * lump.radius - aside * aside);
                include(along(point - ray.from, ray.direction) - half);
                include(along(point - ray.from, ray.direction) + half);
            }
            const Spot side = point - last;
            offset = point == last ? 0 : lump.radius / std::sqrt(along(side, side)) * Spot{side.imag(), -side.real()};
        }
        if (const auto distance = crossing(ray, last + offset, point + offset)) {
            include(*distance);
        }
        last = point;
    }
    return passage;
}

bool RayScene::holds(Spot spot) const {
    if (polygon.empty()) {
        return !lump || distanceTo(*lump, spot) <= 0;
    }
    bool inside = false;
    Spot last = polygon.back();
    for (const Spot point : polygon) {
        inside ^= crossing({spot, 1}, last, point).value_or(-1) > 0;
        last = point;
    }
    return inside;
}

} // namespace trials::blast
