// What Knack promises every game, as it applies to surfaces.

#include "belt_world.hpp"
#include "helpers/allocations.hpp"

#include <limits>

namespace surface_tests {
namespace {

using SurfacePromise = SurfaceTest;

constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();
constexpr float infinite = std::numeric_limits<float>::infinity();

SurfaceOptions everything() {
    return {.speed = 2,
            .friction = 0.9f,
            .restitution = 0.1f,
            .regions = {{.where = byPlace(0, 100), .speed = -1, .friction = 0.2f}},
            .profile = {{0, 1}, {200, 2}}};
}

TEST_F(SurfacePromise, BadOptionsAreRefusedByNameAndChangeNothing) {
    const std::vector<std::pair<SurfaceOptions, std::string_view>> faults{
        {{.speed = notANumber}, "speed"},
        {{.friction = -1.0f}, "friction"},
        {{.restitution = infinite}, "restitution"},
        {{.regions = {{.where = byNormal(notANumber, 0)}}}, "regions.where.from"},
        {{.regions = {{.where = byNormal(45, 135)}}}, "regions.where"},
        {{.regions = {{.where = byPlace(0, infinite)}}}, "regions.where.to"},
        {{.regions = {{}, {.speed = infinite}}}, "regions.speed"},
        {{.regions = {{.friction = notANumber}}}, "regions.friction"},
        {{.regions = {{.restitution = -0.1f}}}, "regions.restitution"},
        {{.regions = {{.maxAcceleration = 0.0f}}}, "regions.maxAcceleration"},
        {{.profile = {{2, 1}, {1, 1}}}, "profile.place"},
        {{.profile = {{0, notANumber}}}, "profile.scale"}};
    const Body fresh = addFloor();
    const SurfaceId id = must(surfaces.add(addFloor(), everything()));
    for (const auto& [options, field] : faults) {
        EXPECT_ERROR(surfaces.add(fresh, options), ErrorCode::invalidArgument, field);
        EXPECT_ERROR(surfaces.set(id, options), ErrorCode::invalidArgument, field);
    }
    EXPECT_ERROR(surfaces.setSpeed(id, infinite), ErrorCode::invalidArgument, "speed");
    EXPECT_ERROR(surfaces.setRegion(id, 1, {}), ErrorCode::invalidArgument, "index");
    EXPECT_ERROR(surfaces.setRegion(id, 0, {.speed = notANumber}), ErrorCode::invalidArgument, "regions.speed");
    EXPECT_ERROR(surfaces.distance(id, 1), ErrorCode::invalidArgument, "region");
    EXPECT_ERROR(surfaces.sample(shape(fresh), {0, 0}), ErrorCode::invalidArgument, "shape");
    EXPECT_ERROR(surfaces.sample(shape(fresh), {notANumber, 0}), ErrorCode::invalidArgument, "point");
    EXPECT_FALSE(surfaces.find(shape(fresh)));
    EXPECT_EQ(must(surfaces.get(id)), everything());
}

TEST_F(SurfacePromise, SensorsAndShapesThatHaveASurfaceAreRefused) {
    const Body body = world.add({.shapes = {{box(1, 1)}, {.geometry = circle(1), .sensor = true}, {circle(2)}}});
    EXPECT_ERROR(surfaces.add(Shape{}), ErrorCode::invalidArgument, "shapes");
    EXPECT_ERROR(surfaces.add(shape(body, 1)), ErrorCode::invalidArgument, "shapes");
    const SurfaceId id = must(surfaces.add(shape(body, 2)));
    EXPECT_ERROR(surfaces.add(body), ErrorCode::alreadyRegistered, "shapes");
    EXPECT_FALSE(surfaces.find(shape(body, 0)));
    EXPECT_EQ(surfaces.find(shape(body, 2)), id);
}

TEST_F(SurfacePromise, CallsDuringAStepAreRefused) {
    const SurfaceId id = must(surfaces.add(addFloor(), everything()));
    const Body crate = addCrate();
    ASSERT_OK(mechanics.beforeStep(defaultTimeStep));
    EXPECT_ERROR(surfaces.add(crate), ErrorCode::wrongPhase);
    EXPECT_ERROR(surfaces.setSpeed(id, 1), ErrorCode::wrongPhase);
    EXPECT_ERROR(surfaces.setRegion(id, 0, {}), ErrorCode::wrongPhase);
    EXPECT_ERROR(surfaces.remove(id), ErrorCode::wrongPhase);
    world.step();
    ASSERT_OK(mechanics.afterStep());
}

TEST_F(SurfacePromise, AHandleLastsAsLongAsAnyOfItsShapes) {
    const Body body = world.add({.shapes = {{box(1, 1)}, {circle(1)}}});
    const SurfaceId id = must(surfaces.add(body, everything()));
    world.destroy(shape(body, 0));
    ASSERT_OK(surfaces.setSpeed(id, 3));
    run(0.1f);
    EXPECT_EQ(surfaces.find(shape(body)), id);
    world.destroy(body);
    const SurfaceId later = must(surfaces.add(addFloor()));
    for (const SurfaceId stale : {id, SurfaceId{}}) {
        EXPECT_ERROR(surfaces.get(stale), ErrorCode::staleHandle, "surface");
        EXPECT_ERROR(surfaces.set(stale, {}), ErrorCode::staleHandle);
        EXPECT_ERROR(surfaces.setSpeed(stale, 1), ErrorCode::staleHandle);
        EXPECT_ERROR(surfaces.setRegion(stale, 0, {}), ErrorCode::staleHandle);
        EXPECT_ERROR(surfaces.distance(stale), ErrorCode::staleHandle);
        EXPECT_ERROR(surfaces.remove(stale), ErrorCode::staleHandle);
    }
    ASSERT_OK(surfaces.remove(later));
    EXPECT_ERROR(surfaces.remove(later), ErrorCode::staleHandle);
}

TEST_F(SurfacePromise, AFloorMadeInPlaceOfADestroyedBeltIsPlain) {
    const Body belt = addFloor();
    ASSERT_OK(surfaces.add(belt, everything()));
    world.destroy(belt);
    const Body floor = addFloor(200, 0.9f);
    const Body crate = addCrate();
    run(1);
    EXPECT_NEAR(position(crate).x, 0, 0.001);
    EXPECT_EQ(friction(shape(floor)), 0.9f);
}

TEST_F(SurfacePromise, EveryWayOfEndingASurfaceGivesTheGameItsMaterialBack) {
    const std::vector<std::function<void(Body)>> endings{
        [&](Body floor) { must(mechanics.surfaces().remove(mechanics.surfaces().find(shape(floor)))); },
        [&](Body floor) { must(mechanics.surfaces().set(mechanics.surfaces().find(shape(floor)), {})); },
        [&](Body floor) { must(mechanics.forget(shape(floor))); },
        [&](Body floor) { must(mechanics.forget(floor)); },
        [&](Body) { mechanics = knack::Mechanics{world.native()}; },
        [&](Body) { mechanics = knack::Mechanics{knack::World{}}; }};
    for (std::size_t i = 0; i < endings.size(); ++i) {
        SCOPED_TRACE(i);
        const Body floor = addFloor(200, 0.6f);
        const Body crate = addCrate({-20, 0});
        ASSERT_OK(mechanics.surfaces().add(floor, everything()));
        run(1);
        const float speed = velocity(crate).x;
        ASSERT_LT(speed, -1);
        endings[i](floor);
        EXPECT_EQ(friction(shape(floor)), 0.6f);
        EXPECT_EQ(restitution(shape(floor)), 0);
        world.run(6);
        EXPECT_NEAR(velocity(crate).x, speed + 0.6f, 0.02);
        world.run(90);
        EXPECT_FALSE(isAwake(crate));
        world.destroy(floor);
        world.destroy(crate);
    }
}

TEST_F(SurfacePromise, AMaterialThatTheGameSetsMeanwhileIsKept) {
    const Shape floor = shape(addFloor());
    const SurfaceId id = must(surfaces.add(floor, {.speed = 1, .friction = 0.9f}));
    setFriction(floor, 0.2f);
    setRestitution(floor, 0.4f);
    ASSERT_OK(surfaces.setSpeed(id, 2));
    ASSERT_OK(surfaces.remove(id));
    EXPECT_EQ(friction(floor), 0.2f);
    EXPECT_EQ(restitution(floor), 0.4f);
}

TEST(SurfacesAndTheGame, ItsPreSolveCanVetoABeltAndWhatPassesMaySleep) {
    World world;
    Shape ghostly{};
    world.setHooks({.preSolve = [&](const Contact& contact) {
        return !knack::same(contact.shapeA, ghostly) && !knack::same(contact.shapeB, ghostly);
    }});
    knack::Mechanics mechanics{world.native(), world.callbacks()};
    world.add({.position = {0, -0.7f}, .shapes = {{box(20, 1)}}});
    ghostly = shape(world.add({.position = {0, -0.5f}, .shapes = {{box(20, 1)}}}));
    ASSERT_OK(mechanics.surfaces().add(ghostly, {.regions = {{.speed = 2}}}));
    const Body crate = world.add({.type = BodyType::dynamic, .position = {0, 0.52f}, .shapes = {{box(1, 1)}}});
    for (int step = 0; step < 120; ++step) {
        ASSERT_OK(mechanics.step(defaultTimeStep));
    }
    EXPECT_VEC_NEAR(position(crate), {0, 0.3f}, 0.02);
    EXPECT_FALSE(isAwake(crate));
}

/// Many driven bodies and crates on one belt, which the game changes and thins out at random.
class Factory {
public:
    explicit Factory(int workers) : world{{.workers = workers}} {
        const Body floor = world.add({.shapes = {{chainFloor(-200, 200, 50)}}});
        belt_ = must(mechanics.surfaces().add(floor, everything()));
        for (int i = 0; i < 150; ++i) {
            bodies_.push_back(world.add({.type = BodyType::dynamic,
                                         .position = {2 * static_cast<float>(i) - 150, 0.3f},
                                         .shapes = {{box(1.5f, 0.5f)}}}));
            drives_.push_back(
                must(mechanics.surfaces().add(bodies_.back(), {.regions = {{.where = knack::underside}}})));
        }
    }

