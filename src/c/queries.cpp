#include <knack/engine.hpp>

#if KNACK_BOX2D != 24

#include "c/call.hpp"

using namespace knack;
using namespace knack::detail::c;

knQueryShape knQueryShape_OfBody(b2BodyId body) {
    return toC<knQueryShape>(QueryShape{body});
}

knQueryShape knQueryShape_OfShape(b2ShapeId shape) {
    return toC<knQueryShape>(QueryShape{shape});
}

knQueryShape knQueryShape_Circle(float radius, b2Vec2 centre) {
    return toC<knQueryShape>(QueryShape::circle(radius, centre));
}

knQueryShape knQueryShape_Capsule(b2Vec2 centre1, b2Vec2 centre2, float radius) {
    return toC<knQueryShape>(QueryShape::capsule(centre1, centre2, radius));
}

knQueryShape knQueryShape_Box(float width, float height) {
    return toC<knQueryShape>(QueryShape::box(width, height));
}

knQueryShape knQueryShape_Polygon(knVec2List points, float radius) {
    return toC<knQueryShape>(QueryShape::polygon(Reader{}.spanOf(points), radius));
}

knQueryOptions knDefaultQueryOptions() {
    return toC<knQueryOptions>(QueryOptions{});
}

knStatus knQueries_CastRay(knMechanicsId mechanics, b2Vec2 from, b2Vec2 to, const knQueryOptions* options,
                           knQueryHit* hit) {
    return call(KNACK_ANSWER(queries().castRay), mechanics, hit, from, to, options);
}

knStatus knQueries_CastRayAll(knMechanicsId mechanics, b2Vec2 from, b2Vec2 to, const knQueryOptions* options,
                              knQueryHit* hits, int capacity, int* count) {
    return call(
        [=](Attached self, int& filled, const auto& native) {
            return fillArray(hits, capacity, filled,
                             [&](auto out) { return self->queries().castRayAll(from, to, out, native); });
        },
        mechanics, count, options);
}

knStatus knQueries_CastShape(knMechanicsId mechanics, const knQueryShape* shape, knPose from, b2Vec2 to,
                             const knQueryOptions* options, knQueryHit* hit) {
    return call(KNACK_ANSWER(queries().castShape), mechanics, hit, shape, from, to, options);
}

knStatus knQueries_CastShapeAll(knMechanicsId mechanics, const knQueryShape* shape, knPose from, b2Vec2 to,
                                const knQueryOptions* options, knQueryHit* hits, int capacity, int* count) {
    return call(
        [=](Attached self, int& filled, const auto& cast, const auto& start, const auto& native) {
            return fillArray(hits, capacity, filled,
                             [&](auto out) { return self->queries().castShapeAll(cast, start, to, out, native); });
        },
        mechanics, count, shape, from, options);
}

knStatus knQueries_Overlap(knMechanicsId mechanics, const knQueryShape* shape, knPose at, const knQueryOptions* options,
                           knQueryHit* hits, int capacity, int* count) {
    return call(
        [=](Attached self, int& filled, const auto& tested, const auto& pose, const auto& native) {
            return fillArray(hits, capacity, filled,
                             [&](auto out) { return self->queries().overlap(tested, pose, out, native); });
        },
        mechanics, count, shape, at, options);
}

knStatus knQueries_CastMover(knMechanicsId mechanics, const knQueryShape* mover, b2Vec2 translation,
                             const knQueryOptions* options, float* fraction) {
    return call(KNACK_ANSWER(queries().castMover), mechanics, fraction, mover, translation, options);
}

knStatus knQueries_StopsMover(knMechanicsId mechanics, b2ShapeId shape, const knQueryShape* mover, b2Vec2 translation,
                              const knQueryOptions* options, bool* stops) {
    return call(KNACK_ANSWER(queries().stopsMover), mechanics, stops, shape, mover, translation, options);
}

knHitscanOptions knDefaultHitscanOptions() {
    return toC<knHitscanOptions>(HitscanOptions{});
}

knStatus knMechanics_Hitscan(knMechanicsId mechanics, b2Vec2 from, b2Vec2 to, const knHitscanOptions* options,
                             knHitscanHit* hits, int capacity, int* count) {
    return call(
        [=](Attached self, int& filled, const auto& native) {
            return fillArray(hits, capacity, filled, [&](auto out) { return self->hitscan(from, to, out, native); });
        },
        mechanics, count, options);
}

knStatus knMechanics_QueryHitscan(knMechanicsId mechanics, b2Vec2 from, b2Vec2 to, const knHitscanOptions* options,
                                  knHitscanHit* hits, int capacity, int* count) {
    return call(
        [=](Attached self, int& filled, const auto& native) {
            return fillArray(hits, capacity, filled,
                             [&](auto out) { return self->queryHitscan(from, to, out, native); });
        },
        mechanics, count, options);
}

knSlideOptions knDefaultSlideOptions() {
    return toC<knSlideOptions>(SlideOptions{});
}

knStatus knMechanics_MoveAndSlide(knMechanicsId mechanics, b2BodyId body, b2Vec2 velocity, float timeStep,
                                  const knSlideOptions* options, knSlide* slide) {
    return call(KNACK_ANSWER(moveAndSlide), mechanics, slide, body, velocity, timeStep, options);
}

#endif
