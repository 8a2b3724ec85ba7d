// What the flight trials need of Box2D 2.4 directly.

#include "shot_scene.hpp"

#include <algorithm>

namespace flight_trials {

void place(Body body, Pose pose) {
    body->SetTransform(toGame(pose.position), gameTurn(pose.angle));
}

/// Continuous collision keeps no impulses, and has moved the bodies on by the time that it reports them.
struct ContactRecorder::Listener : b2ContactListener {
    struct Solved {
        b2Contact* contact = nullptr;
        b2Fixture* a = nullptr;
        b2Fixture* b = nullptr;
        b2WorldManifold manifold{};
    };

    void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override {
        Solved& solved = touching.emplace_back(Solved{contact, contact->GetFixtureA(), contact->GetFixtureB()});
        contact->GetWorldManifold(&solved.manifold);
    }

    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override {
        if (impulse->normalImpulses[0] > 0 || (impulse->count > 1 && impulse->normalImpulses[1] > 0)) {
            const auto isIt = [&](const Solved& solved) { return solved.contact == contact; };
            loaded.push_back(*std::find_if(touching.rbegin(), touching.rend(), isIt));
        }
    }

    std::vector<Solved> touching;
    std::vector<Solved> loaded;
};

ContactRecorder::ContactRecorder(knack::World world) : listener_{std::make_unique<Listener>()} {
    world->SetContactListener(listener_.get());
}

void ContactRecorder::collect(Body body, int step, float /*timeStep*/, std::vector<LoadedContact>& pushes) {
    for (const auto& [contact, a, b, manifold] : listener_->loaded) {
        if (a->GetBody() == body || b->GetBody() == body) {
            const bool first = a->GetBody() == body;
            const Vec2 normal = first ? -manifold.normal : manifold.normal;
            b2Fixture* other = first ? b : a;
            const float skin = other->GetType() == b2Shape::e_circle ? 0 : other->GetShape()->m_radius;
            pushes.push_back({step, other, manifold.points[0] - (manifold.separations[0] / 2 + skin) * normal, normal});
        }
    }
    listener_->touching.clear();
    listener_->loaded.clear();
}

ContactRecorder::~ContactRecorder() = default;

} // namespace flight_trials
