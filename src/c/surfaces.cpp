#include <knack/engine.hpp>

#if KNACK_BOX2D != 24

#include "c/call.hpp"

using namespace knack;
using namespace knack::detail::c;

knStretch knByNormal(float from, float to) {
    return toC<knStretch>(byNormal(from, to));
}

knStretch knByPlace(float from, float to) {
    return toC<knStretch>(byPlace(from, to));
}

knStretch knUnderside() {
    return toC<knStretch>(underside);
}

knSurfaceOptions knDefaultSurfaceOptions() {
    return toC<knSurfaceOptions>(SurfaceOptions{});
}

knStatus knSurfaces_Add(knMechanicsId mechanics, knShapes shapes, const knSurfaceOptions* options,
                        knSurfaceId* surface) {
    return call(KNACK_ANSWER(surfaces().add), mechanics, surface, shapes, options);
}

knStatus knSurfaces_Set(knMechanicsId mechanics, knSurfaceId surface, const knSurfaceOptions* options) {
    return call(KNACK_DO(surfaces().set), mechanics, surface, options);
}

knStatus knSurfaces_Get(knMechanicsId mechanics, knSurfaceId surface, knSurfaceOptions* options) {
    return call([](Attached self, auto& out,
                   SurfaceId id) { return answerAnew(self->surfaces().get(id), out, self.lists->surface); },
                mechanics, options, surface);
}

knStatus knSurfaces_Remove(knMechanicsId mechanics, knSurfaceId surface) {
    return call(KNACK_DO(surfaces().remove), mechanics, surface);
}

knStatus knSurfaces_Find(knMechanicsId mechanics, b2ShapeId shape, knSurfaceId* surface) {
    return call(KNACK_ANSWER(surfaces().find), mechanics, surface, shape);
}

knStatus knSurfaces_SetSpeed(knMechanicsId mechanics, knSurfaceId surface, float speed) {
    return call(KNACK_DO(surfaces().setSpeed), mechanics, surface, speed);
}

knStatus knSurfaces_SetRegion(knMechanicsId mechanics, knSurfaceId surface, int index, knSurfaceRegion region) {
    return call(KNACK_DO(surfaces().setRegion), mechanics, surface, static_cast<std::size_t>(index), region);
}

knStatus knSurfaces_Distance(knMechanicsId mechanics, knSurfaceId surface, knOptionalInt region, double* distance) {
    std::optional<std::size_t> index;
    Reader{}.read(region, index);
    return call(KNACK_ANSWER(surfaces().distance), mechanics, distance, surface, index);
}

knStatus knSurfaces_Sample(knMechanicsId mechanics, b2ShapeId shape, b2Vec2 point, knSurfaceSample* sample) {
    return call(KNACK_ANSWER(surfaces().sample), mechanics, sample, shape, point);
}

#endif
