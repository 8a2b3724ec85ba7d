// For a long run, set KNACK_STRESS_COUNT (operations, and steps of the memory test) and KNACK_STRESS_SEED.

#include "helpers/allocations.hpp"
#include "stress/random_game.hpp"

#include <cstdlib>
#include <deque>

namespace stress {
namespace {

int setting(const char* name, int usual) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::stoi(text) : usual;
}

TEST(Stress, AnyOperationsInAnyOrderDoNoHarm) {
    const int count = setting("KNACK_STRESS_COUNT", 10000);
    RandomGame game{static_cast<std::uint64_t>(setting("KNACK_STRESS_SEED", 1))};
    for (int i = 0; i < count; ++i) {
        game.act();
        ASSERT_FALSE(HasFailure()) << "at operation " << i;
    }
    EXPECT_GT(game.accepted(), count / 5);
    EXPECT_GT(game.refused(), count / 20);
    EXPECT_GT(game.eventsRead(), count / 100);
}

TEST(Stress, TheSameCallsGiveTheSameWorldAtOtherAddresses) {
    RandomGame first{2};
    RandomGame second{2};
    for (int i = 0; i < 3000; ++i) {
        first.act();
        second.act();
        ASSERT_EQ(first.hash(), second.hash()) << "at operation " << i;
    }
}

TEST(Stress, MemoryStaysFlatWhileThingsAreSpawnedAndDestroyed) {
    sandbox::World world;
    knack::Mechanics mechanics{world.native()};
    Random random{3};
    std::deque<Body> alive;
    knack::Snapshot snapshot;
    const auto churn = [&](int steps) {
        for (int i = 0; i < steps; ++i) {
            const Vec2 at = random.point({-3, -3}, {3, 3});
            const bool ledge = i % 2 == 0;
            const Body body = alive.emplace_back(world.add({.type = ledge ? BodyType::fixed : BodyType::dynamic,
                                                            .position = at,
                                                            .velocity = ledge ? Vec2{0, 0} : 20.0f * random.direction(),
                                                            .shapes = {{box(2, 0.2f)}}}));
            if (ledge) {
                must(mechanics.oneWay().add(body));
                must(mechanics.surfaces().add(body, {.speed = 1}));
                must(mechanics.projectiles().addTarget(body));
                must(mechanics.setBlastTransmission(body, 0.5f));
            } else if (i % 4 == 1) {
                must(mechanics.projectiles().add(body, {.sticking = knack::Sticking::anyPart}));
            } else {
                setFixedRotation(body, true);
                must(mechanics.characters().control(must(mechanics.characters().add(body)), {.move = 1, .jump = true}));
            }
            if (i % 6 == 0) {
                const Shape zone = world.addShape(body, {.geometry = box(3, 3), .sensor = true});
                must(i % 4 == 0 ? mechanics.fields().addWater(zone) : mechanics.fields().addRadial(zone, {5}));
            }
            if (alive.size() > 12) {
                world.destroy(alive.front());
                alive.pop_front();
            }
            if (i % 10 == 0 && mechanics.save(snapshot)) {
                must(mechanics.step(defaultTimeStep));
                must(mechanics.restore(snapshot));
            }
            must(mechanics.step(defaultTimeStep));
        }
    };
    churn(3000);
    const support::AllocationCounter memory;
    churn(setting("KNACK_STRESS_COUNT", 10000));
    // A leak of one block in a hundred steps would be far above this.
    EXPECT_LT(memory.growth(), 40);
    EXPECT_LT(memory.bytesInLargeBlocks(), 32 * 1024);
}

} // namespace
} // namespace stress
