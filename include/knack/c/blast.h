#pragma once

/// @file
/// Blasts with cover. See blast.hpp.

#include <knack/c/base.h>

/// Make one with the functions below.
typedef struct knBlastArea {
    uint64_t opaque[16];
} knBlastArea;

KN_API knBlastArea knDisc(float radius);
KN_API knBlastArea knCone(float radius, b2Vec2 direction, float angle);
KN_API knBlastArea knBeam(float length, b2Vec2 direction, float width);
/// The points aren't copied, so they must last as long as the area is used.
KN_API knBlastArea knAreaOfPoints(knVec2List polygon, knPose pose);
KN_API knBlastArea knAreaOfShape(b2ShapeId shape, knPose pose);
KN_API knBlastArea knAreaOfCircle(b2Circle circle, knPose pose);
KN_API knBlastArea knAreaOfCapsule(b2Capsule capsule, knPose pose);
KN_API knBlastArea knAreaOfPolygon(b2Polygon polygon, knPose pose);

typedef enum knFalloff {
    kn_falloffConstant,
    kn_falloffLinear,
    kn_falloffInverseSquare,
    kn_falloffCustom,
} knFalloff;

typedef float knFalloffFcn(float fraction, void* context);

typedef struct knCustomFalloff {
    knFalloffFcn* strength;
    void* context;
} knCustomFalloff;

typedef enum knCover {
    kn_coverAllBodies,
    kn_coverStaticBodies,
    kn_coverNone,
} knCover;

typedef enum knOneWayCover {
    kn_oneWayCoverSolidSide,
    kn_oneWayCoverAlways,
    kn_oneWayCoverNever,
} knOneWayCover;

typedef struct knBlastOptions {
    uint32_t structSize;
    b2Vec2 origin;
    knBlastArea area;
    float impulse;
    float damage;
    knFalloff falloff;
    float innerRadius;
    knCustomFalloff customFalloff;
    knOptionalFloat maxSpeed;
    knCover cover;
    uint64_t coverCategories;
    knOneWayCover oneWayCover;
    uint64_t targetCategories;
    b2BodyId shooter;
    knBodyList ignore;
    uint64_t shot;
    uint64_t weapon;
    uint64_t owner;
    float minCoverMass;
} knBlastOptions;
KN_API knBlastOptions knDefaultBlastOptions(void);

typedef struct knBlastShapeHit {
    b2ShapeId shape;
    float exposure;
    float distance;
    b2Vec2 point;
    b2Vec2 impulse;
} knBlastShapeHit;

KN_LIST(knBlastShapeHitList, knBlastShapeHit);

typedef struct knBlastHit {
    b2BodyId body;
    float exposure;
    float distance;
    float damage;
    b2Vec2 point;
    b2Vec2 impulse;
    float torque;
    knBlastShapeHitList shapes;
    uint64_t shot;
    uint64_t weapon;
    uint64_t owner;
} knBlastHit;

KN_LIST(knBlastHitList, knBlastHit);
KN_OPTIONAL(knOptionalBlastHit, knBlastHit);
KN_LIST(knOutlineList, knVec2List);

/// The answer of a query, and the memory that it works in.
typedef struct knBlastResult knBlastResult;
/// Null if memory has run out.
KN_API knBlastResult* knCreateBlastResult(void);
KN_API void knDestroyBlastResult(knBlastResult* result);
KN_API knStatus knBlastResult_Hits(knBlastResult* result, knBlastHitList* hits);
/// The hit's list of shapes lasts until the next call of this.
KN_API knStatus knBlastResult_Find(knBlastResult* result, b2BodyId body, knOptionalBlastHit* hit);
KN_API knStatus knBlastResult_Origin(knBlastResult* result, b2Vec2* origin);
KN_API knStatus knBlastResult_Outline(knBlastResult* result, float tolerance, knOutlineList* polygons);

KN_API knStatus knMechanics_Blast(knMechanicsId mechanics, const knBlastOptions* options, knBlastHitList* hits);
KN_API knStatus knMechanics_QueryBlast(knMechanicsId mechanics, const knBlastOptions* options, knBlastResult* result);
KN_API knStatus knMechanics_ApplyBlast(knMechanicsId mechanics, knBlastResult* result, knBlastHitList* hits);
KN_API knStatus knMechanics_SetBlastTransmission(knMechanicsId mechanics, knShapes shapes, float share);
KN_API knStatus knMechanics_BlastTransmission(knMechanicsId mechanics, b2ShapeId shape, float* share);
