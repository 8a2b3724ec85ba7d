#include <knack/engine.hpp>

#if KNACK_BOX2D == 24

#include "engine/box2d2/internals.hpp"

namespace knack::inline KNACK_PORT::detail::port::internals {

// Access checks don't apply to the arguments of an explicit instantiation ([temp.spec.general]), so instantiating
// Reveal defines a function that returns a pointer to a private member. The compiler checks its name and type.
template <typename Name, auto Member>
struct Reveal {
    friend auto memberNamed(Name /*name*/) { return Member; }
};

#define KNACK_REVEAL(Name, Class, member)                                                                              \
    struct Name {};                                                                                                    \
    auto memberNamed(Name);                                                                                            \
    template struct Reveal<Name, &Class::member>

KNACK_REVEAL(DestructionListener, b2World, m_destructionListener);
KNACK_REVEAL(BodySweep, b2Body, m_sweep);

b2DestructionListener* destructionListenerOf(const b2World& world) {
    return world.*memberNamed(DestructionListener{});
}

const b2Sweep& sweepOf(const b2Body& body) {
    return body.*memberNamed(BodySweep{});
}

} // namespace knack::inline KNACK_PORT::detail::port::internals

#endif
