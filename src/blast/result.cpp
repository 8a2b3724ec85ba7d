#include "blast/survey.hpp"

namespace knack::inline KNACK_PORT {

BlastResult::BlastResult() = default;
BlastResult::~BlastResult() = default;
BlastResult::BlastResult(BlastResult&& other) noexcept = default;
BlastResult& BlastResult::operator=(BlastResult&& other) noexcept = default;

std::span<const BlastHit> BlastResult::hits() const {
    return survey_ ? survey_->reckoner.hits : std::span<const BlastHit>{};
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
    return survey_ ? survey_->sight.footing.origin() : Vec2{0, 0};
}

std::span<const std::span<const Vec2>> BlastResult::outline(float tolerance) {
    if (!survey_) {
        return {};
    }
    constexpr double finest = 1e-6; // A share of the reach. It also stands in for a tolerance that is NaN.
    return survey_->outline.trace(survey_->sight, std::max(finest * survey_->sight.region.reach, double{tolerance}));
}

} // namespace knack::inline KNACK_PORT
