#pragma once

#include <knack/aim.hpp>

namespace knack::inline KNACK_PORT::detail {

enum class PlainAnswer {
    found,
    outOfRange,
    undecided, ///< The case isn't plain, or lies too near the limit of range: ask the general search.
};

/// aimWithSpeed() for its commonest cases, with no search: no drag, fields or moving ends. The arguments
/// must be valid.
PlainAnswer aimPlainly(const Flight& flight, Vec2 target, float speed, const AimOptions& options, Arcs& arcs);

} // namespace knack::inline KNACK_PORT::detail
