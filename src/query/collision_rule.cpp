#include "query/collision_rule.hpp"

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

bool CollisionRule::stops(const TouchQuery& query) const {
    return !isBehindChain(query.targetConvex, middleOf(query.moverConvex)) && platforms_.keepsContact(query);
}

} // namespace knack::inline KNACK_PORT::detail
