#pragma once

/// @file
/// Names the types of the Box2D that the game uses.

#include "config.h"

#include <cstdint>

namespace knack::inline KNACK_PORT {

/// A point or direction, in metres.
using Vec2 = b2Vec2;

#if KNACK_BOX2D == 24
using World = b2World*;   ///< `b2World*` on 2.4, `b2WorldId` on 3.x.
using Body = b2Body*;     ///< `b2Body*` on 2.4, `b2BodyId` on 3.x. `Body{}` is none.
using Shape = b2Fixture*; ///< `b2Fixture*` on 2.4, `b2ShapeId` on 3.x. `Shape{}` is none.
using Joint = b2Joint*;   ///< `b2Joint*` on 2.4, `b2JointId` on 3.x. `Joint{}` is none.

namespace detail {
inline constexpr int maxVertices = b2_maxPolygonVertices;
}

/// Whether two values name the same body, shape or joint. Box2D 3's ids have no `==`.
template <typename T>
constexpr bool same(T* a, T* b) {
    return a == b;
}
#else
using World = b2WorldId;
using Body = b2BodyId;
using Shape = b2ShapeId;
using Joint = b2JointId;

namespace detail {
inline constexpr int maxVertices = B2_MAX_POLYGON_VERTICES;
}

template <typename Id>
    requires requires(Id id) { id.world0; }
constexpr bool same(Id a, Id b) {
    return a.index1 == b.index1 && a.world0 == b.world0 && a.generation == b.generation;
}

static_assert([](auto shape) { return requires { b2Shape_GetSurfaceMaterial(shape); }; }(Shape{}),
              "Knack supports Box2D 2.4 (from 2.4.1), 3.1 (from 3.1.1) and 3.2. This is 3.1.0.");
#endif

/// A set of collision categories, as in the engine's filters. Box2D 2.4 uses the low 16 bits.
using Categories = std::uint64_t;
inline constexpr Categories allCategories = ~Categories{0};

/// A number or pointer of the game's, which Knack hands back in events and never reads.
using Tag = std::uint64_t;

/// Where a body is: its origin, and its angle in radians.
struct Pose {
    Vec2 position{0, 0};
    float angle = 0;
};

} // namespace knack::inline KNACK_PORT
