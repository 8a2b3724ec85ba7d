#pragma once

// A world without gravity to set blasts off in.

#include "helpers/checks.hpp"

#include <knack/knack.hpp>
#include <sandbox/sandbox.hpp>

namespace blast_tests {

using namespace sandbox;
using knack::BlastHit;
using knack::BlastOptions;
using knack::Cover;
using knack::ErrorCode;
using knack::Falloff;
using knack::levels::Capsule;
using knack::levels::Chain;
using knack::levels::Edge;
using knack::levels::Geometry;

/// Positive if anticlockwise.
inline double sizeOf(std::span<const std::span<const Vec2>> outline) {
    double twice = 0;
    for (const std::span<const Vec2> polygon : outline) {
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            twice += cross(polygon[i], polygon[(i + 1) % polygon.size()]);
        }
    }
    return twice / 2;
}

inline const std::array<Vec2, 8> horseshoe{{{-1, -1}, {7, -1}, {7, 6}, {5, 6}, {5, 1}, {1, 1}, {1, 6}, {-1, 6}}};

inline const std::array areaPoses{Pose{}, Pose{{2, 0}, 0}, Pose{{-5, 0}, 1}, Pose{{1, -1}, 2}};

class Range : public testing::Test {
protected:
    Body wall(const Geometry& geometry, Vec2 position = {0, 0}) {
        return world.add({.position = position, .shapes = {{geometry}}});
    }

    Body loose(const Geometry& geometry, Vec2 position) {
        return world.add({.type = BodyType::dynamic, .position = position, .shapes = {{geometry}}});
    }

    /// What a blast would do to a body. Its exposure is 0 if it isn't hit.
    BlastHit hitOn(Body body) {
        EXPECT_OK(mechanics.queryBlast(options, result));
        return result.find(body) != nullptr ? *result.find(body) : BlastHit{};
    }

    float exposureOf(Body body) { return hitOn(body).exposure; }

    /// The size of what a blast of this area lights, in m².
    double litSize(const knack::BlastArea& area) {
        EXPECT_OK(mechanics.queryBlast({.area = area}, result));
        return sizeOf(result.outline(1e-4f));
    }

    World world{{.gravity = {0, 0}}};
    knack::Mechanics mechanics{world.native()};
    BlastOptions options{.area = knack::disc(10), .impulse = 100, .damage = 80};
    knack::BlastResult result;
};

} // namespace blast_tests
