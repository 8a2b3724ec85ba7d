#include "mechanics/characters/ladders.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// A character whose soles are this far over a ladder still holds it.
constexpr Metres holdBelow{0.06f};
/// A climb ends this far over the ladder's top, which is clear of a platform there and near enough to stand on it.
constexpr Metres topClearance{0.015f};

} // namespace

// The probe is half as wide as the character, so that brushing a ladder doesn't take hold of it.
std::optional<LadderHold> findLadder(const Context& context, const Colliders& mover) {
    const Vec2 up = mover.footing().up;
    const Vec2 right = rightOf(up);
    const float toRight = mover.reachAlong(right);
    const float toLeft = mover.reachAlong(-right);
    const Vec2 sole = mover.origin() + (0.5f * (toRight - toLeft)) * right - mover.reachAlong(-up) * up;
    const Vec2 low = sole - static_cast<float>(holdBelow) * up;
    const Vec2 waist = sole + (0.5f * (mover.reachAlong(up) + mover.reachAlong(-up))) * up;
    const Vec2 half = (0.25f * (toRight + toLeft)) * right;
    const Convex probe = polygon(std::array{low - half, low + half, waist + half, waist - half});

    std::optional<LadderHold> hold;
    port::query(context.world, boundsOf(probe), [&](Part part) {
        if (context.registry.slotOf(part.shape, ShapeRole::ladder) == noSlot) {
            return true;
        }
        const Convex ladder = port::worldConvexOf(part);
        if (separation(ladder, probe).distance < 0) {
            const LadderHold own{port::velocityAt(port::bodyOf(part.shape), waist),
                                 extent(ladder, up) - dot(sole, up) + ladder.skin + topClearance,
                                 extent(ladder, -up) > dot(low, -up)};
            const bool leadsDown = own.leadsDown || (hold && hold->leadsDown);
            hold = hold && hold->rise >= own.rise ? hold : own;
            hold->leadsDown = leadsDown;
        }
        return true;
    });
    return hold;
}

} // namespace knack::inline KNACK_PORT::detail
