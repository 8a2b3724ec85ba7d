#pragma once

/// @file
/// Belts, and shapes with regions of different materials. See surfaces.hpp.

#include <knack/c/base.h>

KN_ID(knSurfaceId);

typedef enum knStretchKind {
    kn_stretchKindWhole,
    kn_stretchKindNormal,
    kn_stretchKindPlace,
} knStretchKind;

typedef struct knStretch {
    knStretchKind kind;
    float from;
    float to;
} knStretch;

KN_API knStretch knByNormal(float from, float to);
KN_API knStretch knByPlace(float from, float to);
KN_API knStretch knUnderside(void);

typedef struct knSurfaceRegion {
    knStretch where;
    float speed;
    knOptionalFloat friction;
    knOptionalFloat restitution;
    knOptionalFloat maxAcceleration;
    bool coasting;
} knSurfaceRegion;

/// Set both members.
typedef struct knProfilePoint {
    float place;
    float scale;
} knProfilePoint;

KN_LIST(knSurfaceRegionList, knSurfaceRegion);
KN_LIST(knProfilePointList, knProfilePoint);

typedef struct knSurfaceOptions {
    uint32_t structSize;
    float speed;
    knOptionalFloat friction;
    knOptionalFloat restitution;
    knSurfaceRegionList regions;
    knProfilePointList profile;
} knSurfaceOptions;
KN_API knSurfaceOptions knDefaultSurfaceOptions(void);

typedef struct knSurfaceSample {
    b2Vec2 point;
    b2Vec2 normal;
    float place;
    knOptionalInt region;
    float speed;
    float friction;
    float restitution;
} knSurfaceSample;

KN_API knStatus knSurfaces_Add(knMechanicsId mechanics, knShapes shapes, const knSurfaceOptions* options,
                               knSurfaceId* surface);
KN_API knStatus knSurfaces_Set(knMechanicsId mechanics, knSurfaceId surface, const knSurfaceOptions* options);
/// The lists last until the next call of this, which only one thread may make at a time.
KN_API knStatus knSurfaces_Get(knMechanicsId mechanics, knSurfaceId surface, knSurfaceOptions* options);
KN_API knStatus knSurfaces_Remove(knMechanicsId mechanics, knSurfaceId surface);
KN_API knStatus knSurfaces_Find(knMechanicsId mechanics, b2ShapeId shape, knSurfaceId* surface);
KN_API knStatus knSurfaces_SetSpeed(knMechanicsId mechanics, knSurfaceId surface, float speed);
KN_API knStatus knSurfaces_SetRegion(knMechanicsId mechanics, knSurfaceId surface, int index, knSurfaceRegion region);
KN_API knStatus knSurfaces_Distance(knMechanicsId mechanics, knSurfaceId surface, knOptionalInt region,
                                    double* distance);
KN_API knStatus knSurfaces_Sample(knMechanicsId mechanics, b2ShapeId shape, b2Vec2 point, knSurfaceSample* sample);
