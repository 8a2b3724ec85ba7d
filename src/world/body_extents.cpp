#include "world/body_extents.hpp"

#include <limits>

namespace knack::inline KNACK_PORT::detail {
namespace {

/// The sines of 0°, 22.5°, 45° and so on. The cosine of each is the sine four places on.
constexpr std::array<float, 20> sines{0,  0.38268343f,  0.70710678f,  0.92387953f,  //
                                      1,  0.92387953f,  0.70710678f,  0.38268343f,  //
                                      0,  -0.38268343f, -0.70710678f, -0.92387953f, //
                                      -1, -0.92387953f, -0.70710678f, -0.38268343f, //
                                      0,  0.38268343f,  0.70710678f,  0.92387953f};

Vec2 directionAt(std::size_t index) {
    return {sines[index + 4], sines[index]};
}

} // namespace

BodyExtents::BodyExtents(Body body) {
    reach_.fill(std::numeric_limits<float>::lowest());
    forEachSolidPart(body, [this](Part part) {
        const Convex convex = port::convexOf(part);
        for (int vertex = 0; vertex < convex.count; ++vertex) {
            for (std::size_t i = 0; i < directionCount; ++i) {
                reach_[i] = std::max(reach_[i], dot(convex.vertices[vertex], directionAt(i)) + convex.radius);
            }
        }
        isEmpty_ = false;
    });
}

// The direction is a sum of the two that it lies between, and so is the reach of any corner.
float BodyExtents::growthSince(const BodyExtents& earlier, Vec2 direction) const {
    for (std::size_t i = 0; i < directionCount && !isEmpty_ && !earlier.isEmpty_; ++i) {
        const std::size_t next = (i + 1) % directionCount;
        const float own = cross(direction, directionAt(next));
        const float other = cross(directionAt(i), direction);
        if (own >= 0 && other >= 0) {
            const float growth = own * (reach_[i] - earlier.reach_[i]) + other * (reach_[next] - earlier.reach_[next]);
            return std::max(0.0f, growth / cross(directionAt(i), directionAt(next)));
        }
    }
    return 0;
}

} // namespace knack::inline KNACK_PORT::detail
