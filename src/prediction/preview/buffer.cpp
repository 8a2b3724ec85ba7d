#include "prediction/preview/buffer.hpp"

namespace knack::inline KNACK_PORT {

detail::PreviewBuffer& detail::PreviewBuffer::of(Preview& preview) {
    if (!preview.buffer_) {
        preview.buffer_ = std::make_unique<PreviewBuffer>();
    }
    return *preview.buffer_;
}

Preview::Preview() = default;
Preview::~Preview() = default;
Preview::Preview(Preview&& other) noexcept = default;
Preview& Preview::operator=(Preview&& other) noexcept = default;

std::span<const FlightState> Preview::path() const {
    return buffer_ ? buffer_->path : std::span<const FlightState>{};
}

std::span<const PreviewHit> Preview::hits() const {
    return buffer_ ? buffer_->hits : std::span<const PreviewHit>{};
}

} // namespace knack::inline KNACK_PORT
