#pragma once

#include "recipes/belts.hpp"

#include <sandbox/coordinates.hpp>

namespace recipes {

struct AngleRangeBelts::Engine : b2ContactListener {
    explicit Engine(b2World* native) : world{native} { world->SetContactListener(this); }
    ~Engine() override { world->SetContactListener(nullptr); }

    void update(const Belt& /*belt*/) {}
    void beforeStep() {}

    void PreSolve(b2Contact* contact, const b2Manifold* /*oldManifold*/) override {
        const Belt* a = beltOf(contact->GetFixtureA());
        const Belt* b = beltOf(contact->GetFixtureB());
        if (a != nullptr || b != nullptr) {
            contact->SetTangentSpeed(apply(a, *contact, 1) + apply(b, *contact, -1));
        }
    }

    static const Belt* beltOf(b2Fixture* fixture) {
        return reinterpret_cast<const Belt*>(fixture->GetUserData().pointer); // NOLINT(performance-no-int-to-ptr)
    }

    /// Sets the contact's material, and returns the belt's speed. `outwards` turns the normal out of the belt.
    static float apply(const Belt* belt, b2Contact& contact, float outwards) {
        if (belt == nullptr) {
            return 0;
        }
        AngleRange range = belt->ranges[0];
        if (!belt->isWhole()) {
            b2WorldManifold manifold;
            contact.GetWorldManifold(&manifold);
            range = belt->rangeFor(outwards * manifold.normal);
            contact.ResetFriction();
            contact.ResetRestitution();
        }
        const b2Fixture* other = outwards > 0 ? contact.GetFixtureB() : contact.GetFixtureA();
        if (range.friction) {
            contact.SetFriction(b2MixFriction(*range.friction, other->GetFriction()));
        }
        if (range.restitution) {
            contact.SetRestitution(b2MixRestitution(*range.restitution, other->GetRestitution()));
        }
        return sandbox::gameTurn(sandbox::toGame(range.speed));
    }

    b2World* world;
};

} // namespace recipes
