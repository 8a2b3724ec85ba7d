// A nearest-hit ray among 2,000 shapes, a quarter of them one-way, beside the engine's own.

#include "harness/comparison.hpp"

#include <knack/mechanics.hpp>
#include <sandbox/sandbox.hpp>

#include <memory>

namespace {

using namespace sandbox;

#if KNACK_BOX2D == 24
float engineNearest(knack::World world, Vec2 from, Vec2 to) {
    struct Nearest : b2RayCastCallback {
        RayHit hit;
        float ReportFixture(b2Fixture* fixture, const b2Vec2& point, const b2Vec2& normal, float fraction) override {
            hit = {fixture, point, normal, fraction};
            return fraction;
        }
    } nearest;
    world->RayCast(&nearest, from, to);
    return nearest.hit.fraction;
}
#else
float engineNearest(knack::World world, Vec2 from, Vec2 to) {
    return b2World_CastRayClosest(world, from, to - from, b2DefaultQueryFilter()).fraction;
}
#endif

struct RayScene {
    RayScene() {
        Random random{1};
        for (int i = 0; i < 2000; ++i) {
            const Body body =
                world.add({.position = random.point({-75, -75}, {75, 75}),
                           .angle = random.angle(),
                           .shapes = {{i % 3 == 0 ? knack::levels::Geometry{circle(0.5f)} : box(2, 0.5f)}}});
            if (i % 4 == 0) {
                must(mechanics.oneWay().add(body));
            }
        }
        must(mechanics.step(defaultTimeStep));
        for (int i = 0; i < 500; ++i) {
            const Vec2 from = random.point({-60, -60}, {60, 60});
            rays.emplace_back(from, from + 20 * random.direction());
        }
    }

    World world{{.workers = 1}};
    knack::Mechanics mechanics{world.native()};
    std::vector<std::pair<Vec2, Vec2>> rays;
};

bench::Pair setUpRays() {
    const auto scene = std::make_shared<RayScene>();
    return {.knack = {[scene] {
                for (const auto& [from, to] : scene->rays) {
                    bench::keep(scene->mechanics.queries().castRay(from, to)->fraction);
                }
            }},
            .baseline = {[scene] {
                for (const auto& [from, to] : scene->rays) {
                    bench::keep(engineNearest(scene->world.native(), from, to));
                }
            }}};
}

const bench::Registration rays{
    {.name = "cast_ray", .baseline = "the engine's nearest hit", .target = 1.3, .setUp = setUpRays}};

} // namespace
