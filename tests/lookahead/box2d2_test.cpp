// Snapshots and look-ahead among Box2D 2.4's listeners and pointers.

#include "game.hpp"

namespace lookahead_test {
namespace {

TEST(Snapshots, LeaveListenersAloneAndTellThemNothing) {
    struct Counter : b2ContactListener, b2DestructionListener, b2ContactFilter {
        void BeginContact(b2Contact*) override { ++heard; }
        void EndContact(b2Contact*) override { ++heard; }
        void SayGoodbye(b2Joint*) override { ++heard; }
        void SayGoodbye(b2Fixture*) override { ++heard; }
        int heard = 0;
    } counter;
    Game game;
    const Body crate = game.crate({0, 1});
    const Snapshot snapshot = saved(game);
    game.world.native()->SetContactListener(&counter);
    game.world.native()->SetDestructionListener(&counter);
    game.world.native()->SetContactFilter(&counter);
    game.crate({5, 1});
    game.run(30);
    ASSERT_EQ(counter.heard, 2);

    ASSERT_OK(game.mechanics.restore(snapshot));
    EXPECT_EQ(counter.heard, 2);
    EXPECT_EQ(game.world.native()->GetContactManager().m_contactFilter, &counter);
    game.run(30);
    game.world.destroy(crate);
    EXPECT_EQ(counter.heard, 5);
}

TEST_P(EveryMode, AFarChainKeepsItsOwnVertices) {
    Game game;
    const Body hill =
        game.world.add({.position = {500, 0}, .shapes = {{levels::Chain{.points = {{5, 0}, {0, 1}, {-5, 0}}}}}});
    const auto* chain = static_cast<const b2ChainShape*>(sandbox::shape(hill)->GetShape());
    const b2Vec2* vertices = chain->m_vertices;
    const std::array shot{game.ball({0, 2})};
    lookAhead(game, {.steps = 5, .follow = shot});
    EXPECT_EQ(chain->m_vertices, vertices);
}

} // namespace
} // namespace lookahead_test
