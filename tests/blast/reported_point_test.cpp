// A blast at a point that Knack reports goes off on the side that was touched, even of a wall with no thickness.

#include "helpers/checks.hpp"

#include <knack/knack.hpp>
#include <sandbox/sandbox.hpp>

namespace reported_points {
namespace {

using namespace sandbox;

enum class Wall { edge, chains, foil };

/// A wall at a random place and angle, with a witness on either side of it. Shots come from its −x side.
class Yard {
public:
    Yard(Wall kind, int seed, float wallSpeed = 0) : random_{static_cast<std::uint64_t>(seed)} {
        const float range = random_.pick({30.0f, 1000.0f});
        BodyDef def{.type = wallSpeed != 0 ? BodyType::kinematic : BodyType::fixed,
                    .position = random_.point({-range, -range}, {range, range}),
                    .angle = random_.angle(),
                    .shapes = {{box(0.03f, 20)}}};
        if (kind == Wall::edge) {
            def.shapes[0].geometry = knack::levels::Edge{{0, 10}, {0, -10}};
        } else if (kind == Wall::chains) {
            def.shapes[0].geometry =
                knack::levels::Chain{.points = {{0, 10}, {0, 3}, {0, -10}}, .sides = knack::levels::Sides::both};
        }
        def.velocity = wallSpeed * direction(def.angle);
        wall = world.add(def);
        near_ = world.add({.position = worldPoint(wall, {-3, 4}), .shapes = {{box(0.5f, 0.5f)}}});
        far_ = world.add({.position = worldPoint(wall, {3, 4}), .shapes = {{box(0.5f, 0.5f)}}});
        const float heading = def.angle + random_.uniform(-0.5f, 0.5f);
        rocket = world.add({.type = BodyType::dynamic,
                            .position = def.position - 2 * direction(heading),
                            .angle = heading,
                            .velocity = random_.uniform(20, 60) * direction(heading),
                            .shapes = {{box(0.6f, 0.1f)}}});
    }

    void expectSafe(Vec2 point, const char* source) {
        knack::BlastResult blast;
        ASSERT_OK(mechanics.queryBlast({.origin = point, .area = knack::disc(12), .shooter = rocket}, blast));
        EXPECT_NE(blast.find(near_), nullptr) << source;
        EXPECT_EQ(blast.find(far_), nullptr) << source;
    }

    /// Steps until the list that `eventsOf` picks has an event, and checks its point.
    template <typename EventsOf>
    void expectSafeEvent(EventsOf eventsOf, const char* source) {
        for (int step = 0; step < 30; ++step) {
            must(mechanics.step(defaultTimeStep));
            if (const auto events = eventsOf(mechanics.events()); !events.empty()) {
                expectSafe(events[0].point, source);
                return;
            }
        }
        ADD_FAILURE() << "no event: " << source;
    }

