#include "helpers/allocations.hpp"
#include "helpers/checks.hpp"

#include <knack/knack.hpp>
#include <sandbox/sandbox.hpp>

namespace {

using namespace sandbox;

TEST(Allocation, WarmStepsAndQueriesOfEveryMechanicAllocateNothing) {
    World world;
    knack::Mechanics mechanics{world.native()};
    for (int i = -4; i <= 4; ++i) {
        for (const float y : {0.0f, 2.0f}) {
            const Body tile =
                world.add({.position = {2 * static_cast<float>(i), y - 0.25f}, .shapes = {{box(2, 0.5f)}}});
            must(mechanics.oneWay().add(tile));
            must(mechanics.surfaces().add(tile, {.speed = 2}));
        }
    }
    const Body player = world.add({.type = BodyType::dynamic, .fixedRotation = true, .shapes = {{box(1, 1.5f)}}});
    const Body arrow = world.add({.type = BodyType::dynamic, .shapes = {{box(1, 0.1f)}}});
    const knack::ProjectileId shot = must(mechanics.projectiles().add(arrow));
    knack::Preview preview;
    knack::BlastResult result;
    std::size_t events = 0;
    bool allWent = true;

    const auto round = [&] {
        static_cast<void>(mechanics.projectiles().release(shot));
        setPose(player, {{-6, 0.76f}, 0});
        setVelocity(player, {2, 7});
        setPose(arrow, {{6, 6}, -pi / 2});
        setVelocity(arrow, {0, -20});
        for (int i = 0; i < 120; ++i) {
            const knack::BlastOptions blast{.origin = {0, 4}, .area = knack::disc(9), .impulse = 0.1f};
            allWent = allWent && mechanics.step(defaultTimeStep) && mechanics.queryBlast(blast, result) &&
                      mechanics.blast(blast) && mechanics.preview(player, {3, 8}, preview, {.bounces = 2}) &&
                      knack::aimWithSpeed(*mechanics.flightOf(player), {5, 5}, 20) && !result.outline().empty();
            if (i == 90) {
                allWent = allWent && mechanics.supportOf(player) && mechanics.oneWay().dropThrough(player);
            }
            events += mechanics.events().landed.size() + mechanics.events().stuck.size();
        }
    };
    for (int i = 0; i < 3; ++i) {
        round();
    }
    events = 0;
    const support::AllocationCounter allocations;
    round();
    EXPECT_EQ(allocations.count(), 0);
    EXPECT_TRUE(allWent);
    EXPECT_GE(events, 2U);
}

} // namespace
