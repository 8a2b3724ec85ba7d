// What the flight trials need of Box2D 3 directly.

#include "shot_scene.hpp"

#include <sandbox/box2d3.hpp>

#include <algorithm>

namespace flight_trials {

void place(Body body, Pose pose) {
    b2Body_SetTransform(body, toGame(pose.position), b2MakeRot(gameTurn(pose.angle)));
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
void ContactRecorder::collect(Body body, int step, float timeStep, std::vector<LoadedContact>& pushes) {
    auto& contacts = listener_->contacts;
    const int count = b2Body_GetContactData(body, contacts.data(), static_cast<int>(contacts.size()));
    std::sort(contacts.begin(), contacts.begin() + count,
              [](const b2ContactData& a, const b2ContactData& b) { return loadOn(a.manifold) > loadOn(b.manifold); });
    for (const b2ContactData& contact : std::span{contacts}.first(count)) {
        const b2Manifold& manifold = contact.manifold;
        const auto* end = manifold.points + manifold.pointCount;
        const auto* loaded =
            std::find_if(manifold.points, end, [](const auto& point) { return point.totalNormalImpulse > 0; });
        if (loaded != end) {
            const bool first = knack::same(b2Shape_GetBody(contact.shapeIdA), body);
            const Vec2 normal = first ? -manifold.normal : manifold.normal;
            pushes.push_back({step, first ? contact.shapeIdB : contact.shapeIdA,
                              sandbox::box2d3::pointOf(contact, *loaded, timeStep) - loaded->separation / 2 * normal,
                              normal});
        }
    }
}

ContactRecorder::~ContactRecorder() = default;

} // namespace flight_trials
