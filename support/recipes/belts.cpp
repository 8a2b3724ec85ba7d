#include "recipes/belts.hpp"

#include <sandbox/bodies.hpp>
#include <sandbox/shapes.hpp>

#include <algorithm>
#include <cmath>

namespace recipes {

#if KNACK_BOX2D == 24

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
        return range.speed;
    }

    b2World* world;
};

#else

struct AngleRangeBelts::Engine {
    explicit Engine(b2WorldId /*world*/) {}

    void update(const Belt& belt) {
        if (belt.isWhole()) {
            apply(belt, belt.ranges[0]);
        } else if (std::find(watched.begin(), watched.end(), &belt) == watched.end()) {
            watched.push_back(&belt);
        }
    }

    void beforeStep() {
        for (const Belt* belt : watched) {
            b2ContactData contact;
            if (b2Shape_IsValid(belt->shape) && b2Shape_GetContactData(belt->shape, &contact, 1) == 1) {
                const float outwards = knack::same(contact.shapeIdA, belt->shape) ? 1 : -1;
                apply(*belt, belt->rangeFor(outwards * contact.manifold.normal));
            }
        }
    }

    static void apply(const Belt& belt, const AngleRange& range) {
        b2SurfaceMaterial material = b2Shape_GetSurfaceMaterial(belt.shape);
        material.tangentSpeed = range.speed;
        material.friction = range.friction.value_or(belt.friction);
        material.restitution = range.restitution.value_or(belt.restitution);
        b2Shape_SetSurfaceMaterial(belt.shape, material);
    }

    std::vector<const Belt*> watched;
};

#endif

bool AngleRangeBelts::Belt::isWhole() const {
    return ranges[0].minAngle == AngleRange{}.minAngle && ranges[0].maxAngle == AngleRange{}.maxAngle;
}

AngleRange AngleRangeBelts::Belt::rangeFor(knack::Vec2 normal) const {
    const knack::Vec2 local = sandbox::localVector(sandbox::bodyOf(shape), normal);
    const float angle = std::atan2(local.y, local.x);
    for (const AngleRange& range : ranges) {
        if (angle >= range.minAngle && angle <= range.maxAngle) {
            return range;
        }
    }
    return {};
}

AngleRangeBelts::AngleRangeBelts(knack::World world) : engine_{std::make_unique<Engine>(world)} {}
AngleRangeBelts::~AngleRangeBelts() = default;

void AngleRangeBelts::add(knack::Shape shape, const AngleRange& range) {
    if (sandbox::userData(shape) == nullptr) {
        belts_.push_back({shape, sandbox::friction(shape), sandbox::restitution(shape)});
        sandbox::setUserData(shape, &belts_.back());
    }
    Belt& belt = *static_cast<Belt*>(sandbox::userData(shape));
    belt.ranges.push_back(range);
    engine_->update(belt);
}

void AngleRangeBelts::setSpeed(knack::Shape shape, float speed, std::size_t range) {
    Belt& belt = *static_cast<Belt*>(sandbox::userData(shape));
    belt.ranges.at(range).speed = speed;
    engine_->update(belt);
}

void AngleRangeBelts::beforeStep() {
    engine_->beforeStep();
}

} // namespace recipes
