#pragma once

/// @file
/// Wind, gravity wells and water. See fields.hpp.

#include <knack/c/base.h>

KN_ID(knFieldId);

typedef enum knFieldKind {
    kn_fieldKindUniform,
    kn_fieldKindRadial,
    kn_fieldKindWater,
} knFieldKind;

typedef enum knFieldBlend {
    kn_fieldBlendAdd,
    kn_fieldBlendReplace,
    kn_fieldBlendReplaceGravity,
} knFieldBlend;

typedef struct knUniformField {
    uint32_t structSize;
    b2Vec2 acceleration;
    b2Vec2 force;
    knOptionalVec2 wind;
    float airDensity;
    bool local;
    float damping;
    float angularDamping;
    float groundFriction;
    bool isGravity;
    knFieldBlend blend;
    int priority;
    uint64_t categories;
} knUniformField;
KN_API knUniformField knDefaultUniformField(void);

typedef enum knRadialFalloff {
    kn_radialFalloffConstant,
    kn_radialFalloffLinear,
    kn_radialFalloffInverse,
    kn_radialFalloffInverseSquare,
} knRadialFalloff;

typedef struct knRadialField {
    uint32_t structSize;
    float acceleration;
    float swirl;
    knRadialFalloff falloff;
    float radius;
    knOptionalVec2 centre;
    bool isGravity;
    knFieldBlend blend;
    int priority;
    uint64_t categories;
} knRadialField;
KN_API knRadialField knDefaultRadialField(void);

typedef struct knWater {
    uint32_t structSize;
    float density;
    float drag;
    float lift;
    float damping;
    b2Vec2 current;
    int priority;
    uint64_t categories;
} knWater;
KN_API knWater knDefaultWater(void);

typedef enum knFieldEventKind {
    kn_fieldEventKindEntered,
    kn_fieldEventKindLeft,
    kn_fieldEventKindSplashed,
} knFieldEventKind;

typedef struct knFieldEvent {
    knFieldId field;
    b2BodyId body;
    knFieldEventKind kind;
    b2Vec2 point;
    float speed;
} knFieldEvent;

KN_API knStatus knFields_AddUniform(knMechanicsId mechanics, knShapes sensors, const knUniformField* options,
                                    knFieldId* field);
KN_API knStatus knFields_AddUniformToWorld(knMechanicsId mechanics, const knUniformField* options, knFieldId* field);
KN_API knStatus knFields_SetUniform(knMechanicsId mechanics, knFieldId field, const knUniformField* options);
KN_API knStatus knFields_GetUniform(knMechanicsId mechanics, knFieldId field, knUniformField* options);

KN_API knStatus knFields_AddRadial(knMechanicsId mechanics, knShapes sensors, const knRadialField* options,
                                   knFieldId* field);
KN_API knStatus knFields_AddRadialToWorld(knMechanicsId mechanics, const knRadialField* options, knFieldId* field);
KN_API knStatus knFields_SetRadial(knMechanicsId mechanics, knFieldId field, const knRadialField* options);
KN_API knStatus knFields_GetRadial(knMechanicsId mechanics, knFieldId field, knRadialField* options);

KN_API knStatus knFields_AddWater(knMechanicsId mechanics, knShapes sensors, const knWater* options, knFieldId* field);
KN_API knStatus knFields_AddWaterToWorld(knMechanicsId mechanics, const knWater* options, knFieldId* field);
KN_API knStatus knFields_SetWater(knMechanicsId mechanics, knFieldId field, const knWater* options);
KN_API knStatus knFields_GetWater(knMechanicsId mechanics, knFieldId field, knWater* options);

KN_API knStatus knFields_Remove(knMechanicsId mechanics, knFieldId field);
KN_API knStatus knFields_Find(knMechanicsId mechanics, b2ShapeId sensor, knFieldKind kind, knFieldId* field);
KN_API knStatus knFields_SubmergedShare(knMechanicsId mechanics, b2BodyId body, float* share);
KN_API knStatus knFields_GravityOn(knMechanicsId mechanics, b2BodyId body, b2Vec2* gravity);