    World world{{.gravity = {0, 0}}};
    knack::Mechanics mechanics{world.native()};
    Body wall{};
    Body rocket{};

private:
    Random random_;
    Body near_{};
    Body far_{};
};

class ReportedPoint : public testing::TestWithParam<Wall> {
protected:
    static constexpr int seeds = 20;
};

TEST_P(ReportedPoint, OfAPreviewIsSafe) {
    for (int seed = 0; seed < seeds; ++seed) {
        Yard yard{GetParam(), seed};
        knack::Preview preview;
        for (const char* source : {"a plain body", "a ray", "a projectile"}) {
            const bool ray = std::string_view{source} == "a ray";
            ASSERT_OK(yard.mechanics.preview(yard.rocket, velocity(yard.rocket), preview, {.ray = ray}));
            ASSERT_FALSE(preview.hits().empty());
            yard.expectSafe(preview.hits()[0].point, source);
            if (ray) {
                must(yard.mechanics.projectiles().add(yard.rocket));
            }
        }
    }
}

TEST_P(ReportedPoint, OfAProjectilesEventIsSafeThoughTheWallMoves) {
    for (int seed = 0; seed < seeds; ++seed) {
        const float wallSpeed = static_cast<float>(seed % 3 - 1) * 4;
        Yard sticking{GetParam(), seed, wallSpeed};
        const auto id = must(sticking.mechanics.projectiles().add(sticking.rocket));
        sticking.expectSafeEvent([](const knack::Events& events) { return events.stuck; }, "stuck");
        ASSERT_OK(sticking.mechanics.projectiles().release(id));
        sticking.expectSafeEvent([](const knack::Events& events) { return events.released; }, "released");

        Yard bouncing{GetParam(), seed, wallSpeed};
        must(bouncing.mechanics.projectiles().add(bouncing.rocket, {.sticking = knack::Sticking::never}));
        bouncing.expectSafeEvent([](const knack::Events& events) { return events.bounced; }, "bounced");

        Yard piercing{GetParam(), seed, wallSpeed};
        must(piercing.mechanics.projectiles().add(piercing.rocket));
        must(piercing.mechanics.projectiles().addTarget(piercing.wall, {.pierceable = true}));
        piercing.expectSafeEvent([](const knack::Events& events) { return events.pierced; }, "pierced");
    }
}

TEST_P(ReportedPoint, OfALookAheadOrOfAnotherBlastIsSafe) {
    for (int seed = 0; seed < seeds; ++seed) {
        Yard yard{GetParam(), seed};
        knack::LookAheadBuffer buffer;
        const auto forecast = must(yard.mechanics.lookAhead({.steps = 20, .follow = yard.rocket}, buffer));
        ASSERT_FALSE(forecast.tracks[0].contacts.empty());
        yard.expectSafe(forecast.tracks[0].contacts[0].point, "a track's contact");

        for (const knack::BlastArea& area : {knack::disc(5), knack::beam(5, velocity(yard.rocket), 0.5f)}) {
            knack::BlastResult first;
            ASSERT_OK(yard.mechanics.queryBlast({.origin = position(yard.rocket), .area = area, .shooter = yard.rocket},
                                                first));
            ASSERT_NE(first.find(yard.wall), nullptr);
            yard.expectSafe(first.find(yard.wall)->point, "a blast's hit");
            yard.expectSafe(first.find(yard.wall)->shapes[0].point, "a blast's hit on a shape");
        }
    }
}

// The rocket's nose has sunk through the wall, and touches a crate that stands just behind it.
TEST(ReportedPointOnACrate, IsOnTheRocketsSideOfAnEdge) {
    for (const bool lookAhead : {false, true}) {
        World world{{.gravity = {0, 0}}};
        knack::Mechanics mechanics{world.native()};
        world.add({.shapes = {{knack::levels::Edge{{0, 10}, {0, -10}}}}});
        world.add({.position = {0.502f, 0}, .shapes = {{box(1, 1)}}});
        const Body rocket = world.add(
            {.type = BodyType::dynamic, .position = {-0.296f, 0}, .velocity = {20, 0}, .shapes = {{circle(0.3f)}}});
        std::vector<Vec2> points;
        if (lookAhead) {
            knack::LookAheadBuffer buffer;
            const auto forecast = must(mechanics.lookAhead({.steps = 1, .follow = rocket}, buffer));
            for (const knack::TrackContact& contact : forecast.tracks[0].contacts) {
                points.push_back(contact.point);
            }
            knack::Preview preview;
            ASSERT_OK(mechanics.preview(rocket, velocity(rocket), preview, {.bounces = 1}));
            points.push_back(preview.hits().empty() ? Vec2{1, 0} : preview.hits()[0].point);
            ASSERT_EQ(points.size(), 3U);
        } else {
            must(mechanics.projectiles().add(rocket, {.sticking = knack::Sticking::never}));
            must(mechanics.projectiles().setVeto([](const knack::Impact& impact) {
                return position(impact.target).x == 0 ? knack::Ruling::pass : knack::Ruling::allow;
            }));
            must(mechanics.step(defaultTimeStep));
            ASSERT_EQ(mechanics.events().bounced.size(), 1U);
            points.push_back(mechanics.events().bounced[0].point);
        }
        for (const Vec2 point : points) {
            EXPECT_LT(point.x, -1e-4f);
            EXPECT_GT(point.x, -0.01f);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Walls, ReportedPoint, testing::Values(Wall::edge, Wall::chains, Wall::foil));

} // namespace
} // namespace reported_points
