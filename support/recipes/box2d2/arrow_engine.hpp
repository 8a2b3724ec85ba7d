#pragma once

#include "recipes/arrow_rules.hpp"

namespace recipes {

struct ArrowEngine : b2ContactListener {
    explicit ArrowEngine(knack::World native) : world{native} { world->SetContactListener(this); }
    ~ArrowEngine() override { world->SetContactListener(nullptr); }
    ArrowEngine(const ArrowEngine&) = delete;
    ArrowEngine& operator=(const ArrowEngine&) = delete;

    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override {
        noteArrowHit(hits, contact->GetFixtureA(), contact->GetFixtureB(), impulse->normalImpulses[0]);
    }

    static void watch(Shape /*arrow*/) {}
    void collectHits() {}

    static void drag(const FlyingArrow& arrow) {
        b2Body& body = *arrow.body;
        const Vec2 force = arrowDragForce(arrow, body.GetWorldVector({1, 0}), body.GetLinearVelocity(), body.GetMass());
        body.ApplyForce(force, body.GetWorldPoint(arrow.tail), false);
    }

    [[nodiscard]] knack::Joint weld(const ArrowHit& hit) const {
        b2WeldJointDef def;
        def.Initialize(hit.target, hit.arrow, hit.arrow->GetWorldPoint(hit.tip));
        return world->CreateJoint(&def);
    }

    knack::World world;
    std::vector<ArrowHit> hits;
};

} // namespace recipes
