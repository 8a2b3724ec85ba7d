// Knack is a good guest in a world that the game already has.

#include "core/game.hpp"

#include <atomic>
#include <optional>

namespace core_tests {
namespace {

TEST(Guest, WithNothingRegisteredTheSimulationIsBitIdentical) {
    World plain;
    World attached;
    addRain(plain, 80);
    addRain(attached, 80);
    Mechanics mechanics{attached.native()};
    for (int i = 0; i < 200; ++i) {
        plain.step();
        run(attached, mechanics, 1);
        ASSERT_EQ(plain.hash(), attached.hash()) << "at step " << i;
    }
}

TEST(Guest, TheGameCanTakeTheStepItself) {
    const auto hashAfter = [](bool ownStep) {
        World world;
        Mechanics mechanics{world.native()};
        must(mechanics.oneWay().add(world.add(ledgeAt({0, 0}))));
        const Body crate = world.add(crateAt({0, -2}, {0, 9}));
        for (int i = 0; i < 120; ++i) {
            must(ownStep ? mechanics.beforeStep(defaultTimeStep) : mechanics.step(defaultTimeStep));
            if (ownStep) {
                world.step();
                must(mechanics.afterStep());
            }
        }
        EXPECT_NEAR(position(crate).y, 0.5, 0.02);
        return world.hash();
    };
    EXPECT_EQ(hashAfter(true), hashAfter(false));
}

TEST(Guest, TheGamesListenersHearTheSameWithKnackAttachedAndAfterItDetaches) {
    const auto heard = [](bool attach) {
        std::atomic<int> preSolves = 0;
        int begins = 0;
        int ends = 0;
        World world;
        world.setHooks({.preSolve = [&](const Contact&) { return ++preSolves > 0; },
                        .beginContact = [&](Shape, Shape) { ++begins; },
                        .endContact = [&](Shape, Shape) { ++ends; }});
        addRain(world, 30);
        if (attach) {
            Mechanics mechanics{world.native(), world.callbacks()};
            run(world, mechanics, 40);
        } else {
            world.run(40);
        }
        world.run(60);
        EXPECT_GT(ends, 0);
        return std::tuple{preSolves.load(), begins, ends, world.hash()};
    };
    EXPECT_EQ(heard(true), heard(false));
}

TEST(Guest, EitherSidesVetoWins) {
    World world;
    Body refused{};
    Body filtered{};
    const auto involves = [](Shape a, Shape b, Body body) {
        return knack::same(bodyOf(a), body) || knack::same(bodyOf(b), body);
    };
    world.setHooks(
        {.preSolve = [&](const Contact& contact) { return !involves(contact.shapeA, contact.shapeB, refused); },
         .filter = [&](Shape a, Shape b) { return !involves(a, b, filtered); }});
    Mechanics mechanics{world.native(), world.callbacks()};
    ASSERT_OK(mechanics.oneWay().add(world.add(ledgeAt({0, 0}, 12))));
    refused = world.add(crateAt({-4, 1}));
    filtered = world.add(crateAt({0, 1}));
    const Body jumper = world.add(crateAt({4, -2}, {0, 8}));
    int landings = 0;
    for (int i = 0; i < 100; ++i) {
        run(world, mechanics, 1);
        landings += static_cast<int>(mechanics.events().landed.size());
    }
    EXPECT_LT(position(refused).y, -5);
    EXPECT_LT(position(filtered).y, -5);
    EXPECT_NEAR(position(jumper).y, 0.5, 0.02);
    EXPECT_EQ(landings, 1);
}

TEST(Guest, UserDataAndMaterialsAreAsTheGameLeftThemAfterDetaching) {
    World world;
    int mine = 0;
    const Body ledge = world.add(ledgeAt({0, 0}, 40));
    const Body crate = world.add(crateAt({0, 0.5f}));
    setUserData(ledge, &mine);
    setUserData(shape(ledge), &mine);
    {
        Mechanics mechanics{world.native()};
        ASSERT_OK(mechanics.oneWay().add(ledge));
        ASSERT_OK(mechanics.surfaces().add(ledge, {.speed = 2, .friction = 1}));
        run(world, mechanics, 60);
        EXPECT_NEAR(velocity(crate).x, 2, 0.01);
        EXPECT_EQ(userData(shape(ledge)), &mine);
    }
    const Body jumper = world.add(crateAt({-5, -2}, {0, 9}));
    world.run(20);
    EXPECT_LT(position(jumper).y, -0.9f);
    world.run(40);
    EXPECT_NEAR(velocity(crate).x, 0, 0.01);
    EXPECT_EQ(friction(shape(ledge)), 0.6f);
    EXPECT_EQ(userData(ledge), &mine);
    EXPECT_EQ(userData(shape(ledge)), &mine);
}

TEST(Guest, AttachesToAWorldThatIsAlreadyRunning) {
    World world;
    const Body ledge = world.add(ledgeAt({0, 0}, 40));
    const Body crate = world.add(crateAt({0, 1}));
    world.run(120);
    ASSERT_FALSE(isAwake(crate));
    Mechanics mechanics{world.native()};
    ASSERT_OK(mechanics.oneWay().add(ledge));
    ASSERT_OK(mechanics.surfaces().add(ledge, {.speed = 2}));
    run(world, mechanics, 60);
    EXPECT_VEC_NEAR(velocity(crate), {2, 0}, 0.01);
    ASSERT_OK(mechanics.oneWay().dropThrough(crate));
    run(world, mechanics, 60);
    EXPECT_LT(position(crate).y, -3);
}

TEST(Guest, TwoWorldsKeepTheirOwnRegistrationsAndHandles) {
    World first;
    World second;
    Mechanics one{first.native()};
    Mechanics two{second.native()};
    const Body ledge = first.add(ledgeAt({0, 0}));
    const auto floor = one.oneWay().add(ledge);
    const auto ceiling = two.oneWay().add(second.add(ledgeAt({0, 0})), {.facing = {0, -1}});
    const Body held = first.add(crateAt({0, 1}));
    const Body falling = second.add(crateAt({0, 1}));
    for (int i = 0; i < 60; ++i) {
        run(first, one, 1);
        run(second, two, 1);
    }
    EXPECT_NEAR(position(held).y, 0.5, 0.02);
    EXPECT_LT(position(falling).y, -3);
    EXPECT_ERROR(two.oneWay().remove(*floor), ErrorCode::staleHandle);
    EXPECT_ERROR(two.oneWay().add(ledge), ErrorCode::invalidArgument, "shapes");
    EXPECT_OK(two.oneWay().remove(*ceiling));
}

TEST(Guest, ANewMechanicsCanReplaceAnOldOneInPlace) {
    World world;
    int begins = 0;
    world.setHooks({.beginContact = [&](Shape, Shape) { ++begins; }});
    const Body ledge = world.add(ledgeAt({0, 0}));
    Mechanics mechanics{world.native()};
    ASSERT_OK(mechanics.oneWay().add(ledge, {.facing = {0, -1}}));
    run(world, mechanics, 1);
    mechanics = Mechanics{world.native()};
    ASSERT_OK(mechanics.oneWay().add(ledge));
    const Body crate = world.add(crateAt({0, -2}, {0, 9}));
    run(world, mechanics, 120);
    EXPECT_NEAR(position(crate).y, 0.5, 0.02);
    EXPECT_GT(begins, 0);
}

} // namespace
} // namespace core_tests
