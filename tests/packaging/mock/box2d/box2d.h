// Stands in for the Box2D named by MOCK_VERSION, with just the traits by which knack/engine.hpp tells versions apart.
#pragma once

struct b2Vec2 {
    float x, y;
};

#if MOCK_VERSION == 240
#define B2_WORLD_H
#else
struct MockId {
    int index1, world0, generation;
};
using b2WorldId = MockId;
using b2BodyId = MockId;
using b2ShapeId = MockId;
using b2JointId = MockId;
#endif

#if MOCK_VERSION >= 310
#define B2_DEFAULT_MASK_BITS (~0ULL)
#define B2_MAX_POLYGON_VERTICES 8
#endif

#if MOCK_VERSION >= 311
int b2Shape_GetSurfaceMaterial(b2ShapeId shape);
#endif

#if MOCK_VERSION >= 320
#define B2_NULL_INDEX (-1)
#endif
