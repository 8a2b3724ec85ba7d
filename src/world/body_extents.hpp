#pragma once

#include "world/parts.hpp"

namespace knack::inline KNACK_PORT::detail {

/// How far a body's shapes, less its sensors, reach from its origin, in its own frame.
class BodyExtents {
public:
    /// Of a body that has not been looked at.
    BodyExtents() = default;
    explicit BodyExtents(Body body);

    /// How much further it reaches along a unit direction than an earlier one, in metres, or 0.
    [[nodiscard]] float growthSince(const BodyExtents& earlier, Vec2 direction) const;

private:
    /// Between this many directions, the reach of a circle is out by 2% of its radius.
    static constexpr std::size_t directionCount = 16;

    std::array<float, directionCount> reach_{};
    bool isEmpty_ = true;
};

} // namespace knack::inline KNACK_PORT::detail
