#pragma once

#include "recipes/one_way_rules.hpp"

#include <deque>
#include <unordered_set>

namespace recipes {

struct OneWayRecipe::Callbacks : b2ContactListener {
    struct Pair {
        const float* face;
        b2Body* platform;
        b2Fixture* rider;
        float sign; ///< Turns the contact's normal to point at the rider.
    };

    static Pair pairOf(b2Contact* contact) {
        const bool first = contact->GetFixtureA()->GetUserData().pointer != 0;
        b2Fixture* platform = first ? contact->GetFixtureA() : contact->GetFixtureB();
        return {reinterpret_cast<const float*>(platform->GetUserData().pointer), // NOLINT(performance-no-int-to-ptr)
                platform->GetBody(), first ? contact->GetFixtureB() : contact->GetFixtureA(), first ? 1.0f : -1.0f};
    }

    static float lowestOf(const Pair& pair) {
        const b2Transform seen = b2MulT(pair.platform->GetTransform(), pair.rider->GetBody()->GetTransform());
        b2AABB box;
        pair.rider->GetShape()->ComputeAABB(&box, seen, 0);
        return box.lowerBound.y + (pair.rider->GetType() == b2Shape::e_circle ? 0 : b2_polygonRadius);
    }

    void BeginContact(b2Contact* contact) override {
        const Pair pair = pairOf(contact);
        if (kind != OneWayKind::beginContact || pair.face == nullptr) {
            return;
        }
        b2WorldManifold manifold;
        contact->GetWorldManifold(&manifold);
        for (int i = 0; i < contact->GetManifold()->pointCount; ++i) {
            const b2Vec2 point = manifold.points[i];
            const b2Vec2 velocity = pair.rider->GetBody()->GetLinearVelocityFromWorldPoint(point) -
                                    pair.platform->GetLinearVelocityFromWorldPoint(point);
            if (pointLands(pair.platform->GetLocalVector(velocity).y,
                           pair.platform->GetLocalPoint(point).y - *pair.face)) {
                return;
            }
        }
        passing.insert(contact);
    }

    void EndContact(b2Contact* contact) override { passing.erase(contact); }

    void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override {
        const Pair pair = pairOf(contact);
        if (pair.face == nullptr) {
            return;
        }
        if (kind == OneWayKind::beginContact) {
            contact->SetEnabled(!passing.contains(contact));
        } else if (kind == OneWayKind::normal) {
            b2WorldManifold manifold;
            contact->GetWorldManifold(&manifold);
            contact->SetEnabled(pair.sign * pair.platform->GetLocalVector(manifold.normal).y > steepestFace);
        } else {
            contact->SetEnabled(lowestOf(pair) > *pair.face - feetSlack);
        }
    }

    void install() { world->SetContactListener(this); }
    void uninstall() const { world->SetContactListener(nullptr); }
    static void mark(b2Fixture* platform, float* face) {
        platform->GetUserData().pointer = reinterpret_cast<uintptr_t>(face);
    }
    void afterStep() {}

    knack::World world{};
    OneWayKind kind{};
    std::deque<float> faces;
    std::unordered_set<b2Contact*> passing;
};

} // namespace recipes
