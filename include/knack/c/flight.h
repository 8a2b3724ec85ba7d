#pragma once

/// @file
/// Free flight and aiming. See flight.hpp and aim.hpp.

#include <knack/c/base.h>

typedef struct knExactStart {
    uint32_t opaque[10];
} knExactStart;

typedef struct knFieldLink {
    uint64_t opaque[5];
} knFieldLink;

typedef struct knTailDrag {
    float constant;
    b2Vec2 tail;
    b2Vec2 forward;
} knTailDrag;

typedef struct knFlight {
    uint32_t structSize;
    b2Vec2 position;
    float angle;
    b2Vec2 velocity;
    float spin;
    bool pointsAlongLaunch;
    b2Vec2 gravity;
    float gravityScale;
    float linearDamping;
    float angularDamping;
    b2Vec2 force;
    knTailDrag drag;
    float mass;
    float inertia;
    b2Vec2 localCentre;
    knStepping stepping;
    float maxSpeed;
    bool fastRotation;
    knExactStart exact;
    knFieldLink fields;
} knFlight;
KN_API knFlight knDefaultFlight(void);

KN_API knStatus knMechanics_FlightOf(knMechanicsId mechanics, b2BodyId body, knFlight* flight);

typedef struct knFlightState {
    float time;
    b2Vec2 centre;
    knPose pose;
    b2Vec2 velocity;
    float spin;
} knFlightState;

#define KN_MAX_FLIGHT_STEPS 1000000

typedef struct knApex {
    float height;
    float time;
    b2Vec2 centre;
} knApex;

typedef enum knCrossing {
    kn_crossingRising,
    kn_crossingFalling,
} knCrossing;

KN_API knStatus knReplay(const knFlight* flight, int every, knFlightState* states, int count);
KN_API knStatus knStateAt(const knFlight* flight, int step, knFlightState* state);
KN_API knStatus knApexOf(const knFlight* flight, knApex* apex);
KN_API knStatus knTimeToHeight(const knFlight* flight, float height, knCrossing crossing, float* time);

typedef struct knAimOptions {
    uint32_t structSize;
    b2Vec2 targetVelocity;
    b2Vec2 shooterVelocity;
    float maxTime;
} knAimOptions;
KN_API knAimOptions knDefaultAimOptions(void);

typedef struct knShot {
    b2Vec2 velocity;
    float speed;
    float bodyAngle;
    float time;
    b2Vec2 arrival;
    b2Vec2 force;
} knShot;

typedef struct knArcs {
    knShot low;
    knShot high;
} knArcs;

KN_API knStatus knAimWithSpeed(const knFlight* flight, b2Vec2 target, float speed, const knAimOptions* options,
                               knArcs* arcs);
KN_API knStatus knAimWithAngle(const knFlight* flight, b2Vec2 target, float angle, const knAimOptions* options,
                               knShot* shot);
KN_API knStatus knAimWithTime(const knFlight* flight, b2Vec2 target, float time, const knAimOptions* options,
                              knShot* shot);
KN_API knStatus knAimWithLeastSpeed(const knFlight* flight, b2Vec2 target, const knAimOptions* options, knShot* shot);
KN_API knStatus knAimWithApex(const knFlight* flight, b2Vec2 target, float height, const knAimOptions* options,
                              knShot* shot);
KN_API knStatus knAimToPeakAt(const knFlight* flight, b2Vec2 target, const knAimOptions* options, knShot* shot);
KN_API knStatus knAimForHeight(const knFlight* flight, float height, knShot* shot);

typedef struct knRangeOptions {
    uint32_t structSize;
    b2Vec2 towards;
    float height;
} knRangeOptions;
KN_API knRangeOptions knDefaultRangeOptions(void);

typedef struct knLongestShot {
    float distance;
    knShot shot;
} knLongestShot;

KN_API knStatus knMaxRange(const knFlight* flight, float speed, const knRangeOptions* options, knLongestShot* longest);
