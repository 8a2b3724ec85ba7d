#include "engine/port.hpp"

#if KNACK_BOX2D == 31

#include <limits>

namespace knack::inline KNACK_PORT::detail::port {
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

Manifold Contact::manifold() const {
    Manifold result{manifold_.normal, manifold_.pointCount};
    for (int i = 0; i < result.count; ++i) {
        result.points[i] = {manifold_.points[i].point, manifold_.points[i].separation};
    }
    return result;
}

// The engine has read the number of points already, and prepares only that many. Any more would keep their anchors
// on the bodies' origins instead of their centres of mass, so they are prepared here.
void Contact::replaceManifold(const Manifold& manifold, Side /*face*/) {
    const int prepared = manifold_.pointCount;
    const Body bodyA = bodyOf(a_);
    const Body bodyB = bodyOf(b_);
    manifold_.normal = manifold.normal;
    manifold_.pointCount = manifold.count;
    for (int i = 0; i < manifold.count; ++i) {
        b2ManifoldPoint& out = manifold_.points[i];
        out = {};
        out.point = manifold.points[i].point;
        out.separation = manifold.points[i].separation;
        out.anchorA = out.point - (i < prepared ? b2Body_GetPosition(bodyA) : centreOf(bodyA));
        out.anchorB = out.point - (i < prepared ? b2Body_GetPosition(bodyB) : centreOf(bodyB));
        out.id = static_cast<std::uint16_t>(0xFFFF - i); // Matches none of the engine's own.
    }
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
