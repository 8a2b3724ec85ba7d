#pragma once

/// @file
/// Rollback and look-ahead. See snapshot.hpp and lookahead.hpp.

#include <knack/c/mechanics.h>

/// A saved moment of a world.
typedef struct knSnapshot knSnapshot;
/// Null if memory has run out.
KN_API knSnapshot* knCreateSnapshot(void);
KN_API void knDestroySnapshot(knSnapshot* snapshot);
KN_API knStatus knSnapshot_Empty(knSnapshot* snapshot, bool* empty);
KN_API knStatus knSnapshot_Bytes(knSnapshot* snapshot, size_t* bytes);

KN_API knStatus knMechanics_Save(knMechanicsId mechanics, knSnapshot* snapshot);
KN_API knStatus knMechanics_Restore(knMechanicsId mechanics, knSnapshot* snapshot);
KN_API knStatus knMechanics_StateHash(knMechanicsId mechanics, uint64_t* hash);

typedef struct knTrackContact {
    int step;
    b2ShapeId ownShape;
    b2ShapeId shape;
    b2BodyId body;
    bool sensor;
    b2Vec2 point;
    b2Vec2 normal;
    float speed;
} knTrackContact;

KN_LIST(knPoseList, knPose);
KN_LIST(knTrackContactList, knTrackContact);

typedef struct knTrack {
    b2BodyId body;
    knPoseList poses;
    int firstStep;
    knTrackContactList contacts;
} knTrack;

KN_LIST(knTrackList, knTrack);
KN_LIST(knEventsList, knEvents);

typedef struct knForecast {
    bool exact;
    int attempt;
    int steps;
    knTrackList tracks;
    knEvents events;
    knEventsList eventsByStep;
} knForecast;

/// The look-ahead that is under way. It is refused at any other time.
typedef struct knFutureId {
    knMechanicsId owner;
} knFutureId;

KN_API knStatus knFuture_World(knFutureId future, b2WorldId* world);
KN_API knStatus knFuture_Mechanics(knFutureId future, knMechanicsId* mechanics);
KN_API knStatus knFuture_Body(knFutureId future, b2BodyId original, b2BodyId* simulated);
KN_API knStatus knFuture_Shape(knFutureId future, b2ShapeId original, b2ShapeId* simulated);
KN_API knStatus knFuture_Joint(knFutureId future, b2JointId original, b2JointId* simulated);
KN_API knStatus knFuture_OriginalBody(knFutureId future, b2BodyId simulated, b2BodyId* original);
KN_API knStatus knFuture_OriginalShape(knFutureId future, b2ShapeId simulated, b2ShapeId* original);
KN_API knStatus knFuture_Includes(knFutureId future, b2BodyId original, bool* included);
KN_API knStatus knFuture_Attempt(knFutureId future, int* attempt);
KN_API knStatus knFuture_Step(knFutureId future, int* step);
KN_API knStatus knFuture_Follow(knFutureId future, b2BodyId simulated);
KN_API knStatus knFuture_Stop(knFutureId future);

typedef struct knVicinity {
    b2Vec2 lower;
    b2Vec2 upper;
} knVicinity;

KN_OPTIONAL(knOptionalVicinity, knVicinity);
KN_OPTIONAL(knOptionalFutureId, knFutureId);
typedef void knFutureFcn(knFutureId future, void* context);
typedef bool knAgainFcn(const knForecast* forecast, void* context);

/// Any of the callbacks may be null. Each is given `context`.
typedef struct knLookAheadOptions {
    uint32_t structSize;
    void* context;
    int steps;
    knBodyList follow;
    knOptionalVicinity vicinity;
    bool alwaysCopy;
    knFutureFcn* start;
    knFutureFcn* eachStep;
    knAgainFcn* again;
} knLookAheadOptions;
KN_API knLookAheadOptions knDefaultLookAheadOptions(void);

/// The memory that look-aheads work in, and that a forecast points into.
typedef struct knLookAheadBuffer knLookAheadBuffer;
/// Null if memory has run out.
KN_API knLookAheadBuffer* knCreateLookAheadBuffer(void);
KN_API void knDestroyLookAheadBuffer(knLookAheadBuffer* buffer);

KN_API knStatus knMechanics_LookAhead(knMechanicsId mechanics, const knLookAheadOptions* options,
                                      knLookAheadBuffer* buffer, knForecast* forecast);
KN_API knStatus knMechanics_Future(knMechanicsId mechanics, knOptionalFutureId* future);
