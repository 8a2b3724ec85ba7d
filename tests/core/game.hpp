#pragma once

#include "helpers/checks.hpp"

#include <knack/knack.hpp>
#include <sandbox/sandbox.hpp>

namespace core_tests {

using namespace sandbox;
using knack::ErrorCode;
using knack::Mechanics;

inline BodyDef ledgeAt(Vec2 at, float width = 6) {
    return {.position = at, .shapes = {{box(width, 0.5f, {0, -0.25f})}}};
}

inline BodyDef crateAt(Vec2 at, Vec2 velocity = {0, 0}) {
    return {.type = BodyType::dynamic, .position = at, .velocity = velocity, .shapes = {{box(1, 1)}}};
}

inline void run(World& world, Mechanics& mechanics, int steps) {
    for (int i = 0; i < steps; ++i) {
        must(mechanics.step(defaultTimeStep));
        world.deliverEvents();
    }
}

/// A floor with boxes and balls raining on it, some of them fast.
inline void addRain(World& world, int count) {
    Random random{7};
    world.add(ledgeAt({0, 0}, 60));
    for (int i = 0; i < count; ++i) {
        BodyDef body = crateAt(random.point({-6, 1}, {6, 30}), random.point({-2, -40}, {2, 0}));
        body.shapes[0].geometry = i % 2 == 0 ? body.shapes[0].geometry : circle(0.4f);
        body.bullet = i % 7 == 0;
        world.add(body);
    }
}

} // namespace core_tests
