// Being a good guest among Box2D 3's callbacks and flags.

#include "core/game.hpp"

#include <atomic>

namespace core_tests {
namespace {

TEST(Guest, TheGamesPreSolveHearsOnlyOfShapesThatItAskedFor) {
    World world;
    std::atomic<int> calls = 0;
    const auto count = [](b2ShapeId, b2ShapeId, b2Manifold*, void* counter) {
        return ++*static_cast<std::atomic<int>*>(counter) > 0;
    };
    const Body ledge = world.add(ledgeAt({0, 0}));
    {
        Mechanics mechanics{world.native(), {.preSolve = count, .preSolveContext = &calls}};
        ASSERT_OK(mechanics.oneWay().add(ledge));
        world.add(crateAt({-2, 0.5f}));
        run(world, mechanics, 10);
        EXPECT_EQ(calls, 0);
        b2Shape_EnablePreSolveEvents(shape(world.add(crateAt({2, 0.5f}))), true);
        run(world, mechanics, 10);
        EXPECT_EQ(calls, 10);
    }
    EXPECT_FALSE(b2Shape_ArePreSolveEventsEnabled(shape(ledge)));
}

} // namespace
} // namespace core_tests
