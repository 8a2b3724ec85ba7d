#pragma once

// The oracle of these tests: a body with a flight's numbers, stepped by the real engine.

#include "helpers/checks.hpp"

#include <knack/aim.hpp>
#include <sandbox/sandbox.hpp>

namespace flight_tests {

using namespace sandbox;
using knack::aimForHeight, knack::aimToPeakAt, knack::aimWithAngle, knack::aimWithApex, knack::aimWithLeastSpeed,
    knack::aimWithSpeed, knack::aimWithTime, knack::apexOf, knack::maxRange, knack::replay, knack::stateAt,
    knack::timeToHeight;
using knack::ErrorCode;
using knack::Flight;
using knack::FlightState;

/// The body at the start and after each step. The flight must have no drag and an angle of 0.
inline std::vector<FlightState> reallyFly(const Flight& flight, int steps) {
    World world{{.gravity = flight.gravity, .solver = {.subSteps = flight.stepping.subSteps}, .sleep = false}};
    const Body body = world.add({.type = BodyType::dynamic,
                                 .position = flight.position,
                                 .linearDamping = flight.linearDamping,
                                 .angularDamping = flight.angularDamping,
                                 .gravityScale = flight.gravityScale,
                                 .mass = knack::levels::Mass{flight.mass, flight.localCentre, 1},
                                 .shapes = {{circle(0.1f)}}});
    setVelocity(body, flight.velocity);
    setAngularVelocity(body, flight.spin);
    std::vector<FlightState> states;
    for (int step = 0; step <= steps; ++step) {
        const float time = static_cast<float>(step) * flight.stepping.timeStep;
        states.push_back({time, centreOfMass(body), pose(body), velocity(body), angularVelocity(body)});
        applyForce(body, flight.force);
        world.step(flight.stepping.timeStep);
    }
    return states;
}

inline Vec2 centreAt(const std::vector<FlightState>& path, float time) {
    const float steps = time / path[1].time;
    const auto whole = static_cast<std::size_t>(steps);
    return path.at(whole).centre + (steps - std::floor(steps)) * (path.at(whole + 1).centre - path[whole].centre);
}

inline float apexHeight(const std::vector<FlightState>& path, Vec2 up = {0, 1}) {
    float top = 0;
    for (const FlightState& state : path) {
        top = std::max(top, dot(state.centre - path[0].centre, up));
    }
    return top;
}

inline Flight anyFlight(Random& random) {
    return {.position = random.point({-5, -5}, {5, 5}),
            .gravity = 12 * random.direction(),
            .gravityScale = random.uniform(0.8f, 1.5f),
            .linearDamping = random.pick({0.0f, 0.1f, 0.6f}),
            .angularDamping = random.pick({0.0f, 2.0f}),
            .force = random.point({-2, -2}, {2, 2}),
            .mass = random.uniform(1, 5),
            .localCentre = random.point({-0.5f, -0.5f}, {0.5f, 0.5f}),
            .stepping = {1 / random.pick({30.0f, 60.0f, 120.0f}), random.pick({1, 4, 8})}};
}

inline Flight arrowFlight() {
    return {.pointsAlongLaunch = true,
            .angularDamping = 3,
            .drag = {0.1f, {-1.4f, 0}},
            .mass = 0.2f,
            .inertia = 0.035f,
            .localCentre = {-0.27f, 0}};
}

} // namespace flight_tests
