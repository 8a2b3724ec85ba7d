#include <knack/engine.hpp>

#if KNACK_BOX2D == 24

#include "engine/box2d2/internals/members.hpp"

namespace knack::inline KNACK_PORT::detail::port::internals {

b2DestructionListener* destructionListenerOf(const b2World& world) {
    return destructions(world);
}

float centralInertiaOf(const b2Body& body) {
    return inertia(body);
}

HiddenBodyState hiddenStateOf(const b2Body& body) {
    return {force(body), torque(body), sleepTime(body)};
}

} // namespace knack::inline KNACK_PORT::detail::port::internals

#endif
