// Projectiles in company do what each would do alone.

#include "range.hpp"

namespace shooting {
namespace {

constexpr int volleySize = 80;

/// An arrow, and a thin free plate that drifts across its path. Each number has a patch of the world to itself.
Body addDuel(Range& range, int number) {
    Random random{static_cast<unsigned>(number)};
    const int row = number / 8;
    const Vec2 origin{20 * static_cast<float>(number % 8), 12 * static_cast<float>(row)};
    const Vec2 way = direction(random.uniform(-0.3f, 0.3f));
    BodyDef plate = blockDef(origin + random.uniform(2, 5) * way, 0.05f, 3, BodyType::dynamic);
    plate.velocity = {0, random.uniform(-3, 3)};
    range.addTarget(plate, {.hardness = 0});
    return range.launch(arrowDef(origin, random.uniform(40, 110) * way)).body;
}

TEST(Volley, EachArrowHitsWhenAndWhereItWouldAlone) {
    constexpr int steps = 8;
    Range together;
    std::vector<Body> arrows(volleySize);
    for (int i = 0; i < volleySize; ++i) {
        arrows[i] = addDuel(together, i);
    }
    together.run(steps);
    EXPECT_EQ(together.stuck.size(), arrows.size());
    for (int i = 0; i < volleySize; ++i) {
        Range alone;
        const Body arrow = addDuel(alone, i);
        alone.run(steps);
        EXPECT_LT(distance(tipOf(arrows[i]), tipOf(arrow)), 1e-3f) << "arrow " << i;
    }
}

TEST(Volley, AnArrowMeetsOneThatStuckAcrossItsPathEarlierInTheStep) {
    for (const int bystanders : {0, 10}) {
        Range range;
        range.addTarget(blockDef({2.1f, 0}, 1, 1), wood);
        range.shoot(100, {.solid = true});
        range.launch(arrowDef({1.5f, -1.2f}, {0, 100}));
        for (int i = 0; i < bystanders; ++i) {
            range.launch(arrowDef({-10, static_cast<float>(i)}, {-10, 0}));
        }
        range.run(1);
        EXPECT_EQ(range.stuck.size(), 1U);
        EXPECT_EQ(range.bounced.size(), 1U) << bystanders << " bystanders";
    }
}

} // namespace
} // namespace shooting
