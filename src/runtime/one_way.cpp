#include "runtime/core.hpp"

namespace knack::inline KNACK_PORT {

OneWay& Mechanics::oneWay() {
    return core_->oneWayApi;
}
const OneWay& Mechanics::oneWay() const {
    return core_->oneWayApi;
}

Status Mechanics::smoothSeams(Shapes shapes, bool smooth) {
    return core_->oneWay.smoothSeams(shapes, smooth);
}

Result<OneWayId> OneWay::add(Shapes shapes, const OneWayOptions& options) {
    return system_->add(shapes, options);
}
Status OneWay::set(OneWayId platform, const OneWayOptions& options) {
    return system_->set(platform, options);
}
Status OneWay::setMode(OneWayId platform, OneWayMode mode) {
    Result<OneWayOptions> options = get(platform);
    options->mode = mode;
    return options ? set(platform, *options) : options.error();
}
Result<OneWayOptions> OneWay::get(OneWayId platform) const {
    return system_->get(platform);
}
Status OneWay::remove(OneWayId platform) {
    return system_->remove(platform);
}
OneWayId OneWay::find(Shape shape) const {
    return system_->find(shape);
}
Status OneWay::dropThrough(Body body) {
    return system_->dropThrough(body);
}
Status OneWay::cancelDrop(Body body) {
    return system_->cancelDrop(body);
}
bool OneWay::isPassing(Body body) const {
    return system_->isPassing(body);
}

} // namespace knack::inline KNACK_PORT
