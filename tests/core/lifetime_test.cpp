// Nothing dangles, and bad calls are refused.

#include "core/game.hpp"

#include <limits>
#include <mutex>
#include <set>
#include <unordered_set>

namespace core_tests {
namespace {

bool jumpsThrough(World& world, Mechanics& mechanics) {
    const Body crate = world.add(crateAt({0, -2}, {0, 9}));
    run(world, mechanics, 40);
    const bool through = position(crate).y > 0;
    world.destroy(crate);
    return through;
}

TEST(Lifetime, AHandleGoesStaleWithItsBodyAndItsSuccessorInheritsNothing) {
    World world;
    Mechanics mechanics{world.native()};
    const Body ledge = world.add(ledgeAt({0, 0}));
    const auto old = mechanics.oneWay().add(ledge);
    ASSERT_TRUE(jumpsThrough(world, mechanics));
    world.destroy(ledge);
    const Body successor = world.add(ledgeAt({0, 0}));
    EXPECT_ERROR(mechanics.oneWay().get(*old), ErrorCode::staleHandle, "platform");
    EXPECT_FALSE(jumpsThrough(world, mechanics));
    ASSERT_OK(mechanics.oneWay().add(successor));
    EXPECT_ERROR(mechanics.oneWay().remove(*old), ErrorCode::staleHandle);
    EXPECT_ERROR(mechanics.oneWay().remove({}), ErrorCode::staleHandle);
}

TEST(Lifetime, AShapeThatIsDestroyedSilentlyIsNoticed) {
    World world;
    Mechanics mechanics{world.native()};
    const Body ledge = world.add(ledgeAt({0, 0}));
    const auto id = mechanics.oneWay().add(shape(ledge));
    world.destroy(shape(ledge));
    EXPECT_ERROR(mechanics.oneWay().get(*id), ErrorCode::staleHandle);
    world.addShape(ledge, {box(5, 0.4f)});
    EXPECT_ERROR(mechanics.oneWay().get(*id), ErrorCode::staleHandle);
    EXPECT_FALSE(jumpsThrough(world, mechanics));
}

TEST(Lifetime, AReplacementInheritsNothingHoweverLittleItDiffers) {
    using knack::levels::Chain;
    using knack::levels::Geometry;
    Chain terrain;
    for (int i = 0; i < 40; ++i) {
        terrain.points.push_back({20.0f - i, 0});
    }
    std::vector<std::pair<Geometry, Geometry>> swaps{{terrain, terrain}};
    for (std::size_t i = 0; i < terrain.points.size(); ++i) {
        Chain dented = terrain;
        dented.points[i].y = -0.001f;
        swaps.emplace_back(terrain, dented);
    }
    // These two have the same centroid and the same first corner.
    swaps.emplace_back(knack::levels::Polygon{{{2, 0}, {0, 1}, {-2, 0}, {0, -1}}},
                       knack::levels::Polygon{{{2, 0}, {0, 2}, {-2, 0}, {0, -2}}});
    for (const auto& [before, after] : swaps) {
        World world;
        Mechanics mechanics{world.native()};
        const Body ground = world.add({.shapes = {{before}}});
        const auto id = must(mechanics.projectiles().addTarget(ground));
        world.destroy(shape(ground));
        const Shape successor = world.addShape(ground, {after});
        EXPECT_FALSE(mechanics.projectiles().findTarget(successor));
        EXPECT_ERROR(mechanics.projectiles().get(id), ErrorCode::staleHandle);
    }
}

TEST(Lifetime, ForgetCoversAnIdenticalReplacement) {
    World world;
    Mechanics mechanics{world.native()};
    const Body ledge = world.add(ledgeAt({0, 0}));
    const auto id = mechanics.oneWay().add(ledge);
    ASSERT_OK(mechanics.forget(shape(ledge)));
    world.destroy(shape(ledge));
    world.addShape(ledge, ledgeAt({0, 0}).shapes[0]);
    EXPECT_ERROR(mechanics.oneWay().get(*id), ErrorCode::staleHandle);
    EXPECT_FALSE(jumpsThrough(world, mechanics));
}

TEST(Lifetime, RidersAndPlatformsCanBeDestroyedAtAnyStepOfAJump) {
    for (int at = 0; at < 100; at += 3) {
        World world;
        Mechanics mechanics{world.native()};
        const Body ledge = world.add(ledgeAt({0, 0}));
        ASSERT_OK(mechanics.oneWay().add(ledge));
        const Body crate = world.add(crateAt({0, -2}, {0, 8}));
        run(world, mechanics, at);
        world.destroy(at % 2 == 0 ? crate : ledge);
        // What takes its address starts afresh.
        const Body fresh = world.add(crateAt({at % 2 == 0 ? 0.0f : 9.0f, 0.6f}));
        run(world, mechanics, 40);
        EXPECT_EQ(position(fresh).y > 0.45f, at % 2 == 0) << at;
        EXPECT_FALSE(mechanics.oneWay().isPassing(at % 2 == 0 ? fresh : crate)) << at;
    }
}

TEST(Refusals, ABadStepChangesNothing) {
    World world;
    world.add(crateAt({0, 0}));
    Mechanics mechanics{world.native()};
    const std::uint64_t before = world.hash();
    for (const float bad :
         {0.0f, -1.0f, std::numeric_limits<float>::infinity(), std::numeric_limits<float>::quiet_NaN()}) {
        EXPECT_ERROR(mechanics.step(bad), ErrorCode::invalidArgument, "timeStep");
    }
    EXPECT_ERROR(mechanics.setStepping({.timeStep = 0.01f, .subSteps = 0}), ErrorCode::invalidArgument, "subSteps");
    EXPECT_EQ(mechanics.step(-1).error().message(), "timeStep: must be above 0");
    EXPECT_EQ(mechanics.stepping().timeStep, defaultTimeStep);
    EXPECT_EQ(world.hash(), before);
}

TEST(Refusals, PhasesMustBePairedAndCallsDuringTheStepAreRefused) {
    World world;
    std::optional<Mechanics> mechanics;
    std::mutex mutex;
    std::vector<ErrorCode> answers;
    world.setHooks({.preSolve = [&](const Contact& contact) {
        const std::scoped_lock lock{mutex};
        answers.push_back(mechanics->oneWay().add(contact.shapeA).error().code);
        answers.push_back(mechanics->supportOf(bodyOf(contact.shapeB)).error().code);
        answers.push_back(mechanics->step(defaultTimeStep).error().code);
        answers.push_back(mechanics->afterStep().error().code);
        return true;
    }});
    mechanics.emplace(world.native(), world.callbacks());
    world.add(ledgeAt({0, 0}));
    world.add(crateAt({0, 0.5f}));
    run(world, *mechanics, 1);
    EXPECT_EQ(answers, std::vector(4, ErrorCode::wrongPhase));

    EXPECT_ERROR(mechanics->afterStep(), ErrorCode::wrongPhase);
    ASSERT_OK(mechanics->beforeStep(defaultTimeStep));
    EXPECT_ERROR(mechanics->beforeStep(defaultTimeStep), ErrorCode::wrongPhase);
    EXPECT_OK(mechanics->afterStep());
}

TEST(Refusals, ANullWorldIsNamed) {
    Mechanics mechanics{knack::World{}};
    EXPECT_ERROR(mechanics.step(defaultTimeStep), ErrorCode::invalidArgument, "world");
    EXPECT_ERROR(mechanics.afterStep(), ErrorCode::invalidArgument, "world");
    EXPECT_ERROR(mechanics.oneWay().add(Shape{}), ErrorCode::invalidArgument, "world");
}

TEST(Lifetime, TheGameCanAskWhatIsStillAlive) {
    World world;
    const Mechanics mechanics{world.native()};
    const Body crate = world.add(crateAt({0, 0}));
    const Shape side = shape(crate);
    EXPECT_TRUE(mechanics.isAlive(crate) && mechanics.isAlive(side));
    world.destroy(crate);
    EXPECT_FALSE(mechanics.isAlive(crate) || mechanics.isAlive(side) || mechanics.isAlive(Body{}));
}

TEST(Lifetime, HandlesAreKeysThatTellARegistrationFromItsSuccessor) {
    World world;
    Mechanics mechanics{world.native()};
    const Body ledge = world.add(ledgeAt({0, 0}));
    const knack::OneWayId first = must(mechanics.oneWay().add(ledge));
    ASSERT_OK(mechanics.oneWay().remove(first));
    const knack::OneWayId second = must(mechanics.oneWay().add(ledge));
    EXPECT_EQ((std::set{first, second, first}.size()), 2U);
    EXPECT_EQ((std::unordered_set{first, second, first}.size()), 2U);
}

TEST(Lifetime, OptionsCopyBracedBodiesAndRefuseTemporaryContainers) {
    World world;
    std::vector bodies{world.add(crateAt({0, 0})), world.add(crateAt({2, 0}))};
    const knack::Bodies braced{bodies[0], bodies[1]};
    const std::vector before = std::exchange(bodies, {Body{}, Body{}});
    EXPECT_TRUE(std::ranges::equal(braced, before, [](Body a, Body b) { return knack::same(a, b); }));
    static_assert(std::convertible_to<std::vector<Body>&, knack::Bodies>);
    static_assert(std::convertible_to<std::span<const Body>, knack::Bodies>);
    static_assert(!std::convertible_to<std::vector<Body>, knack::Bodies>);
    constexpr auto makesArea = []<typename List>() { return requires { knack::areaOf(std::declval<List>()); }; };
    static_assert(makesArea.operator()<std::vector<Vec2>&>() && !makesArea.operator()<std::vector<Vec2>>());
}

TEST(Refusals, AFlightThatCouldNotBeReadIsRefusedInTurn) {
    World world;
    const Mechanics mechanics{world.native()};
    const auto flight = mechanics.flightOf(world.add(ledgeAt({7, 7})));
    EXPECT_ERROR(flight, ErrorCode::invalidArgument, "body");
    EXPECT_ERROR(knack::aimWithSpeed(*flight, {5, 0}, 20), ErrorCode::invalidArgument, "flight");
    EXPECT_ERROR(knack::apexOf(*flight), ErrorCode::invalidArgument, "flight");
}

} // namespace
} // namespace core_tests
