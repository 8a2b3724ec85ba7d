#include "runtime/core.hpp"

namespace knack::inline KNACK_PORT {

Fields& Mechanics::fields() {
    return core_->fieldsApi;
}
const Fields& Mechanics::fields() const {
    return core_->fieldsApi;
}

Result<FieldId> Fields::addUniform(Shapes sensors, const UniformField& options) {
    return core_->fields.add(&sensors, options);
}
Result<FieldId> Fields::addUniform(WholeWorld /*region*/, const UniformField& options) {
    return core_->fields.add(nullptr, options);
}
Status Fields::setUniform(FieldId field, const UniformField& options) {
    return core_->fields.set(field, options);
}
Result<UniformField> Fields::getUniform(FieldId field) const {
    const Result<detail::FieldOptions> options = core_->fields.get(field, FieldKind::uniform);
    return options ? Result{options->uniform} : options.error();
}

Result<FieldId> Fields::addRadial(Shapes sensors, const RadialField& options) {
    return core_->fields.add(&sensors, options);
}
Result<FieldId> Fields::addRadial(WholeWorld /*region*/, const RadialField& options) {
    return core_->fields.add(nullptr, options);
}
Status Fields::setRadial(FieldId field, const RadialField& options) {
    return core_->fields.set(field, options);
}
Result<RadialField> Fields::getRadial(FieldId field) const {
    const Result<detail::FieldOptions> options = core_->fields.get(field, FieldKind::radial);
    return options ? Result{options->radial} : options.error();
}

Result<FieldId> Fields::addWater(Shapes sensors, const Water& options) {
    return core_->fields.add(&sensors, options);
}
Result<FieldId> Fields::addWater(WholeWorld /*region*/, const Water& options) {
    return core_->fields.add(nullptr, options);
}
Status Fields::setWater(FieldId field, const Water& options) {
    return core_->fields.set(field, options);
}
Result<Water> Fields::getWater(FieldId field) const {
    const Result<detail::FieldOptions> options = core_->fields.get(field, FieldKind::water);
    return options ? Result{options->water} : options.error();
}

Status Fields::remove(FieldId field) {
    if (core_->fields.slotOf(field, std::nullopt, core_->context.admitChange())) {
        core_->dispatchDestroyed();
    }
    return core_->fields.remove(field);
}
FieldId Fields::find(Shape sensor, FieldKind kind) const {
    return core_->fields.find(sensor, kind);
}
Result<float> Fields::submergedShare(Body body) const {
    return core_->fields.submergedShare(body);
}
Result<Vec2> Fields::gravityOn(Body body) const {
    return core_->fields.checkedGravityOn(body);
}

} // namespace knack::inline KNACK_PORT
