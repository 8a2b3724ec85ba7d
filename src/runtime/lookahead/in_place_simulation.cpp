#include "runtime/lookahead/simulation.hpp"

namespace knack::inline KNACK_PORT::detail {

// The game's tables are set aside whole, so the events that it is reading are never touched.
void InPlaceSimulation::open(const LookAheadRequest& request) {
    request_ = request;
    played_ = false;
    Core& core = Core::of(*request_.live);
    pairEverything(); // First, so that the image has the shapes' identities.
    snapshot_.save(core.context.world);
    present_.copyFrom(core);
    present_.swapWith(core);
    callbackProxy_.emplace(core.context.hook, core.context.hook, watchList(), request_.vicinity ? &freezer_ : nullptr);
}

void InPlaceSimulation::pairEverything() {
    remap().clear();
    port::listBodies(request_.live->world(), bodies_);
    joints_.clear();
    for (const Body body : bodies_) {
        remap().bodies.add(body, body);
        port::forEachShape(body, [&](Shape shape) { remap().shapes.add(shape, shape); });
        port::listJoints(body, joints_);
    }
    for (const Joint joint : joints_) {
        if (!remap().joints.knows(joint)) {
            remap().joints.add(joint, joint);
        }
    }
}

Mechanics* InPlaceSimulation::begin() {
    const World world = request_.live->world();
    if (std::exchange(played_, true)) {
        snapshot_.restore(world);
        present_.copyTo(Core::of(*request_.live));
        remap().revive();
    }
    if (request_.vicinity) {
        freezer_.freezeAllBut(world, request_.bodies);
    }
    return request_.live;
}

void InPlaceSimulation::step() {
    Core& core = Core::of(*request_.live);
    core.beforeStep();
    if (request_.vicinity) {
        freezer_.thawJoined(core.context.world);
    }
    core.context.hook.step(core.context.stepping);
    core.afterStep();
    callbackProxy_->afterStep();
}

void InPlaceSimulation::close() {
    callbackProxy_.reset();
    snapshot_.restore(request_.live->world());
    present_.swapWith(Core::of(*request_.live));
}

bool InPlaceSimulation::exists(Body original) const {
    return port::isValid(request_.live->world(), remap().bodies.simulatedOf(original));
}

void InPlaceSimulation::admit(Body original) {
    if (request_.vicinity && exists(original)) {
        freezer_.thaw(original);
    }
}

void InPlaceSimulation::admit(Shape original) {
    if (request_.vicinity && port::isValid(request_.live->world(), remap().shapes.simulatedOf(original))) {
        freezer_.thaw(port::bodyOf(original));
    }
}

void InPlaceSimulation::admit(Joint original) {
    if (request_.vicinity && !isNone(remap().joints.simulatedOf(original))) {
        freezer_.thaw(original);
    }
}

bool InPlaceSimulation::includes(Body original) const {
    // NOLINTNEXTLINE(readability-static-accessed-through-instance): it is static on one engine only
    return exists(original) && !(request_.vicinity && freezer_.isFrozen(original));
}

} // namespace knack::inline KNACK_PORT::detail
