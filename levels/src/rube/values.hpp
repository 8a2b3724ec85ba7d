#pragma once

/// @file
/// How b2dJson writes numbers, vectors and properties. Anything missing is zero.

#include "read_context.hpp"

namespace knack::inline KNACK_PORT::levels::detail::rube {

/// A number, or its bits as 8 hex digits.
[[nodiscard]] float readFloat(Node node, float fallback = 0);

/// An object with x and y, or the number 0.
[[nodiscard]] Vec2 readVector(Node node);

/// Parallel arrays of x and y.
[[nodiscard]] std::vector<Vec2> readVertices(Node node);

[[nodiscard]] Properties readProperties(Node owner, const std::string& place, ReadContext& reading);

/// In joints.cpp.
[[nodiscard]] JointDef readJoint(Node node);

} // namespace knack::inline KNACK_PORT::levels::detail::rube
