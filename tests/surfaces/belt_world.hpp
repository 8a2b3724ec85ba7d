#pragma once

#include "helpers/checks.hpp"

#include <knack/mechanics.hpp>
#include <sandbox/must.hpp>
#include <sandbox/sandbox.hpp>

namespace surface_tests {

using namespace sandbox;
using knack::byNormal;
using knack::byPlace;
using knack::ErrorCode;
using knack::SurfaceId;
using knack::SurfaceOptions;
using knack::levels::Chain;
using knack::levels::Geometry;

/// How far above the ground a body is put so that it rests there on either engine.
inline constexpr float restingGap = 0.012f;

/// A world with Knack attached.
class SurfaceTest : public testing::Test {
protected:
    /// A slab whose top is at y = 0, centred on x = 0.
    Body addFloor(float width = 200, float friction = 0.6f) {
        return world.add({.position = {0, -0.5f}, .shapes = {{.geometry = box(width, 1), .friction = friction}}});
    }

    /// A 1 m box that stands on a point.
    Body addCrate(Vec2 foot = {0, 0}, float friction = 0.6f) {
        return world.add({.type = BodyType::dynamic,
                          .position = foot + Vec2{0, 0.5f + restingGap},
                          .shapes = {{.geometry = box(1, 1), .friction = friction}}});
    }

    void run(float seconds, float timeStep = defaultTimeStep) {
        for (long left = std::lround(seconds / timeStep); left > 0; --left) {
            must(mechanics.step(timeStep));
        }
    }

    /// In how many steps of that time the body is asleep.
    int stepsAsleep(Body body, float seconds, float timeStep = defaultTimeStep) {
        int asleep = 0;
        for (long left = std::lround(seconds / timeStep); left > 0; --left) {
            must(mechanics.step(timeStep));
            asleep += isAwake(body) ? 0 : 1;
        }
        return asleep;
    }

    World world;
    knack::Mechanics mechanics{world.native()};
    knack::Surfaces& surfaces = mechanics.surfaces();
};

/// A chain floor at y = 0 from `left` to `right`.
inline Chain chainFloor(float left, float right, int segments) {
    Chain chain;
    for (int i = 0; i <= segments; ++i) {
        chain.points.push_back({right + (left - right) * static_cast<float>(i) / static_cast<float>(segments), 0});
    }
    return chain;
}

} // namespace surface_tests
