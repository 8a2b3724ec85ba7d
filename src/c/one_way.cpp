#include <knack/engine.hpp>

#if KNACK_BOX2D != 24

#include "c/call.hpp"

using namespace knack;
using namespace knack::detail::c;

knOneWayOptions knDefaultOneWayOptions() {
    return toC<knOneWayOptions>(OneWayOptions{});
}

knStatus knOneWay_Add(knMechanicsId mechanics, knShapes shapes, const knOneWayOptions* options, knOneWayId* platform) {
    return call(KNACK_ANSWER(oneWay().add), mechanics, platform, shapes, options);
}

knStatus knOneWay_Set(knMechanicsId mechanics, knOneWayId platform, const knOneWayOptions* options) {
    return call(KNACK_DO(oneWay().set), mechanics, platform, options);
}

knStatus knOneWay_Get(knMechanicsId mechanics, knOneWayId platform, knOneWayOptions* options) {
    return call(KNACK_ANSWER(oneWay().get), mechanics, options, platform);
}

knStatus knOneWay_Remove(knMechanicsId mechanics, knOneWayId platform) {
    return call(KNACK_DO(oneWay().remove), mechanics, platform);
}

knStatus knOneWay_SetMode(knMechanicsId mechanics, knOneWayId platform, knOneWayMode mode) {
    return call(KNACK_DO(oneWay().setMode), mechanics, platform, std::bit_cast<OneWayMode>(mode));
}

knStatus knOneWay_Find(knMechanicsId mechanics, b2ShapeId shape, knOneWayId* platform) {
    return call(KNACK_ANSWER(oneWay().find), mechanics, platform, shape);
}

knStatus knOneWay_DropThrough(knMechanicsId mechanics, b2BodyId body) {
    return call(KNACK_DO(oneWay().dropThrough), mechanics, body);
}

knStatus knOneWay_CancelDrop(knMechanicsId mechanics, b2BodyId body) {
    return call(KNACK_DO(oneWay().cancelDrop), mechanics, body);
}

knStatus knOneWay_IsPassing(knMechanicsId mechanics, b2BodyId body, bool* passing) {
    return call(KNACK_ANSWER(oneWay().isPassing), mechanics, passing, body);
}

#endif
