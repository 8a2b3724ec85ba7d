#include "engine/world_copy.hpp"

#if KNACK_BOX2D != 24

#include "math/surface_point.hpp"

#include <span>

namespace knack::inline KNACK_PORT::detail::port {

CallbackProxy::CallbackProxy(const Hook& live, Hook& simulated, WatchList& watchList, Freezer* /*freezer*/)
    : trap_{live.trap()}, watchList_{watchList}, game_{live.callbacks()} {
    if (&live == &simulated) {
        gameEvents_.emplace(live.world());
    } else {
        simulated.setCallbacks(relays());
    }
}

template <typename Callback, typename... Arguments>
bool CallbackProxy::relay(Callback* callback, Shape a, Shape b, Arguments... arguments) const {
    const IdTable<Shape>& shapes = watchList_.remap.shapes;
    const auto call = [&] { return callback(shapes.forGame(a), shapes.forGame(b), arguments...); };
    if constexpr (std::is_void_v<decltype(call())>) {
        trap_.call(call);
        return true;
    } else {
        return trap_.ask(true, call);
    }
}

Callbacks CallbackProxy::relays() {
    Callbacks relays{.preSolveContext = this, .filterContext = this};
    if (game_.preSolve != nullptr) {
        relays.preSolve = [](Shape a, Shape b, b2Manifold* manifold, void* proxy) {
            const auto& self = *static_cast<const CallbackProxy*>(proxy);
            using Answer = decltype(self.game_.preSolve(a, b, manifold, proxy));
            return static_cast<Answer>(self.relay(self.game_.preSolve, a, b, manifold, self.game_.preSolveContext));
        };
    }
    if (game_.filter != nullptr) {
        relays.filter = [](Shape a, Shape b, void* proxy) {
            const auto& self = *static_cast<const CallbackProxy*>(proxy);
            return self.relay(self.game_.filter, a, b, self.game_.filterContext);
        };
    }
#if KNACK_BOX2D >= 32
    if (game_.preContinuous != nullptr) {
        relays.preContinuous = [](Shape a, Shape b, Vec2 point, Vec2 normal, void* proxy) {
            const auto& self = *static_cast<const CallbackProxy*>(proxy);
            return self.relay(self.game_.preContinuous, a, b, point, normal, self.game_.preSolveContext);
        };
    }
#endif
    return relays;
}

void CallbackProxy::afterStep() {
    for (const Body body : watchList_.watched) {
        if (!b2Body_IsValid(body)) {
            continue;
        }
        forEachContact(body, [&](const b2ContactData& contact) { note(body, contact); });

        const b2SensorEvents events = b2World_GetSensorEvents(b2Body_GetWorld(body));
        for (const auto& [sensor, visitor] :
             std::span{events.beginEvents, static_cast<std::size_t>(events.beginCount)}) {
            if (!b2Shape_IsValid(sensor) || !b2Shape_IsValid(visitor)) {
                continue;
            }
            if (same(bodyOf(visitor), body)) {
                watchList_.bumps.push_back({visitor, sensor, true});
            } else if (same(bodyOf(sensor), body)) {
                watchList_.bumps.push_back({sensor, visitor, true});
            }
        }
    }
}

// The engine makes a contact 2 cm early. It is a touch once it pushes.
void CallbackProxy::note(Body watched, const b2ContactData& contact) {
    const b2Manifold& manifold = contact.manifold;
    TouchSample bump{contact.shapeIdB, contact.shapeIdA, false, {0, 0}, manifold.normal};
    if (same(bodyOf(contact.shapeIdA), watched)) {
        bump = {contact.shapeIdA, contact.shapeIdB, false, {0, 0}, -manifold.normal};
    }
    float touching = 0;
    for (int i = 0; i < manifold.pointCount; ++i) {
        const b2ManifoldPoint& point = manifold.points[i];
        if (point.totalNormalImpulse > 0 || point.separation < 0) {
            touching += 1;
            bump.point = lerp(bump.point, shims::pointOf(contact, i), 1 / touching);
            bump.speed = std::max(bump.speed, -point.normalVelocity);
        }
    }
    if (touching > 0) {
        bump.point = surfacePoint(convexOf({bump.other, 0}), transformOf(bodyOf(bump.other)), bump.point, bump.normal);
        watchList_.bumps.push_back(bump);
    }
}

} // namespace knack::inline KNACK_PORT::detail::port

#endif
