// The sandbox is the other tests' oracle, so it is checked against numbers worked out by hand.

#include "helpers/allocations.hpp"
#include "helpers/checks.hpp"

#include <sandbox/sandbox.hpp>

#include <atomic>
#include <chrono>
#include <thread>

namespace sandbox {
namespace {

Body addGround(World& world) {
    return world.add({.name = "ground", .position = {0, -0.5f}, .shapes = {{box(200, 1)}}});
}

Body addCrate(World& world, Vec2 at, const std::string& name = "crate") {
    return world.add({.name = name, .type = BodyType::dynamic, .position = at, .shapes = {{box(1, 1)}}});
}

void addPile(World& world) {
    addGround(world);
    Random random{1};
    for (int i = 0; i < 60; ++i) {
        addCrate(world, random.point({-6, 1}, {6, 12}));
    }
}

TEST(Sandbox, ACrateFallsAndRestsOnTheGround) {
    World world;
    const Body ground = addGround(world);
    const Body crate = addCrate(world, {0, 3});
    world.run(30);
    EXPECT_VEC_NEAR(velocity(crate), {0, -5}, 1e-4);
    EXPECT_FALSE(touching(crate, ground));

    world.run(120);
    EXPECT_NEAR(bounds(crate).lower.y, 0, 0.02);
    EXPECT_TRUE(touching(crate, ground));
    EXPECT_FALSE(isAwake(crate));
    ASSERT_EQ(world.contacts().size(), 1U);
    const Contact contact = world.contacts().front();
    EXPECT_EQ(contact.pointCount, 2);
    EXPECT_VEC_NEAR(contact.normal, {0, knack::same(contact.shapeA, shape(ground)) ? 1.0f : -1.0f}, 1e-3);
}

TEST(Sandbox, ListsLiveBodiesInOrderOfCreation) {
    World world;
    for (const char* name : {"a", "b", "c"}) {
        addCrate(world, {0, 0}, name);
    }
    const Body first = world.find("a");
    world.destroy(first);
    EXPECT_FALSE(world.exists(first));
    addCrate(world, {0, 0}, "d");

    std::string names;
    for (const Body body : world.bodies()) {
        names += world.nameOf(body);
    }
    EXPECT_EQ(names, "bcd");
}

TEST(Sandbox, ReadsMassAndGeometryBack) {
    World world;
    const Body body = world.add(
        {.type = BodyType::dynamic, .position = {10, 0}, .shapes = {{.geometry = box(2, 1, {3, 0}), .density = 3}}});
    setPose(body, {{10, 0}, pi / 2});
    EXPECT_NEAR(angle(body), pi / 2, 1e-6);
    EXPECT_NEAR(mass(body), 6, 1e-4);
    EXPECT_NEAR(inertia(body), 6 * (4 + 1) / 12.0, 1e-3);
    EXPECT_VEC_NEAR(centreOfMass(body), {10, 3}, 1e-5);
    EXPECT_VEC_NEAR(bounds(body).lower, {9.5f, 2}, 1e-5);

    const Shape disc = world.addShape(body, {circle(0.25f, {1, 0})});
    EXPECT_TRUE(knack::same(shape(body, 1), disc));
    const Piece piece = pieces(disc).at(0);
    EXPECT_EQ(piece.kind, Piece::Kind::circle);
    EXPECT_EQ(piece.radius, 0.25f);
    EXPECT_VEC_NEAR(piece.points()[0], {10, 1}, 1e-5);
}

TEST(Sandbox, AChainReadsBackAsItsSegmentsAndIsDestroyedWhole) {
    World world;
    const Body body = world.add({.shapes = {{knack::levels::Chain{{{3, 0}, {2, 1}, {1, 1}, {0, 0}}}}}});
    std::size_t segments = 0;
    for (const Shape each : shapes(body)) {
        segments += pieces(each).size();
    }
    EXPECT_EQ(segments, 3U);
    world.destroy(shape(body));
    EXPECT_TRUE(shapes(body).empty());
}

TEST(Sandbox, QueriesFindTheNearestSolidShape) {
    World world;
    world.add({.position = {2, 0}, .shapes = {{.geometry = circle(0.5f), .sensor = true}}});
    const Body nearer = world.add({.position = {5, 0}, .shapes = {{circle(1)}}});
    const Body further = world.add({.position = {9, 0}, .shapes = {{circle(1)}}});

    const RayHit hit = world.castRay({0, 0}, {20, 0}).value();
    EXPECT_TRUE(knack::same(hit.shape, shape(nearer)));
    EXPECT_VEC_NEAR(hit.point, {4, 0}, 1e-4);
    const auto notNearer = [nearer](Shape each) { return !knack::same(bodyOf(each), nearer); };
    EXPECT_NEAR(world.castRay({0, 0}, {20, 0}, notNearer).value().fraction, 0.4, 1e-5);
    EXPECT_FALSE(world.castRay({0, 2}, {20, 2}));

    EXPECT_EQ(world.shapesNear({{4, -1}, {10, 1}}).size(), 2U);
    EXPECT_EQ(world.shapesAt({5.5f, 0.5f}).size(), 1U);
    EXPECT_TRUE(world.shapesAt({5.9f, 0.9f}).empty());
    EXPECT_NEAR(gap(nearer, further), 2, 1e-5);
}

TEST(Sandbox, TheGamesHooksVetoAndObserveContacts) {
    World world;
    addGround(world);
    const Body vetoed = addCrate(world, {-3, 1});
    Body filtered{};
    int begun = 0;
    const auto involves = [](Body body, Shape a, Shape b) {
        return knack::same(bodyOf(a), body) || knack::same(bodyOf(b), body);
    };
    Body resting{};
    world.setHooks(
        {.preSolve = [&](const Contact& contact) { return !involves(vetoed, contact.shapeA, contact.shapeB); },
         .filter = [&](Shape a, Shape b) { return !involves(filtered, a, b); },
         .beginContact = [&](Shape a, Shape b) { begun += involves(resting, a, b) ? 1 : 0; }});
    filtered = addCrate(world, {3, 1});
    resting = addCrate(world, {0, 1});

    world.run(90);
    EXPECT_LT(position(vetoed).y, -5);
    EXPECT_LT(position(filtered).y, -5);
    EXPECT_NEAR(position(resting).y, 0.5, 0.02);
    EXPECT_EQ(begun, 1);
}

TEST(Sandbox, TheMouseDragsABodyAndSurvivesItsDestruction) {
    World world{{.gravity = {0, 0}}};
    const Body crate = addCrate(world, {0, 0});
    EXPECT_TRUE(knack::same(world.grab({5, 5}), Body{}));
    EXPECT_TRUE(knack::same(world.grab({0, 0}), crate));
    world.dragTo({4, 2});
    world.run(120);
    EXPECT_VEC_NEAR(position(crate), {4, 2}, 0.02);
    EXPECT_EQ(world.bodies().size(), 1U);
    EXPECT_VEC_NEAR(ends(world.joints().at(0)).anchorA, {4, 2}, 1e-6);

    world.destroy(crate);
    world.dragTo({0, 0});
    world.release();
    EXPECT_TRUE(world.joints().empty());
}

TEST(Sandbox, AMotorTurnsAWheel) {
    World world;
    const Body wheel = world.add({.type = BodyType::dynamic, .shapes = {{circle(1)}}});
    setMotor(world.addJoint(world.add({}), wheel, {}), {.speed = 3, .maxForce = 1000});
    world.run(10);
    EXPECT_NEAR(angularVelocity(wheel), 3, 1e-3);
}

TEST(Sandbox, TheHashIgnoresTheWorkerCountButNotOneBit) {
    World alone{{.workers = 1}};
    World shared{{.workers = 4}};
    for (World* world : {&alone, &shared}) {
        addPile(*world);
        world->run(120);
    }
    EXPECT_EQ(alone.hash(), shared.hash());
    const Body last = shared.bodies().back();
    setAwake(last, true);
    setAngularVelocity(last, std::nextafter(angularVelocity(last), 100.0f));
    EXPECT_NE(alone.hash(), shared.hash());
}

TEST(Sandbox, WorkersReallyCallPreSolveAndAllocateNothing) {
    World world{{.workers = 2}};
    std::atomic<bool> elsewhere{false};
    world.setHooks({.preSolve = [&elsewhere, caller = std::this_thread::get_id()](const Contact&) {
        if (std::this_thread::get_id() != caller) {
            elsewhere = true;
        } else if (sandbox::engine::hasWorkers && !elsewhere) {
            // On a busy machine the caller could otherwise finish every task before the worker is scheduled.
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
        return true;
    }});
    addPile(world);
    const support::AllocationCounter allocations;
    world.run(120);
    EXPECT_EQ(allocations.count(), 0);
    EXPECT_EQ(elsewhere, sandbox::engine::hasWorkers);
}

TEST(Random, GivesTheSameDrawsEverywhere) {
    // The first output of SplitMix64 from a zero state.
    EXPECT_EQ(Random{0}.bits(), 0xe220a8397b1dcdafU);
    Random random{7};
    std::array<int, 3> counts{};
    for (int i = 0; i < 3000; ++i) {
        ++counts.at(random.integer(-1, 1) + 1);
    }
    for (const int count : counts) {
        EXPECT_NEAR(count, 1000, 100);
    }
}

} // namespace
} // namespace sandbox
