#pragma once

/// @file
/// Sticky projectiles and their targets. See projectiles.hpp.

#include <knack/c/base.h>

KN_ID(knProjectileId);
KN_ID(knTargetId);
KN_LIST(knProjectileList, knProjectileId);

typedef enum knSticking {
    kn_stickingTipFirst,
    kn_stickingAnyPart,
    kn_stickingNever,
} knSticking;

typedef enum knAttachment {
    kn_attachmentWeld,
    kn_attachmentMerge,
    kn_attachmentFreeze,
} knAttachment;

typedef enum knDisposal {
    kn_disposalDrop,
    kn_disposalDestroy,
} knDisposal;

typedef struct knProjectileOptions {
    uint32_t structSize;
    b2Vec2 tip;
    b2Vec2 tail;
    float drag;
    knSticking sticking;
    float maxAngle;
    float maxDepth;
    knAttachment attachment;
    bool solid;
    knOptionalFloat breakForce;
    knOptionalFloat lifetime;
    knDisposal disposal;
    b2BodyId shooter;
    uint64_t tag;
    bool hitsShooterOnceClear;
    bool sensed;
} knProjectileOptions;
KN_API knProjectileOptions knDefaultProjectileOptions(void);

#define KN_IMPENETRABLE 1e9f

typedef struct knTargetOptions {
    uint32_t structSize;
    float hardness;
    float minSpeed;
    bool pierceable;
    uint64_t tag;
} knTargetOptions;
KN_API knTargetOptions knDefaultTargetOptions(void);

typedef struct knProjectileSettings {
    uint32_t structSize;
    knTargetOptions unmarked;
    knOptionalInt maxStuck;
} knProjectileSettings;
KN_API knProjectileSettings knDefaultProjectileSettings(void);

typedef struct knImpact {
    knProjectileId projectile;
    b2BodyId body;
    uint64_t tag;
    b2ShapeId shape;
    b2BodyId target;
    uint64_t targetTag;
    b2Vec2 point;
    b2Vec2 normal;
    float speed;
    float impulse;
    float depth;
} knImpact;

typedef struct knStuckEvent {
    knImpact impact;
    knAttachment attachment;
    float age;
} knStuckEvent;

KN_OPTIONAL(knOptionalStuckEvent, knStuckEvent);

typedef enum knReleaseCause {
    kn_releaseCausePulled,
    kn_releaseCauseBroken,
    kn_releaseCauseExpired,
    kn_releaseCauseCrowded,
    kn_releaseCauseHostGone,
} knReleaseCause;

typedef struct knReleasedEvent {
    knImpact impact;
    knReleaseCause cause;
    bool destroyed;
} knReleasedEvent;

typedef enum knRuling {
    kn_rulingAllow,
    kn_rulingBounce,
    kn_rulingPass,
} knRuling;

typedef knRuling knVetoFcn(const knImpact* impact, void* context);

KN_API knStatus knProjectiles_Add(knMechanicsId mechanics, b2BodyId body, const knProjectileOptions* options,
                                  knProjectileId* projectile);
KN_API knStatus knProjectiles_Set(knMechanicsId mechanics, knProjectileId projectile,
                                  const knProjectileOptions* options);
KN_API knStatus knProjectiles_Get(knMechanicsId mechanics, knProjectileId projectile, knProjectileOptions* options);
KN_API knStatus knProjectiles_Remove(knMechanicsId mechanics, knProjectileId projectile);
KN_API knStatus knProjectiles_Find(knMechanicsId mechanics, b2BodyId body, knProjectileId* projectile);
KN_API knStatus knProjectiles_FindByShape(knMechanicsId mechanics, b2ShapeId shape, knProjectileId* projectile);
KN_API knStatus knProjectiles_Release(knMechanicsId mechanics, knProjectileId projectile);
KN_API knStatus knProjectiles_Stick(knMechanicsId mechanics, knProjectileId projectile, b2ShapeId host, knPose pose,
                                    float age);
KN_API knStatus knProjectiles_Stuck(knMechanicsId mechanics, knProjectileId projectile, knOptionalStuckEvent* hit);
/// The list lasts until the next call of this, which only one thread may make at a time.
KN_API knStatus knProjectiles_StuckIn(knMechanicsId mechanics, b2BodyId host, knProjectileList* projectiles);

KN_API knStatus knProjectiles_AddTarget(knMechanicsId mechanics, knShapes shapes, const knTargetOptions* options,
                                        knTargetId* target);
KN_API knStatus knProjectiles_AddHurtbox(knMechanicsId mechanics, b2ShapeId sensor, uint64_t tag, knTargetId* target);
KN_API knStatus knProjectiles_SetTarget(knMechanicsId mechanics, knTargetId target, const knTargetOptions* options);
KN_API knStatus knProjectiles_GetTarget(knMechanicsId mechanics, knTargetId target, knTargetOptions* options);
KN_API knStatus knProjectiles_RemoveTarget(knMechanicsId mechanics, knTargetId target);
KN_API knStatus knProjectiles_FindTarget(knMechanicsId mechanics, b2ShapeId shape, knTargetId* target);

KN_API knStatus knProjectiles_SetSettings(knMechanicsId mechanics, const knProjectileSettings* settings);
KN_API knStatus knProjectiles_Settings(knMechanicsId mechanics, knProjectileSettings* settings);
/// A null `veto` allows everything.
KN_API knStatus knProjectiles_SetVeto(knMechanicsId mechanics, knVetoFcn* veto, void* context);
