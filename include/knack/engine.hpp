#pragma once

/// @file
/// Finds out which Box2D the game uses, and names its types.

#if __has_include(<box2d/box2d.h>)
#include <box2d/box2d.h>
#else
#error "Knack needs Box2D 2.4 (from 2.4.1), 3.1 (from 3.1.1) or 3.2, and <box2d/box2d.h> was not found."
#endif

#include <cstdint>

// Box2D has no version macro, so each version is known by a macro that its neighbours lack.
#if defined(B2_WORLD_H) && defined(B2_API_H)
/// The Box2D in use: 24 for 2.4, 31 for 3.1, 32 for 3.2.
#define KNACK_BOX2D 24
/// Knack's symbols carry the engine's name, so mixing engines is a link error instead of a crash.
#define KNACK_PORT box2d_2_4
#elif defined(B2_DEFAULT_MASK_BITS) && !defined(B2_NULL_INDEX)
#define KNACK_BOX2D 31
#define KNACK_PORT box2d_3_1
#elif defined(BOX2D_DOUBLE_PRECISION)
#error "Knack doesn't support Box2D's double precision. Build the engine without BOX2D_DOUBLE_PRECISION."
#elif defined(B2_DEFAULT_MASK_BITS)
#define KNACK_BOX2D 32
#define KNACK_PORT box2d_3_2
#else
#error "Knack supports Box2D 2.4 (from 2.4.1), 3.1 (from 3.1.1) and 3.2. This is another version."
#endif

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