    void step() {
        must(mechanics.surfaces().setSpeed(belt_, random_.uniform(1, 2)));
        const SurfaceId drive = drives_[random_.integer(0, static_cast<int>(drives_.size()) - 1)];
        must(mechanics.surfaces().setRegion(drive, 0,
                                            {.where = knack::underside,
                                             .speed = random_.uniform(-3, 3),
                                             .maxAcceleration = 3.0f,
                                             .coasting = random_.chance()}));
        must(mechanics.step(defaultTimeStep));
    }

    void destroyOne() {
        world.destroy(bodies_.back());
        bodies_.pop_back();
        drives_.pop_back();
    }

    [[nodiscard]] double distanceRolled() const {
        double sum = 0;
        for (const SurfaceId drive : drives_) {
            sum += must(mechanics.surfaces().distance(drive, 0));
        }
        return sum;
    }

    World world;
    knack::Mechanics mechanics{world.native()};

private:
    Random random_{7};
    SurfaceId belt_;
    std::vector<Body> bodies_;
    std::vector<SurfaceId> drives_;
};

TEST(SurfacesAndTheGame, TheSameCallsGiveTheSameBitsWithAnyNumberOfWorkers) {
    Factory one{1};
    Factory four{4};
    for (int step = 0; step < 100; ++step) {
        for (Factory* factory : {&one, &four}) {
            factory->step();
            if (step % 4 == 0) {
                factory->destroyOne();
            }
        }
    }
    EXPECT_EQ(one.world.hash(), four.world.hash());
    EXPECT_EQ(one.distanceRolled(), four.distanceRolled());
    EXPECT_NE(one.distanceRolled(), 0);
}

TEST(SurfacesAndTheGame, WarmStepsAndControlsAllocateNothing) {
    Factory factory{1};
    for (int step = 0; step < 900; ++step) {
        factory.step();
    }
    const support::AllocationCounter allocations;
    for (int step = 0; step < 60; ++step) {
        factory.step();
    }
    EXPECT_NE(factory.distanceRolled(), 0);
    EXPECT_EQ(allocations.count(), 0);
}

} // namespace
} // namespace surface_tests
