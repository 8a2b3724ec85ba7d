#include "recipes/blast.hpp"
#include "blast_field.hpp"
#include "harness/comparison.hpp"

#include <memory>

namespace {

using namespace bench::blasts;

constexpr int fanRays = 128;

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

const bench::Registration comparisons{[] {
    return std::vector<bench::Comparison>{
        againstFan(100, bench::targetFor(0.4, 0.5)),
        againstFan(1000, bench::targetFor(0.5, 1.0)),
        growth("blast_10000", 1),
        growth("blast_10000_sparse", 0.08f),
        {.name = "blast_out_of_range",
         .baseline = "the 100 shapes without 20,000 around them",
         .setUp = setUpOutOfRange,
         .setUps = 1},
    };
}};

} // namespace
