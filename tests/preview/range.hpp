#pragma once

#include "helpers/checks.hpp"

#include <knack/knack.hpp>
#include <sandbox/sandbox.hpp>

namespace preview_tests {

using namespace sandbox;
using knack::Ball;
using knack::ErrorCode;
using knack::Flight;
using knack::HitOutcome;
using knack::PreviewHit;
using knack::same;

/// A world in which shots are previewed and then really fired.
class ShootingRange : public testing::Test {
protected:
    Body addBall(Vec2 at = {0, 0}, float restitution = 0) {
        return world.add({.type = BodyType::dynamic,
                          .position = at,
                          .shapes = {{.geometry = circle(0.25f), .restitution = restitution}}});
    }
    /// Its left face is at `x`.
    Body addWall(float x, float height = 40) {
        return world.add({.position = {x + 0.25f, 0}, .shapes = {{box(0.5f, height)}}});
    }
    /// Its top face is at `y`.
    Body addFloor(float y, float width = 200) {
        return world.add({.position = {0, y - 0.25f}, .shapes = {{box(width, 0.5f)}}});
    }

    void run(int steps) {
        for (int i = 0; i < steps; ++i) {
            must(mechanics.step(mechanics.stepping().timeStep));
        }
    }

    /// Fires a body as last previewed, and returns the furthest that it strays from the path's whole steps.
    float strayOf(Body body) {
        const auto path = preview.path();
        setVelocity(body, path[0].velocity);
        float furthest = 0;
        for (std::size_t i = 1; i + 1 < path.size(); ++i) {
            run(1);
            furthest = std::max(furthest, distance(centreOfMass(body), path[i].centre));
        }
        return furthest;
    }

    [[nodiscard]] Body firstBodyHit() const { return preview.hits().empty() ? Body{} : preview.hits()[0].body; }

    World world;
    knack::Mechanics mechanics{world.native()};
    knack::Preview preview;
};

} // namespace preview_tests
