// Being a good guest among Box2D 2.4's listeners.

#include "core/game.hpp"

namespace core_tests {
namespace {

TEST(Guest, AContactDisabledWhenItBeginsIsOffForThatStep) {
    struct Listener : b2ContactListener {
        void BeginContact(b2Contact* contact) override { contact->SetEnabled(false); }
    };
    enum class Floor { withoutKnack, unregistered, oneWay, surface };
    const auto speedAtFirstTouch = [](Floor floor) {
        Listener listener;
        World world{{.continuous = false}};
        world.native()->SetContactListener(&listener);
        const Body ledge = world.add(ledgeAt({0, 0}));
        const Body crate = world.add(crateAt({0, 0.51f}, {0, -2}));
        if (floor == Floor::withoutKnack) {
            world.step();
            return velocity(crate).y;
        }
        Mechanics mechanics{world.native()};
        if (floor == Floor::oneWay) {
            must(mechanics.oneWay().add(ledge));
        } else if (floor == Floor::surface) {
            must(mechanics.surfaces().add(ledge, {.speed = 2}));
        }
        run(world, mechanics, 1);
        EXPECT_TRUE(mechanics.events().landed.empty());
        return velocity(crate).y;
    };
    ASSERT_LT(speedAtFirstTouch(Floor::withoutKnack), -2);
    for (const Floor floor : {Floor::unregistered, Floor::oneWay, Floor::surface}) {
        EXPECT_EQ(speedAtFirstTouch(floor), speedAtFirstTouch(Floor::withoutKnack));
    }
}

TEST(Guest, ListenersAreKeptWhetherSetBeforeOrAfterAttaching) {
    struct Listener : b2ContactListener, b2DestructionListener {
        void PostSolve(b2Contact* /*contact*/, const b2ContactImpulse* /*impulse*/) override { ++solves; }
        void SayGoodbye(b2Joint* /*joint*/) override {}
        void SayGoodbye(b2Fixture* /*fixture*/) override { ++goodbyes; }
        int solves = 0;
        int goodbyes = 0;
    };
    Listener early;
    Listener late;
    World world;
    world.native()->SetDestructionListener(&early);
    {
        Mechanics mechanics{*world.native()};
        ASSERT_OK(mechanics.oneWay().add(world.add(ledgeAt({0, 0}))));
        world.destroy(world.add(crateAt({0, 9})));
        world.native()->SetContactListener(&late);
        world.native()->SetDestructionListener(&late);
        const Body crate = world.add(crateAt({0, -2}, {0, 9}));
        run(world, mechanics, 120);
        EXPECT_NEAR(position(crate).y, 0.5, 0.02);
        world.destroy(crate);
    }
    world.destroy(world.add(crateAt({0, 9})));
    EXPECT_EQ(early.goodbyes, 1);
    EXPECT_EQ(late.goodbyes, 2);
    EXPECT_GT(late.solves, 0);
    EXPECT_EQ(world.native()->GetContactManager().m_contactListener, &late);
}

} // namespace
} // namespace core_tests
