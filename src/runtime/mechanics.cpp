#include "runtime/core.hpp"

namespace knack::inline KNACK_PORT {

using detail::Context;
using detail::Core;

Mechanics::Mechanics(World world, const Callbacks& callbacks) : core_{std::make_unique<Core>(world, callbacks)} {}
Mechanics::~Mechanics() = default;
Mechanics::Mechanics(Mechanics&& other) noexcept = default;
Mechanics& Mechanics::operator=(Mechanics&& other) noexcept = default;

World Mechanics::world() const {
    return core_->context.world;
}

Status Mechanics::setCallbacks(const Callbacks& callbacks) {
    const Status status = core_->context.admitChange();
    if (status) {
        core_->context.hook.setCallbacks(callbacks);
    }
    return status;
}

Status Mechanics::step(float timeStep) {
    if (const Status status = beforeStep(timeStep); !status) {
        return status;
    }
    core_->context.hook.step(core_->context.stepping);
    return afterStep();
}

Status Mechanics::beforeStep(float timeStep) {
    if (const Status status = core_->admitOutsideLookAhead(); !status) {
        return status;
    }
    Stepping next = stepping();
    next.timeStep = timeStep;
    const Status status = setStepping(next);
    if (status) {
        core_->beforeStep();
    }
    return status;
}

Status Mechanics::afterStep() {
    const Context& context = core_->context;
    if (!context.hook.isAttached()) {
        return context.admitRead();
    }
    if (context.phase != detail::Phase::during || context.hook.isLocked()) {
        return Error{ErrorCode::wrongPhase, "afterStep", "must follow beforeStep() and the engine's step"};
    }
    core_->afterStep();
    core_->context.hook.trap().rethrow();
    return {};
}

Events Mechanics::events() const {
    Events events;
    core_->forEachSystem([&](const auto& system) { system.fill(events); });
    return events;
}

bool Mechanics::isAlive(Body body) const {
    return core_->context.isAlive(body);
}

bool Mechanics::isAlive(Shape shape) const {
    return core_->context.isAlive(shape);
}

Status Mechanics::setStepping(const Stepping& stepping) {
    Context& context = core_->context;
    const Status status = detail::Checks{}.also(context.admitChange()).also(detail::checkStepping(stepping)).status();
    if (status) {
        context.stepping = stepping;
    }
    return status;
}

Stepping Mechanics::stepping() const {
    return core_->context.stepping;
}

Status Mechanics::setPredictionStep(std::optional<float> timeStep) {
    Context& context = core_->context;
    const Status status = detail::Checks{}
                              .also(context.admitChange())
                              .also(detail::checkStepping({.timeStep = timeStep.value_or(1)}))
                              .status();
    if (status) {
        context.predictionStep = timeStep;
    }
    return status;
}

Status Mechanics::forget(Shape shape) {
    Context& context = core_->context;
    const Status status = context.admitChange("shape", shape);
    if (status) {
        core_->surfaces.release(shape);
        context.registry.markDestroyed(shape);
        core_->dispatchDestroyed();
    }
    return status;
}

Status Mechanics::forget(Body body) {
    Context& context = core_->context;
    const Status status = context.admitChange("body", body);
    if (status) {
        core_->characters.release(body);
        detail::port::forEachShape(body, [&](Shape shape) {
            core_->surfaces.release(shape);
            context.registry.markDestroyed(shape);
        });
        context.registry.markDestroyed(body);
        core_->dispatchDestroyed();
    }
    return status;
}

} // namespace knack::inline KNACK_PORT
