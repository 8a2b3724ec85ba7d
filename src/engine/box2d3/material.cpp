#include "engine/port.hpp"

#if KNACK_BOX2D != 24

namespace knack::inline KNACK_PORT::detail::port {

void SleepGuard::letGo() {
    for (const Body body : held_) {
        if (b2Body_IsValid(body)) {
            b2Body_EnableSleep(body, true);
        }
    }
    held_.clear();
}

std::span<const b2BodyMoveEvent> SleepGuard::movesOf(World world) {
    if (!b2World_IsSleepingEnabled(world)) {
        return {};
    }
    const b2BodyEvents events = b2World_GetBodyEvents(world);
    return {events.moveEvents, static_cast<std::size_t>(events.moveCount)};
}

bool SleepGuard::isNearSleep(Body body) {
    if (!b2Body_IsValid(body) || !b2Body_IsSleepEnabled(body)) {
        return false;
    }
    const float threshold = b2Body_GetSleepThreshold(body);
    return lengthSquared(velocityOf(body)) <= threshold * threshold && isAwake(body) && isDynamic(body);
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
