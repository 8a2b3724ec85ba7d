#pragma once

// The usual way to draw and aim a shot: a parabola that knows only the world's gravity.

#include <sandbox/world.hpp>

#include <optional>
#include <vector>

namespace recipes {

/// The undamped discrete parabola.
struct Parabola {
    knack::Vec2 start{0, 0};
    knack::Vec2 velocity{0, 0};
    knack::Vec2 gravity{0, -10};
    float timeStep = sandbox::defaultTimeStep;

    [[nodiscard]] knack::Vec2 pointAt(int step) const {
        const auto n = static_cast<float>(step);
        return start + (n * timeStep) * velocity + ((n * n + n) / 2 * timeStep * timeStep) * gravity;
    }
};

/// Casts a ray from each point to the next until one hits a shape that isn't `own`'s. Replaces `points` with the path.
std::optional<sandbox::RayHit> traceParabola(const sandbox::World& world, const Parabola& parabola, int steps,
                                             knack::Body own, std::vector<knack::Vec2>& points);

struct TextbookShot {
    knack::Vec2 velocity{0, 0};
    float time = 0;
};

struct TextbookArcs {
    TextbookShot low{};
    TextbookShot high{};
};

/// The two elevations atan((v² ± √(v⁴ − g (g x² + 2 y v²))) / (g x)), for a gravity of `g` m/s² along −y.
std::optional<TextbookArcs> aimByTextbook(knack::Vec2 offset, float speed, float g);

} // namespace recipes
