#pragma once

/// @file
/// What a shot will hit. See preview.hpp.

#include <knack/c/flight.h>

typedef struct knBall {
    uint32_t structSize;
    float radius;
    float friction;
    float restitution;
    bool rolls;
    uint64_t category;
    uint64_t mask;
    int group;
} knBall;
KN_API knBall knDefaultBall(void);

/// Set one member.
typedef struct knFlyer {
    b2BodyId body;
    const knBall* ball;
} knFlyer;

typedef struct knPreviewOptions {
    uint32_t structSize;
    int steps;
    int bounces;
    b2BodyId shooter;
    knBodyList ignore;
    bool ray;
    bool moveKinematic;
    float minMassRatio;
} knPreviewOptions;
KN_API knPreviewOptions knDefaultPreviewOptions(void);

typedef enum knHitOutcome {
    kn_hitOutcomeBounces,
    kn_hitOutcomeShoves,
    kn_hitOutcomeSticks,
    kn_hitOutcomePierces,
} knHitOutcome;

typedef struct knPreviewHit {
    b2ShapeId shape;
    b2BodyId body;
    b2Vec2 point;
    b2Vec2 normal;
    int step;
    knFlightState state;
    knHitOutcome outcome;
} knPreviewHit;

KN_LIST(knFlightStateList, knFlightState);
KN_LIST(knPreviewHitList, knPreviewHit);

/// The buffer that a preview is written into.
typedef struct knPreview knPreview;
/// Null if memory has run out.
KN_API knPreview* knCreatePreview(void);
KN_API void knDestroyPreview(knPreview* preview);
KN_API knStatus knPreview_Path(knPreview* preview, knFlightStateList* path);
KN_API knStatus knPreview_Hits(knPreview* preview, knPreviewHitList* hits);

typedef struct knClearShotOptions {
    uint32_t structSize;
    knAimOptions aim;
    b2BodyId targetBody;
    float tolerance;
    b2BodyId shooter;
    knBodyList ignore;
    bool moveKinematic;
    int attempts;
    float minMassRatio;
    int bounces;
    int budget;
    int* progress;
} knClearShotOptions;
KN_API knClearShotOptions knDefaultClearShotOptions(void);

KN_API knStatus knMechanics_Preview(knMechanicsId mechanics, b2BodyId body, b2Vec2 velocity,
                                    const knPreviewOptions* options, knPreview* preview);
KN_API knStatus knMechanics_PreviewShot(knMechanicsId mechanics, b2BodyId body, knShot shot,
                                        const knPreviewOptions* options, knPreview* preview);
KN_API knStatus knMechanics_PreviewFlight(knMechanicsId mechanics, knFlyer flyer, const knFlight* flight,
                                          const knPreviewOptions* options, knPreview* preview);
KN_API knStatus knMechanics_FindClearShot(knMechanicsId mechanics, knFlyer flyer, const knFlight* flight, b2Vec2 target,
                                          float maxSpeed, const knClearShotOptions* options, knPreview* preview,
                                          knShot* shot);
