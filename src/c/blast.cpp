#include <knack/engine.hpp>

#if KNACK_BOX2D != 24

#include "c/call.hpp"

using namespace knack;
using namespace knack::detail::c;

knBlastArea knDisc(float radius) {
    return toC<knBlastArea>(disc(radius));
}

knBlastArea knCone(float radius, b2Vec2 direction, float angle) {
    return toC<knBlastArea>(cone(radius, direction, angle));
}

knBlastArea knBeam(float length, b2Vec2 direction, float width) {
    return toC<knBlastArea>(beam(length, direction, width));
}

knBlastArea knAreaOfPoints(knVec2List polygon, knPose pose) {
    return toC<knBlastArea>(areaOf(Reader{}.spanOf(polygon), Reader{}.argument(pose)));
}

knBlastArea knAreaOfShape(b2ShapeId shape, knPose pose) {
    return toC<knBlastArea>(areaOf(shape, Reader{}.argument(pose)));
}

knBlastArea knAreaOfCircle(b2Circle circle, knPose pose) {
    return toC<knBlastArea>(areaOf(circle, Reader{}.argument(pose)));
}

knBlastArea knAreaOfCapsule(b2Capsule capsule, knPose pose) {
    return toC<knBlastArea>(areaOf(capsule, Reader{}.argument(pose)));
}

knBlastArea knAreaOfPolygon(b2Polygon polygon, knPose pose) {
    return toC<knBlastArea>(areaOf(polygon, Reader{}.argument(pose)));
}

knBlastOptions knDefaultBlastOptions() {
    return toC<knBlastOptions>(BlastOptions{});
}

knBlastResult* knCreateBlastResult() {
    return create<knBlastResult>();
}

void knDestroyBlastResult(knBlastResult* result) {
    delete result;
}

knStatus knBlastResult_Hits(knBlastResult* result, knBlastHitList* hits) {
    return call([](knBlastResult& self, auto& out) { return answerAnew(self.hits(), out, self.hitList); }, result,
                hits);
}

knStatus knBlastResult_Find(knBlastResult* result, b2BodyId body, knOptionalBlastHit* hit) {
    return call([body](knBlastResult& self, auto& out) { return answerAnew(self.find(body), out, self.foundList); },
                result, hit);
}

knStatus knBlastResult_Origin(knBlastResult* result, b2Vec2* origin) {
    return call([](knBlastResult& self, auto& out) { return answer(self.origin(), out); }, result, origin);
}

knStatus knBlastResult_Outline(knBlastResult* result, float tolerance, knOutlineList* polygons) {
    return call([tolerance](knBlastResult& self,
                            auto& out) { return answerAnew(self.outline(tolerance), out, self.outlineList); },
                result, polygons);
}

knStatus knMechanics_Blast(knMechanicsId mechanics, const knBlastOptions* options, knBlastHitList* hits) {
    return call([](Attached self, auto& out,
                   const BlastOptions& native) { return answer(self->blast(native), out, &self.lists->blastHits); },
                mechanics, hits, options);
}

knStatus knMechanics_QueryBlast(knMechanicsId mechanics, const knBlastOptions* options, knBlastResult* result) {
    return call(KNACK_DO(queryBlast), mechanics, options, result);
}

knStatus knMechanics_ApplyBlast(knMechanicsId mechanics, knBlastResult* result, knBlastHitList* hits) {
    return call([](Attached self, auto& out,
                   const BlastResult& native) { return answer(self->applyBlast(native), out, &self.lists->blastHits); },
                mechanics, hits, result);
}

knStatus knMechanics_SetBlastTransmission(knMechanicsId mechanics, knShapes shapes, float share) {
    return call(KNACK_DO(setBlastTransmission), mechanics, shapes, share);
}

knStatus knMechanics_BlastTransmission(knMechanicsId mechanics, b2ShapeId shape, float* share) {
    return call(KNACK_ANSWER(blastTransmission), mechanics, share, shape);
}

#endif
