#pragma once

#include "blast/lit_outline.hpp"
#include "blast/reckoner.hpp"

namespace knack::inline KNACK_PORT::detail {

/// What a BlastResult holds: one query's answer, and all its working memory.
struct Survey {
    blast::Sight sight;
    blast::Reckoner reckoner;
    blast::LitOutline outline;

    std::uint32_t worldToken = 0;
    std::uint64_t destructions = 0; ///< How many the system had counted when the query ran.
    Tag shot = 0;
    std::optional<float> maxSpeed;
};

} // namespace knack::inline KNACK_PORT::detail
