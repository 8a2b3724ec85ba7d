#include "../state.hpp"

#include <sandbox/bodies.hpp>
#include <sandbox/must.hpp>

#include <algorithm>
#include <bit>

namespace sandbox {
namespace {

Contact describe(b2Contact& contact) {
    b2WorldManifold manifold;
    manifold.normal.SetZero();
    contact.GetWorldManifold(&manifold);
    Contact described{contact.GetFixtureA(), contact.GetFixtureB(), gameDirection(manifold.normal),
                      contact.GetManifold()->pointCount};
    for (int i = 0; i < described.pointCount; ++i) {
        described.points[i] = {fromGame(manifold.points[i]), fromGame(manifold.separations[i]),
                               fromGame(contact.GetManifold()->points[i].normalImpulse)};
    }
    return described;
}

struct NearestHit : b2RayCastCallback {
    const std::function<bool(Shape)>* accept = nullptr;
    std::optional<RayHit> hit;

    float ReportFixture(b2Fixture* fixture, const b2Vec2& point, const b2Vec2& normal, float fraction) override {
        if (fixture->IsSensor() || (*accept && !(*accept)(fixture))) {
            return -1;
        }
        hit = {fixture, fromGame(point), gameDirection(normal), fraction};
        return fraction;
    }
};

struct ShapeCollector : b2QueryCallback {
    std::vector<Shape> found;

    bool ReportFixture(b2Fixture* fixture) override {
        // A chain is reported once for each segment.
        if (fixture->GetType() != b2Shape::e_chain || std::find(found.begin(), found.end(), fixture) == found.end()) {
            found.push_back(fixture);
        }
        return true;
    }
};

} // namespace

struct GameListener : b2ContactListener, b2ContactFilter {
    const Hooks* hooks = nullptr;

    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override {
        return b2ContactFilter::ShouldCollide(a, b) && hooks->filter(a, b);
    }

    void PreSolve(b2Contact* contact, const b2Manifold*) override {
        if (hooks->preSolve && !hooks->preSolve(describe(*contact))) {
            contact->SetEnabled(false);
        }
    }

    void BeginContact(b2Contact* contact) override {
        if (hooks->beginContact) {
            hooks->beginContact(contact->GetFixtureA(), contact->GetFixtureB());
        }
    }

    void EndContact(b2Contact* contact) override {
        if (hooks->endContact) {
            hooks->endContact(contact->GetFixtureA(), contact->GetFixtureB());
        }
    }
};

struct Engine {
    GameListener listener;
    std::unique_ptr<b2World> world;
};

void EngineDeleter::operator()(Engine* engine) const {
    delete engine;
}

Engine* makeEngine(const WorldOptions& options) {
    auto world = std::make_unique<b2World>(toGame(options.gravity));
    world->SetAllowSleeping(options.sleep);
    world->SetContinuousPhysics(options.continuous);
    return new Engine{{}, std::move(world)};
}

// This engine lists its own bodies, and reports every shape's contacts.
void track(Engine&, Body, const Hooks&) {}
void enableEvents(Shape, const Hooks&) {}

std::vector<Body> allBodies(const Engine& engine) {
    std::vector<Body> found;
    for (b2Body* body = engine.world->GetBodyList(); body != nullptr; body = body->GetNext()) {
        found.push_back(body);
    }
    return {found.rbegin(), found.rend()};
}

std::uint64_t slotOf(Body body) {
    return std::bit_cast<std::uintptr_t>(body);
}

void setMouseTarget(Joint joint, Vec2 point) {
    static_cast<b2MouseJoint*>(joint)->SetTarget(point);
}

void CoordinatesScope::apply(const Coordinates& coordinates) {
    if (coordinates.unitsPerMetre != knack::unitsPerMetre()) {
        fail("Box2D 2.4 fixes its length unit when it is built");
    }
    knack::setYAxis(coordinates.yAxis);
}

std::string engineVersion() {
    // The engine's own number is one patch behind its release.
    return "2.4." + std::to_string(b2_version.revision + 1);
}

std::vector<Contact> contacts(Body body) {
    std::vector<Contact> found;
    for (const b2ContactEdge* edge = body->GetContactList(); edge != nullptr; edge = edge->next) {
        if (edge->contact->IsTouching() && edge->contact->IsEnabled() && edge->contact->GetManifold()->pointCount > 0) {
            found.push_back(describe(*edge->contact));
        }
    }
    return found;
}

knack::World World::native() const {
    return state_->engine->world.get();
}

Vec2 World::gravity() const {
    return fromGame(native()->GetGravity());
}

void World::shiftOrigin(Vec2 origin) {
    state_->engine->world->ShiftOrigin(toGame(origin));
}

void World::setGravity(Vec2 to) {
    state_->engine->world->SetGravity(toGame(to));
}

void World::step(float timeStep) {
    native()->Step(timeStep, state_->solver.velocityIterations, state_->solver.positionIterations);
}

void World::destroy(Body body) {
    state_->engine->world->DestroyBody(body);
}

void World::destroy(Shape shape) {
    shape->GetBody()->DestroyFixture(shape);
}

void World::destroy(Joint joint) {
    state_->engine->world->DestroyJoint(joint);
}

bool World::exists(Body body) const {
    const b2Body* each = native()->GetBodyList();
    while (each != nullptr && each != body) {
        each = each->GetNext();
    }
    return each != nullptr;
}

std::optional<RayHit> World::castRay(Vec2 from, Vec2 to, const std::function<bool(Shape)>& accept) const {
    NearestHit nearest;
    nearest.accept = &accept;
    if ((to - from).LengthSquared() > 0) {
        native()->RayCast(&nearest, toGame(from), toGame(to));
    }
    return nearest.hit;
}

std::vector<Shape> World::shapesNear(Bounds area) const {
    ShapeCollector collector;
    native()->QueryAABB(&collector, {toGame(area).lower, toGame(area).upper});
    return collector.found;
}

void World::setHooks(Hooks hooks) {
    state_->hooks = std::move(hooks);
    GameListener& listener = state_->engine->listener;
    listener.hooks = &state_->hooks;
    native()->SetContactListener(&listener);
    if (state_->hooks.filter) {
        native()->SetContactFilter(&listener);
    }
}

void World::deliverEvents() {}

knack::Callbacks World::callbacks() const { // NOLINT(readability-convert-member-functions-to-static)
    return {};
}

bool World::isLocked() const {
    return native()->IsLocked();
}

} // namespace sandbox
