#pragma once

// Which bodies a look-ahead starts with.

#include "world/context.hpp"

#include <knack/lookahead.hpp>

#include <vector>

namespace knack::inline KNACK_PORT::detail {

/// The speed of the fastest point within a body's bounds, or a little more.
float fastestSpeedOf(Body body, const Box& bounds);

/// Replaces `out` with the bodies to simulate, oldest first: all of them, or in a local look-ahead those that aren't
/// static and are in the vicinity or can get there in time. The followed ones come last, and may be repeats.
void chooseBodies(const Context& context, const LookAheadOptions& options, std::vector<Body>& out);

} // namespace knack::inline KNACK_PORT::detail
