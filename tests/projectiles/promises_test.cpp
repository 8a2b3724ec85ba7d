// Bad input, stale handles, determinism and cost.

#include "helpers/allocations.hpp"
#include "range.hpp"

#include <limits>

namespace shooting {
namespace {

constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();
constexpr float endless = std::numeric_limits<float>::infinity();

TEST(ProjectileInput, BadOptionsAreRefusedAndChangeNothing) {
    const std::vector<std::pair<ProjectileOptions, std::string_view>> faults{
        {{.tip = {notANumber, 0}}, "tip"},        {{.tail = {0, endless}}, "tail"},
        {{.tip = {1, 0}, .tail = {1, 0}}, "tip"}, {{.drag = -1}, "drag"},
        {{.maxAngle = 75}, "maxAngle"},           {{.maxDepth = 1.5f}, "maxDepth"},
        {{.breakForce = 0}, "breakForce"},        {{.lifetime = notANumber}, "lifetime"},
    };
    Range range;
    const Shot arrow = range.shoot(10, {.tag = 1});
    const Body other = range.world.add(arrowDef({0, 5}, {1, 0}));
    for (const auto& [options, field] : faults) {
        EXPECT_ERROR(range.projectiles.add(other, options), ErrorCode::invalidArgument, field);
        EXPECT_ERROR(range.projectiles.set(arrow.id, options), ErrorCode::invalidArgument, field);
    }
    EXPECT_FALSE(range.projectiles.find(other));
    EXPECT_EQ(must(range.projectiles.get(arrow.id)).tag, 1U);

    EXPECT_ERROR(range.projectiles.addTarget(other, {.hardness = -1}), ErrorCode::invalidArgument, "hardness");
    EXPECT_ERROR(range.projectiles.addTarget(other, {.minSpeed = endless}), ErrorCode::invalidArgument, "minSpeed");
    EXPECT_ERROR(range.projectiles.setSettings({.maxStuck = 0}), ErrorCode::invalidArgument, "maxStuck");
}

TEST(ProjectileInput, UnusableBodiesAreRefused) {
    Range range;
    Range elsewhere;
    const Shot arrow = range.shoot(10);
    const Shot stranger = elsewhere.shoot(10);
    std::vector<ProjectileId> listed;
    EXPECT_ERROR(range.projectiles.add(Body{}), ErrorCode::invalidArgument, "body");
    EXPECT_ERROR(range.projectiles.add(stranger.body), ErrorCode::invalidArgument, "body");
    EXPECT_ERROR(range.projectiles.add(range.world.add({.type = BodyType::dynamic})), ErrorCode::invalidArgument,
                 "body");
    EXPECT_ERROR(range.projectiles.add(arrow.body), ErrorCode::alreadyRegistered, "body");
    EXPECT_ERROR(range.projectiles.remove(stranger.id), ErrorCode::staleHandle, "projectile");
    EXPECT_ERROR(range.projectiles.stuckIn(Body{}, listed), ErrorCode::invalidArgument, "host");

    ASSERT_OK(range.mechanics.beforeStep(timeStep));
    EXPECT_ERROR(range.projectiles.remove(arrow.id), ErrorCode::wrongPhase);
    ASSERT_OK(range.mechanics.afterStep());
}

TEST(ProjectileInput, TheEndsDefaultToThoseOfTheShapes) {
    Range range;
    const ProjectileOptions options = must(range.projectiles.get(range.shoot(10).id));
    EXPECT_VEC_NEAR(options.tip, arrowTip, 1e-6);
    EXPECT_VEC_NEAR(options.tail, {-1.4f, 0}, 1e-6);
}

TEST(ProjectileInput, ATargetCanBeChangedRemovedAndDestroyed) {
    Range range;
    const Body wall = range.world.add(blockDef({2, 0}, 1, 8));
    TargetId target = must(range.projectiles.addTarget(wall, wood));
    EXPECT_ERROR(range.projectiles.addTarget(shape(wall)), ErrorCode::alreadyRegistered, "shapes");
    EXPECT_EQ(range.projectiles.findTarget(shape(wall)), target);
    ASSERT_OK(range.projectiles.set(target, steel));
    EXPECT_EQ(must(range.projectiles.get(target)).hardness, steel.hardness);

    ASSERT_OK(range.projectiles.remove(target));
    EXPECT_ERROR(range.projectiles.get(target), ErrorCode::staleHandle, "target");
    range.shoot(10);
    range.runUntilStuck();

    target = must(range.projectiles.addTarget(wall, wood));
    range.world.destroy(wall);
    EXPECT_ERROR(range.projectiles.set(target, steel), ErrorCode::staleHandle, "target");
}

/// Arrows of every kind rain on crates, while the game destroys things and pulls arrows out.
class Battle {
public:
    Battle(std::uint64_t seed, int workers) : range_{WorldOptions{.workers = workers}}, random_{seed} {
        range_.addTarget({.position = {0, -0.5f}, .shapes = {{box(200, 1)}}});
        must(range_.projectiles.setSettings({.maxStuck = 12}));
    }

