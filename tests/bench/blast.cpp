#include "recipes/blast.hpp"
#include "harness/comparison.hpp"

#include <knack/knack.hpp>
#include <sandbox/sandbox.hpp>

#include <memory>

namespace {

using namespace sandbox;

constexpr int fanRays = 128;
/// Blasts go off at this many spots in turn, so that the processor can't learn one blast's branches by heart.
constexpr int spots = 16;
/// The side of the square that each shape has to itself, in metres. Shapes cover about a tenth of the ground.
constexpr float cell = 2.2f;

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

bench::Side askKnack(const std::shared_ptr<Field>& field, int repeats = 1) {
    return {[field, repeats] {
        for (int i = 0; i < repeats * spots; ++i) {
            must(field->mechanics.queryBlast(field->blastAt(field->origins[i % spots], knack::Cover::allBodies),
                                             field->result));
            bench::keep(field->result.hits().size());
        }
    }};
}

bench::Comparison againstFan(int shapes, double target) {
    const auto setUp = [shapes] {
        const auto field = std::make_shared<Field>(FieldOptions{.inRange = shapes});
        const auto castFans = [field] {
            for (const Vec2 origin : field->origins) {
                recipes::castFan(field->world, {.origin = origin, .radius = field->radius, .impulse = 1}, fanRays,
                                 field->pushes);
                bench::keep(field->pushes.size());
            }
        };
        return bench::Pair{.knack = askKnack(field), .baseline = {castFans}};
    };
    return {
        .name = "blast_" + std::to_string(shapes), .baseline = "a fan of 128 rays", .target = target, .setUp = setUp};
}

/// Ten times the shapes against ten times the blasts. Time that grows as n log n gives log 10,000 / log 1,000.
bench::Comparison growth(const std::string& name, float size) {
    const auto setUp = [size] {
        return bench::Pair{.knack = askKnack(std::make_shared<Field>(FieldOptions{.inRange = 10000, .size = size})),
                           .baseline =
                               askKnack(std::make_shared<Field>(FieldOptions{.inRange = 1000, .size = size}), 10)};
    };
    return {.name = name, .baseline = "10 blasts of 1,000 shapes", .target = 4.0 / 3, .setUp = setUp, .setUps = 1};
}

bench::Pair setUpOutOfRange() {
    return {.knack = askKnack(std::make_shared<Field>(FieldOptions{.outOfRange = 20000})),
            .baseline = askKnack(std::make_shared<Field>(FieldOptions{}))};
}

bench::Pair setUpExplode() {
#if KNACK_BOX2D == 31
    const auto field = std::make_shared<Field>(FieldOptions{});
    const auto blast = [field] {
        for (const Vec2 origin : field->origins) {
            bench::keep(must(field->mechanics.blast(field->blastAt(origin, knack::Cover::none))).size());
        }
    };
    const auto explode = [field] {
        for (const Vec2 origin : field->origins) {
            b2ExplosionDef explosion = b2DefaultExplosionDef();
            explosion.position = origin;
            explosion.falloff = field->radius;
            explosion.impulsePerLength = 1e-5f;
            b2World_Explode(field->world.native(), &explosion);
        }
    };
    const auto publish = [field] { must(field->mechanics.step(1e-6f)); };
    return {.knack = {blast, publish}, .baseline = {explode, publish}};
#else
    return {.skipped = "Box2D 2.4 has no explosion of its own"};
#endif
}

const bench::Registration blasts{[] {
    return std::vector<bench::Comparison>{
        againstFan(100, 0.5),
        againstFan(1000, 1.0),
        growth("blast_10000", 1),
        growth("blast_10000_sparse", 0.08f),
        {.name = "blast_out_of_range",
         .baseline = "the 100 shapes without 20,000 around them",
         .setUp = setUpOutOfRange,
         .setUps = 1},
        {.name = "blast_no_cover", .baseline = "b2World_Explode", .setUp = setUpExplode},
    };
}};

} // namespace
