#pragma once

// The port: all that the mechanics ask of an engine. Each engine's folder defines the same names in namespace `port`.
//
//   access.hpp   identity, body state, shape geometry and filters, queries
//   contact.hpp  Contact: one call of the engine's pre-solve
//   hook.hpp     Hook: the attachment to a world, and its step
//   material.hpp the materials of shapes and contacts, and keeping bodies awake
//
// box2d2/ documents each name; box2d3/ comments only on what differs.

#include <knack/engine.hpp>

#if KNACK_BOX2D == 24
#include "engine/box2d2/access.hpp"
#include "engine/box2d2/contact.hpp"
#include "engine/box2d2/hook.hpp"
#include "engine/box2d2/material.hpp"
#else
#include "engine/box2d3/access.hpp"
#include "engine/box2d3/contact.hpp"
#include "engine/box2d3/hook.hpp"
#include "engine/box2d3/material.hpp"
#include "engine/box2d3/recycling.hpp"
#endif

namespace knack::inline KNACK_PORT::detail::port {

inline bool isDynamic(Body body) {
    return kindOf(body) == BodyKind::dynamic;
}

/// The velocity of the body's material at a world point.
inline Vec2 velocityAt(Body body, Vec2 point) {
    return velocityOf(body) + spinOf(body) * leftOf(point - centreOf(body));
}

/// A part where it is now.
inline Convex worldConvexOf(Part part) {
    return transformed(convexOf(part), transformOf(bodyOf(part.shape)));
}

/// Calls `visit(part)` for each part of a shape.
template <typename Visit>
void forEachPart(Shape shape, Visit&& visit) {
    for (int child = 0, count = childCount(shape); child < count; ++child) {
        visit(Part{shape, child});
    }
}

} // namespace knack::inline KNACK_PORT::detail::port
