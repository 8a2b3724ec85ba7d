#include "mechanics/projectiles/targets.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

Status checkTarget(const TargetOptions& options) {
    return Checks{}
        .massive("hardness", options.hardness)
        .that(options.hardness >= 0, "hardness", "must not be negative")
        .notNegative("minSpeed", options.minSpeed)
        .status();
}

} // namespace

Result<TargetId> Targets::add(const Shapes& shapes, const TargetOptions& options) {
    const Status status = Checks{}.also(context_.gather(shapes, gathered_)).also(checkTarget(options)).status();
    if (!status) {
        return status.error();
    }
    if (std::any_of(gathered_.begin(), gathered_.end(), [this](Shape shape) { return bool{find(shape)}; })) {
        return Error{ErrorCode::alreadyRegistered, "shapes", "includes a shape that is a target already"};
    }
    const Ref<TargetRow> ref = tables_.targets.insert({options});
    for (const Shape shape : gathered_) {
        adopt(shape, ref.slot);
    }
    return context_.handleOf<TargetId>(ref);
}

Result<TargetId> Targets::addHurtbox(Shape sensor, Tag tag) {
    if (const Status status = context_.admitChange("sensor", sensor); !status) {
        return status.error();
    }
    if (!port::isSensor(sensor)) {
        return Error{ErrorCode::invalidArgument, "sensor", "is a solid shape; use addTarget() for it"};
    }
    if (find(sensor)) {
        return Error{ErrorCode::alreadyRegistered, "sensor", "is a hurtbox already"};
    }
    const Ref<TargetRow> ref = tables_.targets.insert({{.tag = tag}});
    adopt(sensor, ref.slot);
    tables_.hasHurtboxes = true;
    return context_.handleOf<TargetId>(ref);
}

void Targets::adopt(Shape shape, Slot target) {
    ShapeRecord& record = context_.registry.track(shape);
    record.roles[ShapeRole::target] = target;
    tables_.targets[target].shapes.push_back(record.self);
}

Status Targets::set(TargetId target, const TargetOptions& options) {
    const Result<Slot> slot = slotOf(target, context_.admitChange());
    const Status status = slot ? checkTarget(options) : slot.error();
    if (status) {
        tables_.targets[*slot].options = options;
    }
    return status;
}

Result<TargetOptions> Targets::get(TargetId target) const {
    const Result<Slot> slot = slotOf(target, context_.admitRead());
    return slot ? Result{tables_.targets[*slot].options} : slot.error();
}

Status Targets::remove(TargetId target) {
    const Result<Slot> slot = slotOf(target, context_.admitChange());
    if (!slot) {
        return slot.error();
    }
    for (const ShapeRef shape : tables_.targets[*slot].shapes) {
        if (ShapeRecord* record = context_.registry.record(shape)) {
            record->roles[ShapeRole::target] = noSlot;
        }
    }
    tables_.targets.erase(*slot);
    return {};
}

TargetId Targets::find(Shape shape) const {
    return context_.handleAt<TargetId>(tables_.targets, context_.slotOf(shape, ShapeRole::target));
}

Status Targets::setSettings(const ProjectileSettings& settings) {
    const Status status = Checks{}
                              .also(context_.admitChange())
                              .also(checkTarget(settings.unmarked))
                              .that(settings.maxStuck.value_or(1) >= 1, "maxStuck", "must be 1 or more")
                              .status();
    if (status) {
        tables_.settings = settings;
    }
    return status;
}

const TargetOptions& Targets::optionsOf(Shape shape) const {
    const Slot slot = context_.registry.slotOf(shape, ShapeRole::target);
    return slot != noSlot ? tables_.targets[slot].options : tables_.settings.unmarked;
}

void Targets::onGone(const ShapeRecord& record) {
    const Slot slot = record.roles[ShapeRole::target];
    if (tables_.targets.isUsed(slot)) {
        std::vector<ShapeRef>& shapes = tables_.targets[slot].shapes;
        std::erase(shapes, record.self);
        if (shapes.empty()) {
            tables_.targets.erase(slot);
        }
    }
}

} // namespace knack::inline KNACK_PORT::detail
