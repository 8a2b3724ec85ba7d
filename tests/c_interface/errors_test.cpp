// What only a C program can get wrong gets an error.

#include "c_interface/yard.hpp"

#include <cstring>
#include <stdexcept>

namespace c_tests {
namespace {

using testing::HasSubstr;

TEST(CErrors, NullPointersAreNamedAndChangeNothing) {
    CYard yard;
    const std::uint64_t before = yard.hash();
    const knOneWayOptions options = knDefaultOneWayOptions();
    knOneWayId platform;
    EXPECT_STREQ(knOneWay_Add(yard.mechanics, shapesOf(yard.ledge), nullptr, &platform).message,
                 "knOneWayOptions: must not be null");
    EXPECT_STREQ(knOneWay_Add(yard.mechanics, shapesOf(yard.ledge), &options, nullptr).message,
                 "output: must not be null");
    EXPECT_THAT(knOneWay_Add(yard.mechanics, {{}, {}, {}, {nullptr, 2}}, &options, &platform).message,
                HasSubstr("list: "));
    EXPECT_EQ(knMechanics_Save(yard.mechanics, nullptr).code, kn_errorCodeInvalidArgument);
    const knFlight flight = knDefaultFlight();
    EXPECT_THAT(knReplay(&flight, 1, nullptr, 3).message, HasSubstr("array: "));
    knForecast forecast;
    EXPECT_THAT(knMechanics_LookAhead(yard.mechanics, nullptr, nullptr, &forecast).message,
                HasSubstr("knLookAheadOptions"));
    knDestroyPreview(nullptr);
    EXPECT_EQ(yard.hash(), before);
}

TEST(CErrors, ZeroedStructsAreRefused) {
    CYard yard;
    const knCharacterOptions zeroed{};
    knCharacterId character;
    EXPECT_THAT(knCharacters_Add(yard.mechanics, yard.hero, &zeroed, &character).message,
                HasSubstr("knCharacterOptions: must come from"));
    knFlight flight = knDefaultFlight();
    flight.stepping = {};
    knApex apex;
    EXPECT_THAT(knApexOf(&flight, &apex).message, HasSubstr("knStepping"));
    EXPECT_THAT(knMechanics_SmoothSeams(yard.mechanics, {}, true).message, HasSubstr("shapes: "));
    const knQueryShape noShape{};
    const knQueryOptions query = knDefaultQueryOptions();
    knQueryHit hit;
    EXPECT_EQ(knQueries_CastShape(yard.mechanics, &noShape, {}, {1, 0}, &query, &hit).code,
              kn_errorCodeInvalidArgument);
    knBlastOptions blast = knDefaultBlastOptions();
    blast.area = {};
    knBlastHitList hits;
    EXPECT_THAT(knMechanics_Blast(yard.mechanics, &blast, &hits).message, HasSubstr("area"));
    knMechanicsId mechanics;
    EXPECT_THAT(knCreateMechanics({}, {}, &mechanics).message, HasSubstr("world"));
    EXPECT_EQ(knMechanics_Step({}, 0.01f).code, kn_errorCodeStaleHandle);
}

TEST(CErrors, AnEnumOutOfRangeIsRefused) {
    CYard yard;
    const int nonsense = 99;
    knOneWayOptions options = knDefaultOneWayOptions();
    std::memcpy(&options.mode, &nonsense, sizeof nonsense);
    knOneWayId platform;
    EXPECT_THAT(knOneWay_Add(yard.mechanics, shapesOf(yard.ledge), &options, &platform).message, HasSubstr("mode"));
}

TEST(CErrors, StaleIdsAreRefused) {
    CYard yard;
    const knOneWayOptions options = knDefaultOneWayOptions();
    knOneWayId platform;
    EXPECT_DONE(knOneWay_Add(yard.mechanics, shapesOf(yard.ledge), &options, &platform));
    yard.world.destroy(yard.ledge);
    EXPECT_EQ(knOneWay_Remove(yard.mechanics, platform).code, kn_errorCodeStaleHandle);
    EXPECT_EQ(knOneWay_Add(yard.mechanics, shapesOf(yard.ledge), &options, &platform).code,
              kn_errorCodeInvalidArgument);

    const knMechanicsId old = yard.mechanics;
    EXPECT_DONE(knDestroyMechanics(old));
    EXPECT_DONE(knCreateMechanics(yard.world.native(), {}, &yard.mechanics));
    EXPECT_EQ(knMechanics_Step(old, 0.01f).code, kn_errorCodeStaleHandle);
    EXPECT_EQ(knDestroyMechanics(old).code, kn_errorCodeStaleHandle);

    yard.world = World{};
    EXPECT_THAT(knMechanics_Step(yard.mechanics, 0.01f).message, HasSubstr("world: is null or destroyed"));
}

TEST(CErrors, AnExceptionFromACallbackBecomesAStatus) {
    CYard yard;
    const knProjectileOptions options = knDefaultProjectileOptions();
    knProjectileId arrow;
    EXPECT_DONE(knProjectiles_Add(yard.mechanics, yard.arrow, &options, &arrow));
    setVelocity(yard.arrow, {60, 0});
    const auto veto = [](const knImpact* /*impact*/, void* /*context*/) -> knRuling { throw std::runtime_error{"no"}; };
    EXPECT_DONE(knProjectiles_SetVeto(yard.mechanics, veto, nullptr));
    EXPECT_EQ(knMechanics_Step(yard.mechanics, 0.2f).code, kn_errorCodeException);
    EXPECT_DONE(knProjectiles_SetVeto(yard.mechanics, nullptr, nullptr));
    yard.run(1);
}

} // namespace
} // namespace c_tests
