// Surfaces and the speed that a Box2D 3 shape has of its own.

#include "belt_world.hpp"

#include <sandbox/box2d3.hpp>

namespace surface_tests {
namespace {

using NativeSurface = SurfaceTest;

TEST_F(NativeSurface, AShapesOwnSpeedCountsAndComesBack) {
    const Shape floor = shape(addFloor());
    b2SurfaceMaterial material = b2Shape_GetSurfaceMaterial(floor);
    material.tangentSpeed = 1;
    sandbox::box2d3::setMaterial(floor, material);
    const SurfaceOptions varying{.speed = 2, .friction = 0.9f, .regions = {{.where = byPlace(0, 100), .speed = -1}}};
    ASSERT_OK(surfaces.remove(must(surfaces.add(floor, varying))));
    EXPECT_FALSE(b2Shape_ArePreSolveEventsEnabled(floor));
    const Body crate = addCrate();
    ASSERT_OK(surfaces.add(crate, {.regions = {{.where = knack::underside, .speed = 2}}}));
    for (int step = 0; step < 60; ++step) {
        run(defaultTimeStep);
        ASSERT_TRUE(b2Body_IsSleepEnabled(crate));
    }
    EXPECT_NEAR(velocity(crate).x, 3, 0.001);
    EXPECT_VEC_NEAR(must(mechanics.supportOf(crate)).velocity, {1, 0}, 0.001);
}

} // namespace
} // namespace surface_tests
