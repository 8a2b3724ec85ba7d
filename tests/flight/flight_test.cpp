#include "real_flight.hpp"

#include <limits>

namespace flight_tests {
namespace {

using knack::Crossing;

TEST(Flight, DampedLaunchIsPredictedToAMillimetreAtStep180) {
    for (const int subSteps : {1, 4, 8}) {
        const Flight flight{.velocity = {10, 15}, .linearDamping = 0.5f, .stepping = {.subSteps = subSteps}};
        EXPECT_VEC_NEAR(must(stateAt(flight, 180)).centre, reallyFly(flight, 180).back().centre, 0.001);
    }
}

TEST(Flight, ShallowShotFallsOneAndAHalfMetresInSixTenthsOfASecond) {
    const Flight flight{.velocity = 5 * direction(radians(5)), .gravity = {0, -9.8f}};
    EXPECT_NEAR(must(timeToHeight(flight, -1.5f)), 0.60, 1.0 / 60);
}

TEST(Flight, ReplayFromPlainNumbersHasTheEnginesBits) {
    Random random{4};
    for (int trial = 0; trial < 40; ++trial) {
        Flight flight = anyFlight(random);
        flight.velocity = random.logUniform(1, 600) * random.direction();
        flight.spin = random.sign() * random.logUniform(0.1f, 200);
        std::vector<FlightState> states(61);
        ASSERT_OK(replay(flight, states));
        const std::vector<FlightState> real = reallyFly(flight, 60);
        for (std::size_t i = 0; i < states.size(); ++i) {
            ASSERT_VEC_NEAR(states[i].centre, real[i].centre, 0);
            ASSERT_VEC_NEAR(states[i].pose.position, real[i].pose.position, 0);
            ASSERT_VEC_NEAR(states[i].velocity, real[i].velocity, 0);
            ASSERT_EQ(states[i].spin, real[i].spin);
        }
    }
}

TEST(Flight, ClosedFormGivesTheWholeStateAboveAndBelowTheCaps) {
    Random random{5};
    for (int trial = 0; trial < 40; ++trial) {
        Flight flight = anyFlight(random);
        flight.velocity = random.pick({10.0f, 20.0f, 500.0f}) * random.direction();
        flight.spin = random.sign() * random.pick({3.0f, 20.0f, 300.0f});
        const FlightState real = reallyFly(flight, 60).back();
        const FlightState state = must(stateAt(flight, 60));
        EXPECT_VEC_NEAR(state.pose.position, real.pose.position, 0.001);
        EXPECT_VEC_NEAR(state.velocity, real.velocity, 0.001);
        EXPECT_NEAR(wrapped(state.pose.angle - real.pose.angle), 0, 0.001);
        EXPECT_NEAR(state.spin, real.spin, 0.001);
    }
}

TEST(Flight, SamplesEveryNthStep) {
    const Flight flight{.velocity = {3, 9}, .linearDamping = 0.2f};
    std::array<FlightState, 5> states{};
    ASSERT_OK(replay(flight, states, 7));
    EXPECT_VEC_NEAR(states[4].centre, reallyFly(flight, 28).back().centre, 0);
    EXPECT_FLOAT_EQ(states[4].time, 28.0f / 60);
}

TEST(Flight, ApexAndCrossingsAreThoseOfTheRealPath) {
    Random random{6};
    for (int trial = 0; trial < 30; ++trial) {
        Flight flight = anyFlight(random);
        const Vec2 up = -normalised(flight.gravity);
        flight.velocity = random.uniform(8, 15) * rotated(up, random.uniform(-0.8f, 0.8f));
        const float timeStep = flight.stepping.timeStep;
        const std::vector<FlightState> real = reallyFly(flight, static_cast<int>(5 / timeStep));
        const float top = apexHeight(real, up);
        const knack::Apex apex = must(apexOf(flight));
        EXPECT_NEAR(apex.height, top, 0.001);
        EXPECT_VEC_NEAR(centreAt(real, apex.time), apex.centre, 0.001);
        for (const Crossing way : {Crossing::rising, Crossing::falling}) {
            const float time = must(timeToHeight(flight, top / 2, way));
            EXPECT_NEAR(dot(centreAt(real, time) - real[0].centre, up), top / 2, 0.002);
            EXPECT_EQ(time < apex.time, way == Crossing::rising);
        }
    }
}

TEST(Flight, FallThatReachesTheSpeedCapTakesLonger) {
    const Flight flight{.gravity = {0, -400}, .stepping = {.timeStep = 0.05f}};
    EXPECT_NEAR(centreAt(reallyFly(flight, 300), must(timeToHeight(flight, -500))).y, -500, 0.01);
}

TEST(Flight, SaysWhenThereIsNoApexOrCrossing) {
    EXPECT_ERROR(apexOf({.velocity = {1, 1}, .gravity = {0, 0}}), ErrorCode::outOfRange, "gravity");
    EXPECT_ERROR(apexOf({.force = {0, 20}}), ErrorCode::outOfRange, "gravity");
    EXPECT_EQ(must(apexOf({.velocity = {1, -1}})).height, 0);
    EXPECT_ERROR(timeToHeight({.velocity = {0, 5}}, 2), ErrorCode::outOfRange, "height");
    EXPECT_ERROR(timeToHeight({.velocity = {0, 5}}, -1, Crossing::rising), ErrorCode::outOfRange, "height");
    EXPECT_NEAR(must(timeToHeight({.velocity = {0, 5}, .gravity = {0, 0}}, 10, Crossing::rising)), 2, 1e-5);
}

TEST(Flight, RefusesBadNumbersByName) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const std::vector<std::pair<Flight, const char*>> cases{{{.position = {nan, 0}}, "position"},
                                                            {{.angle = nan}, "angle"},
                                                            {{.velocity = {0, 2e9f}}, "velocity"},
                                                            {{.spin = nan}, "spin"},
                                                            {{.gravity = {0, nan}}, "gravity"},
                                                            {{.gravityScale = nan}, "gravityScale"},
                                                            {{.linearDamping = -1}, "linearDamping"},
                                                            {{.angularDamping = -1}, "angularDamping"},
                                                            {{.force = {nan, 0}}, "force"},
                                                            {{.drag = {.constant = -1}}, "drag.constant"},
                                                            {{.drag = {.tail = {nan, 0}}}, "drag.tail"},
                                                            {{.drag = {.forward = {0, 0}}}, "drag.forward"},
                                                            {{.mass = 1e-30f}, "mass"},
                                                            {{.inertia = -1}, "inertia"},
                                                            {{.localCentre = {nan, 0}}, "localCentre"},
                                                            {{.stepping = {.timeStep = 0}}, "timeStep"},
                                                            {{.stepping = {.subSteps = 0}}, "subSteps"},
                                                            {{.maxSpeed = nan}, "maxSpeed"}};
    for (const auto& [flight, field] : cases) {
        EXPECT_ERROR(stateAt(flight, 1), ErrorCode::invalidArgument, field);
        EXPECT_ERROR(aimWithSpeed(flight, {1, 1}, 10), ErrorCode::invalidArgument, field);
    }
    std::array<FlightState, 2> states{};
    EXPECT_ERROR(replay({}, states, 0), ErrorCode::invalidArgument, "every");
    EXPECT_ERROR(replay({}, states, 2'000'000), ErrorCode::invalidArgument, "states");
    EXPECT_ERROR(stateAt({}, -1), ErrorCode::invalidArgument, "step");
    EXPECT_ERROR(timeToHeight({}, nan), ErrorCode::invalidArgument, "height");
}

TEST(TailDrag, NeverAddsEnergyOrReversesTheBody) {
    Random random{7};
    for (int trial = 0; trial < 2000; ++trial) {
        const Flight flight{.angle = random.angle(),
                            .velocity = random.logUniform(0.1f, 300) * random.direction(),
                            .spin = random.uniform(-10, 10),
                            .gravity = {0, 0},
                            .drag = {random.logUniform(0.01f, 100), {-1.1f, 0}},
                            .mass = 0.2f,
                            .inertia = 0.035f,
                            .stepping = {.timeStep = random.logUniform(0.001f, 0.1f)}};
        std::array<FlightState, 12> states{};
        ASSERT_OK(replay(flight, states));
        const auto energy = [&](const FlightState& state) {
            return flight.mass * dot(state.velocity, state.velocity) + flight.inertia * state.spin * state.spin;
        };
        for (std::size_t i = 1; i < states.size(); ++i) {
            ASSERT_LE(energy(states[i]), energy(states[i - 1]) * 1.00001f);
            ASSERT_GT(dot(states[i].velocity, flight.velocity), 0);
        }
    }
}

TEST(TailDrag, AnArrowThatFallsTailFirstSwapsEnds) {
    for (const float rate : {15.0f, 60.0f, 240.0f}) {
        for (const float sideways : {0.0f, 1e-6f, -0.01f, 0.5f}) {
            // With this shaft, a shot straight up is balanced to the last bit.
            const Flight flight{.velocity = {sideways, 20},
                                .angularDamping = 3,
                                .drag = {0.1f, {0, -1.1f}, {0, 1}},
                                .mass = 0.2f,
                                .inertia = 0.035f,
                                .stepping = {1 / rate}};
            const auto landing = static_cast<int>(must(timeToHeight(flight, 0)) * rate);
            EXPECT_LT(std::cos(must(stateAt(flight, landing)).pose.angle), -0.85f) << sideways << " at " << rate;
        }
    }
}

TEST(TailDrag, TurnsAnArrowIntoItsPathAtAnyStrength) {
    for (const float constant : {0.1f, 0.5f, 20.0f}) {
        for (const float rate : {30.0f, 60.0f, 240.0f}) {
            Flight flight = arrowFlight();
            flight.pointsAlongLaunch = false;
            flight.angle = radians(60);
            flight.velocity = {55, 0};
            flight.gravity = {0, 0};
            flight.drag.constant = constant;
            flight.stepping.timeStep = 1 / rate;
            std::vector<FlightState> states(static_cast<std::size_t>(3 * rate));
            ASSERT_OK(replay(flight, states));
            for (const FlightState& state : states) {
                ASSERT_LT(std::abs(state.pose.angle), radians(90)) << constant << " at " << rate;
            }
            EXPECT_LT(std::abs(states.back().pose.angle), radians(10)) << constant << " at " << rate;
        }
    }
}

} // namespace
} // namespace flight_tests
