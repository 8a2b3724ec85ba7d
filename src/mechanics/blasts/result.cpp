#include "mechanics/blasts/workspace.hpp"

namespace knack::inline KNACK_PORT {

BlastResult::BlastResult() = default;
BlastResult::~BlastResult() = default;
BlastResult::BlastResult(BlastResult&& other) noexcept = default;
BlastResult& BlastResult::operator=(BlastResult&& other) noexcept = default;

std::span<const BlastHit> BlastResult::hits() const {
    return workspace_ ? workspace_->integrator.hits : std::span<const BlastHit>{};
}

const BlastHit* BlastResult::find(Body body) const {
    for (const BlastHit& hit : hits()) {
        if (same(hit.body, body)) {
            return &hit;
        }
    }
    return nullptr;
}

Vec2 BlastResult::origin() const {
    return workspace_ ? workspace_->visibility.depenetration.origin() : Vec2{0, 0};
}

std::span<const std::span<const Vec2>> BlastResult::outline(float tolerance) {
    if (!workspace_) {
        return {};
    }
    constexpr double finest = 1e-6; // A share of the reach. It also stands in for a tolerance that is NaN.
    return workspace_->outline.trace(workspace_->visibility,
                                     std::max(finest * workspace_->visibility.region.reach, double{tolerance}));
}

} // namespace knack::inline KNACK_PORT
