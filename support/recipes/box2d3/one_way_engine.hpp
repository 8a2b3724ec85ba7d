#pragma once

#include "recipes/one_way_rules.hpp"

#include <sandbox/bodies.hpp>
#include <sandbox/box2d3.hpp>

#include <deque>
#include <map>
#include <mutex>

namespace recipes {

struct OneWayRecipe::Callbacks {
    struct Decision {
        bool solid = false;
        bool seen = false;
    };

    static float lowestOf(b2ShapeId rider, b2BodyId platform) {
        const b2Transform seen =
            b2InvMulTransforms(b2Body_GetTransform(platform), b2Body_GetTransform(b2Shape_GetBody(rider)));
        if (b2Shape_GetType(rider) == b2_polygonShape) {
            const b2Polygon polygon = b2Shape_GetPolygon(rider);
            return b2ComputePolygonAABB(&polygon, seen).lowerBound.y;
        }
        if (b2Shape_GetType(rider) == b2_capsuleShape) {
            const b2Capsule capsule = b2Shape_GetCapsule(rider);
            return b2ComputeCapsuleAABB(&capsule, seen).lowerBound.y;
        }
        if (b2Shape_GetType(rider) == b2_circleShape) {
            const b2Circle circle = b2Shape_GetCircle(rider);
            return b2ComputeCircleAABB(&circle, seen).lowerBound.y;
        }
        return seen.p.y;
    }

    // Box2D 3 has no callback for a contact's beginning, so it is the first pre-solve after a step without one.
    bool decideOnce(b2ShapeId platformShape, b2ShapeId rider, b2ShapeId a, const b2Manifold& manifold, float face) {
        const b2BodyId platform = b2Shape_GetBody(platformShape);
        bool lands = false;
        for (int i = 0; i < manifold.pointCount; ++i) {
            const b2Vec2 point = sandbox::box2d3::pointInPreSolve(a, manifold.points[i]);
            const b2Vec2 velocity = b2Body_GetWorldPointVelocity(b2Shape_GetBody(rider), point) -
                                    b2Body_GetWorldPointVelocity(platform, point);
            lands = lands || pointLands(b2Body_GetLocalVector(platform, velocity).y,
                                        b2Body_GetLocalPoint(platform, point).y - face);
        }
        const std::scoped_lock lock{mutex};
        Decision& decision = decisions.try_emplace({platformShape.index1, rider.index1}, Decision{lands}).first->second;
        decision.seen = true;
        return decision.solid;
    }

    static bool preSolve(b2ShapeId a, b2ShapeId b, b2Manifold* manifold, void* context) {
        auto& self = *static_cast<Callbacks*>(context);
        const auto* faceOfA = static_cast<const float*>(b2Shape_GetUserData(a));
        const auto* face = faceOfA != nullptr ? faceOfA : static_cast<const float*>(b2Shape_GetUserData(b));
        if (face == nullptr) {
            return true;
        }
        const b2ShapeId platform = faceOfA != nullptr ? a : b;
        const b2ShapeId rider = faceOfA != nullptr ? b : a;
        if (self.kind == OneWayKind::beginContact) {
            return self.decideOnce(platform, rider, a, *manifold, *face);
        }
        if (self.kind == OneWayKind::normal) {
            const float upward = b2Body_GetLocalVector(b2Shape_GetBody(platform), manifold->normal).y;
            return (faceOfA != nullptr ? upward : -upward) > steepestFace;
        }
        return lowestOf(rider, b2Shape_GetBody(platform)) > *face - feetSlack;
    }

    void install() { sandbox::box2d3::install(world, sandbox::box2d3::callbacksFor<preSolve>(this)); }
    void uninstall() const { sandbox::box2d3::install(world, {}); }

    static void mark(b2ShapeId platform, float* face) {
        b2Shape_SetUserData(platform, face);
        b2Shape_EnablePreSolveEvents(platform, true);
        sandbox::stopRecycling(b2Shape_GetBody(platform));
    }

    void afterStep() {
        std::erase_if(decisions, [](const auto& entry) { return !entry.second.seen; });
        for (auto& entry : decisions) {
            entry.second.seen = false;
        }
    }

    knack::World world{};
    OneWayKind kind{};
    std::deque<float> faces;
    std::mutex mutex;
    std::map<std::pair<int, int>, Decision> decisions;
};

} // namespace recipes
