#pragma once

#include "build/plan.hpp"

#include <string_view>

namespace knack::inline KNACK_PORT::levels::detail {

/// Why a checked joint could drive this engine's solver to NaN, or nothing if it is safe to build.
/// `plans` has the shapes of each of the level's bodies.
[[nodiscard]] std::string_view instabilityOf(const Level& level, const std::vector<std::vector<ShapePlan>>& plans,
                                             const JointDef& joint);

} // namespace knack::inline KNACK_PORT::levels::detail
