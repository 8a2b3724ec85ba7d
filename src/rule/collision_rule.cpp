#include "rule/collision_rule.hpp"

#include "one_way/system.hpp"

namespace knack::inline KNACK_PORT::detail {

bool CollisionRule::canMeet(Shape mover, Shape target) const {
    const Body moving = port::bodyOf(mover);
    const Body other = port::bodyOf(target);
    if (same(moving, other) || !isSolid(mover) || !isSolid(target) || !port::kindsCollide(mover, target)) {
        return false;
    }
    bool jointForbids = false;
    port::forEachJointed(moving, [&](Body jointed, bool collide) { jointForbids |= !collide && same(jointed, other); });
    return !jointForbids && context_.hook.filtersPass(target, mover);
}

bool CollisionRule::stops(const Arrival& arrival) const {
    return !isBehindChain(arrival.targetConvex, middleOf(arrival.moverConvex)) && keepsContact(arrival);
}

bool CollisionRule::keepsContact(const Arrival& arrival) const {
    return oneWay_.stops(arrival);
}

bool CollisionRule::isOneWay(Shape shape) const {
    return oneWay_.isOneWay(shape);
}

bool CollisionRule::isOnFace(Part part, const Convex& rider) const {
    return oneWay_.isOnFace(part, rider);
}

bool CollisionRule::stopsRay(Shape shape, Vec2 normal, Categories categories) const {
    return oneWay_.stopsRay(shape, normal, categories);
}

} // namespace knack::inline KNACK_PORT::detail
