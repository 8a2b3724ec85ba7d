#pragma once

#include "mechanics/blasts/exposure_integrator.hpp"
#include "mechanics/blasts/lit_outline.hpp"

namespace knack::inline KNACK_PORT::detail {

/// What a BlastResult holds: one query's answer, and all its working memory.
struct BlastWorkspace {
    blast::Visibility visibility;
    blast::ExposureIntegrator integrator;
    blast::LitOutline outline;

    std::uint32_t worldToken = 0;
    std::uint64_t destructions = 0; ///< How many the system had counted when the query ran.
    Tag shot = 0;
    std::optional<float> maxSpeed;
};

} // namespace knack::inline KNACK_PORT::detail
