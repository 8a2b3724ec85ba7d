#pragma once

#include "mechanics/one_way/front.hpp"
#include "world/context.hpp"

namespace knack::inline KNACK_PORT::detail {

/// How a rider's body came to where it is, in the frame of a platform's body. The engine moved it from `start` to
/// `end`, and the game may then have placed either body, which took it on to `now`.
struct RiderPath {
    Transform start{};
    Transform end{};
    Transform now{};
    Vec2 localCentre{0, 0};
    /// One has been moved while the other wasn't watched, so the path may leave out how they came together.
    bool placedUnseen = false;
    bool wasAbsent = false;                 ///< The engine didn't collide the rider on its way.
    bool riderPlaced = false;               ///< The game has placed the rider, whatever it did to the platform.
    std::optional<Transform> carriedFrom{}; ///< Where it lay, if the game placed it at `start` from rest.

    /// The path of a rider with no past.
    static RiderPath at(const Transform& pose) { return {pose, pose, pose}; }
    /// Whether the game has moved one body against the other by enough to change a decision.
    [[nodiscard]] bool wasPlaced() const { return placedUnseen || length(now.p - end.p) > faceTolerance; }
};

/// The path from the start of the last step until now. For discrete contacts, and between steps.
RiderPath lastPathOf(const Context& context, Body rider, Body ground);

/// The path from the start of the step under way until now. For continuous contacts.
RiderPath currentPathOf(const Context& context, Body rider, Body ground);

/// Where a body was when the step under way began, as far as was seen. It reads nothing of the engine's.
std::optional<Transform> startOfStep(const Context& context, Body body);

} // namespace knack::inline KNACK_PORT::detail
