#include "math/sweep.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// The least share of a move that one round advances while something turns. Without it, a spinning shape that skims
/// a face would take unbounded rounds.
constexpr float leastAdvance = 1.0f / 512;
/// Sliding shapes converge like Newton's method, so this is reached only through rounding far from the origin.
constexpr int mostRounds = 600;

} // namespace

Motion motionBetween(const Transform& start, const Transform& end, Vec2 localCentre) {
    const Rotation turn = compose(inverse(start.q), end.q);
    return {start, localCentre, toWorld(end, localCentre) - toWorld(start, localCentre),
            turn.s == 0 && turn.c > 0 ? 0 : angleOf(turn)};
}

Motion motionEndingAt(const Transform& end, Vec2 localCentre, Vec2 shift, float turn) {
    const Motion backwards{end, localCentre, -shift, -turn};
    return {backwards.at(1), localCentre, shift, turn};
}

// Conservative advancement: along the present normal, the gap can't close faster than the centres approach plus the
// speed that turning gives the furthest vertices. Advancing by gap / that speed never skips a touch.
std::optional<Touch> timeOfImpact(const Convex& a, const Motion& motionA, const Convex& b, const Motion& motionB,
                                  float gap) {
    const float turning = std::abs(motionA.turn) * coreReach(a, motionA.localCentre) +
                          std::abs(motionB.turn) * coreReach(b, motionB.localCentre);
    float fraction = 0;
    for (int round = 0; round < mostRounds; ++round) {
        const Transform frame = motionA.at(fraction);
        const Separation local = separation(a, transformed(b, toLocal(frame, motionB.at(fraction))));
        const Vec2 normal = rotate(frame.q, local.normal);
        const float remaining = local.distance - gap;
        if (remaining <= touchTolerance || round + 1 == mostRounds) {
            return Touch{fraction, {local.distance, normal, toWorld(frame, local.point)}};
        }
        const float closing = dot(motionA.shift - motionB.shift, normal) + turning;
        if (closing * (1 - fraction) < remaining) {
            break;
        }
        const float advance = remaining / closing;
        fraction = std::min(1.0f, fraction + (turning > remaining ? std::max(advance, leastAdvance) : advance));
    }
    return std::nullopt;
}

} // namespace knack::inline KNACK_PORT::detail
