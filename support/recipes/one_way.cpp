#include "recipes/one_way.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
#include <unordered_set>

namespace recipes {
namespace {

constexpr float decidingSpeed = 1;   // m/s
constexpr float nearFace = 0.05f;    // m
constexpr float feetSlack = 0.015f;  // m
constexpr float steepestFace = 0.5f; // cos 60°

/// `speed` and `height` are a contact point's, along the platform's y axis and from its face.
bool pointLands(float speed, float height) {
    return speed < -decidingSpeed || (speed < decidingSpeed && height > -nearFace);
}

} // namespace

#if KNACK_BOX2D == 24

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

#else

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
    bool decideOnce(b2ShapeId platformShape, b2ShapeId rider, const b2Manifold& manifold, float face) {
        const b2BodyId platform = b2Shape_GetBody(platformShape);
        bool lands = false;
        for (int i = 0; i < manifold.pointCount; ++i) {
            const b2Vec2 point = manifold.points[i].point;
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
            return self.decideOnce(platform, rider, *manifold, *face);
        }
        if (self.kind == OneWayKind::normal) {
            const float upward = b2Body_GetLocalVector(b2Shape_GetBody(platform), manifold->normal).y;
            return (faceOfA != nullptr ? upward : -upward) > steepestFace;
        }
        return lowestOf(rider, b2Shape_GetBody(platform)) > *face - feetSlack;
    }

    void install() { b2World_SetPreSolveCallback(world, preSolve, this); }
    void uninstall() const { b2World_SetPreSolveCallback(world, nullptr, nullptr); }

    static void mark(b2ShapeId platform, float* face) {
        b2Shape_SetUserData(platform, face);
        b2Shape_EnablePreSolveEvents(platform, true);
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

#endif

OneWayRecipe::OneWayRecipe(knack::World world, OneWayKind kind) : callbacks_{std::make_unique<Callbacks>()} {
    callbacks_->world = world;
    callbacks_->kind = kind;
    callbacks_->install();
}

OneWayRecipe::~OneWayRecipe() {
    callbacks_->uninstall();
}

void OneWayRecipe::add(knack::Shape platform, float faceHeight) {
    Callbacks::mark(platform, &callbacks_->faces.emplace_back(faceHeight));
}

void OneWayRecipe::afterStep() {
    callbacks_->afterStep();
}

} // namespace recipes
