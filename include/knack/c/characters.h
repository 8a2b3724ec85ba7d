#pragma once

/// @file
/// Platformer characters. See characters.hpp.

#include <knack/c/base.h>

KN_ID(knCharacterId);

typedef struct knCharacterOptions {
    uint32_t structSize;
    float runSpeed;
    float jumpHeight;
    float jumpTime;
    float acceleration;
    float braking;
    float airAcceleration;
    float airBraking;
    float gripFriction;
    float maxSlope;
    float stepHeight;
    float releaseGravity;
    float fallGravity;
    float maxFallSpeed;
    float coyoteTime;
    float jumpBuffer;
    int airJumps;
    float cornerCorrection;
    float wallSlideSpeed;
    float wallJumpSpeed;
    float crouchHeight;
    float crouchSpeed;
    float climbSpeed;
    float pushForce;
    float knockbackBraking;
    bool clings;
    b2Vec2 up;
    float swimSpeed;
} knCharacterOptions;
KN_API knCharacterOptions knDefaultCharacterOptions(void);

typedef struct knCharacterInput {
    float move;
    bool jump;
    bool crouch;
    float climb;
    bool drop;
} knCharacterInput;

typedef struct knCharacterMove {
    b2Vec2 velocity;
    float duration;
} knCharacterMove;

typedef struct knCharacterState {
    bool grounded;
    knSupport ground;
    float speed;
    bool onWall;
    b2Vec2 wallNormal;
    bool crouched;
    bool climbing;
    bool inMove;
    bool swimming;
    float upSpeed;
} knCharacterState;

typedef enum knCharacterEventKind {
    kn_characterEventKindJumped,
    kn_characterEventKindLanded,
    kn_characterEventKindLeftGround,
    kn_characterEventKindHitCeiling,
    kn_characterEventKindCrushed,
} knCharacterEventKind;

typedef struct knCharacterEvent {
    knCharacterId character;
    b2BodyId body;
    knCharacterEventKind kind;
    float speed;
} knCharacterEvent;

KN_API knStatus knCharacters_Add(knMechanicsId mechanics, b2BodyId body, const knCharacterOptions* options,
                                 knCharacterId* character);
KN_API knStatus knCharacters_Set(knMechanicsId mechanics, knCharacterId character, const knCharacterOptions* options);
KN_API knStatus knCharacters_Get(knMechanicsId mechanics, knCharacterId character, knCharacterOptions* options);
KN_API knStatus knCharacters_Remove(knMechanicsId mechanics, knCharacterId character);
KN_API knStatus knCharacters_Find(knMechanicsId mechanics, b2BodyId body, knCharacterId* character);
KN_API knStatus knCharacters_Control(knMechanicsId mechanics, knCharacterId character, knCharacterInput input);
KN_API knStatus knCharacters_StartMove(knMechanicsId mechanics, knCharacterId character, knCharacterMove move);
KN_API knStatus knCharacters_State(knMechanicsId mechanics, knCharacterId character, knCharacterState* state);
KN_API knStatus knCharacters_SetLadder(knMechanicsId mechanics, knShapes sensors, bool ladder);
KN_API knStatus knCharacters_IsLadder(knMechanicsId mechanics, b2ShapeId shape, bool* ladder);
