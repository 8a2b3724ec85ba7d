// Projectiles and blasts in look-aheads and snapshots.

#include "game.hpp"

namespace lookahead_test {
namespace {

Body addArrow(Game& game, Vec2 at, Vec2 velocity, const ProjectileOptions& options = {}) {
    const Body arrow = game.world.add({.type = BodyType::dynamic,
                                       .position = at,
                                       .velocity = velocity,
                                       .angularDamping = 3,
                                       .shapes = {{levels::Polygon{{{-1.4f, 0}, {0, -0.1f}, {0.6f, 0}, {0, 0.1f}}}}}});
    must(game.mechanics.projectiles().add(arrow, options));
    return arrow;
}

Body addPlank(Game& game, float x, BodyType type = BodyType::fixed) {
    return game.world.add({.type = type, .position = {x, 2}, .shapes = {{box(2, 4)}}});
}

constexpr std::array attachments{Attachment::weld, Attachment::merge, Attachment::freeze};

TEST_P(EveryMode, AnArrowSticksWhereTheVetoLetsItAndStaysFreeInThePresent) {
    Game game;
    const Body curtain = addPlank(game, 0);
    const Body plank = addPlank(game, 6, BodyType::dynamic);
    const std::array arrow{addArrow(game, {-6, 3}, {40, 0}, {.tag = 7})};
    must(game.mechanics.projectiles().setVeto([&](const Impact& impact) {
        return same(impact.target, curtain) && same(impact.body, arrow[0]) ? Ruling::pass : Ruling::allow;
    }));

    const Forecast forecast = lookAhead(game, {.steps = 40, .follow = arrow});
    ASSERT_EQ(forecast.events.stuck.size(), 1U);
    const StuckEvent& stuck = forecast.events.stuck[0];
    EXPECT_TRUE(same(stuck.body, arrow[0]) && same(stuck.target, plank) && same(stuck.shape, sandbox::shape(plank)));
    EXPECT_EQ(stuck.projectile, game.mechanics.projectiles().find(arrow[0]));
    EXPECT_FALSE(game.mechanics.projectiles().stuck(stuck.projectile));
    expectComesTrue(game, forecast, 0.005f);
    EXPECT_TRUE(game.mechanics.projectiles().stuck(stuck.projectile));
}

// The host is outside the vicinity, and the arrow's tail inside it.
TEST_P(EveryMode, StuckArrowsHoldUntilPulledOutInTheLookAheadAlone) {
    for (const Attachment attachment : attachments) {
        for (const BodyType type : {BodyType::fixed, BodyType::dynamic}) {
            Game game;
            const Body plank = addPlank(game, 11.5f, type);
            const Body arrow = addArrow(game, {5, 3}, {30, 0}, {.attachment = attachment, .solid = true});
            const ProjectileId id = game.mechanics.projectiles().find(arrow);
            game.run(60);
            const auto pull = [&](Future& future) {
                if (future.step() == 10) {
                    EXPECT_OK(future.mechanics().projectiles().release(id));
                }
            };
            const Forecast forecast = lookAhead(game, {.steps = 20, .eachStep = pull});
            ASSERT_EQ(forecast.events.released.size(), 1U);
            ASSERT_EQ(forecast.eventsByStep[11].released.size(), 1U);
            EXPECT_TRUE(same(forecast.events.released[0].target, plank));
            game.run(1);
            EXPECT_TRUE(game.mechanics.projectiles().stuck(id));
        }
    }
}

TEST_P(EveryMode, ABlastIsTriedWithItsCover) {
    Game game;
    addPlank(game, -3);
    const std::array crates{game.crate({3, 0.5f}), game.crate({-6, 0.5f})};
    game.run(60);
    const BlastOptions blast{.origin = {0, 0.3f}, .area = disc(8), .impulse = 200};
    const auto setOff = [&](Future& future) { must(future.mechanics().blast(blast)); };
    const Forecast forecast = lookAhead(game, {.steps = 30, .follow = crates, .start = setOff});
    EXPECT_GT(forecast.tracks[0].poses.back().position.x, 4);
    EXPECT_NEAR(forecast.tracks[1].poses.back().position.x, -6, 1e-3);

    const std::span<const BlastHit> real = must(game.mechanics.blast(blast));
    ASSERT_EQ(forecast.eventsByStep[1].blastHits.size(), real.size());
    for (std::size_t i = 0; i < real.size(); ++i) {
        const BlastHit& hit = forecast.events.blastHits[i];
        EXPECT_TRUE(same(hit.body, real[i].body) && same(hit.shapes[0].shape, real[i].shapes[0].shape));
        EXPECT_EQ(hit.shot, real[i].shot);
    }
    expectComesTrue(game, forecast, 0.02f);
}

TEST(LookAhead, ABodyDestroyedInsideIsStillHitByABlastQueriedBefore) {
    Game game;
    const Body crate = game.crate({3, 0.5f});
    BlastResult result;
    ASSERT_OK(game.mechanics.queryBlast({.origin = {0, 1}, .area = disc(8), .impulse = 200}, result));
    game.lookAhead({.steps = 1, .start = [&](Future&) { game.world.destroy(crate); }});
    ASSERT_OK(game.mechanics.applyBlast(result));
    EXPECT_GT(sandbox::velocity(crate).x, 1);
}

TEST(Snapshots, TakeArrowsOutAndPutThemBackEvenOnceKnackHasDestroyedThem) {
    for (const Attachment attachment : attachments) {
        Game game;
        addPlank(game, 6, attachment == Attachment::freeze ? BodyType::fixed : BodyType::dynamic);
        const ProjectileId id = game.mechanics.projectiles().find(
            addArrow(game, {0, 3}, {30, 0}, {.attachment = attachment, .lifetime = 1, .disposal = Disposal::destroy}));
        std::array<Snapshot, 3> moments;
        std::array<std::uint64_t, 3> hashes{};
        for (std::size_t i = 0; i < moments.size(); ++i) {
            must(game.mechanics.save(moments[i]));
            hashes[i] = game.hashAfter(45);
        }
        for (const std::size_t i : {1, 0, 2, 1}) {
            ASSERT_OK(game.mechanics.restore(moments[i]));
            EXPECT_EQ(game.mechanics.projectiles().stuck(id).has_value(), i == 1);
            EXPECT_EQ(static_cast<bool>(game.mechanics.projectiles().get(id)), i != 2);
            EXPECT_EQ(game.hashAfter(45), hashes[i]);
        }
    }
}

} // namespace
} // namespace lookahead_test
