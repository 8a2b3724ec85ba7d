#pragma once

#include "recipes/blast.hpp"

#include <knack/knack.hpp>
#include <sandbox/sandbox.hpp>

namespace bench::blasts {

using namespace sandbox;

/// Blasts go off at this many spots in turn, so that the processor can't learn one blast's branches by heart.
inline constexpr int spots = 16;
/// The side of the square that each shape has to itself, in metres. Shapes cover about a tenth of the ground.
inline constexpr float cell = 2.2f;

struct FieldOptions {
    int inRange = 100;
    int outOfRange = 0;
    float size = 1; ///< Scales each shape. Small ones hide little, so nearly all are hit.
};

/// Dynamic boxes, polygons and circles, a third of each, strewn over a disc.
struct Field {
    explicit Field(const FieldOptions& options) : radius{cell * std::sqrt(static_cast<float>(options.inRange) / pi)} {
        Random random{1};
        const int half = static_cast<int>(std::sqrt(static_cast<float>(options.inRange + options.outOfRange))) + 4;
        std::vector<Vec2> places;
        for (int i = -half; i < half; ++i) {
            for (int j = -half; j < half; ++j) {
                const Vec2 offset = random.point({0.2f, 0.2f}, {0.8f, 0.8f});
                const Vec2 place = cell * (Vec2{static_cast<float>(i), static_cast<float>(j)} + offset);
                if (length(place) > 1.2f) {
                    places.push_back(place);
                }
            }
        }
        std::sort(places.begin(), places.end(), [](Vec2 a, Vec2 b) { return length(a) < length(b); });
        radius = length(places[options.inRange - 1]);
        places.resize(options.inRange + options.outOfRange);
        for (const Vec2 place : places) {
            const float angle = random.angle();
            world.add({.type = BodyType::dynamic,
                       .position = place,
                       .angle = angle,
                       .shapes = {{someShape(random, options.size)}}});
        }
        for (Vec2& origin : origins) {
            origin = random.point({-0.4f, -0.4f}, {0.4f, 0.4f});
        }
        world.run(2); // Box2D 3.1 rebuilds its tree in a step.
    }

    static knack::levels::Geometry someShape(Random& random, float size) {
        const float reach = size * random.uniform(0.3f, 0.55f);
        switch (random.integer(0, 2)) {
        case 0: return circle(0.85f * reach);
        case 1: return box(1.6f * reach, reach * random.uniform(0.8f, 1.6f));
        default:
            knack::levels::Polygon polygon;
            for (int corner = 0, count = random.integer(3, 8); corner < count; ++corner) {
                const float turns = (static_cast<float>(corner) + random.uniform(0, 0.4f)) / static_cast<float>(count);
                polygon.points.push_back(reach * direction(2 * pi * turns));
            }
            return polygon;
        }
    }

    [[nodiscard]] knack::BlastOptions blastAt(Vec2 origin, knack::Cover cover) const {
        return {.origin = origin, .area = knack::disc(radius), .impulse = 1e-3f, .cover = cover};
    }

    World world{{.gravity = {0, 0}, .workers = 1}};
    knack::Mechanics mechanics{world.native()};
    float radius;
    std::array<Vec2, spots> origins{};
    knack::BlastResult result;
    std::vector<recipes::RayPush> pushes;
};

} // namespace bench::blasts
