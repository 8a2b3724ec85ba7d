#include "recipes/flight.hpp"

#include <sandbox/maths.hpp>
#include <sandbox/shapes.hpp>

namespace recipes {

std::optional<sandbox::RayHit> traceParabola(const sandbox::World& world, const Parabola& parabola, int steps,
                                             knack::Body own, std::vector<knack::Vec2>& points) {
    const std::function<bool(knack::Shape)> isOthers = [own](knack::Shape shape) {
        return !knack::same(sandbox::bodyOf(shape), own);
    };
    points.assign(1, parabola.start);
    for (int step = 1; step <= steps; ++step) {
        const knack::Vec2 from = points.back();
        const knack::Vec2 to = parabola.pointAt(step);
        const std::optional<sandbox::RayHit> hit = from == to ? std::nullopt : world.castRay(from, to, isOthers);
        points.push_back(hit ? hit->point : to);
        if (hit) {
            return hit;
        }
    }
    return std::nullopt;
}

std::optional<TextbookArcs> aimByTextbook(knack::Vec2 offset, float speed, float g) {
    const float square = speed * speed;
    const float discriminant = square * square - g * (g * offset.x * offset.x + 2 * offset.y * square);
    if (discriminant < 0 || offset.x == 0) {
        return std::nullopt;
    }
    const auto shotFor = [&](float root) {
        const float elevation = std::atan((square + root) / (g * std::abs(offset.x)));
        const knack::Vec2 velocity{std::copysign(speed * std::cos(elevation), offset.x), speed * std::sin(elevation)};
        return TextbookShot{velocity, offset.x / velocity.x};
    };
    const float root = std::sqrt(discriminant);
    return TextbookArcs{shotFor(-root), shotFor(root)};
}

} // namespace recipes
