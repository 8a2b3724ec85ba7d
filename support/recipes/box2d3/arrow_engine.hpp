#pragma once

#include "recipes/arrow_rules.hpp"

#include <sandbox/box2d3.hpp>

namespace recipes {

struct ArrowEngine {
    static void watch(Shape arrow) { b2Shape_EnableHitEvents(arrow, true); }

    // This engine has no post-solve. A hit event leads to the manifold, whose total counts each impulse twice.
    void collectHits() {
        const b2ContactEvents events = b2World_GetContactEvents(world);
        for (const b2ContactHitEvent& hit : std::span{events.hitEvents, static_cast<std::size_t>(events.hitCount)}) {
            contacts.resize(b2Shape_GetContactCapacity(hit.shapeIdA));
            contacts.resize(b2Shape_GetContactData(hit.shapeIdA, contacts.data(), static_cast<int>(contacts.size())));
            for (const b2ContactData& contact : contacts) {
                if (knack::same(contact.shapeIdB, hit.shapeIdB)) {
                    const auto& [first, second] = contact.manifold.points;
                    const float more = contact.manifold.pointCount > 1 ? second.totalNormalImpulse : 0;
                    noteArrowHit(hits, hit.shapeIdA, hit.shapeIdB, (first.totalNormalImpulse + more) / 2);
                }
            }
        }
    }

    static void drag(const FlyingArrow& arrow) {
        const b2Transform transform = b2Body_GetTransform(arrow.body);
        const Vec2 force = arrowDragForce(arrow, b2Rot_GetXAxis(transform.q), b2Body_GetLinearVelocity(arrow.body),
                                          b2Body_GetMass(arrow.body));
        b2Body_ApplyForce(arrow.body, force, b2TransformPoint(transform, arrow.tail), false);
    }

    [[nodiscard]] knack::Joint weld(const ArrowHit& hit) const {
        const b2WeldJointDef def = sandbox::box2d3::weldAt(hit.target, hit.arrow, hit.tip);
        return b2CreateWeldJoint(world, &def);
    }

    knack::World world;
    std::vector<ArrowHit> hits{};
    std::vector<b2ContactData> contacts{};
};

} // namespace recipes