    std::uint64_t play() {
        for (int step = 0; step < 240; ++step) {
            act();
            range_.run(1);
            checkEvents();
        }
        EXPECT_GT(range_.stuck.size(), 20U);
        EXPECT_GT(range_.released.size(), 10U);
        for (const Body body : range_.world.bodies()) {
            EXPECT_LT(length(velocity(body)), 150);
        }
        return range_.world.hash() + range_.bounced.size() + 1000 * range_.released.size();
    }

private:
    void act() {
        const std::vector<Body> bodies = range_.world.bodies();
        const Body chosen = bodies[random_.integer(0, static_cast<int>(bodies.size()) - 1)];
        const int action = random_.integer(0, 9);
        if (action == 0 && !same(chosen, bodies[0])) {
            range_.world.destroy(chosen);
        } else if (action == 1 && range_.projectiles.stuck(range_.projectiles.find(chosen))) {
            must(range_.projectiles.release(range_.projectiles.find(chosen)));
        } else if (action == 2) {
            const BodyDef crate = blockDef(random_.point({-6, 1}, {6, 3}), 1, 0.3f, BodyType::dynamic);
            range_.addTarget(crate, {.hardness = random_.logUniform(0.1f, 20), .pierceable = random_.chance()});
        } else if (action > 5) {
            const Vec2 start = random_.point({-6, 6}, {6, 9});
            range_.launch(arrowDef(start, random_.point({-15, -60}, {15, -20})),
                          {.attachment = random_.pick({Attachment::weld, Attachment::merge, Attachment::freeze}),
                           .solid = random_.chance(),
                           .breakForce = random_.logUniform(10, 1e4f),
                           .lifetime = random_.uniform(0.1f, 4),
                           .disposal = random_.pick({Disposal::drop, Disposal::destroy})});
        }
    }

    void checkEvents() const {
        const auto check = [&](const auto& list) {
            for (const Impact& event : list) {
                EXPECT_TRUE(same(event.body, Body{}) || range_.world.exists(event.body));
                EXPECT_TRUE(same(event.target, Body{}) || range_.world.exists(event.target));
            }
        };
        const Events events = range_.mechanics.events();
        check(events.stuck);
        check(events.bounced);
        check(events.pierced);
        check(events.released);
    }

    Range range_;
    Random random_;
};

TEST(ProjectilePromises, ABattleLeavesNothingDanglingAndRepeatsBitForBit) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        Battle alone{seed, 1};
        Battle threaded{seed, 3};
        EXPECT_EQ(alone.play(), threaded.play()) << seed;
    }
}

TEST(ProjectilePromises, AWarmStepAllocatesNothing) {
    Range range;
    range.addTarget(blockDef({3, 0}, 0.1f, 20), {.hardness = 1, .pierceable = true});
    range.addTarget(blockDef({6, 0}, 1, 20));
    std::vector<Shot> arrows;
    for (const Attachment attachment : {Attachment::weld, Attachment::merge, Attachment::freeze}) {
        arrows.push_back(range.shoot(60, {.attachment = attachment, .solid = true, .breakForce = 1e4f}));
    }
    arrows.push_back(range.shoot(60, {.sticking = Sticking::never}));

    std::int64_t allocations = 0;
    for (int round = 0; round < 3; ++round) {
        for (std::size_t i = 0; i < arrows.size(); ++i) {
            setPose(arrows[i].body, {{0, 2 * static_cast<float>(i)}});
            setVelocity(arrows[i].body, {60, 0});
            setAngularVelocity(arrows[i].body, 0);
        }
        const support::AllocationCounter counter;
        for (int step = 0; step < 20; ++step) {
            must(range.mechanics.step(timeStep));
        }
        for (std::size_t i = 0; i < 3; ++i) {
            must(range.projectiles.release(arrows[i].id));
        }
        allocations = counter.count();
    }
    EXPECT_EQ(allocations, 0);
}

} // namespace
} // namespace shooting
