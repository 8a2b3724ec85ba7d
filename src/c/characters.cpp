#include <knack/engine.hpp>

#if KNACK_BOX2D != 24

#include "c/call.hpp"

using namespace knack;
using namespace knack::detail::c;

knCharacterOptions knDefaultCharacterOptions() {
    return toC<knCharacterOptions>(CharacterOptions{});
}

knStatus knCharacters_Add(knMechanicsId mechanics, b2BodyId body, const knCharacterOptions* options,
                          knCharacterId* character) {
    return call(KNACK_ANSWER(characters().add), mechanics, character, body, options);
}

knStatus knCharacters_Set(knMechanicsId mechanics, knCharacterId character, const knCharacterOptions* options) {
    return call(KNACK_DO(characters().set), mechanics, character, options);
}

knStatus knCharacters_Get(knMechanicsId mechanics, knCharacterId character, knCharacterOptions* options) {
    return call(KNACK_ANSWER(characters().get), mechanics, options, character);
}

knStatus knCharacters_Remove(knMechanicsId mechanics, knCharacterId character) {
    return call(KNACK_DO(characters().remove), mechanics, character);
}

knStatus knCharacters_Find(knMechanicsId mechanics, b2BodyId body, knCharacterId* character) {
    return call(KNACK_ANSWER(characters().find), mechanics, character, body);
}

knStatus knCharacters_Control(knMechanicsId mechanics, knCharacterId character, knCharacterInput input) {
    return call(KNACK_DO(characters().control), mechanics, character, input);
}

knStatus knCharacters_StartMove(knMechanicsId mechanics, knCharacterId character, knCharacterMove move) {
    return call(KNACK_DO(characters().startMove), mechanics, character, move);
}

knStatus knCharacters_State(knMechanicsId mechanics, knCharacterId character, knCharacterState* state) {
    return call(KNACK_ANSWER(characters().state), mechanics, state, character);
}

knStatus knCharacters_SetLadder(knMechanicsId mechanics, knShapes sensors, bool ladder) {
    return call(KNACK_DO(characters().setLadder), mechanics, sensors, ladder);
}

knStatus knCharacters_IsLadder(knMechanicsId mechanics, b2ShapeId shape, bool* ladder) {
    return call(KNACK_ANSWER(characters().isLadder), mechanics, ladder, shape);
}

#endif
