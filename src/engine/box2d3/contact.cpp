#include "engine/port.hpp"

#if KNACK_BOX2D != 24

#include "engine/box2d3/internals.hpp"

#include <limits>

namespace knack::inline KNACK_PORT::detail::port {

#if KNACK_BOX2D == 31

namespace {

/// A discrete contact has the shape of higher rank first.
int rankOf(Shape shape) {
    switch (b2Shape_GetType(shape)) {
    case b2_circleShape: return 0;
    case b2_capsuleShape: return 1;
    case b2_polygonShape: return 2;
    default: return 3;
    }
}

float taxicabLength(Vec2 v) {
    return std::abs(v.x) + std::abs(v.y);
}

} // namespace

// The engine doesn't mark continuous calls. It makes them with the shapes in either order, even when the manifold is
// empty, and with anchors measured from the pose of impact while the fast body B is at the end of its move.
bool Contact::isContinuous() const {
    if (manifold_.pointCount == 0 || rankOf(a_) < rankOf(b_)) {
        return true;
    }
    const b2ManifoldPoint& first = manifold_.points[0];
    const Vec2 offset = first.point - first.anchorB - b2Body_GetPosition(bodyOf(b_));
    const float size = taxicabLength(first.point) + taxicabLength(first.anchorA) + taxicabLength(first.anchorB);
    return taxicabLength(offset) > 4 * std::numeric_limits<float>::epsilon() * size;
}

bool Contact::hasRecord() const {
    return impact_ == nullptr && !internals::isPastSolver(b2Shape_GetWorld(a_));
}

bool Contact::callGame() const {
    return game_.preSolve(a_, b_, &manifold_, game_.preSolveContext);
}

#else

bool Contact::isContinuous() const {
    return impact_ != nullptr;
}

bool Contact::hasRecord() const {
    return impact_ == nullptr;
}

bool Contact::callGame() const {
    if (impact_ != nullptr) {
        return game_.preContinuous(a_, b_, *impact_, manifold_.normal, game_.preSolveContext);
    }
    game_.preSolve(a_, b_, &manifold_, game_.preSolveContext);
    return manifold_.pointCount > 0;
}

#endif

Manifold Contact::manifold() const {
    Manifold result{manifold_.normal, manifold_.pointCount};
    for (int i = 0; i < result.count; ++i) {
        const b2ManifoldPoint& point = manifold_.points[i];
#if KNACK_BOX2D == 31
        result.points[i] = {point.point, point.separation};
#else
        result.points[i] = {b2Body_GetPosition(bodyOf(a_)) + point.anchorA, point.separation};
#endif
    }
    return result;
}

// After pre-solve the engine moves the anchors from the bodies' origins to their centres of mass. Box2D 3.1 does so
// only for as many points as there were before, so any more are prepared here.
void Contact::replaceManifold(const Manifold& manifold, Side /*face*/) {
    const int prepared = KNACK_BOX2D == 31 ? manifold_.pointCount : manifold.count;
    const Body bodyA = bodyOf(a_);
    const Body bodyB = bodyOf(b_);
    manifold_.normal = manifold.normal;
    manifold_.pointCount = manifold.count;
    for (int i = 0; i < manifold.count; ++i) {
        const Vec2 point = manifold.points[i].point;
        b2ManifoldPoint& out = manifold_.points[i];
        out = {};
#if KNACK_BOX2D == 31
        out.point = point;
#endif
        out.separation = manifold.points[i].separation;
        out.anchorA = point - (i < prepared ? b2Body_GetPosition(bodyA) : centreOf(bodyA));
        out.anchorB = point - (i < prepared ? b2Body_GetPosition(bodyB) : centreOf(bodyB));
        out.id = static_cast<std::uint16_t>(0xFFFF - i); // Matches none of the engine's own.
    }
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
