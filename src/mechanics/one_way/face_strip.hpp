#pragma once

#include "mechanics/one_way/local_pair.hpp"

#include <span>

namespace knack::inline KNACK_PORT::detail {

/// What is known between a rider and one part of the ground.
enum class FaceState : std::uint8_t {
    undecided,
    ordinary, ///< The part is solid to the rider from every side.
    held,
    dropping,
    passing,
};

/// One straight stretch of solid face. It runs anticlockwise round its shape, so a floor's runs towards −x.
struct StripFace {
    Vec2 from;
    Vec2 to;
    Vec2 normal;
    float thickness; ///< Of the part behind it, in metres.
    const ShapeRecord* record;
    int child;
    FaceState state;
    bool own;     ///< It is a face of the part that the strip was grown from.
    bool cropped; ///< The face begins before this, where it overlaps or crosses the last.

    [[nodiscard]] Convex convex() const { return segment(from, to); }
};

/// A platform's part, and the faces that carry its solid side on to either hand: a chain's next segments, the next
/// tiles, or flush ground. A rider is in front of such a strip, or behind it, as a whole.
///
/// Where the ground forks, as at the foot of a ramp, the strip takes the lower way: a rider may be under the other.
class FaceStrip {
public:
    /// It is grown as far to either side as `reach` goes. All of it is in the frame of the platform's body.
    FaceStrip(const PairTable& pairTable, const LocalPair& localPair, const SolidArc& solid, const Box& reach);

    [[nodiscard]] std::span<const StripFace> faces() const { return {faces_.data(), count_}; }
    [[nodiscard]] std::span<StripFace> faces() { return {faces_.data(), count_}; }
    [[nodiscard]] bool has(FaceState state) const;
    [[nodiscard]] bool isBeingPassed() const { return has(FaceState::passing) || has(FaceState::dropping); }
    /// The face that a point is straight above or below, or null if it is past an end.
    [[nodiscard]] const StripFace* faceAcross(Vec2 point) const;
    /// Whether a point is where two faces meet, so that it is no corner that a rider could come round.
    [[nodiscard]] bool isJunction(Vec2 point) const;

    const Convex& ground; ///< The part that it was grown from.
    SolidArc arc;
    Vec2 up; ///< The facing, unless the part is on the side of a platform that is solid all round.

private:
    /// Enough for 1.2 m to either hand of a chain of 2 cm segments. Beyond it, the strip seems to end.
    static constexpr std::size_t capacity = 128;

    void grow(const PairTable& pairTable, const LocalPair& localPair, int face, float way, float limit);

    std::array<StripFace, capacity> faces_;
    std::size_t count_ = 0;
    std::array<Vec2, 2> ends_{}; ///< The start of the first face, and the end of the last.
};

} // namespace knack::inline KNACK_PORT::detail
