#pragma once

// One spelling of what Box2D 3.1 and 3.2 spell differently, for the programs that call Box2D 3 directly.

#include <knack/callbacks.hpp>

namespace sandbox::box2d3 {

/// A pre-solve as 3.1 has it: it answers whether the contact is solid, and is asked in continuous collision too.
using PreSolve = bool(b2ShapeId a, b2ShapeId b, b2Manifold* manifold, void* context);

#if KNACK_BOX2D == 31

template <PreSolve* Function>
knack::Callbacks callbacksFor(void* context) {
    return {Function, context};
}

inline void install(b2WorldId world, const knack::Callbacks& callbacks) {
    b2World_SetPreSolveCallback(world, callbacks.preSolve, callbacks.preSolveContext);
}

/// Where in the world a point is of a manifold that pre-solve was given.
inline b2Vec2 pointInPreSolve(b2ShapeId /*a*/, const b2ManifoldPoint& point) {
    return point.point;
}

/// The same for a contact that the last step solved.
inline b2Vec2 pointOf(const b2ContactData& /*contact*/, const b2ManifoldPoint& point, float /*timeStep*/) {
    return point.point;
}

inline void setMaterial(b2ShapeId shape, const b2SurfaceMaterial& material) {
    b2Shape_SetSurfaceMaterial(shape, material);
}

/// A weld that holds two bodies as they are, at a point of the second.
inline b2WeldJointDef weldAt(b2BodyId a, b2BodyId b, b2Vec2 anchorB) {
    b2WeldJointDef def = b2DefaultWeldJointDef();
    def.bodyIdA = a;
    def.bodyIdB = b;
    def.localAnchorA = b2Body_GetLocalPoint(a, b2Body_GetWorldPoint(b, anchorB));
    def.localAnchorB = anchorB;
    def.referenceAngle = b2RelativeAngle(b2Body_GetRotation(b), b2Body_GetRotation(a));
    return def;
}

#else

template <PreSolve* Function>
knack::Callbacks callbacksFor(void* context) {
    const auto preSolve = [](b2ShapeId a, b2ShapeId b, b2Manifold* manifold, void* own) {
        manifold->pointCount = Function(a, b, manifold, own) ? manifold->pointCount : 0;
    };
    const auto preContinuous = [](b2ShapeId a, b2ShapeId b, b2Vec2 point, b2Vec2 normal, void* own) {
        b2Manifold manifold{};
        manifold.normal = normal;
        manifold.pointCount = 1;
        manifold.points[0].anchorA = point - b2Body_GetPosition(b2Shape_GetBody(a));
        return Function(a, b, &manifold, own);
    };
    return {.preSolve = preSolve, .preSolveContext = context, .preContinuous = preContinuous};
}

inline void install(b2WorldId world, const knack::Callbacks& callbacks) {
    b2World_SetPreSolveCallback(world, callbacks.preSolve, callbacks.preContinuous, callbacks.preSolveContext);
}

inline b2Vec2 pointInPreSolve(b2ShapeId a, const b2ManifoldPoint& point) {
    return b2Body_GetPosition(b2Shape_GetBody(a)) + point.anchorA;
}

/// The anchors are from where the step found the bodies, so this is exact only if one of them isn't dynamic.
inline b2Vec2 pointOf(const b2ContactData& contact, const b2ManifoldPoint& point, float timeStep) {
    const b2BodyId a = b2Shape_GetBody(contact.shapeIdA);
    const b2BodyId b = b2Shape_GetBody(contact.shapeIdB);
    const bool fromB = b2Body_GetType(b) < b2Body_GetType(a);
    const b2Vec2 move = timeStep * b2Body_GetLinearVelocity(fromB ? b : a);
    return b2Body_GetWorldCenter(fromB ? b : a) - move + (fromB ? point.anchorB : point.anchorA);
}

inline void setMaterial(b2ShapeId shape, const b2SurfaceMaterial& material) {
    b2Shape_SetSurfaceMaterial(shape, &material);
}

inline b2WeldJointDef weldAt(b2BodyId a, b2BodyId b, b2Vec2 anchorB) {
    b2WeldJointDef def = b2DefaultWeldJointDef();
    def.base.bodyIdA = a;
    def.base.bodyIdB = b;
    def.base.localFrameB.p = anchorB;
    def.base.localFrameA =
        b2InvMulTransforms(b2Body_GetTransform(a), b2MulTransforms(b2Body_GetTransform(b), def.base.localFrameB));
    return def;
}

#endif

} // namespace sandbox::box2d3
