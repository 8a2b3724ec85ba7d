#include "query/contact_planes.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// A violation below this is rounding.
constexpr Metres planeTolerance{2e-5f};
/// A closing wedge may squeeze a mover out at up to this many times its own speed. A narrower one crushes it.
constexpr float mostLeverage = 4;

} // namespace

void ContactPlanes::add(const MoverContact& contact, float least, bool firm) {
    if (count_ < capacity) {
        planes_[count_++] = {contact.normal, least, contact.floor, firm};
    }
}

float ContactPlanes::worstViolation(Vec2 move) const {
    float worst = 0;
    for (const Plane& plane : planes()) {
        worst = std::max(worst, plane.least - dot(move, plane.normal));
    }
    return worst;
}

Vec2 ContactPlanes::onto(const Plane& plane, Vec2 move) const {
    const Vec2 up = footing_.up;
    const auto shortfall = [&] { return std::max(0.0f, plane.least - dot(move, plane.normal)); };
    // Takes away as much of the move along a direction as the plane needs, and no more than there is.
    const auto cancelAlong = [&](Vec2 direction) {
        move += std::min(shortfall() / dot(direction, plane.normal), std::max(0.0f, -dot(move, direction))) * direction;
    };
    const float level = dot(plane.normal, up);
    if (plane.floor && level >= footing_.floorCosine) {
        return move + (shortfall() / level) * up;
    }
    if (plane.floor) {
        cancelAlong(up);
    }
    if (level > 0 && level < 1) {
        cancelAlong(unit(plane.normal - level * up));
    }
    return move + shortfall() * plane.normal;
}

ContactPlanes::Solution ContactPlanes::solve(Vec2 wanted) const {
    const float tolerance = planeTolerance;
    const float violation = worstViolation(wanted);
    if (violation <= 0) {
        return {wanted};
    }
    std::optional<Vec2> best;
    const auto consider = [&](Vec2 move) {
        if (worstViolation(move) <= tolerance &&
            (!best || lengthSquared(move - wanted) < lengthSquared(*best - wanted))) {
            best = move;
        }
    };
    for (const Plane& plane : planes()) {
        consider(onto(plane, wanted));
    }
    const float farthest = length(wanted) + mostLeverage * worstViolation({0, 0}) + tolerance;
    for (std::size_t i = 0, pairs = best ? 0 : count_; i < pairs; ++i) {
        for (const Plane& other : planes().first(i)) {
            const Plane& plane = planes_[i];
            const float sine = cross(plane.normal, other.normal);
            const Vec2 scaled = other.least * leftOf(plane.normal) - plane.least * leftOf(other.normal);
            if (length(scaled) < farthest * std::abs(sine)) {
                consider((1 / sine) * scaled);
            }
        }
    }
    if (best) {
        return {*best};
    }
    // Going round the planes finds what the nearly parallel ones allow. The firm ones go last.
    Vec2 move = wanted;
    for (const bool firmOnly : {false, false, true, true, true}) {
        for (const Plane& plane : planes()) {
            move = plane.firm || !firmOnly ? onto(plane, move) : move;
        }
    }
    return {move, worstViolation(move) <= touchMargin};
}

} // namespace knack::inline KNACK_PORT::detail
