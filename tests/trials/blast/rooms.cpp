#include "blast/rooms.hpp"

#include <algorithm>

namespace trials::blast {

using namespace sandbox;

Room::Room(sandbox::World& world, Random& random, Vec2 position)
    : body{world.add({.position = position, .angle = random.angle()})}, sides_{random.integer(3, 7)} {
    rebuild(world, random);
}

Vec2 Room::corner(int index, float distance) const {
    return distance * direction(2 * pi * static_cast<float>(index % sides_) / static_cast<float>(sides_));
}

void Room::rebuild(sandbox::World& world, Random& random) {
    while (!shapes(body).empty()) {
        world.destroy(shape(body));
    }
    enum class Build { edges, chains, planks, tiles };
    const Build build = random.pick({Build::edges, Build::chains, Build::planks, Build::tiles});
    thickness_ = build == Build::edges || build == Build::chains ? 0 : random.logUniform(0.06f, 0.5f);
    knack::levels::Chain loop{.loop = true, .sides = knack::levels::Sides::both};
    for (int side = 0; side < sides_; ++side) {
        loop.points.push_back(corner(side));
        if (build == Build::edges) {
            world.addShape(body, {knack::levels::Edge{corner(side), corner(side + 1)}});
        }
        const int tiles = build == Build::tiles ? 3 : static_cast<int>(build == Build::planks);
        const auto along = [&](int tile, float distance) {
            const float share = static_cast<float>(tile) / static_cast<float>(tiles);
            return (1 - share) * corner(side, distance) + share * corner(side + 1, distance);
        };
        for (int tile = 0; tile < tiles; ++tile) {
            const float outer = radius + thickness_;
            world.addShape(body, {knack::levels::Polygon{{along(tile, radius), along(tile, outer),
                                                          along(tile + 1, outer), along(tile + 1, radius)}}});
        }
    }
    if (build == Build::chains) {
        world.addShape(body, {loop});
    }
}

std::optional<bool> Room::holds(std::span<const Vec2> points, float margin) const {
    const float flatness = portable::cos(pi / static_cast<float>(sides_));
    bool inside = true;
    for (int side = 0; side < sides_; ++side) {
        const Vec2 normal = worldVector(body, normalised(corner(side) + corner(side + 1)));
        const auto heightOf = [&](Vec2 point) { return dot(point - position(body), normal); };
        const auto [lowest, highest] = std::ranges::minmax(points, {}, heightOf);
        if (heightOf(lowest) - margin > flatness * (radius + thickness_)) {
            return false;
        }
        inside = inside && heightOf(highest) + margin < flatness * radius;
    }
    return inside ? std::optional{true} : std::nullopt;
}

} // namespace trials::blast
