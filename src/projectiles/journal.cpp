#include "projectiles/journal.hpp"

#include "projectiles/attachment.hpp"
#include "world/near_side.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

// An event is read after the step, so its point goes with the target, and stays on the side that was hit. It is left
// in the open, where it happened, if the hit knocks a body back, or if that is a projectile, which may swing the point
// through a thin wall.
template <typename Event>
void followTarget(const Context& context, Event& event, const Parties& parties) {
    const Transform frame = port::transformOf(event.target);
    const Vec2 point = toWorld(frame, parties.point);
    const bool stays = !std::is_same_v<Event, ReleasedEvent> && port::isDynamic(event.target) &&
                       (dot(point - event.point, event.normal) < 0 ||
                        context.registry.slotOf(event.target, BodyRole::projectile) != noSlot);
    if (!stays) {
        event.point = point;
        event.normal = rotate(frame.q, parties.normal);
    }
    event.point = onNearSide(context.world, event.point + parties.toCentre, event.point);
}

template <typename Event>
void publishList(ImpactList<Event>& list, const Context& context) {
    const Registry& registry = context.registry;
    auto& [events, parties] = list;
    for (std::size_t i = 0; i < parties.size(); ++i) {
        Event& event = events.pending()[i];
        event.body = registry.body(parties[i].projectile);
        event.shape = registry.shape(parties[i].shape);
        event.target = isNone(event.shape) ? registry.body(parties[i].host) : port::bodyOf(event.shape);
        if (!isNone(event.target)) {
            followTarget(context, event, parties[i]);
        }
    }
    parties.clear();
    events.publish();
}

} // namespace

Impact Journal::describe(Slot projectile, const Blow& blow, Shape shape) const {
    const ProjectileRow& row = tables_.projectiles[projectile];
    return {.projectile = context_.handleOf<ProjectileId>(tables_.projectiles.refAt(projectile)),
            .body = context_.registry.body(row.body),
            .tag = row.options.tag,
            .shape = shape,
            .target = isNone(shape) ? Body{} : port::bodyOf(shape),
            .targetTag = blow.targetTag,
            .point = blow.point,
            .normal = blow.normal,
            .speed = blow.speed,
            .impulse = blow.impulse,
            .depth = blow.depth};
}

StuckEvent Journal::describeGrip(Slot projectile, const Grip& grip) const {
    const Body host = context_.registry.body(grip.host);
    const Body body = context_.registry.body(tables_.projectiles[projectile].body);
    // A host that is gone was where the projectile says, as the game may have shifted the world since it was seen.
    const Transform frame = !isNone(host)   ? port::transformOf(host)
                            : !isNone(body) ? placedIn(port::transformOf(body), toLocal(grip.seat, Transform{}))
                                            : grip.hostTransform;
    Blow blow = grip.blow;
    blow.point = toWorld(frame, blow.point);
    blow.normal = rotate(frame.q, blow.normal);
    return {describe(projectile, blow, context_.registry.shape(grip.shape)), grip.attachment};
}

Parties Journal::partiesTo(Slot projectile, const Blow& blow, const Approach& approach) {
    const Transform& frame = approach.targetTransform;
    return {tables_.projectiles[projectile].body,
            context_.registry.track(approach.target.shape).self,
            {},
            toLocal(frame, blow.point),
            unrotate(frame.q, blow.normal),
            blow.centre - blow.point};
}

Parties Journal::partiesTo(Slot projectile, const Grip& grip) const {
    return {tables_.projectiles[projectile].body,
            grip.shape,
            grip.host,
            grip.blow.point,
            grip.blow.normal,
            rotate(grip.hostTransform.q, grip.blow.centre - grip.blow.point)};
}

void Journal::addBounced(Slot projectile, const Blow& blow, const Approach& approach) {
    tables_.bouncedEvents.add(describe(projectile, blow, approach.target.shape), partiesTo(projectile, blow, approach));
}

void Journal::addPierced(Slot projectile, const Blow& blow, const Approach& approach) {
    tables_.piercedEvents.add(describe(projectile, blow, approach.target.shape), partiesTo(projectile, blow, approach));
}

void Journal::addStuck(Slot projectile, const Blow& blow, const Grip& grip) {
    tables_.stuckEvents.add({describe(projectile, blow, Shape{}), grip.attachment}, partiesTo(projectile, grip));
}

void Journal::addReleased(Slot projectile, const Grip& grip, ReleaseCause cause, Disposal disposal) {
    tables_.releasedEvents.add({{describeGrip(projectile, grip)}, cause, disposal == Disposal::destroy},
                               partiesTo(projectile, grip));
}

void Journal::publish() {
    publishList(tables_.stuckEvents, context_);
    publishList(tables_.bouncedEvents, context_);
    publishList(tables_.piercedEvents, context_);
    publishList(tables_.releasedEvents, context_);
}

void Journal::fill(Events& events) const {
    events.stuck = tables_.stuckEvents.events.published();
    events.bounced = tables_.bouncedEvents.events.published();
    events.pierced = tables_.piercedEvents.events.published();
    events.released = tables_.releasedEvents.events.published();
}

} // namespace knack::inline KNACK_PORT::detail
