#include <knack/engine.hpp>

#if KNACK_BOX2D != 24

#include "c/call.hpp"

using namespace knack;
using namespace knack::detail::c;

knUniformField knDefaultUniformField() {
    return toC<knUniformField>(UniformField{});
}

knRadialField knDefaultRadialField() {
    return toC<knRadialField>(RadialField{});
}

knWater knDefaultWater() {
    return toC<knWater>(Water{});
}

knStatus knFields_AddUniform(knMechanicsId mechanics, knShapes sensors, const knUniformField* options,
                             knFieldId* field) {
    return call(KNACK_ANSWER(fields().addUniform), mechanics, field, sensors, options);
}

knStatus knFields_AddUniformToWorld(knMechanicsId mechanics, const knUniformField* options, knFieldId* field) {
    return call(KNACK_ANSWER(fields().addUniform), mechanics, field, wholeWorld, options);
}

knStatus knFields_SetUniform(knMechanicsId mechanics, knFieldId field, const knUniformField* options) {
    return call(KNACK_DO(fields().setUniform), mechanics, field, options);
}

knStatus knFields_GetUniform(knMechanicsId mechanics, knFieldId field, knUniformField* options) {
    return call(KNACK_ANSWER(fields().getUniform), mechanics, options, field);
}

knStatus knFields_AddRadial(knMechanicsId mechanics, knShapes sensors, const knRadialField* options, knFieldId* field) {
    return call(KNACK_ANSWER(fields().addRadial), mechanics, field, sensors, options);
}

knStatus knFields_AddRadialToWorld(knMechanicsId mechanics, const knRadialField* options, knFieldId* field) {
    return call(KNACK_ANSWER(fields().addRadial), mechanics, field, wholeWorld, options);
}

knStatus knFields_SetRadial(knMechanicsId mechanics, knFieldId field, const knRadialField* options) {
    return call(KNACK_DO(fields().setRadial), mechanics, field, options);
}

knStatus knFields_GetRadial(knMechanicsId mechanics, knFieldId field, knRadialField* options) {
    return call(KNACK_ANSWER(fields().getRadial), mechanics, options, field);
}

knStatus knFields_AddWater(knMechanicsId mechanics, knShapes sensors, const knWater* options, knFieldId* field) {
    return call(KNACK_ANSWER(fields().addWater), mechanics, field, sensors, options);
}

knStatus knFields_AddWaterToWorld(knMechanicsId mechanics, const knWater* options, knFieldId* field) {
    return call(KNACK_ANSWER(fields().addWater), mechanics, field, wholeWorld, options);
}

knStatus knFields_SetWater(knMechanicsId mechanics, knFieldId field, const knWater* options) {
    return call(KNACK_DO(fields().setWater), mechanics, field, options);
}

knStatus knFields_GetWater(knMechanicsId mechanics, knFieldId field, knWater* options) {
    return call(KNACK_ANSWER(fields().getWater), mechanics, options, field);
}

knStatus knFields_Remove(knMechanicsId mechanics, knFieldId field) {
    return call(KNACK_DO(fields().remove), mechanics, field);
}

knStatus knFields_Find(knMechanicsId mechanics, b2ShapeId sensor, knFieldKind kind, knFieldId* field) {
    return call(KNACK_ANSWER(fields().find), mechanics, field, sensor, std::bit_cast<FieldKind>(kind));
}

knStatus knFields_SubmergedShare(knMechanicsId mechanics, b2BodyId body, float* share) {
    return call(KNACK_ANSWER(fields().submergedShare), mechanics, share, body);
}

knStatus knFields_GravityOn(knMechanicsId mechanics, b2BodyId body, b2Vec2* gravity) {
    return call(KNACK_ANSWER(fields().gravityOn), mechanics, gravity, body);
}

#endif
