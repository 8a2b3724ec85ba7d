#include "engine/world_copy.hpp"

#if KNACK_BOX2D == 24

#include "math/surface_point.hpp"

namespace knack::inline KNACK_PORT::detail::port {

CallbackProxy::CallbackProxy(const Hook& live, Hook& simulated, WatchList& watchList, Freezer* freezer)
    : hook_{simulated}, trap_{live.trap()}, watchList_{watchList}, freezer_{freezer}, isCopy_{&live != &simulated},
      game_{live.listeners()}, replaced_{simulated.listeners()} {
    hook_.setListeners({this, this, this});
}

CallbackProxy::~CallbackProxy() {
    hook_.setListeners(replaced_);
}

void CallbackProxy::BeginContact(b2Contact* contact) {
    if (contact->GetFixtureA()->IsSensor() || contact->GetFixtureB()->IsSensor()) {
        note(*contact, true);
    }
}

void CallbackProxy::PreSolve(b2Contact* contact, const b2Manifold* oldManifold) {
    const bool solid = contact->IsEnabled();
    if (game_.contact != nullptr) {
        trap_.call([&] { game_.contact->PreSolve(contact, oldManifold); });
    }
    if (solid && contact->IsEnabled()) {
        note(*contact, false);
    }
}

void CallbackProxy::SayGoodbye(b2Joint* joint) {
    watchList_.remap.joints.markGone(joint);
}

void CallbackProxy::SayGoodbye(b2Fixture* fixture) {
    watchList_.remap.shapes.markGone(fixture);
    watchList_.remap.bodies.markGone(fixture->GetBody());
    std::replace(watchList_.watched.begin(), watchList_.watched.end(), fixture->GetBody(), Body{});
}

// The engine asks before it makes a contact, so this is where a moving body finds that it needs a frozen one.
bool CallbackProxy::ShouldCollide(b2Fixture* a, b2Fixture* b) {
    const auto moves = [](Body body) { return !Freezer::isFrozen(body) && body->GetType() != b2_staticBody; };
    if (freezer_ != nullptr && !moves(a->GetBody()) && !moves(b->GetBody()) &&
        (Freezer::isFrozen(a->GetBody()) || Freezer::isFrozen(b->GetBody()))) {
        return false;
    }
    const auto forGame = [this](Shape shape) { return isCopy_ ? watchList_.remap.shapes.forGame(shape) : shape; };
    const auto askGame = [&] { return game_.filter->ShouldCollide(forGame(a), forGame(b)); };
    const bool collide = game_.filter == nullptr || trap_.ask(true, askGame);
    if (collide && freezer_ != nullptr) {
        freezer_->thaw(a->GetBody());
        freezer_->thaw(b->GetBody());
    }
    return collide;
}

void CallbackProxy::note(b2Contact& contact, bool sensor) {
    for (const Side side : {Side::a, Side::b}) {
        const Contact view{contact, nullptr, nullptr, trap_};
        TouchSample bump{view.part(side).shape, view.part(opposite(side)).shape, sensor};
        const std::vector<Body>& watched = watchList_.watched;
        if (std::find(watched.begin(), watched.end(), bodyOf(bump.own)) == watched.end()) {
            continue;
        }
        if (const Manifold manifold = view.manifold(); !sensor && manifold.count > 0) {
            bump.point = lerp(manifold.points[0].point, manifold.points[manifold.count - 1].point, 0.5f);
            bump.normal = side == Side::a ? -manifold.normal : manifold.normal;
            const Vec2 closing = velocityAt(bodyOf(bump.other), bump.point) - velocityAt(bodyOf(bump.own), bump.point);
            bump.speed = std::max(0.0f, dot(closing, bump.normal));
            bump.point = surfacePoint(convexOf(view.part(opposite(side))), transformOf(bodyOf(bump.other)), bump.point,
                                      bump.normal);
        }
        watchList_.bumps.push_back(bump);
    }
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
