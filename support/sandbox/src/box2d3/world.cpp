#include "../state.hpp"

#include "../thread_pool.hpp"

#include <sandbox/bodies.hpp>
#include <sandbox/must.hpp>

#include <algorithm>

namespace sandbox {
namespace {

constexpr b2QueryFilter everyShape{knack::allCategories, knack::allCategories};

Contact describe(Shape a, Shape b, const b2Manifold& manifold) {
    Contact described{a, b, manifold.normal, std::clamp(manifold.pointCount, 0, 2)};
    for (int i = 0; i < described.pointCount; ++i) {
        const b2ManifoldPoint& point = manifold.points[i];
        described.points[i] = {point.point, point.separation, point.totalNormalImpulse};
    }
    return described;
}

bool callPreSolve(b2ShapeId a, b2ShapeId b, b2Manifold* manifold, void* hooks) {
    return static_cast<const Hooks*>(hooks)->preSolve(describe(a, b, *manifold));
}

bool callFilter(b2ShapeId a, b2ShapeId b, void* hooks) {
    return static_cast<const Hooks*>(hooks)->filter(a, b);
}

void* startTask(b2TaskCallback* function, int items, int smallestSlice, void* context, void* pool) {
    return static_cast<ThreadPool*>(pool)->start(function, items, smallestSlice, context);
}

void finishTask(void* task, void* pool) {
    static_cast<ThreadPool*>(pool)->finish(*static_cast<ThreadPool::Task*>(task));
}

bool isDestroyed(Body body) {
    return !b2Body_IsValid(body);
}

struct NearestHit {
    const std::function<bool(Shape)>* accept = nullptr;
    std::optional<RayHit> hit{};

    static float report(b2ShapeId shape, b2Vec2 point, b2Vec2 normal, float fraction, void* context) {
        auto& self = *static_cast<NearestHit*>(context);
        if (b2Shape_IsSensor(shape) || (*self.accept && !(*self.accept)(shape))) {
            return -1;
        }
        self.hit = {shape, point, normal, fraction};
        return fraction;
    }
};

} // namespace

struct Engine {
    std::optional<ThreadPool> pool;
    b2WorldId world{};
    std::vector<Body> bodies;
};

void EngineDeleter::operator()(Engine* engine) const {
    b2DestroyWorld(engine->world);
    delete engine;
}

Engine* makeEngine(const WorldOptions& options) {
    auto engine = std::make_unique<Engine>();
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = options.gravity;
    def.enableSleep = options.sleep;
    def.enableContinuous = options.continuous;
    if (options.workers > 1) {
        def.workerCount = options.workers;
        def.enqueueTask = startTask;
        def.finishTask = finishTask;
        def.userTaskContext = &engine->pool.emplace(options.workers);
    }
    engine->world = b2CreateWorld(&def);
    if (B2_IS_NULL(engine->world)) {
        fail("Box2D has no room for another world");
    }
    return engine.release();
}

void track(Engine& engine, Body body, const Hooks& hooks) {
    // Pruning only when the list is full, and then leaving it half empty, keeps both time and memory linear.
    if (engine.bodies.size() == engine.bodies.capacity()) {
        std::erase_if(engine.bodies, isDestroyed);
        engine.bodies.reserve(2 * engine.bodies.size());
    }
    engine.bodies.push_back(body);
    if (hooks.preSolve || hooks.beginContact || hooks.endContact) {
        for (const Shape each : shapes(body)) {
            enableEvents(each, hooks);
        }
    }
}

void enableEvents(Shape shape, const Hooks& hooks) {
    if (hooks.preSolve) {
        b2Shape_EnablePreSolveEvents(shape, true);
    }
    if (hooks.beginContact || hooks.endContact) {
        b2Shape_EnableContactEvents(shape, true);
    }
}

std::vector<Body> allBodies(const Engine& engine) {
    std::vector<Body> found = engine.bodies;
    std::erase_if(found, isDestroyed);
    return found;
}

std::uint64_t slotOf(Body body) {
    return static_cast<std::uint64_t>(body.index1);
}

void setMouseTarget(Joint joint, Vec2 point) {
    b2MouseJoint_SetTarget(joint, point);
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
        found.push_back(describe(contact.shapeIdA, contact.shapeIdB, contact.manifold));
    }
    return found;
}

knack::World World::native() const {
    return state_->engine->world;
}

Vec2 World::gravity() const {
    return b2World_GetGravity(native());
}

void World::shiftOrigin(Vec2 origin) {
    for (const Body body : allBodies(*state_->engine)) {
        b2Body_SetTransform(body, b2Body_GetPosition(body) - origin, b2Body_GetRotation(body));
    }
}

void World::setGravity(Vec2 to) {
    b2World_SetGravity(state_->engine->world, to);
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
    b2World_CastRay(native(), from, to - from, everyShape, NearestHit::report, &nearest);
    return nearest.hit;
}

std::vector<Shape> World::shapesNear(Bounds area) const {
    std::vector<Shape> found;
    const auto collect = [](b2ShapeId shape, void* list) {
        static_cast<std::vector<Shape>*>(list)->push_back(shape);
        return true;
    };
    b2World_OverlapAABB(native(), {area.lower, area.upper}, everyShape, collect, &found);
    return found;
}

void World::setHooks(Hooks hooks) {
    state_->hooks = std::move(hooks);
    const knack::Callbacks own = callbacks();
    b2World_SetPreSolveCallback(native(), own.preSolve, own.preSolveContext);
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
    return {hooks.preSolve ? callPreSolve : nullptr, &hooks, hooks.filter ? callFilter : nullptr, &hooks};
}

bool World::isLocked() const { // NOLINT(readability-convert-member-functions-to-static)
    return false;
}

} // namespace sandbox
