// What the flight trials need of each engine directly.

#include "shot_scene.hpp"

#include <algorithm>

namespace flight_trials {

#if KNACK_BOX2D == 24

void place(Body body, Pose pose) {
    body->SetTransform(pose.position, pose.angle);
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

void ContactRecorder::collect(Body body, int step, std::vector<Knock>& knocks) {
    for (const auto& [contact, a, b, manifold] : listener_->loaded) {
        if (a->GetBody() == body || b->GetBody() == body) {
            const bool first = a->GetBody() == body;
            const Vec2 normal = first ? -manifold.normal : manifold.normal;
            b2Fixture* other = first ? b : a;
            const float skin = other->GetType() == b2Shape::e_circle ? 0 : other->GetShape()->m_radius;
            knocks.push_back({step, other, manifold.points[0] - (manifold.separations[0] / 2 + skin) * normal, normal});
        }
    }
    listener_->touching.clear();
    listener_->loaded.clear();
}

#else

void place(Body body, Pose pose) {
    b2Body_SetTransform(body, pose.position, b2MakeRot(pose.angle));
}

namespace {

float loadOn(const b2Manifold& manifold) {
    return manifold.points[0].totalNormalImpulse +
           (manifold.pointCount > 1 ? manifold.points[1].totalNormalImpulse : 0);
}

} // namespace

struct ContactRecorder::Listener {
    std::array<b2ContactData, 32> contacts{};
};

ContactRecorder::ContactRecorder(knack::World /*world*/) : listener_{std::make_unique<Listener>()} {}

// This engine solves a step's contacts together, and lists them in no order. Like a preview, this puts the hardest
// first.
void ContactRecorder::collect(Body body, int step, std::vector<Knock>& knocks) {
    auto& contacts = listener_->contacts;
    const int count = b2Body_GetContactData(body, contacts.data(), static_cast<int>(contacts.size()));
    std::sort(contacts.begin(), contacts.begin() + count,
              [](const b2ContactData& a, const b2ContactData& b) { return loadOn(a.manifold) > loadOn(b.manifold); });
    for (const auto& [a, b, manifold] : std::span{contacts}.first(count)) {
        const auto* end = manifold.points + manifold.pointCount;
        const auto* loaded =
            std::find_if(manifold.points, end, [](const auto& point) { return point.totalNormalImpulse > 0; });
        if (loaded != end) {
            const bool first = knack::same(b2Shape_GetBody(a), body);
            const Vec2 normal = first ? -manifold.normal : manifold.normal;
            knocks.push_back({step, first ? b : a, loaded->point - loaded->separation / 2 * normal, normal});
        }
    }
}

#endif

ContactRecorder::~ContactRecorder() = default;

} // namespace flight_trials
