#include "../state.hpp"

#include "body_list.hpp"
#include "shims.hpp"

#include <sandbox/bodies.hpp>
#include <sandbox/must.hpp>

#include <algorithm>

namespace sandbox {
namespace {

template <typename Locate>
Contact describe(Shape a, Shape b, const b2Manifold& manifold, Locate&& locate) {
    Contact described{a, b, gameDirection(manifold.normal), std::clamp(manifold.pointCount, 0, 2)};
    for (int i = 0; i < described.pointCount; ++i) {
        const b2ManifoldPoint& point = manifold.points[i];
        described.points[i] = {fromGame(locate(point)), fromGame(point.separation), fromGame(point.totalNormalImpulse)};
    }
    return described;
}

bool callPreSolve(b2ShapeId a, b2ShapeId b, b2Manifold* manifold, void* hooks) {
    const auto locate = [a](const b2ManifoldPoint& point) { return box2d3::pointInPreSolve(a, point); };
    return static_cast<const Hooks*>(hooks)->preSolve(describe(a, b, *manifold, locate));
}

bool callFilter(b2ShapeId a, b2ShapeId b, void* hooks) {
    return static_cast<const Hooks*>(hooks)->filter(a, b);
}

struct NearestHit {
    const std::function<bool(Shape)>* accept = nullptr;
    std::optional<RayHit> hit{};

