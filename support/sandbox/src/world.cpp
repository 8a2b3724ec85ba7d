#include "state.hpp"

#include <sandbox/bodies.hpp>
#include <sandbox/must.hpp>
#include <sandbox/shapes.hpp>

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace sandbox {
namespace {

/// m/s². A held body follows the pointer briskly, but can't be forced through a wall.
constexpr float mouseAcceleration = 1000;

} // namespace

int defaultWorkers() {
    const char* text = std::getenv("KNACK_WORKERS");
    return text == nullptr ? 1 : std::max(1, std::atoi(text));
}

World::World(const WorldOptions& options) : state_{std::make_unique<State>()} {
    state_->solver = options.solver;
    state_->engine.reset(makeEngine(options));
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

Solver& World::solver() {
    return state_->solver;
}

void World::run(int steps, float timeStep) {
    for (int i = 0; i < steps; ++i) {
        step(timeStep);
    }
}

Body World::add(const BodyDef& body) {
    const Body made = must(knack::levels::buildBody(native(), body, knack::levels::Conversion::toGame)).body;
    adopt(made, body.name);
    return made;
}

Shape World::addShape(Body body, const ShapeDef& shape) {
    const std::vector<Shape> made =
        must(knack::levels::buildShape(body, shape, knack::levels::Conversion::toGame)).shapes;
    for (const Shape each : made) {
        enableEvents(each, state_->hooks);
    }
    return made.front();
}

Joint World::addJoint(Body bodyA, Body bodyB, const JointDef& joint) {
    return must(knack::levels::buildJoint(bodyA, bodyB, joint, knack::levels::Conversion::toGame));
}

knack::levels::BuiltLevel World::addLevel(const Level& level) {
    knack::levels::BuiltLevel built = must(knack::levels::build(native(), level, knack::levels::Conversion::toGame));
    for (const knack::levels::BuiltBody& body : built.bodies) {
        adopt(body.body, body.name);
    }
    return built;
}

void World::adopt(Body body, const std::string& name) {
    // Restoring a snapshot can free the anchor's address for another body.
    if (knack::same(body, state_->mouseAnchor)) {
        state_->mouseAnchor = {};
    }
    // A name outlives its body, so that it is still there when a snapshot brings the body back.
    if (name.empty()) {
        state_->names.erase(slotOf(body));
    } else {
        state_->names[slotOf(body)] = name;
    }
    track(*state_->engine, body, state_->hooks);
}

std::vector<Body> World::bodies() const {
    std::vector<Body> listed = allBodies(*state_->engine);
    std::erase_if(listed, [this](Body body) { return knack::same(body, state_->mouseAnchor); });
    return listed;
}

std::string World::nameOf(Body body) const {
    const auto found = state_->names.find(slotOf(body));
    return found == state_->names.end() ? std::string{} : found->second;
}

Body World::find(std::string_view name) const {
    for (const Body body : bodies()) {
        if (nameOf(body) == name) {
            return body;
        }
    }
    return {};
}

std::vector<Joint> World::joints() const {
    std::vector<Joint> found;
    for (const Body body : bodies()) {
        for (const Joint joint : sandbox::joints(body)) {
            if (knack::same(ends(joint).bodyB, body)) {
                found.push_back(joint);
            }
        }
    }
    return found;
}

std::vector<Contact> World::contacts() const {
    std::vector<Contact> found;
    for (const Body body : bodies()) {
        for (const Contact& contact : sandbox::contacts(body)) {
            if (knack::same(bodyOf(contact.shapeA), body)) {
                found.push_back(contact);
            }
        }
    }
    return found;
}

std::uint64_t World::hash() const {
    // FNV-1a, a byte at a time.
    std::uint64_t digest = 0xcbf29ce484222325;
    for (const Body body : bodies()) {
        const Vec2 origin = position(body);
        const Vec2 axis = worldVector(body, {1, 0});
        const Vec2 motion = velocity(body);
        const float awake = isAwake(body) ? 1 : 0;
        for (const float value :
             {origin.x, origin.y, axis.x, axis.y, motion.x, motion.y, angularVelocity(body), awake}) {
            for (const int shift : {0, 8, 16, 24}) {
                digest = (digest ^ ((std::bit_cast<std::uint32_t>(value) >> shift) & 0xff)) * 0x100000001b3;
            }
        }
    }
    return digest;
}

std::vector<Shape> World::shapesAt(Vec2 point) const {
    std::vector<Shape> found = shapesNear({point, point});
    std::erase_if(found, [point](Shape each) { return !contains(each, point); });
    return found;
}

Body World::grab(Vec2 point) {
    release();
    for (const Shape each : shapesAt(point)) {
        const Body body = bodyOf(each);
        if (type(body) != BodyType::dynamic || mass(body) <= 0) {
            continue;
        }
        if (!exists(state_->mouseAnchor)) {
            state_->mouseAnchor = add({});
        }
        const knack::levels::MouseJoint mouse{.target = point, .maxForce = mouseAcceleration * mass(body)};
        addJoint(state_->mouseAnchor, body, {.kind = mouse, .anchorB = localPoint(body, point)});
        setAwake(body, true);
        return body;
    }
    return {};
}

void World::dragTo(Vec2 point) {
    if (exists(state_->mouseAnchor)) {
        for (const Joint joint : sandbox::joints(state_->mouseAnchor)) {
            setMouseTarget(joint, toGame(point));
            setAwake(ends(joint).bodyB, true);
        }
    }
}

void World::release() {
    if (exists(state_->mouseAnchor)) {
        for (const Joint joint : sandbox::joints(state_->mouseAnchor)) {
            destroy(joint);
        }
    }
}

} // namespace sandbox
