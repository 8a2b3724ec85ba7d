#include "runtime/core.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

port::Receiver receiverFor(Core* core) {
    const auto onContact = [](void* self, port::Contact& contact) {
        return preSolve(*static_cast<Core*>(self), contact);
    };
    const auto onDestroyed = [](void* self, Shape shape) {
        Registry& registry = static_cast<Core*>(self)->context.registry;
        registry.markDestroyed(shape);
        registry.markDestroyed(port::bodyOf(shape));
        static_cast<Core*>(self)->context.history.forget(port::bodyOf(shape));
        static_cast<Core*>(self)->blasts.onDestroyed(port::bodyOf(shape));
    };
    const auto onReplaced = [](void* self) { static_cast<Core*>(self)->detach(); };
    const auto owns = [](void* self, auto native) { return static_cast<Core*>(self)->projectiles.isOwn(native); };
    return {core, onContact, onDestroyed, owns, owns, onReplaced};
}

} // namespace

Core::Core(World world, const Callbacks& callbacks) : context{world, callbacks, receiverFor(this)} {}

Core::~Core() {
    detach();
}

void Core::detach() {
    context.phase = Phase::idle;
    if (context.admitChange()) {
        dispatchDestroyed();
        forEachSystem([](auto& system) { system.detach(); });
        context.registry.detach();
    }
}

void Core::dispatchDestroyed() {
    context.registry.takeDestroyed(
        [this](const auto& record) { forEachSystem([&](auto& system) { system.onGone(record); }); });
}

Status Core::admitOutsideLookAhead() const {
    if (future != nullptr) {
        return Error{ErrorCode::wrongPhase, "world", "is in a look-ahead; call this after lookAhead() returns"};
    }
    return {};
}

void Core::beforeStep() {
    KNACK_ASSERT(context.phase == Phase::idle);
    context.phase = Phase::before;
    context.hook.trap().arm();
    ++context.step;
    context.registry.collect();
    dispatchDestroyed();
    context.history.beforeStep(context.world, context.step);
    forEachSystem([](auto& system) { system.beforeStep(); });
    context.hook.beginStep();
    context.phase = Phase::during;
}

void Core::afterStep() {
    KNACK_ASSERT(context.phase == Phase::during);
    context.phase = Phase::after;
    context.hook.endStep();
    if (oneWay.hasPlatforms()) {
        context.history.afterStep(context.world, context.step, context.stepping.timeStep);
    } else {
        context.history.clear();
    }
    forEachSystem([](auto& system) { system.afterStep(); });
    context.hook.trap().disarm();
    context.phase = Phase::idle;
}

} // namespace knack::inline KNACK_PORT::detail
