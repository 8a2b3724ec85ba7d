#pragma once

#include "helpers/checks.hpp"

#include <knack/knack.hpp>
#include <sandbox/sandbox.hpp>

#include <algorithm>
#include <functional>

namespace fields_test {

using namespace sandbox;
using knack::ErrorCode;
using knack::FieldBlend;
using knack::FieldEventKind;
using knack::RadialFalloff;
using knack::wholeWorld;

/// The parameter is the number of sub-steps.
struct Pond : testing::TestWithParam<int> {
    Pond() { must(mechanics.setStepping({.subSteps = GetParam()})); }

    Body addSensor(Vec2 at, const knack::levels::Geometry& geometry, BodyType type = BodyType::fixed) {
        return world.add({.type = type, .position = at, .shapes = {{.geometry = geometry, .sensor = true}}});
    }

    knack::FieldId addSea(const knack::Water& water = {}, float surface = 0) {
        return must(fields.addWater(addSensor({0, surface - 100}, box(400, 200)), water));
    }

    Body addFloor(float top = 0) { return world.add({.position = {0, top - 0.5f}, .shapes = {{box(200, 1)}}}); }

    Body addBody(Vec2 at, const knack::levels::Geometry& geometry, float density = 1, Vec2 launch = {0, 0}) {
        return world.add({.type = BodyType::dynamic,
                          .position = at,
                          .velocity = launch,
                          .shapes = {{.geometry = geometry, .density = density}}});
    }

    /// Without sleep, so that it settles all the way.
    Body addFloat(Pose at, const knack::levels::Geometry& geometry, float density) {
        const Body body = addBody(at.position, geometry, density);
        setPose(body, at);
        setSleepAllowed(body, false);
        return body;
    }

    /// Calls `watch()` after each step.
    void run(float seconds, const std::function<void()>& watch = {}) {
        for (long left = std::lround(seconds / timeStep); left > 0; --left) {
            must(mechanics.step(timeStep));
            events.insert(events.end(), mechanics.events().fields.begin(), mechanics.events().fields.end());
            if (watch) {
                watch();
            }
        }
    }

    [[nodiscard]] auto count(FieldEventKind kind) const {
        return std::ranges::count(events, kind, &knack::FieldEvent::kind);
    }

    World world;
    knack::Mechanics mechanics{world.native()};
    knack::Fields& fields = mechanics.fields();
    float timeStep = defaultTimeStep;
    std::vector<knack::FieldEvent> events;
};

inline const auto eachSubStepCount = testing::Values(1, 4, 8);

} // namespace fields_test
