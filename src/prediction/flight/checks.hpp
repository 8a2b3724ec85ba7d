#pragma once

#include "world/checks.hpp"

#include <knack/aim.hpp>

namespace knack::inline KNACK_PORT::detail {

Status checkFlight(const Flight& flight);
Status checkAim(const Flight& flight, Vec2 target, const AimOptions& options);

/// Whether checkAim() is sure to pass, found in a few nanoseconds. False means only that it must be asked.
bool isSurelyValid(const Flight& flight, Vec2 target, const AimOptions& options);

inline Error outOfRange(std::string_view field, std::string_view cause) {
    return {ErrorCode::outOfRange, field, cause};
}

inline Error neverFalls() {
    return outOfRange("gravity", "never brings the body back down");
}

inline Error lostToRounding(std::string_view field) {
    return outOfRange(field, "would be missed by over 2 cm through the engine's rounding; move the origin nearer");
}

inline Error aboveSpeedCap(std::string_view field) {
    return {ErrorCode::aboveSpeedCap, field, "needs more speed than the engine allows at this step rate"};
}

} // namespace knack::inline KNACK_PORT::detail
