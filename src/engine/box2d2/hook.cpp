#include "engine/port.hpp"

#if KNACK_BOX2D == 24

#include "engine/box2d2/internals.hpp"

#include <cstring>

namespace knack::inline KNACK_PORT::detail::port {
namespace {

/// Whether two listeners are of one class, told without RTTI by the table pointer that each begins with.
bool areSameClass(const b2ContactListener* a, const b2ContactListener* b) {
    return a != nullptr && std::memcmp(static_cast<const void*>(a), static_cast<const void*>(b), sizeof(void*)) == 0;
}

float& collisionTimeOf(World world) {
    return const_cast<b2Profile&>(world->GetProfile()).collide;
}

} // namespace

Hook::Hook(World world, const Callbacks& /*callbacks*/, const Receiver& receiver) : world_{world}, receiver_{receiver} {
    if (world_ == nullptr) {
        return;
    }
    // `mechanics = Mechanics{world}` attaches the new one before the old one goes.
    if (b2ContactListener* present = world_->GetContactManager().m_contactListener; areSameClass(present, this)) {
        Hook& old = *static_cast<Hook*>(present);
        old.receiver_.onReplaced(old.receiver_.context);
        old.detach();
    }
    renew();
}

Hook::~Hook() {
    detach();
}

void Hook::detach() {
    if (world_ == nullptr) {
        return;
    }
    renew();
    world_->SetContactListener(foundListener_);
    world_->SetDestructionListener(gameDestructionListener_);
    world_ = nullptr;
}

bool Hook::renew() {
    if (b2ContactListener* present = world_->GetContactManager().m_contactListener; present != this) {
        const b2ContactListener idle;
        foundListener_ = present;
        gameListener_ = areSameClass(present, &idle) ? nullptr : present;
        world_->SetContactListener(this);
    }
    b2DestructionListener* present = internals::destructionListenerOf(*world_);
    if (present == this) {
        return false;
    }
    gameDestructionListener_ = present;
    world_->SetDestructionListener(this);
    return true;
}

// A game's filter replaces the engine's test of bits and groups, and without any filter everything collides.
bool Hook::filtersPass(Shape a, Shape b) const {
    b2ContactFilter* filter = world_->GetContactManager().m_contactFilter;
    return filter == nullptr || trap_.ask(true, [&] { return filter->ShouldCollide(a, b); });
}

void Hook::beginStep() {
    collisionTimeOf(world_) = discretePhaseMark;
}

void Hook::step(const Stepping& stepping) {
    world_->Step(stepping.timeStep, stepping.velocityIterations, stepping.positionIterations);
}

void Hook::endStep() {
    if (collisionTimeOf(world_) == discretePhaseMark) {
        collisionTimeOf(world_) = 0;
    }
}

Hook::Listeners Hook::listeners() const {
    return {gameListener_, gameDestructionListener_, world_->GetContactManager().m_contactFilter, foundListener_};
}

void Hook::setListeners(const Listeners& listeners) {
    renew();
    gameListener_ = listeners.contact;
    gameDestructionListener_ = listeners.destruction;
    foundListener_ = listeners.found;
    world_->SetContactFilter(listeners.filter);
}

void Hook::BeginContact(b2Contact* contact) {
    if (gameListener_ != nullptr) {
        trap_.call([&] { gameListener_->BeginContact(contact); });
    }
}

void Hook::EndContact(b2Contact* contact) {
    if (gameListener_ != nullptr) {
        trap_.call([&] { gameListener_->EndContact(contact); });
    }
}

void Hook::PreSolve(b2Contact* contact, const b2Manifold* oldManifold) {
    Contact view{*contact, oldManifold, gameListener_, trap_};
    if (!receiver_.onContact(receiver_.context, view)) {
        contact->SetEnabled(false);
    }
}

void Hook::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
    if (gameListener_ != nullptr) {
        trap_.call([&] { gameListener_->PostSolve(contact, impulse); });
    }
}

void Hook::SayGoodbye(b2Joint* joint) {
    if (gameDestructionListener_ != nullptr && !receiver_.ownsJoint(receiver_.context, joint)) {
        trap_.call([&] { gameDestructionListener_->SayGoodbye(joint); });
    }
}

void Hook::SayGoodbye(b2Fixture* fixture) {
    if (gameDestructionListener_ != nullptr && !receiver_.ownsShape(receiver_.context, fixture)) {
        trap_.call([&] { gameDestructionListener_->SayGoodbye(fixture); });
    }
    receiver_.onDestroyed(receiver_.context, fixture);
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
