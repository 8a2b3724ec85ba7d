#include "mechanics/blasts/region.hpp"
#include "runtime/core.hpp"

namespace knack::inline KNACK_PORT {

using detail::AreaAccess;

BlastArea disc(float radius) {
    return AreaAccess::make(AreaAccess::Kind::disc, radius, {1, 0}, 0);
}

BlastArea cone(float radius, Vec2 direction, float angle) {
    return AreaAccess::make(AreaAccess::Kind::cone, radius, direction, angle);
}

BlastArea beam(float length, Vec2 direction, float width) {
    return AreaAccess::make(AreaAccess::Kind::beam, length, direction, width);
}

BlastArea areaOf(std::span<const Vec2> polygon, Pose pose) {
    return AreaAccess::make(polygon, pose);
}

Result<std::span<const BlastHit>> Mechanics::blast(const BlastOptions& options) {
    return core_->blasts.fire(options);
}

Status Mechanics::queryBlast(const BlastOptions& options, BlastResult& result) const {
    return core_->blasts.query(options, result);
}

Result<std::span<const BlastHit>> Mechanics::applyBlast(const BlastResult& result) {
    return core_->blasts.apply(result);
}

Status Mechanics::setBlastTransmission(Shapes shapes, float share) {
    return core_->blasts.setTransmission(shapes, share);
}

Result<float> Mechanics::blastTransmission(Shape shape) const {
    return core_->blasts.transmissionOf(shape);
}

} // namespace knack::inline KNACK_PORT
