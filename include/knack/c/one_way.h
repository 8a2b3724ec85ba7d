#pragma once

/// @file
/// One-way platforms. See one_way.hpp.

#include <knack/c/base.h>

KN_ID(knOneWayId);

typedef enum knOneWayMode {
    kn_oneWayModeOneWay,
    kn_oneWayModeSolid,
    kn_oneWayModeOpen,
} knOneWayMode;

typedef struct knOneWayOptions {
    uint32_t structSize;
    b2Vec2 facing;
    float solidArc;
    bool solidEnds;
    uint64_t categories;
    knOneWayMode mode;
} knOneWayOptions;
KN_API knOneWayOptions knDefaultOneWayOptions(void);

typedef struct knLandedEvent {
    knOneWayId platform;
    b2ShapeId shape;
    b2BodyId body;
    b2Vec2 point;
    b2Vec2 normal;
    float speed;
} knLandedEvent;

typedef struct knPassEvent {
    knOneWayId platform;
    b2BodyId body;
} knPassEvent;

KN_API knStatus knOneWay_Add(knMechanicsId mechanics, knShapes shapes, const knOneWayOptions* options,
                             knOneWayId* platform);
KN_API knStatus knOneWay_Set(knMechanicsId mechanics, knOneWayId platform, const knOneWayOptions* options);
KN_API knStatus knOneWay_Get(knMechanicsId mechanics, knOneWayId platform, knOneWayOptions* options);
KN_API knStatus knOneWay_Remove(knMechanicsId mechanics, knOneWayId platform);
KN_API knStatus knOneWay_SetMode(knMechanicsId mechanics, knOneWayId platform, knOneWayMode mode);
KN_API knStatus knOneWay_Find(knMechanicsId mechanics, b2ShapeId shape, knOneWayId* platform);
KN_API knStatus knOneWay_DropThrough(knMechanicsId mechanics, b2BodyId body);
KN_API knStatus knOneWay_CancelDrop(knMechanicsId mechanics, b2BodyId body);
KN_API knStatus knOneWay_IsPassing(knMechanicsId mechanics, b2BodyId body, bool* passing);
