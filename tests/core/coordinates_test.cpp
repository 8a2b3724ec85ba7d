// A level behaves the same in pixels and with y down. The play trials run in both too.

#include "helpers/checks.hpp"

#include <knack/knack.hpp>
#include <knack/levels/mechanics.hpp>
#include <sandbox/sandbox.hpp>

namespace {

using namespace sandbox;

const Coordinates screenCoordinates{engine::setsUnitsAtRunTime ? 32 : knack::unitsPerMetre(), knack::YAxis::down};

/// Where the bodies are after two seconds, in metres with y up.
std::vector<Pose> playedLevel() {
    using namespace knack::levels;
    const auto crate = [](Vec2 at) {
        return BodyDef{.type = BodyType::dynamic, .position = at, .shapes = {{box(0.5f, 0.5f)}}};
    };
    const Level level{
        .bodies = {{.shapes = {{box(8, 1, {0, -0.5f})}}, .properties = {{"conveyor_speed_top", 1.5}}},
                   {.position = {10, 2},
                    .shapes = {{Chain{.points = {{2, 0}, {0, 0}, {-2, 0}}}}},
                    .properties = {{"one_way", true}}},
                   crate({-2, 0.26f}),
                   // A box would land askew, to the side of the corner that the engine solves first.
                   {.type = BodyType::dynamic, .position = {10, 0}, .velocity = {0, 8}, .shapes = {{circle(0.25f)}}},
                   crate({21, 0}),
                   crate({30, 0}),
                   {.type = BodyType::dynamic,
                    .position = {3, 4},
                    .angle = -0.5f,
                    .velocity = {0, -3},
                    .angularDamping = 3,
                    .shapes = {{box(0.8f, 0.05f)}},
                    .properties = {{"arrow", true}}},
                   {.position = {50, 0},
                    .shapes = {{.geometry = box(12, 12), .sensor = true}},
                    .properties = {{"water_density", 1.2},
                                   {"water_current_y", 0.5},
                                   {"field_wind_y", 2.0},
                                   {"field_force_x", 0.2},
                                   {"field_pull", 3.0},
                                   {"field_swirl", 2.0},
                                   {"field_falloff", std::string{"inverse"}},
                                   {"field_centre_y", 1.0}}},
                   crate({48, 3})},
        .joints = {{.kind = RevoluteJoint{.limit = {-0.2f, 1}, .motor = {2, 50}},
                    .bodyB = 4,
                    .anchorA = {20, 0},
                    .anchorB = {-1, 0}},
                   {.kind = PrismaticJoint{.axis = {1, 1}, .limit = {-1, 0.5f}, .motor = {1, 50}},
                    .bodyB = 5,
                    .anchorA = {30, 0}}}};
    World world;
    knack::Mechanics mechanics{world.native()};
    const BuiltLevel built = must(build(mechanics, level, Conversion::toGame));
    std::vector<Pose> poses;
    for (int step = 0; step < 120; ++step) {
        must(mechanics.step(defaultTimeStep));
    }
    poses.reserve(built.bodies.size());
    for (const BuiltBody& body : built.bodies) {
        poses.push_back(pose(body.body));
    }
    return poses;
}

TEST(Coordinates, ALevelPlaysTheSameInPixelsWithYDown) {
    const std::vector<Pose> inMetres = playedLevel();
    EXPECT_GT(inMetres[2].position.x, 0.5f);
    EXPECT_NEAR(inMetres[3].position.y, 2.25f, 0.02f);
    EXPECT_NEAR(inMetres[4].angle, 1, 0.05f);
    const CoordinatesScope scope{screenCoordinates};
    const std::vector<Pose> onScreen = playedLevel();
    for (std::size_t i = 0; i < inMetres.size(); ++i) {
        EXPECT_VEC_NEAR(onScreen[i].position, inMetres[i].position, 0.01) << i;
        EXPECT_NEAR(onScreen[i].angle, inMetres[i].angle, 0.01) << i;
    }
}

TEST(Coordinates, PlacesRunAsTheyLookOnTheScreen) {
    const auto sampled = [] {
        World world;
        knack::Mechanics mechanics{world.native()};
        const knack::levels::Chain hill{.points = {{4, 0}, {1, 1}, {0, 1}, {-3, 0}}};
        std::vector<float> values;
        for (const auto& geometry : std::array<knack::levels::Geometry, 3>{box(4, 2), circle(1), hill}) {
            const Body body = world.add({.shapes = {{geometry}}});
            must(
                mechanics.surfaces().add(body, {.speed = toGame(1.0f), .regions = {{knack::underside, toGame(2.0f)}}}));
            for (const Vec2 point : {Vec2{0.5f, 3}, Vec2{0.3f, -3}}) {
                const Shape top = shapes(body)[shapes(body).size() / 2];
                const knack::SurfaceSample sample = must(mechanics.surfaces().sample(top, toGame(point)));
                values.insert(values.end(), {fromGame(sample.place), fromGame(sample.speed)});
            }
        }
        return values;
    };
    const std::vector<float> inMetres = sampled();
    const CoordinatesScope scope{screenCoordinates};
    const std::vector<float> onScreen = sampled();
    for (std::size_t i = 0; i < inMetres.size(); ++i) {
        EXPECT_NEAR(onScreen[i], inMetres[i], 1e-3) << i;
    }
}

TEST(Coordinates, DefaultsFollowTheSettings) {
    const CoordinatesScope scope{screenCoordinates};
    const float unit = screenCoordinates.unitsPerMetre;
    EXPECT_EQ(knack::OneWayOptions{}.facing.y, -1);
    EXPECT_EQ(knack::Flight{}.gravity.y, 10 * unit);
    EXPECT_EQ(knack::ProjectileOptions{}.drag, 0.1f / unit);
    EXPECT_NEAR(must(knack::apexOf({.velocity = {0, -10 * unit}})).height, 5 * unit, 0.1f * unit);
    EXPECT_VEC_NEAR(knack::levels::toGame(knack::levels::Marker{.position = {1, 2}}).position, {unit, -2 * unit}, 0);
}

} // namespace
