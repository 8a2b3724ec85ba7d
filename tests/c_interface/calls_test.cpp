// Calls through C do what the same calls in C++ do.

#include "c_interface/yard.hpp"
#include "helpers/allocations.hpp"

namespace c_tests {
namespace {

void addAll(CYard& yard) {
    const knMechanicsId mechanics = yard.mechanics;
    knOneWayOptions ledge = knDefaultOneWayOptions();
    ledge.solidEnds = true;
    knOneWayId platform;
    EXPECT_DONE(knOneWay_Add(mechanics, shapesOf(yard.ledge), &ledge, &platform));

    const knSurfaceRegion top{knByPlace(35, 45), -1, {true, 0.9f}, {}, {true, 3}, false};
    knSurfaceOptions belt = knDefaultSurfaceOptions();
    belt.regions = {&top, 1};
    knSurfaceId surface;
    EXPECT_DONE(knSurfaces_Add(mechanics, shapesOf(yard.belt), &belt, &surface));

    knWater water = knDefaultWater();
    water.density = 3;
    knFieldId field;
    EXPECT_DONE(knFields_AddWater(mechanics, shapesOf(yard.pool), &water, &field));
    knUniformField breeze = knDefaultUniformField();
    breeze.wind = {true, {2, 0}};
    breeze.airDensity = 0.01f;
    EXPECT_DONE(knFields_AddUniformToWorld(mechanics, &breeze, &field));

    knProjectileOptions arrow = knDefaultProjectileOptions();
    arrow.attachment = kn_attachmentMerge;
    arrow.tag = 7;
    knProjectileId projectile;
    EXPECT_DONE(knProjectiles_Add(mechanics, yard.arrow, &arrow, &projectile));

    const knCharacterOptions hero = knDefaultCharacterOptions();
    knCharacterId character;
    EXPECT_DONE(knCharacters_Add(mechanics, yard.hero, &hero, &character));
    EXPECT_DONE(knCharacters_Control(mechanics, character, {0.1f, true, false, 0, false}));

    knFlight flight;
    EXPECT_DONE(knMechanics_FlightOf(mechanics, yard.arrow, &flight));
    const knAimOptions aim = knDefaultAimOptions();
    knArcs arcs{};
    EXPECT_DONE(knAimWithSpeed(&flight, {8, 2}, 30, &aim, &arcs));
    setVelocity(yard.arrow, arcs.low.velocity);
}

void addAll(Yard& yard, knack::Mechanics& mechanics) {
    must(mechanics.oneWay().add(yard.ledge, {.solidEnds = true}));
    must(mechanics.surfaces().add(yard.belt, {.regions = {{knack::byPlace(35, 45), -1, 0.9f, {}, 3.0f}}}));
    must(mechanics.fields().addWater(yard.pool, {.density = 3}));
    must(mechanics.fields().addUniform(knack::wholeWorld, {.wind = Vec2{2, 0}, .airDensity = 0.01f}));
    must(mechanics.projectiles().add(yard.arrow, {.attachment = knack::Attachment::merge, .tag = 7}));
    must(mechanics.characters().control(must(mechanics.characters().add(yard.hero)), {.move = 0.1f, .jump = true}));
    setVelocity(yard.arrow, must(knack::aimWithSpeed(*mechanics.flightOf(yard.arrow), {8, 2}, 30)).low.velocity);
}

TEST(CInterface, AGameHasTheSameBitsAndEventsAsInCpp) {
    CYard yard;
    addAll(yard);
    Yard twin;
    knack::Mechanics mechanics{twin.world.native()};
    addAll(twin, mechanics);
    std::array<int, 4> seen{};
    for (int i = 0; i < 120; ++i) {
        yard.run(1);
        must(mechanics.step(1.0f / 60));
        ASSERT_EQ(yard.hash(), must(mechanics.stateHash())) << i;
        knEvents events;
        EXPECT_DONE(knMechanics_Events(yard.mechanics, &events));
        ASSERT_EQ(events.stuck.count, std::ssize(mechanics.events().stuck));
        if (events.stuck.count > 0) {
            EXPECT_EQ(events.stuck.items[0].impact.depth, mechanics.events().stuck[0].depth);
            EXPECT_EQ(events.stuck.items[0].impact.tag, 7U);
            EXPECT_EQ(events.stuck.items[0].attachment, kn_attachmentMerge);
        }
        seen = {seen[0] + events.stuck.count, seen[1] + events.landed.count, seen[2] + events.characters.count,
                seen[3] + events.fields.count};
    }
    EXPECT_THAT(seen, testing::Each(testing::Gt(0)));
}

TEST(CInterface, OptionsComeBackAsTheyWent) {
    CYard yard;
    addAll(yard);
    knSurfaceId surface;
    EXPECT_DONE(knSurfaces_Find(yard.mechanics, shape(yard.belt), &surface));
    knSurfaceOptions options;
    EXPECT_DONE(knSurfaces_Get(yard.mechanics, surface, &options));
    ASSERT_EQ(options.regions.count, 1);
    EXPECT_EQ(options.regions.items[0].where.kind, kn_stretchKindPlace);
    EXPECT_EQ(options.regions.items[0].friction.value, 0.9f);
    EXPECT_FALSE(options.regions.items[0].restitution.isSet);
    EXPECT_DONE(knSurfaces_Set(yard.mechanics, surface, &options));
    knSurfaceSample sample;
    EXPECT_DONE(knSurfaces_Sample(yard.mechanics, shape(yard.belt), {10, 1}, &sample));
    EXPECT_TRUE(sample.region.isSet);
    EXPECT_EQ(sample.friction, 0.9f);
    EXPECT_EQ(KN_IMPENETRABLE, knack::impenetrable);
    EXPECT_EQ(KN_MAX_FLIGHT_STEPS, knack::maxFlightSteps);
}

TEST(CInterface, ArraysAreFilledInOrder) {
    CYard yard;
    knQueryOptions options = knDefaultQueryOptions();
    std::array<knQueryHit, 4> hits{};
    int count = 0;
    EXPECT_DONE(knQueries_CastRayAll(yard.mechanics, {-10, 2}, {15, 2}, &options, hits.data(), 4, &count));
    ASSERT_EQ(count, 2);
    EXPECT_VEC_NEAR(hits[0].point, {-6, 2}, 1e-3);
    EXPECT_TRUE(knack::same(hits[1].body, yard.crate));
    options.ignore = {&yard.arrow, 1};
    const knQueryShape disc = knQueryShape_Circle(0.5f, {0, 0});
    EXPECT_DONE(
        knQueries_CastShapeAll(yard.mechanics, &disc, {{-10, 2}, 0}, {10, 2}, &options, hits.data(), 4, &count));
    ASSERT_EQ(count, 1);
    EXPECT_NEAR(hits[0].fraction, 15.5f / 20, 1e-3);

    const knHitscanOptions rifle = knDefaultHitscanOptions();
    knHitscanHit shot;
    EXPECT_DONE(knMechanics_Hitscan(yard.mechanics, {0, 2}, {15, 2}, &rifle, &shot, 1, &count));
    EXPECT_TRUE(knack::same(shot.queryHit.body, yard.crate));
    EXPECT_NEAR(shot.impulse.x, 8, 1e-3);

    knFlight flight;
    EXPECT_DONE(knMechanics_FlightOf(yard.mechanics, yard.cork, &flight));
    std::array<knFlightState, 3> states{};
    EXPECT_DONE(knReplay(&flight, 5, states.data(), 3));
    yard.run(10);
    EXPECT_EQ(states[2].centre.y, position(yard.cork).y);
}

TEST(CInterface, TheHitsOfOneBlastOutlastTheNext) {
    CYard yard;
    knBlastOptions options = knDefaultBlastOptions();
    options.origin = {11, 3};
    options.area = knDisc(2);
    knBlastHitList first;
    EXPECT_DONE(knMechanics_Blast(yard.mechanics, &options, &first));
    options.origin = {20, 8};
    knBlastResult* result = knCreateBlastResult();
    EXPECT_DONE(knMechanics_QueryBlast(yard.mechanics, &options, result));
    knBlastHitList second;
    EXPECT_DONE(knMechanics_ApplyBlast(yard.mechanics, result, &second));
    ASSERT_EQ(first.count + second.count, 2);
    EXPECT_TRUE(knack::same(first.items[0].shapes.items[0].shape, shape(yard.crate)));
    EXPECT_TRUE(knack::same(second.items[0].body, yard.cork));
    knOptionalBlastHit hit;
    EXPECT_DONE(knBlastResult_Find(result, yard.cork, &hit));
    EXPECT_NEAR(hit.value.distance, 1.5f, 1e-3);
    knOutlineList outline;
    EXPECT_DONE(knBlastResult_Outline(result, 0.01f, &outline));
    ASSERT_EQ(outline.count, 1);
    EXPECT_GT(outline.items[0].count, 10);
    knDestroyBlastResult(result);
}

TEST(CInterface, ASnapshotReplays) {
    CYard yard;
    addAll(yard);
    knSnapshot* snapshot = knCreateSnapshot();
    EXPECT_DONE(knMechanics_Save(yard.mechanics, snapshot));
    const std::uint64_t before = yard.hash();
    yard.run(60);
    const std::uint64_t after = yard.hash();
    EXPECT_DONE(knMechanics_Restore(yard.mechanics, snapshot));
    EXPECT_EQ(yard.hash(), before);
    yard.run(60);
    EXPECT_EQ(yard.hash(), after);
    knDestroySnapshot(snapshot);
}

TEST(CInterface, ALookAheadCallsBackWithItsOwnMechanics) {
    struct Game : CYard {
        knFutureId future{};
        knMechanicsId simulated{};
    };
    for (const bool copies : {false, true}) {
        Game game;
        knLookAheadOptions options = knDefaultLookAheadOptions();
        options.context = &game;
        options.steps = 30;
        options.follow = {&game.cork, 1};
        options.alwaysCopy = copies;
        options.start = [](knFutureId future, void* context) {
            Game& own = *static_cast<Game*>(context);
            own.future = future;
            EXPECT_DONE(knFuture_Mechanics(future, &own.simulated));
            knUniformField lift = knDefaultUniformField();
            lift.acceleration = {0, 20};
            knFieldId field;
            EXPECT_DONE(knFields_AddUniformToWorld(own.simulated, &lift, &field));
            EXPECT_EQ(knDestroyMechanics(own.mechanics).code, kn_errorCodeWrongPhase);
        };
        options.again = [](const knForecast* forecast, void* /*context*/) { return forecast->attempt < 1; };
        knLookAheadBuffer* buffer = knCreateLookAheadBuffer();
        const std::uint64_t before = game.hash();
        knForecast forecast{};
        EXPECT_DONE(knMechanics_LookAhead(game.mechanics, &options, buffer, &forecast));
        EXPECT_EQ(forecast.attempt, 1);
        ASSERT_EQ(forecast.tracks.count, 1);
        ASSERT_EQ(forecast.tracks.items[0].poses.count, 31);
        EXPECT_NEAR(forecast.tracks.items[0].poses.items[30].position.y, 6 + 1.25f, 0.02f);
        EXPECT_EQ(game.hash(), before);
        EXPECT_EQ(knFuture_Stop(game.future).code, kn_errorCodeStaleHandle);
        EXPECT_EQ(knMechanics_Step(game.simulated, 0.01f).code, kn_errorCodeStaleHandle);
        knDestroyLookAheadBuffer(buffer);
    }
}

TEST(CInterface, AWarmedUpFrameAllocatesNothing) {
    CYard yard;
    addAll(yard);
    knPreview* preview = knCreatePreview();
    const knPreviewOptions options = knDefaultPreviewOptions();
    const knBall ball = knDefaultBall();
    knFlight flight = knDefaultFlight();
    flight.position = {-10, 5};
    const auto frame = [&] {
        yard.run(1);
        knEvents events;
        knMechanics_Events(yard.mechanics, &events);
        knMechanics_PreviewFlight(yard.mechanics, {{}, &ball}, &flight, &options, preview);
        knFlightStateList path{};
        knPreview_Path(preview, &path);
        return path.count;
    };
    for (int i = 0; i < 600; ++i) {
        frame();
    }
    const support::AllocationCounter allocations;
    const int length = frame();
    EXPECT_EQ(allocations.count(), 0);
    EXPECT_GT(length, 50);
    knDestroyPreview(preview);
}

} // namespace
} // namespace c_tests
