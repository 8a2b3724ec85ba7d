#include "recipes/projectiles.hpp"

#include <sandbox/sandbox.hpp>

#include <algorithm>
#include <deque>
#include <vector>

namespace recipes {
namespace {

using knack::Body;
using knack::Shape;
using knack::Vec2;

/// What a shape's user data points to: an arrow's tip, or a target's hardness.
struct ArrowRole {
    bool isArrow = false;
    Vec2 tip{0, 0};
    float hardness = 0;
};

struct FlyingArrow {
    Body body{};
    Vec2 tail{0, 0};
    float drag = 0;
};

struct ArrowHit {
    Body arrow{};
    Body target{};
    Vec2 tip{0, 0};
};

void noteArrowHit(std::vector<ArrowHit>& hits, Shape a, Shape b, float impulse) {
    const auto* first = static_cast<const ArrowRole*>(sandbox::userData(a));
    const auto* second = static_cast<const ArrowRole*>(sandbox::userData(b));
    if (first == nullptr || second == nullptr || first->isArrow == second->isArrow) {
        return;
    }
    if (second->isArrow) {
        std::swap(a, b);
        std::swap(first, second);
    }
    if (impulse > second->hardness) {
        hits.push_back({sandbox::bodyOf(a), sandbox::bodyOf(b), first->tip});
    }
}

Vec2 arrowDragForce(const FlyingArrow& arrow, Vec2 pointing, Vec2 velocity, float mass) {
    const float speed = sandbox::length(velocity);
    const Vec2 path = sandbox::normalised(velocity);
    return -(1 - std::abs(sandbox::dot(path, pointing))) * speed * speed * arrow.drag * mass * path;
}

#if KNACK_BOX2D == 24

struct ArrowEngine : b2ContactListener {
    explicit ArrowEngine(knack::World native) : world{native} { world->SetContactListener(this); }
    ~ArrowEngine() override { world->SetContactListener(nullptr); }
    ArrowEngine(const ArrowEngine&) = delete;
    ArrowEngine& operator=(const ArrowEngine&) = delete;

    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override {
        noteArrowHit(hits, contact->GetFixtureA(), contact->GetFixtureB(), impulse->normalImpulses[0]);
    }

    static void watch(Shape /*arrow*/) {}
    void collectHits() {}

    static void drag(const FlyingArrow& arrow) {
        b2Body& body = *arrow.body;
        const Vec2 force = arrowDragForce(arrow, body.GetWorldVector({1, 0}), body.GetLinearVelocity(), body.GetMass());
        body.ApplyForce(force, body.GetWorldPoint(arrow.tail), false);
    }

    [[nodiscard]] knack::Joint weld(const ArrowHit& hit) const {
        b2WeldJointDef def;
        def.Initialize(hit.target, hit.arrow, hit.arrow->GetWorldPoint(hit.tip));
        return world->CreateJoint(&def);
    }

    knack::World world;
    std::vector<ArrowHit> hits;
};

#else

struct ArrowEngine {
    static void watch(Shape arrow) { b2Shape_EnableHitEvents(arrow, true); }

    // This engine has no post-solve. A hit event leads to the manifold, whose total counts each impulse twice.
    void collectHits() {
        const b2ContactEvents events = b2World_GetContactEvents(world);
        for (const b2ContactHitEvent& hit : std::span{events.hitEvents, static_cast<std::size_t>(events.hitCount)}) {
            contacts.resize(b2Shape_GetContactCapacity(hit.shapeIdA));
            contacts.resize(b2Shape_GetContactData(hit.shapeIdA, contacts.data(), static_cast<int>(contacts.size())));
            for (const b2ContactData& contact : contacts) {
                if (knack::same(contact.shapeIdB, hit.shapeIdB)) {
                    const auto& [first, second] = contact.manifold.points;
                    const float more = contact.manifold.pointCount > 1 ? second.totalNormalImpulse : 0;
                    noteArrowHit(hits, hit.shapeIdA, hit.shapeIdB, (first.totalNormalImpulse + more) / 2);
                }
            }
        }
    }

    static void drag(const FlyingArrow& arrow) {
        const b2Transform transform = b2Body_GetTransform(arrow.body);
        const Vec2 force = arrowDragForce(arrow, b2Rot_GetXAxis(transform.q), b2Body_GetLinearVelocity(arrow.body),
                                          b2Body_GetMass(arrow.body));
        b2Body_ApplyForce(arrow.body, force, b2TransformPoint(transform, arrow.tail), false);
    }

    [[nodiscard]] knack::Joint weld(const ArrowHit& hit) const {
        b2WeldJointDef def = b2DefaultWeldJointDef();
        def.bodyIdA = hit.target;
        def.bodyIdB = hit.arrow;
        def.localAnchorA = b2Body_GetLocalPoint(hit.target, b2Body_GetWorldPoint(hit.arrow, hit.tip));
        def.localAnchorB = hit.tip;
        def.referenceAngle = b2RelativeAngle(b2Body_GetRotation(hit.arrow), b2Body_GetRotation(hit.target));
        return b2CreateWeldJoint(world, &def);
    }

    knack::World world;
    std::vector<ArrowHit> hits{};
    std::vector<b2ContactData> contacts{};
};

#endif

} // namespace

struct ArrowRecipe::State {
    explicit State(knack::World world) : engine{world} {}

    ArrowEngine engine;
    std::deque<ArrowRole> roles;
    std::vector<FlyingArrow> flying;
    std::vector<ArrowWeld> welds;
};

ArrowRecipe::ArrowRecipe(knack::World world) : state_{std::make_unique<State>(world)} {}
ArrowRecipe::~ArrowRecipe() = default;

void ArrowRecipe::addArrow(Body arrow, Vec2 tip, Vec2 tail, float drag) {
    state_->roles.push_back({.isArrow = true, .tip = tip});
    for (const Shape shape : sandbox::shapes(arrow)) {
        sandbox::setUserData(shape, &state_->roles.back());
        ArrowEngine::watch(shape);
    }
    state_->flying.push_back({arrow, tail, drag});
}

void ArrowRecipe::removeArrow(Body arrow) {
    std::erase_if(state_->flying, [&](const FlyingArrow& flying) { return knack::same(flying.body, arrow); });
}

void ArrowRecipe::addTarget(Shape target, float hardness) {
    state_->roles.push_back({.hardness = hardness});
    sandbox::setUserData(target, &state_->roles.back());
}

void ArrowRecipe::applyDrag() {
    for (const FlyingArrow& arrow : state_->flying) {
        ArrowEngine::drag(arrow);
    }
}

std::span<const ArrowWeld> ArrowRecipe::weldHits() {
    ArrowEngine& engine = state_->engine;
    engine.collectHits();
    state_->welds.clear();
    for (const ArrowHit& hit : engine.hits) {
        state_->welds.push_back({hit.arrow, hit.target, engine.weld(hit)});
        removeArrow(hit.arrow);
    }
    // An arrow that has stuck is no arrow any more, so later steps don't weld it again.
    for (const ArrowHit& hit : engine.hits) {
        for (const Shape shape : sandbox::shapes(hit.arrow)) {
            sandbox::setUserData(shape, nullptr);
        }
    }
    engine.hits.clear();
    return state_->welds;
}

} // namespace recipes
