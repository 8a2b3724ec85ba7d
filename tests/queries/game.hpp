#pragma once

#include "helpers/checks.hpp"

#include <knack/knack.hpp>
#include <sandbox/sandbox.hpp>

namespace queries_test {

using namespace sandbox;
using knack::ErrorCode;
using knack::QueryHit;
using knack::QueryShape;

/// A floor whose top is at y = 0.
struct Game : testing::Test {
    Body addBox(BodyType type, Vec2 at, float width, float height) {
        return world.add({.type = type, .position = at, .fixedRotation = true, .shapes = {{box(width, height)}}});
    }

    Body addLedge(float top, BodyType type = BodyType::fixed) {
        const Body ledge = addBox(type, {0, top - 0.1f}, 6, 0.2f);
        must(mechanics.oneWay().add(ledge));
        return ledge;
    }

    Body addArrow(Vec2 at, Vec2 launch, const knack::ProjectileOptions& options = {}) {
        const Body arrow = world.add({.type = BodyType::dynamic,
                                      .position = at,
                                      .angle = std::atan2(launch.y, launch.x),
                                      .velocity = launch,
                                      .gravityScale = 0,
                                      .shapes = {{box(0.8f, 0.05f)}}});
        must(mechanics.projectiles().add(arrow, options));
        return arrow;
    }

    void run(int steps) {
        for (int i = 0; i < steps; ++i) {
            must(mechanics.step(defaultTimeStep));
        }
    }

    World world;
    knack::Mechanics mechanics{world.native()};
    const knack::Queries& queries = mechanics.queries();
    knack::Projectiles& projectiles = mechanics.projectiles();
    Body floor = addBox(BodyType::fixed, {0, -0.5f}, 200, 1);
};

} // namespace queries_test
