#include "helpers/allocations.hpp"
#include "real_flight.hpp"

#include <limits>

namespace flight_tests {
namespace {

using knack::Arcs;
using knack::Shot;

std::vector<FlightState> fire(Flight flight, const Shot& shot) {
    flight.velocity = shot.velocity;
    return reallyFly(flight, static_cast<int>(shot.time / flight.stepping.timeStep) + 5);
}

Vec2 arrivalOf(const Flight& flight, const Shot& shot) {
    return centreAt(fire(flight, shot), shot.time);
}

float elevationOf(const Shot& shot) {
    return degrees(std::atan2(shot.velocity.y, std::abs(shot.velocity.x)));
}

TEST(Aim, HasTwoArcsWithinRangeAndAReasonBeyondIt) {
    const Flight flight{.gravity = {0, -20}};
    EXPECT_ERROR(aimWithSpeed(flight, {8, 0}, 10), ErrorCode::outOfRange, "target");
    const Arcs arcs = must(aimWithSpeed(flight, {4, 0}, 10));
    EXPECT_NEAR(elevationOf(arcs.low), 27, 1.5);
    EXPECT_NEAR(elevationOf(arcs.high), 63, 1.5);
    EXPECT_VEC_NEAR(arrivalOf(flight, arcs.low), {4, 0}, 0.001);
    EXPECT_VEC_NEAR(arrivalOf(flight, arcs.high), {4, 0}, 0.001);
}

TEST(Aim, LeadsAMovingTarget) {
    const Arcs arcs = must(aimWithSpeed({}, {15, 3}, 20, {.targetVelocity = {-2, 1}}));
    EXPECT_LT(arcs.low.time, arcs.high.time);
    for (const Shot& shot : {arcs.low, arcs.high}) {
        EXPECT_NEAR(length(shot.velocity), 20, 0.001);
        EXPECT_VEC_NEAR(arrivalOf({}, shot), Vec2{15, 3} + shot.time * Vec2{-2, 1}, 0.005);
        EXPECT_VEC_NEAR(arrivalOf({}, shot), shot.arrival, 0.005);
    }
}

TEST(Aim, SpeedAndAngleAreRelativeToAMovingShooter) {
    const Vec2 cart{6, 1};
    const Shot bySpeed = must(aimWithSpeed({}, {-10, 2}, 20, {.shooterVelocity = cart})).low;
    EXPECT_NEAR(distance(bySpeed.velocity, cart), 20, 0.001);
    EXPECT_VEC_NEAR(arrivalOf({}, bySpeed), {-10, 2}, 0.005);
    const Shot byAngle = must(aimWithAngle({}, {12, 0}, pi / 2, {.shooterVelocity = cart}));
    EXPECT_NEAR(byAngle.velocity.x, cart.x, 1e-4);
    EXPECT_VEC_NEAR(arrivalOf({}, byAngle), {12, 0}, 0.005);
}

TEST(Aim, EveryKindLandsWithDampingWindAndAnyGravity) {
    Random random{8};
    for (int trial = 0; trial < 12; ++trial) {
        const Flight flight = anyFlight(random);
        const Vec2 up = -normalised(flight.gravity);
        const Vec2 start = flight.position + flight.localCentre;
        const Vec2 target = start + 3 * up + (random.sign() * random.uniform(3, 9)) * rotated(up, pi / 2);
        const Shot least = must(aimWithLeastSpeed(flight, target));
        const Shot lob = must(aimWithApex(flight, target, 5));
        const Shot peak = must(aimToPeakAt(flight, target));
        const Shot timed = must(aimWithTime(flight, target, 1.234f));
        const Shot angled = must(aimWithAngle(flight, target, std::atan2(lob.velocity.y, lob.velocity.x)));
        const Arcs arcs = must(aimWithSpeed(flight, target, least.speed * 1.001f));
        for (const Shot& shot : {least, lob, peak, timed, angled, arcs.low, arcs.high}) {
            EXPECT_VEC_NEAR(arrivalOf(flight, shot), target, 0.005);
            EXPECT_GE(shot.speed, least.speed * 0.9999f);
        }
        EXPECT_NEAR(apexHeight(fire(flight, lob), up), 5, 0.005);
        EXPECT_NEAR(apexHeight(fire(flight, peak), up), 3, 0.005);
        EXPECT_VEC_NEAR(angled.velocity, lob.velocity, 0.01);
        EXPECT_ERROR(aimWithSpeed(flight, target, least.speed * 0.999f), ErrorCode::outOfRange);
    }
}

TEST(Aim, PlainShotsLandAtEveryRangeUpToTheLimit) {
    Random random{9};
    for (int trial = 0; trial < 60; ++trial) {
        const Flight flight{.stepping = {1 / random.pick({30.0f, 60.0f}), random.pick({1, 4})}};
        const Vec2 target = random.logUniform(0.05f, 60) * random.direction();
        const float least = must(aimWithLeastSpeed(flight, target)).speed;
        const float speed = least + random.logUniform(0.002f, 8);
        const Arcs arcs = must(aimWithSpeed(flight, target, speed));
        EXPECT_LT(arcs.low.time, arcs.high.time);
        for (const Shot& shot : {arcs.low, arcs.high}) {
            EXPECT_NEAR(length(shot.velocity), speed, 0.001);
            EXPECT_VEC_NEAR(arrivalOf(flight, shot), target, 0.005);
        }
    }
}

TEST(Aim, FarAndDampedArcsPassThroughTheirTargetsOrNoShotDoes) {
    Random random{10};
    for (int trial = 0; trial < 200; ++trial) {
        const Flight flight{.gravity = trial % 4 == 0 ? 10 * random.direction() : Vec2{0, -10},
                            .linearDamping = random.pick({0.0f, 0.0f, 0.001f, 0.2f, 1.0f}),
                            .stepping = {1.0f / 60, random.pick({1, 4, 8})}};
        const Vec2 target = random.point({-100, -25}, {100, 25});
        const float speed = random.uniform(35, 60);
        const knack::Result<Arcs> arcs = aimWithSpeed(flight, target, speed);
        if (!arcs) {
            const knack::Result<Shot> least = aimWithLeastSpeed(flight, target);
            EXPECT_TRUE(!least || least->speed > speed) << trial;
            continue;
        }
        for (const Shot& shot : {arcs->low, arcs->high}) {
            const std::vector<FlightState> path = fire(flight, shot);
            const Vec2 way = normalised(centreAt(path, shot.time + 0.001f) - centreAt(path, shot.time - 0.001f));
            EXPECT_LT(std::abs(cross(centreAt(path, shot.time) - target, way)), 0.005f) << trial;
            EXPECT_VEC_NEAR(centreAt(path, shot.time), target, 0.02) << trial;
            EXPECT_NEAR(length(shot.velocity), speed, 0.001);
        }
    }
}

TEST(Aim, LongHighLobKeepsItsApexDespiteTheEnginesRounding) {
    const Flight flight{.stepping = {1.0f / 144, 8}};
    const Shot shot = must(aimWithApex(flight, {90, 0}, 95));
    const std::vector<FlightState> real = fire(flight, shot);
    EXPECT_NEAR(apexHeight(real), 95, 0.005);
    EXPECT_VEC_NEAR(centreAt(real, shot.time), {90, 0}, 0.005);
}

TEST(Aim, LongLobsLandUnderSlantedGravity) {
    Random random{11};
    for (int trial = 0; trial < 20; ++trial) {
        const Flight flight{.gravity = 2 * random.direction(), .stepping = {1.0f / 120, 1}};
        const Vec2 target = random.point({-5, -5}, {5, 5});
        const Shot lob = must(aimWithSpeed(flight, target, 25)).high;
        EXPECT_GT(lob.time, 20);
        EXPECT_VEC_NEAR(arrivalOf(flight, lob), target, 0.005);
    }
}

/// How far the real body is from a shot's arrival at the shot's time. Differences keep the digits of far positions.
float realMissOf(const Flight& flight, const Shot& shot) {
    std::vector<FlightState> path = fire(flight, shot);
    for (FlightState& state : path) {
        state.centre -= shot.arrival;
    }
    return length(centreAt(path, shot.time));
}

TEST(Aim, FarFromTheOriginEveryKindHitsOrRefuses) {
    Random random{12};
    int refusals = 0;
    for (int trial = 0; trial < 40; ++trial) {
        const Flight flight{.position = random.pick<Vec2>({{10'000, 0}, {-19'000, 3000}, {0, 10'000}, {1500, 0}}),
                            .linearDamping = random.pick({0.0f, 0.0f, 0.1f}),
                            .stepping = {1 / random.pick({30.0f, 60.0f, 120.0f})}};
        const Vec2 target = flight.position + random.point({5, 1}, {40, 8});
        const knack::Result<Arcs> arcs = aimWithSpeed(flight, target, 35);
        // These are free to choose their time, which is enough to hit.
        for (const Shot& shot : {must(arcs).low, must(aimWithLeastSpeed(flight, target))}) {
            EXPECT_EQ(shot.arrival, target);
            EXPECT_LE(realMissOf(flight, shot), 0.02f) << trial;
        }
        for (const knack::Result<Shot>& shot :
             {knack::Result<Shot>{arcs->high}, aimWithAngle(flight, target, 1.3f), aimWithTime(flight, target, 3),
              aimWithApex(flight, target, 20), aimToPeakAt(flight, target)}) {
            if (shot) {
                EXPECT_EQ(shot->arrival, target);
                EXPECT_LE(realMissOf(flight, *shot), 0.02f) << trial;
            } else {
                EXPECT_ERROR(shot, ErrorCode::outOfRange, "target");
                ++refusals;
            }
        }
    }
    EXPECT_GT(refusals, 0);
    EXPECT_LT(refusals, 50);
}

TEST(Aim, FarFromTheOriginJumpsAndRangesEndWhereTheySay) {
    for (const float run : {3.0f, 4.1f, 7.7f}) {
        const Flight flight{.position = {10'000, 10'000}, .velocity = {run, 0}};
        const Shot jump = must(aimForHeight(flight, 30));
        EXPECT_NEAR(apexHeight(fire(flight, jump)), 30, 0.02);
        EXPECT_LE(realMissOf(flight, jump), 0.02f);
        EXPECT_LE(realMissOf(flight, must(maxRange(flight, 5 * run)).shot), 0.02f);
    }
}

TEST(Aim, ApexOfZeroOnlyFalls) {
    const Shot shot = must(aimWithApex({}, {6, -4}, 0));
    EXPECT_EQ(shot.velocity.y, 0);
    EXPECT_VEC_NEAR(arrivalOf({}, shot), {6, -4}, 0.001);
    EXPECT_ERROR(aimWithApex({}, {6, 4}, 0), ErrorCode::outOfRange);
    EXPECT_ERROR(aimWithApex({}, {6, 4}, 3), ErrorCode::outOfRange, "height");
    EXPECT_ERROR(aimToPeakAt({}, {6, -4}), ErrorCode::outOfRange);
    EXPECT_ERROR(aimWithAngle({}, {6, 4}, 0.1f), ErrorCode::outOfRange);
}

TEST(Aim, ShootsStraightUpAndWithoutGravity) {
    EXPECT_VEC_NEAR(arrivalOf({}, must(aimWithAngle({}, {0, 5}, pi / 2))), {0, 5}, 0.001);
    EXPECT_VEC_NEAR(arrivalOf({}, must(aimWithSpeed({}, {0, 5}, 15)).high), {0, 5}, 0.001);
    const Arcs arcs = must(aimWithSpeed({.gravity = {0, 0}}, {3, 4}, 10));
    EXPECT_VEC_NEAR(arcs.low.velocity, {6, 8}, 1e-4);
    EXPECT_VEC_NEAR(arcs.high.velocity, {6, 8}, 1e-4);
    EXPECT_ERROR(aimWithSpeed({.gravity = {0, 0}, .linearDamping = 3}, {3, 4}, 10), ErrorCode::outOfRange);
}

TEST(Aim, JumpRisesByExactlyItsHeightAndKeepsRunning) {
    for (const float height : {0.01f, 2.0f, 30.0f}) {
        const Flight flight{.velocity = {4, -3}, .gravityScale = 2, .linearDamping = 0.4f};
        const Shot jump = must(aimForHeight(flight, height));
        EXPECT_EQ(jump.velocity.x, 4);
        EXPECT_NEAR(apexHeight(fire(flight, jump)), height, 0.001);
        EXPECT_NEAR(arrivalOf(flight, jump).y, height, 0.001);
    }
    EXPECT_ERROR(aimForHeight({.gravity = {0, 0}}, 1), ErrorCode::outOfRange, "gravity");
}

TEST(Aim, NoRealShotOutrangesTheMaximum) {
    const Flight flight{.linearDamping = 0.3f, .force = {2, 0}};
    const knack::LongestShot upwind = must(maxRange(flight, 20, {.towards = {-1, 0}, .height = -2}));
    EXPECT_VEC_NEAR(arrivalOf(flight, upwind.shot), {-upwind.distance, -2}, 0.005);
    EXPECT_GT(must(maxRange(flight, 20, {.height = -2})).distance, upwind.distance + 5);
    for (const float off : {-0.2f, -0.03f, 0.03f, 0.2f}) {
        for (const FlightState& state : fire(flight, {.velocity = rotated(upwind.shot.velocity, off), .time = 5})) {
            ASSERT_FALSE(state.centre.y >= -2 && -state.centre.x > upwind.distance);
        }
    }
    EXPECT_ERROR(maxRange(flight, 5, {.height = 9}), ErrorCode::outOfRange, "height");
}

TEST(Aim, NeverOffersAShotAboveTheSpeedCap) {
    EXPECT_ERROR(aimWithSpeed({}, {50, 0}, 500), ErrorCode::aboveSpeedCap, "speed");
    EXPECT_ERROR(aimWithTime({}, {50, 0}, 0.1f), ErrorCode::aboveSpeedCap);
    EXPECT_ERROR(aimWithAngle({}, {50, 0}, 0.0009f), ErrorCode::aboveSpeedCap);
    EXPECT_ERROR(aimWithLeastSpeed({}, {17'000, 0}), ErrorCode::aboveSpeedCap);
    EXPECT_ERROR(aimForHeight({}, 9000), ErrorCode::aboveSpeedCap, "height");
    EXPECT_ERROR(maxRange({}, 500), ErrorCode::aboveSpeedCap, "speed");
    EXPECT_ERROR(aimWithSpeed({}, {50, 0}, 100, {.shooterVelocity = {0, 600}}), ErrorCode::outOfRange);
}

TEST(Aim, AllowsForACapThatBindsOnTheWayDown) {
    const Flight flight{.gravity = {0, sandbox::engine::capsMovePerStep ? -10.0f : -4000.0f},
                        .stepping = {sandbox::engine::capsMovePerStep ? 0.1f : 0.005f}};
    const Shot shot = must(aimWithApex(flight, {30, -60}, 2));
    EXPECT_VEC_NEAR(arrivalOf(flight, shot), {30, -60}, 0.005);
}

TEST(Aim, FindsBothArcsJustAboveTheLeastSpeedOfAReplayedFlight) {
    const Flight capped{.gravity = {-12.6f, -13.2f}, .stepping = {0.05f}, .maxSpeed = 40};
    for (const Flight& flight : {capped, arrowFlight()}) {
        const knack::AimOptions options{.targetVelocity = {4, -3}, .shooterVelocity = {-2, 1}};
        const float least = must(aimWithLeastSpeed(flight, {-104, -8}, options)).speed;
        const Arcs arcs = must(aimWithSpeed(flight, {-104, -8}, 1.001f * least, options));
        EXPECT_LT(arcs.low.time, arcs.high.time);
    }
}

TEST(Aim, RefusesBadArgumentsByName) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const ErrorCode invalid = ErrorCode::invalidArgument;
    EXPECT_ERROR(aimWithSpeed({}, {nan, 0}, 10), invalid, "target");
    EXPECT_ERROR(aimWithSpeed({}, {1, 0}, 0), invalid, "speed");
    EXPECT_ERROR(aimWithSpeed({}, {1, 0}, 9, {.targetVelocity = {nan, 0}}), invalid, "targetVelocity");
    EXPECT_ERROR(aimWithSpeed({}, {1, 0}, 9, {.shooterVelocity = {nan, 0}}), invalid, "shooterVelocity");
    EXPECT_ERROR(aimWithLeastSpeed({}, {1, 0}, {.maxTime = 0}), invalid, "maxTime");
    EXPECT_ERROR(aimWithAngle({}, {1, 0}, nan), invalid, "angle");
    EXPECT_ERROR(aimWithTime({}, {1, 0}, -1), invalid, "time");
    EXPECT_ERROR(aimWithApex({}, {1, 0}, -1), invalid, "height");
    EXPECT_ERROR(aimForHeight({}, 0), invalid, "height");
    EXPECT_ERROR(maxRange({}, 5, {.towards = {0, 1}}), invalid, "towards");
}

TEST(Aim, ExtremeNumbersGiveAFiniteShotOrAReason) {
    Random random{10};
    const auto number = [&] { return random.pick({0.0f, 1e-20f, 1e-4f, 1.0f, 1.0f, 30.0f, 30.0f, 1e4f, 1e9f}); };
    const auto vector = [&] { return Vec2{random.sign() * number(), random.sign() * number()}; };
    const auto isSound = [](const knack::Result<Shot>& shot) {
        return shot ? std::isfinite(shot->speed + shot->time + shot->velocity.x + shot->velocity.y + shot->arrival.x)
                    : !shot.error().cause.empty();
    };
    for (int trial = 0; trial < 300; ++trial) {
        const Flight flight{.position = vector(), .gravity = vector(), .linearDamping = number(), .force = vector()};
        const Vec2 target = random.chance(0.2f) ? flight.position : vector();
        const knack::AimOptions options{random.chance() ? vector() : Vec2{0, 0}, {0, 0}, 2};
        const knack::Result<Arcs> arcs = aimWithSpeed(flight, target, number(), options);
        ASSERT_TRUE(isSound(arcs->low) && isSound(arcs->high)) << trial;
        ASSERT_TRUE(isSound(aimWithAngle(flight, target, random.angle(), options))) << trial;
        ASSERT_TRUE(isSound(aimWithTime(flight, target, number(), options))) << trial;
        ASSERT_TRUE(isSound(aimWithLeastSpeed(flight, target, options))) << trial;
        ASSERT_TRUE(isSound(aimWithApex(flight, target, number(), options))) << trial;
        ASSERT_TRUE(isSound(aimToPeakAt(flight, target, options))) << trial;
    }
}

TEST(Aim, AllocatesNothingEvenWithDrag) {
    const support::AllocationCounter allocations;
    const bool found = aimWithSpeed(arrowFlight(), {40, 5}, 30) && aimWithLeastSpeed(arrowFlight(), {40, 5}) &&
                       aimWithApex(arrowFlight(), {40, 5}, 9) && aimToPeakAt(arrowFlight(), {40, 5}) &&
                       maxRange(arrowFlight(), 30);
    EXPECT_EQ(allocations.count(), 0);
    EXPECT_TRUE(found);
}

} // namespace
} // namespace flight_tests
