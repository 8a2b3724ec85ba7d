#pragma once

/// @file
/// Attaching, stepping and events. See mechanics.hpp.

#include <knack/c/blast.h>
#include <knack/c/characters.h>
#include <knack/c/fields.h>
#include <knack/c/one_way.h>
#include <knack/c/projectiles.h>

typedef struct knCallbacks {
    b2PreSolveFcn* preSolve;
    void* preSolveContext;
    b2CustomFilterFcn* filter;
    void* filterContext;
#if KNACK_BOX2D >= 32
    b2PreContinuousFcn* preContinuous;
#endif
} knCallbacks;

/// At most 256 exist at once.
KN_API knStatus knCreateMechanics(b2WorldId world, knCallbacks callbacks, knMechanicsId* mechanics);
/// Call it before destroying the world, and not from a callback.
KN_API knStatus knDestroyMechanics(knMechanicsId mechanics);

KN_LIST(knLandedEventList, knLandedEvent);
KN_LIST(knPassEventList, knPassEvent);
KN_LIST(knStuckEventList, knStuckEvent);
KN_LIST(knImpactList, knImpact);
KN_LIST(knReleasedEventList, knReleasedEvent);
KN_LIST(knCharacterEventList, knCharacterEvent);
KN_LIST(knFieldEventList, knFieldEvent);

typedef struct knEvents {
    knLandedEventList landed;
    knPassEventList beganPassing;
    knPassEventList endedPassing;
    knStuckEventList stuck;
    knImpactList bounced;
    knImpactList pierced;
    knReleasedEventList released;
    knBlastHitList blastHits;
    knImpactList hurtboxHits;
    knCharacterEventList characters;
    knFieldEventList fields;
} knEvents;

KN_API knStatus knMechanics_World(knMechanicsId mechanics, b2WorldId* world);
KN_API knStatus knMechanics_SetCallbacks(knMechanicsId mechanics, knCallbacks callbacks);

KN_API knStatus knMechanics_Step(knMechanicsId mechanics, float timeStep);
KN_API knStatus knMechanics_BeforeStep(knMechanicsId mechanics, float timeStep);
KN_API knStatus knMechanics_AfterStep(knMechanicsId mechanics);
/// Only one thread may call this at a time.
KN_API knStatus knMechanics_Events(knMechanicsId mechanics, knEvents* events);
KN_API knStatus knMechanics_SetStepping(knMechanicsId mechanics, const knStepping* stepping);
KN_API knStatus knMechanics_Stepping(knMechanicsId mechanics, knStepping* stepping);
KN_API knStatus knMechanics_SetPredictionStep(knMechanicsId mechanics, knOptionalFloat timeStep);

KN_API knStatus knMechanics_IsAliveBody(knMechanicsId mechanics, b2BodyId body, bool* alive);
KN_API knStatus knMechanics_IsAliveShape(knMechanicsId mechanics, b2ShapeId shape, bool* alive);
KN_API knStatus knMechanics_SupportOf(knMechanicsId mechanics, b2BodyId body, const knSupportOptions* options,
                                      knSupport* support);
KN_API knStatus knMechanics_SmoothSeams(knMechanicsId mechanics, knShapes shapes, bool smooth);
KN_API knStatus knMechanics_ReplaceShapes(knMechanicsId mechanics, knShapes old, knShapes replacements);
KN_API knStatus knMechanics_ForgetShape(knMechanicsId mechanics, b2ShapeId shape);
KN_API knStatus knMechanics_ForgetBody(knMechanicsId mechanics, b2BodyId body);
