#include "engine/world_copy.hpp"

#if KNACK_BOX2D == 31

#include "math/surface_point.hpp"

#include <span>

namespace knack::inline KNACK_PORT::detail::port {

CallbackProxy::CallbackProxy(const Hook& live, Hook& simulated, WatchList& watchList, Freezer* /*freezer*/)
    : trap_{live.trap()}, watchList_{watchList}, game_{live.callbacks()} {
    simulated.setCallbacks(
        {game_.preSolve != nullptr ? preSolve : nullptr, this, game_.filter != nullptr ? filter : nullptr, this});
}

bool CallbackProxy::preSolve(b2ShapeId a, b2ShapeId b, b2Manifold* manifold, void* context) {
    const auto& self = *static_cast<const CallbackProxy*>(context);
    const IdTable<Shape>& shapes = self.watchList_.remap.shapes;
    return self.trap_.ask(true, [&] {
        return self.game_.preSolve(shapes.forGame(a), shapes.forGame(b), manifold, self.game_.preSolveContext);
    });
}

bool CallbackProxy::filter(b2ShapeId a, b2ShapeId b, void* context) {
    const auto& self = *static_cast<const CallbackProxy*>(context);
    const IdTable<Shape>& shapes = self.watchList_.remap.shapes;
    return self.trap_.ask(
        true, [&] { return self.game_.filter(shapes.forGame(a), shapes.forGame(b), self.game_.filterContext); });
}

void CallbackProxy::afterStep() {
    for (const Body body : watchList_.watched) {
        if (!b2Body_IsValid(body)) {
            continue;
        }
        const auto fill = [body](b2ContactData* data, int most) { return b2Body_GetContactData(body, data, most); };
        visitCopies<b2ContactData, 128>(b2Body_GetContactCapacity(body), fill,
                                        [&](const b2ContactData& contact) { note(body, contact); });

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
    const std::span points{manifold.points, static_cast<std::size_t>(manifold.pointCount)};
    TouchSample bump{contact.shapeIdB, contact.shapeIdA, false, {0, 0}, manifold.normal};
    if (same(bodyOf(contact.shapeIdA), watched)) {
        bump = {contact.shapeIdA, contact.shapeIdB, false, {0, 0}, -manifold.normal};
    }
    float touching = 0;
    for (const b2ManifoldPoint& point : points) {
        if (point.totalNormalImpulse > 0 || point.separation < 0) {
            touching += 1;
            bump.point = lerp(bump.point, point.point, 1 / touching);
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
