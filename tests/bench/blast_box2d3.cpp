#include "blast_field.hpp"
#include "harness/comparison.hpp"

#include <memory>

namespace {

using namespace bench::blasts;

bench::Pair setUpExplode() {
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
}

const bench::Registration explosions{{.name = "blast_no_cover", .baseline = "b2World_Explode", .setUp = setUpExplode}};

} // namespace
