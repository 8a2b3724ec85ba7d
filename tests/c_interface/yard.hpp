#pragma once

#include "helpers/checks.hpp"

#include <knack/knack.h>
#include <knack/knack.hpp>
#include <sandbox/sandbox.hpp>

#include <gmock/gmock.h>

#define EXPECT_DONE(...) EXPECT_STREQ((__VA_ARGS__).message, "")

namespace c_tests {

using namespace sandbox;

/// One thing for each mechanic.
struct Yard {
    World world;
    Body belt = world.add({.position = {0, -0.5f}, .shapes = {{box(60, 1)}}});
    Body ledge = world.add({.position = {-20, 1.5f}, .shapes = {{box(5, 0.2f)}}});
    Body pool = world.add({.position = {20, 2}, .shapes = {{.geometry = box(6, 4), .sensor = true}}});
    Body crate = world.add({.type = BodyType::dynamic, .position = {8, 2}, .shapes = {{box(4, 4)}}});
    Body cork = world.add({.type = BodyType::dynamic, .position = {20, 6}, .shapes = {{circle(0.5f)}}});
    Body arrow = world.add({.type = BodyType::dynamic, .position = {-5, 2}, .shapes = {{box(2, 0.2f)}}});
    Body hero = world.add(
        {.type = BodyType::dynamic, .position = {-20, 0.5f}, .fixedRotation = true, .shapes = {{box(0.5f, 1)}}});
};

/// The same, with Knack attached through C.
struct CYard : Yard {
    CYard() { EXPECT_DONE(knCreateMechanics(world.native(), {}, &mechanics)); }
    CYard(const CYard&) = delete;
    CYard& operator=(const CYard&) = delete;
    ~CYard() { knDestroyMechanics(mechanics); }

    [[nodiscard]] std::uint64_t hash() const {
        std::uint64_t value = 0;
        EXPECT_DONE(knMechanics_StateHash(mechanics, &value));
        return value;
    }

    void run(int steps) const {
        for (int i = 0; i < steps; ++i) {
            EXPECT_DONE(knMechanics_Step(mechanics, 1.0f / 60));
        }
    }

    knMechanicsId mechanics{};
};

inline knShapes shapesOf(Body body) {
    return {{}, body, {}, {}};
}

} // namespace c_tests
