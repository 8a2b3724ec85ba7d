// Being a good guest among Box2D 3's callbacks and flags.

#include "core/game.hpp"

#include <sandbox/box2d3.hpp>

#include <atomic>

namespace core_tests {
namespace {

bool countCall(b2ShapeId /*a*/, b2ShapeId /*b*/, b2Manifold* /*manifold*/, void* counter) {
    return ++*static_cast<std::atomic<int>*>(counter) > 0;
}

TEST(Guest, TheGamesPreSolveHearsOnlyOfShapesThatItAskedFor) {
    World world;
    std::atomic<int> calls = 0;
    const Body ledge = world.add(ledgeAt({0, 0}));
    {
        Mechanics mechanics{world.native(), box2d3::callbacksFor<countCall>(&calls)};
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
