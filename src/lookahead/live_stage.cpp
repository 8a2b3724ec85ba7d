#include "lookahead/stage.hpp"

namespace knack::inline KNACK_PORT::detail {

// The game's tables are set aside whole, so the events that it is reading are never touched.
void LiveStage::open(const Cast& cast) {
    cast_ = cast;
    played_ = false;
    Core& core = Core::of(*cast_.live);
    pairEverything(); // First, so that the image has the shapes' identities.
    image_.save(core.context.world);
    present_.copyFrom(core);
    present_.swapWith(core);
    onlooker_.emplace(core.context.hook, core.context.hook, audience(), cast_.vicinity ? &freezer_ : nullptr);
}

void LiveStage::pairEverything() {
    twins().clear();
    port::listBodies(cast_.live->world(), bodies_);
    joints_.clear();
    for (const Body body : bodies_) {
        twins().bodies.add(body, body);
        port::forEachShape(body, [&](Shape shape) { twins().shapes.add(shape, shape); });
        port::listJoints(body, joints_);
    }
    for (const Joint joint : joints_) {
        if (!twins().joints.knows(joint)) {
            twins().joints.add(joint, joint);
        }
    }
}

Mechanics* LiveStage::begin() {
    const World world = cast_.live->world();
    if (std::exchange(played_, true)) {
        image_.restore(world);
        present_.copyTo(Core::of(*cast_.live));
        twins().revive();
    }
    if (cast_.vicinity) {
        freezer_.freezeAllBut(world, cast_.bodies);
    }
    return cast_.live;
}

void LiveStage::step() {
    Core& core = Core::of(*cast_.live);
    core.beforeStep();
    if (cast_.vicinity) {
        freezer_.thawJoined(core.context.world);
    }
    core.context.hook.step(core.context.stepping);
    core.afterStep();
    onlooker_->afterStep();
}

void LiveStage::close() {
    onlooker_.reset();
    image_.restore(cast_.live->world());
    present_.swapWith(Core::of(*cast_.live));
}

void LiveStage::admit(Body original) {
    if (!isNone(twins().bodies.simulatedOf(original))) {
        freezer_.thaw(original);
    }
}

void LiveStage::admit(Shape original) {
    if (port::isValid(cast_.live->world(), twins().shapes.simulatedOf(original))) {
        freezer_.thaw(port::bodyOf(original));
    }
}

void LiveStage::admit(Joint original) {
    if (!isNone(twins().joints.simulatedOf(original))) {
        freezer_.thaw(original);
    }
}

bool LiveStage::includes(Body original) const {
    return !isNone(twins().bodies.simulatedOf(original)) && !port::Freezer::isFrozen(original);
}

} // namespace knack::inline KNACK_PORT::detail
