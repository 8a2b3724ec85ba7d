#pragma once

// The rest of what the sandbox needs and Box2D 3.1 and 3.2 spell differently.

#include "thread_pool.hpp"

#include <sandbox/box2d3.hpp>

#include <optional>

namespace sandbox::box2d3 {

inline constexpr b2QueryFilter everyShape{knack::allCategories, knack::allCategories};

#if KNACK_BOX2D == 31

inline constexpr auto sensorOverlaps = b2Shape_GetSensorOverlaps;
inline constexpr auto worldCentre = b2Body_GetWorldCenterOfMass;
inline constexpr auto localCentre = b2Body_GetLocalCenterOfMass;
inline constexpr auto hasFixedRotation = b2Body_IsFixedRotation;
inline constexpr auto setFixedRotation = b2Body_SetFixedRotation;
inline constexpr auto localAnchorB = b2Joint_GetLocalAnchorB;
inline constexpr auto setMouseTarget = b2MouseJoint_SetTarget;

inline b2Vec2 worldAnchorA(b2JointId joint) {
    return b2Joint_GetType(joint) == b2_mouseJoint
               ? b2MouseJoint_GetTarget(joint)
               : b2Body_GetWorldPoint(b2Joint_GetBodyA(joint), b2Joint_GetLocalAnchorA(joint));
}

inline b2DistanceInput distanceInput(const b2ShapeProxy& a, b2Transform placeA, const b2ShapeProxy& b,
                                     b2Transform placeB) {
    return {a, b, placeA, placeB, true};
}

inline void overlapBox(b2WorldId world, b2AABB box, b2OverlapResultFcn* report, void* context) {
    b2World_OverlapAABB(world, box, everyShape, report, context);
}

inline void useWorkers(b2WorldDef& def, int workers, std::optional<ThreadPool>& pool) {
    def.workerCount = workers;
    def.enqueueTask = [](b2TaskCallback* function, int items, int smallestSlice, void* context, void* own) -> void* {
        return static_cast<ThreadPool*>(own)->start(function, items, smallestSlice, context);
    };
    def.finishTask = [](void* task, void* own) {
        static_cast<ThreadPool*>(own)->finish(*static_cast<ThreadPool::Task*>(task));
    };
    def.userTaskContext = &pool.emplace(workers);
}

#else

inline constexpr auto sensorOverlaps = b2Shape_GetSensorData;
inline constexpr auto worldCentre = b2Body_GetWorldCenter;
inline constexpr auto localCentre = b2Body_GetLocalCenter;

inline bool hasFixedRotation(b2BodyId body) {
    return b2Body_GetMotionLocks(body).angularZ;
}

inline void setFixedRotation(b2BodyId body, bool fixed) {
    b2Body_SetMotionLocks(body, {false, false, fixed});
}

inline b2Vec2 localAnchorB(b2JointId joint) {
    return b2Joint_GetLocalFrameB(joint).p;
}

/// A mouse joint is a motor joint here, whose first frame is the target.
inline void setMouseTarget(b2JointId joint, b2Vec2 target) {
    b2Joint_SetLocalFrameA(joint, {b2Body_GetLocalPoint(b2Joint_GetBodyA(joint), target), b2Rot_identity});
}

inline b2Vec2 worldAnchorA(b2JointId joint) {
    return b2Body_GetWorldPoint(b2Joint_GetBodyA(joint), b2Joint_GetLocalFrameA(joint).p);
}

inline b2DistanceInput distanceInput(const b2ShapeProxy& a, b2Transform placeA, const b2ShapeProxy& b,
                                     b2Transform placeB) {
    return {a, b, b2InvMulTransforms(placeA, placeB), true};
}

inline void overlapBox(b2WorldId world, b2AABB box, b2OverlapResultFcn* report, void* context) {
    b2World_OverlapAABB(world, {0, 0}, box, everyShape, report, context);
}

/// This version has threads of its own.
inline void useWorkers(b2WorldDef& def, int workers, std::optional<ThreadPool>& /*pool*/) {
    def.workerCount = workers;
}

#endif

} // namespace sandbox::box2d3
