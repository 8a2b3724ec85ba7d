#include "runtime/core.hpp"

namespace knack::inline KNACK_PORT {

Surfaces& Mechanics::surfaces() {
    return core_->surfacesApi;
}
const Surfaces& Mechanics::surfaces() const {
    return core_->surfacesApi;
}

Result<SurfaceId> Surfaces::add(Shapes shapes, const SurfaceOptions& options) {
    return system_->add(shapes, options);
}
Status Surfaces::set(SurfaceId surface, const SurfaceOptions& options) {
    return system_->set(surface, options);
}
Result<SurfaceOptions> Surfaces::get(SurfaceId surface) const {
    return system_->get(surface);
}
Status Surfaces::remove(SurfaceId surface) {
    return system_->remove(surface);
}
SurfaceId Surfaces::find(Shape shape) const {
    return system_->find(shape);
}
Status Surfaces::setSpeed(SurfaceId surface, float speed) {
    return system_->setSpeed(surface, speed);
}
Status Surfaces::setRegion(SurfaceId surface, std::size_t index, const SurfaceRegion& region) {
    return system_->setRegion(surface, index, region);
}
Result<double> Surfaces::distance(SurfaceId surface, std::optional<std::size_t> region) const {
    return system_->distance(surface, region);
}
Result<SurfaceSample> Surfaces::sample(Shape shape, Vec2 point) const {
    return system_->sample(shape, point);
}

} // namespace knack::inline KNACK_PORT