    static float report(b2ShapeId shape, b2Vec2 point, b2Vec2 normal, float fraction, void* context) {
        auto& self = *static_cast<NearestHit*>(context);
        if (b2Shape_IsSensor(shape) || (*self.accept && !(*self.accept)(shape))) {
            return -1;
        }
        self.hit = {shape, fromGame(point), gameDirection(normal), fraction};
        return fraction;
    }
};

} // namespace

struct Engine {
    std::optional<ThreadPool> pool;
    b2WorldId world{};
    BodyList bodies;
};

void EngineDeleter::operator()(Engine* engine) const {
    b2DestroyWorld(engine->world);
    delete engine;
}

Engine* makeEngine(const WorldOptions& options) {
    auto engine = std::make_unique<Engine>();
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = toGame(options.gravity);
    def.enableSleep = options.sleep;
    def.enableContinuous = options.continuous;
    if (options.workers > 1) {
        box2d3::useWorkers(def, options.workers, engine->pool);
    }
    engine->world = b2CreateWorld(&def);
    if (B2_IS_NULL(engine->world)) {
        fail("Box2D has no room for another world");
    }
    return engine.release();
}

void track(Engine& engine, Body body, const Hooks& hooks) {
    engine.bodies.add(body);
    if (hooks.preSolve || hooks.beginContact || hooks.endContact) {
        for (const Shape each : shapes(body)) {
            enableEvents(each, hooks);
        }
    }
}

void enableEvents(Shape shape, const Hooks& hooks) {
    if (hooks.preSolve) {
        b2Shape_EnablePreSolveEvents(shape, true);
        stopRecycling(b2Shape_GetBody(shape));
    }
    if (hooks.beginContact || hooks.endContact) {
        b2Shape_EnableContactEvents(shape, true);
    }
}

std::vector<Body> allBodies(const Engine& engine) {
    return engine.bodies.inOrder(engine.world);
}

std::uint64_t slotOf(Body body) {
    return static_cast<std::uint64_t>(body.index1);
}

void setMouseTarget(Joint joint, Vec2 point) {
    box2d3::setMouseTarget(joint, point);
}

void CoordinatesScope::apply(const Coordinates& coordinates) {
    b2SetLengthUnitsPerMeter(coordinates.unitsPerMetre);
    knack::setYAxis(coordinates.yAxis);
}

std::string engineVersion() {
    const b2Version version = b2GetVersion();
    return std::to_string(version.major) + '.' + std::to_string(version.minor) + '.' + std::to_string(version.revision);
}

std::vector<Contact> contacts(Body body) {
    std::vector<b2ContactData> data(b2Body_GetContactCapacity(body));
    data.resize(b2Body_GetContactData(body, data.data(), static_cast<int>(data.size())));
    std::vector<Contact> found;
    found.reserve(data.size());
    for (const b2ContactData& contact : data) {
        const auto locate = [&](const b2ManifoldPoint& point) { return box2d3::pointOf(contact, point, 0); };
        found.push_back(describe(contact.shapeIdA, contact.shapeIdB, contact.manifold, locate));
    }
    return found;
}

knack::World World::native() const {
    return state_->engine->world;
}

Vec2 World::gravity() const {
    return fromGame(b2World_GetGravity(native()));
}

void World::shiftOrigin(Vec2 origin) {
    for (const Body body : allBodies(*state_->engine)) {
        b2Body_SetTransform(body, b2Body_GetPosition(body) - toGame(origin), b2Body_GetRotation(body));
    }
}

void World::setGravity(Vec2 to) {
    b2World_SetGravity(state_->engine->world, toGame(to));
}

void World::step(float timeStep) {
    b2World_Step(native(), timeStep, state_->solver.subSteps);
    deliverEvents();
}

void World::destroy(Body body) {
    b2DestroyBody(body);
}

void World::destroy(Shape shape) {
    if (b2Shape_GetType(shape) == b2_chainSegmentShape) {
        b2DestroyChain(b2Shape_GetParentChain(shape));
    } else {
        b2DestroyShape(shape, true);
    }
}

void World::destroy(Joint joint) {
    b2DestroyJoint(joint);
}

bool World::exists(Body body) const {
    return b2Body_IsValid(body) && b2Body_GetWorld(body).index1 == native().index1;
}

std::optional<RayHit> World::castRay(Vec2 from, Vec2 to, const std::function<bool(Shape)>& accept) const {
    NearestHit nearest{&accept};
    b2World_CastRay(native(), toGame(from), toGame(to - from), box2d3::everyShape, NearestHit::report, &nearest);
    return nearest.hit;
}

std::vector<Shape> World::shapesNear(Bounds area) const {
    std::vector<Shape> found;
    const auto collect = [](b2ShapeId shape, void* list) {
        static_cast<std::vector<Shape>*>(list)->push_back(shape);
        return true;
    };
    box2d3::overlapBox(native(), {toGame(area).lower, toGame(area).upper}, collect, &found);
    return found;
}

void World::setHooks(Hooks hooks) {
    state_->hooks = std::move(hooks);
    const knack::Callbacks own = callbacks();
    box2d3::install(native(), own);
    b2World_SetCustomFilterCallback(native(), own.filter, own.filterContext);
    for (const Body body : bodies()) {
        for (const Shape each : shapes(body)) {
            enableEvents(each, state_->hooks);
        }
    }
}

void World::deliverEvents() {
    const Hooks& hooks = state_->hooks;
    const b2ContactEvents events = b2World_GetContactEvents(native());
    for (int i = 0; hooks.beginContact && i < events.beginCount; ++i) {
        hooks.beginContact(events.beginEvents[i].shapeIdA, events.beginEvents[i].shapeIdB);
    }
    for (int i = 0; hooks.endContact && i < events.endCount; ++i) {
        hooks.endContact(events.endEvents[i].shapeIdA, events.endEvents[i].shapeIdB);
    }
}

knack::Callbacks World::callbacks() const {
    Hooks& hooks = state_->hooks;
    knack::Callbacks own = hooks.preSolve ? box2d3::callbacksFor<callPreSolve>(&hooks) : knack::Callbacks{};
    own.filter = hooks.filter ? callFilter : nullptr;
    own.filterContext = &hooks;
    return own;
}

bool World::isLocked() const { // NOLINT(readability-convert-member-functions-to-static)
    return false;
}

} // namespace sandbox
