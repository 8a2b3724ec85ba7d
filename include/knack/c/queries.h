#pragma once

/// @file
/// Casts, hitscan and kinematic heroes. See queries.hpp, hitscan.hpp and kinematic.hpp.
///
/// A call that fills an array is given its `capacity`, and writes to `count` how much of it was filled.

#include <knack/c/one_way.h>
#include <knack/c/projectiles.h>

/// Make one with the functions below.
typedef struct knQueryShape {
    uint64_t opaque[14];
} knQueryShape;

KN_API knQueryShape knQueryShape_OfBody(b2BodyId body);
KN_API knQueryShape knQueryShape_OfShape(b2ShapeId shape);
KN_API knQueryShape knQueryShape_Circle(float radius, b2Vec2 centre);
KN_API knQueryShape knQueryShape_Capsule(b2Vec2 centre1, b2Vec2 centre2, float radius);
KN_API knQueryShape knQueryShape_Box(float width, float height);
KN_API knQueryShape knQueryShape_Polygon(knVec2List points, float radius);

typedef enum knStartInside {
    kn_startInsideSkip,
    kn_startInsideHit,
} knStartInside;

KN_OPTIONAL(knOptionalOneWayMode, knOneWayMode);

typedef struct knQueryOptions {
    uint32_t structSize;
    b2BodyId body;
    knBodyList ignore;
    uint64_t category;
    uint64_t mask;
    int group;
    bool sensors;
    knStartInside startInside;
    knOptionalOneWayMode platformMode;
    float minMass;
} knQueryOptions;
KN_API knQueryOptions knDefaultQueryOptions(void);

typedef struct knQueryHit {
    b2ShapeId shape;
    b2BodyId body;
    knProjectileId projectile;
    b2Vec2 point;
    b2Vec2 normal;
    float fraction;
    float depth;
    bool sensor;
} knQueryHit;

KN_API knStatus knQueries_CastRay(knMechanicsId mechanics, b2Vec2 from, b2Vec2 to, const knQueryOptions* options,
                                  knQueryHit* hit);
KN_API knStatus knQueries_CastRayAll(knMechanicsId mechanics, b2Vec2 from, b2Vec2 to, const knQueryOptions* options,
                                     knQueryHit* hits, int capacity, int* count);
KN_API knStatus knQueries_CastShape(knMechanicsId mechanics, const knQueryShape* shape, knPose from, b2Vec2 to,
                                    const knQueryOptions* options, knQueryHit* hit);
KN_API knStatus knQueries_CastShapeAll(knMechanicsId mechanics, const knQueryShape* shape, knPose from, b2Vec2 to,
                                       const knQueryOptions* options, knQueryHit* hits, int capacity, int* count);
KN_API knStatus knQueries_Overlap(knMechanicsId mechanics, const knQueryShape* shape, knPose at,
                                  const knQueryOptions* options, knQueryHit* hits, int capacity, int* count);
KN_API knStatus knQueries_CastMover(knMechanicsId mechanics, const knQueryShape* mover, b2Vec2 translation,
                                    const knQueryOptions* options, float* fraction);
KN_API knStatus knQueries_StopsMover(knMechanicsId mechanics, b2ShapeId shape, const knQueryShape* mover,
                                     b2Vec2 translation, const knQueryOptions* options, bool* stops);

typedef struct knHitscanOptions {
    uint32_t structSize;
    float mass;
    float speed;
    float maxDepth;
    knQueryOptions filter;
} knHitscanOptions;
KN_API knHitscanOptions knDefaultHitscanOptions(void);

typedef struct knHitscanHit {
    knQueryHit queryHit;
    uint64_t targetTag;
    float speed;
    b2Vec2 impulse;
    bool pierced;
} knHitscanHit;

KN_API knStatus knMechanics_Hitscan(knMechanicsId mechanics, b2Vec2 from, b2Vec2 to, const knHitscanOptions* options,
                                    knHitscanHit* hits, int capacity, int* count);
KN_API knStatus knMechanics_QueryHitscan(knMechanicsId mechanics, b2Vec2 from, b2Vec2 to,
                                         const knHitscanOptions* options, knHitscanHit* hits, int capacity, int* count);

typedef struct knSlideOptions {
    uint32_t structSize;
    b2Vec2 up;
    float maxSlope;
    float stepHeight;
    float minMass;
} knSlideOptions;
KN_API knSlideOptions knDefaultSlideOptions(void);

KN_OPTIONAL(knOptionalSupport, knSupport);

typedef struct knSlide {
    b2Vec2 position;
    b2Vec2 velocity;
    knOptionalSupport ground;
    bool hitWall;
    bool hitCeiling;
    bool crushed;
} knSlide;

KN_API knStatus knMechanics_MoveAndSlide(knMechanicsId mechanics, b2BodyId body, b2Vec2 velocity, float timeStep,
                                         const knSlideOptions* options, knSlide* slide);
