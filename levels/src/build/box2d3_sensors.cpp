// A sensor on Box2D 3 senses static shapes, so a trigger that reaches into the ground would fire by itself. The two are
// put in one negative collision group. Each group has the solid shapes of only one body, which never collide anyway, so
// the game may still make that body dynamic.

#include "build/native.hpp"

#if KNACK_BOX2D != 24

#include <algorithm>
#include <map>
#include <set>

namespace knack::inline KNACK_PORT::levels::detail::native {
namespace {

/// The groups of a level's own have 16 bits, and these lie under them.
int groupOf(int bodyIndex) {
    constexpr int highestGroup = -(1 << 20);
    return highestGroup - bodyIndex;
}

void joinGroup(Shape shape, int group) {
    b2Filter filter = b2Shape_GetFilter(shape);
    if (filter.groupIndex == 0 || filter.groupIndex < groupOf(0)) {
        filter.groupIndex = group;
        b2Shape_SetFilter(shape, filter);
    }
}

std::vector<Shape> shapesAround(Shape sensor) {
    std::vector<Shape> found;
    const auto keep = [](b2ShapeId shape, void* list) {
        static_cast<std::vector<Shape>*>(list)->push_back(shape);
        return true;
    };
    const b2Filter filter = b2Shape_GetFilter(sensor);
    b2World_OverlapAABB(b2Shape_GetWorld(sensor),
#if KNACK_BOX2D >= 32
                        {0, 0},
#endif
                        b2Shape_GetAABB(sensor), {filter.categoryBits, filter.maskBits}, keep, &found);
    return found;
}

/// It joins the body that it has most in common with, along with the other sensors that it meets.
void silence(Shape sensor, const std::set<int>& fixedBodies) {
    const auto indexOf = [](Shape shape) { return b2Shape_GetBody(shape).index1; };
    const b2AABB own = b2Shape_GetAABB(sensor);
    std::vector<Shape> around = shapesAround(sensor);
    std::erase_if(around, [&](Shape shape) {
        return indexOf(shape) == indexOf(sensor) || !fixedBodies.contains(indexOf(shape));
    });
    if (around.empty()) {
        return;
    }
    std::map<int, float> shared{{indexOf(sensor), 0}};
    for (const Shape shape : around) {
        const b2AABB other = b2Shape_GetAABB(shape);
        const Vec2 size = b2Min(own.upperBound, other.upperBound) - b2Max(own.lowerBound, other.lowerBound);
        shared[indexOf(shape)] += b2Shape_IsSensor(shape) || std::min(size.x, size.y) < 0 ? 0 : size.x + size.y;
    }
    const auto [body, amount] = *std::ranges::max_element(shared, {}, &std::pair<const int, float>::second);
    const int present = b2Shape_GetFilter(sensor).groupIndex;
    const int group = amount > 0 || present >= groupOf(0) ? groupOf(body) : present;
    joinGroup(sensor, group);
    for (const Shape shape : around) {
        if (b2Shape_IsSensor(shape) ? b2Shape_GetFilter(shape).groupIndex == 0 : groupOf(indexOf(shape)) == group) {
            joinGroup(shape, group);
        }
    }
}

} // namespace

void silenceFixedSensors(const BuiltLevel& level) {
    std::set<int> fixedBodies;
    std::vector<Shape> sensors;
    for (const BuiltBody& body : level.bodies) {
        if (!isDynamic(body.body)) {
            fixedBodies.insert(body.body.index1);
            for (const BuiltShape& built : body.shapes) {
                std::copy_if(built.shapes.begin(), built.shapes.end(), std::back_inserter(sensors), b2Shape_IsSensor);
            }
        }
    }
    for (const Shape sensor : sensors) {
        silence(sensor, fixedBodies);
    }
}

} // namespace knack::inline KNACK_PORT::levels::detail::native

#endif
