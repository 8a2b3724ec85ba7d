#pragma once

// What the arrow recipe has in common on every engine.

#include <sandbox/sandbox.hpp>

#include <span>
#include <vector>

namespace recipes {

using knack::Body;
using knack::Shape;
using knack::Vec2;

/// What a shape's user data points to: an arrow's tip, or a target's hardness.
struct ArrowRole {
    bool isArrow = false;
    Vec2 tip{0, 0};
    float hardness = 0;
};

struct FlyingArrow {
    Body body{};
    Vec2 tail{0, 0};
    float drag = 0;
};

struct ArrowHit {
    Body arrow{};
    Body target{};
    Vec2 tip{0, 0};
};

inline void noteArrowHit(std::vector<ArrowHit>& hits, Shape a, Shape b, float impulse) {
    const auto* first = static_cast<const ArrowRole*>(sandbox::userData(a));
    const auto* second = static_cast<const ArrowRole*>(sandbox::userData(b));
    if (first == nullptr || second == nullptr || first->isArrow == second->isArrow) {
        return;
    }
    if (second->isArrow) {
        std::swap(a, b);
        std::swap(first, second);
    }
    if (impulse > second->hardness) {
        hits.push_back({sandbox::bodyOf(a), sandbox::bodyOf(b), first->tip});
    }
}

inline Vec2 arrowDragForce(const FlyingArrow& arrow, Vec2 pointing, Vec2 velocity, float mass) {
    const float speed = sandbox::length(velocity);
    const Vec2 path = sandbox::normalised(velocity);
    return -(1 - std::abs(sandbox::dot(path, pointing))) * speed * speed * arrow.drag * mass * path;
}

} // namespace recipes
