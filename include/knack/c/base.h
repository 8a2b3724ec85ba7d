#pragma once

/// @file
/// What every part of the C interface shares. See knack.h for its rules.

#include <knack/config.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if KNACK_BOX2D == 24
#error "Knack's C interface is for Box2D 3."
#endif

#ifdef __cplusplus
#define KN_API extern "C" KNACK_API
#else
#define KN_API KNACK_API
#endif

/// Declares the id of one kind of registration. A zeroed id is null.
#define KN_ID(Name)                                                                                                    \
    typedef struct Name {                                                                                              \
        uint32_t index;                                                                                                \
        uint32_t generation;                                                                                           \
        uint32_t world;                                                                                                \
    } Name
/// Declares an array that the struct doesn't own.
#define KN_LIST(Name, Item)                                                                                            \
    typedef struct Name {                                                                                              \
        const Item* items;                                                                                             \
        int count;                                                                                                     \
    } Name
/// Declares a value that may be absent, as it is when zeroed.
#define KN_OPTIONAL(Name, Value)                                                                                       \
    typedef struct Name {                                                                                              \
        bool isSet;                                                                                                    \
        Value value;                                                                                                   \
    } Name

KN_LIST(knVec2List, b2Vec2);
KN_LIST(knBodyList, b2BodyId);
KN_LIST(knShapeList, b2ShapeId);
KN_OPTIONAL(knOptionalInt, int);
KN_OPTIONAL(knOptionalFloat, float);
KN_OPTIONAL(knOptionalVec2, b2Vec2);

#define KN_ALL_CATEGORIES UINT64_MAX

typedef enum knErrorCode {
    kn_errorCodeNone,
    kn_errorCodeInvalidArgument,
    kn_errorCodeStaleHandle,
    kn_errorCodeAlreadyRegistered,
    kn_errorCodeWrongPhase,
    kn_errorCodeUnsupported,
    kn_errorCodeOutOfRange,
    kn_errorCodeAboveSpeedCap,
    kn_errorCodeBlocked,
    kn_errorCodeAirborne,
    kn_errorCodeNoHit,
    kn_errorCodeUnfinished,
    kn_errorCodeException = 100, ///< Memory ran out, or a callback that is written in C++ threw.
} knErrorCode;

/// `code` is 0 for success. Otherwise `message` names the field and the cause: "speed: must be finite".
typedef struct knStatus {
    knErrorCode code;
    char message[188];
} knStatus;

/// Knack, attached to one world. One that is zeroed or destroyed is refused.
typedef struct knMechanicsId {
    uint16_t index1;
    bool simulated;
    uint32_t generation;
} knMechanicsId;

/// The shapes that a call applies to. Set one member: `(knShapes){.body = ledge}`.
typedef struct knShapes {
    b2ShapeId shape;
    b2BodyId body;
    b2ChainId chain;
    knShapeList list;
} knShapes;

typedef struct knPose {
    b2Vec2 position;
    float angle;
} knPose;

typedef struct knStepping {
    uint32_t structSize;
    float timeStep;
    int subSteps;
    int velocityIterations;
    int positionIterations;
} knStepping;
KN_API knStepping knDefaultStepping(void);

typedef struct knSupportOptions {
    uint32_t structSize;
    b2Vec2 up;
    float maxSlope;
    bool jointed;
} knSupportOptions;
KN_API knSupportOptions knDefaultSupportOptions(void);

typedef struct knSupport {
    b2ShapeId shape;
    b2BodyId body;
    b2Vec2 point;
    b2Vec2 normal;
    b2Vec2 velocity;
} knSupport;

typedef struct knCapabilities {
    bool snapshots;
    bool surfaceRegions;
} knCapabilities;

typedef enum knYAxis {
    kn_yAxisUp,
    kn_yAxisDown,
} knYAxis;

/// The library's KNACK_VERSION_NUMBER, for bindings that can't read a macro.
KN_API int knGetVersionNumber(void);
KN_API knCapabilities knGetCapabilities(void);
KN_API float knGetUnitsPerMetre(void);
KN_API void knSetYAxis(knYAxis axis);
KN_API knYAxis knGetYAxis(void);
