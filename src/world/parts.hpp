#pragma once

// Questions about the game's bodies and their parts, which are the same on every engine.

#include "engine/port.hpp"

namespace knack::inline KNACK_PORT::detail {

inline bool samePart(Part a, Part b) {
    return same(a.shape, b.shape) && a.child == b.child;
}

/// The transform of the body that a part is on.
inline Transform frameOf(Part part) {
    return port::transformOf(port::bodyOf(part.shape));
}

/// Midway between a manifold's points, of which it must have at least one.
inline Vec2 midpointOf(const Manifold& manifold) {
    return lerp(manifold.points[0].point, manifold.points[manifold.count - 1].point, 0.5f);
}

/// Whether the engine's solver moves a body when it is awake.
inline bool isSimulated(Body body) {
    return port::isDynamic(body) && port::isEnabled(body);
}

/// Whether a body is dynamic and has less mass than this.
inline bool isLighterThan(Body body, float mass) {
    return mass > 0 && port::isDynamic(body) && port::massOf(body) < mass;
}

template <typename Visit>
void forEachPartOf(Body body, Visit&& visit) {
    port::forEachShape(body, [&](Shape shape) { port::forEachPart(shape, visit); });
}

/// Calls `visit(part)` for each part of a body that is no sensor.
template <typename Visit>
void forEachSolidPart(Body body, Visit&& visit) {
    port::forEachShape(body, [&](Shape shape) {
        if (!port::isSensor(shape)) {
            port::forEachPart(shape, visit);
        }
    });
}

} // namespace knack::inline KNACK_PORT::detail
