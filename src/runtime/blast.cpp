#include "runtime/core.hpp"

namespace knack::inline KNACK_PORT {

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
