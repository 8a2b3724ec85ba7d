#include "mechanics/projectiles/event_queue.hpp"

#include "world/near_side.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

// An event is read after the step, so its point goes with the target, and stays on the side that was hit. It is left
// in the open, where it happened, if the hit pushes a body back, or if that is a projectile, which may swing the point
// through a thin wall.
template <typename Event>
void followTarget(const Context& context, Event& event, const EventSubjects& subjects) {
    const Transform frame = port::transformOf(event.target);
    const Vec2 point = toWorld(frame, subjects.point);
    const bool stays = !std::is_same_v<Event, ReleasedEvent> && port::isDynamic(event.target) &&
                       (dot(point - event.point, event.normal) < 0 ||
                        context.registry.slotOf(event.target, BodyRole::projectile) != noSlot);
    if (!stays) {
        event.point = point;
        event.normal = rotate(frame.q, subjects.normal);
    }
    event.point = onNearSide(context.world, event.point + subjects.toCentre, event.point);
}

template <typename Event>
void publishList(ImpactList<Event>& list, const Context& context) {
    const Registry& registry = context.registry;
    auto& [events, subjects] = list;
    KNACK_ASSERT(events.pending().size() == subjects.size());
    for (std::size_t i = 0; i < subjects.size(); ++i) {
        Event& event = events.pending()[i];
        event.body = registry.body(subjects[i].projectile);
        event.shape = registry.shape(subjects[i].shape);
        event.target = isNone(event.shape) ? registry.body(subjects[i].host) : port::bodyOf(event.shape);
        if (!isNone(event.target)) {
            followTarget(context, event, subjects[i]);
        }
    }
    subjects.clear();
    events.publish();
}

} // namespace

Impact EventQueue::describe(Slot projectile, const ImpactData& data, Shape shape) const {
    const ProjectileRow& row = tables_.projectiles[projectile];
    return {.projectile = context_.handleAt<ProjectileId>(tables_.projectiles, projectile),
            .body = context_.registry.body(row.body),
            .tag = row.options.tag,
            .shape = shape,
            .target = isNone(shape) ? Body{} : port::bodyOf(shape),
            .targetTag = data.targetTag,
            .point = data.point,
            .normal = data.normal,
            .speed = data.speed,
            .impulse = data.impulse,
            .depth = data.depth};
}

StuckEvent EventQueue::describeStuck(Slot projectile, const StuckState& stuck) const {
    const Body host = context_.registry.body(stuck.host);
    const Body body = context_.registry.body(tables_.projectiles[projectile].body);
    // A host that is gone was where the projectile says, as the game may have shifted the world since it was seen.
    const Transform frame = !isNone(host)   ? port::transformOf(host)
                            : !isNone(body) ? toWorld(port::transformOf(body), toLocal(stuck.seat, Transform{}))
                                            : stuck.hostTransform;
    ImpactData data = stuck.data;
    data.point = toWorld(frame, data.point);
    data.normal = rotate(frame.q, data.normal);
    return {describe(projectile, data, context_.registry.shape(stuck.shape)), stuck.attachment,
            static_cast<float>(tables_.clock - stuck.since)};
}

EventSubjects EventQueue::subjectsOf(Slot projectile, const ImpactData& data, const Approach& approach) {
    const Transform& frame = approach.targetTransform;
    return {tables_.projectiles[projectile].body,
            context_.registry.track(approach.target.shape).self,
            {},
            toLocal(frame, data.point),
            unrotate(frame.q, data.normal),
            data.centre - data.point};
}

EventSubjects EventQueue::subjectsOf(Slot projectile, const StuckState& stuck) const {
    return {tables_.projectiles[projectile].body,
            stuck.shape,
            stuck.host,
            stuck.data.point,
            stuck.data.normal,
            rotate(stuck.hostTransform.q, stuck.data.centre - stuck.data.point)};
}

void EventQueue::addBounced(Slot projectile, const ImpactData& data, const Approach& approach) {
    tables_.bouncedEvents.add(describe(projectile, data, approach.target.shape),
                              subjectsOf(projectile, data, approach));
}

void EventQueue::addPierced(Slot projectile, const ImpactData& data, const Approach& approach) {
    tables_.piercedEvents.add(describe(projectile, data, approach.target.shape),
                              subjectsOf(projectile, data, approach));
}

void EventQueue::addHurtboxHit(Slot projectile, const ImpactData& data, const Approach& approach) {
    tables_.hurtboxEvents.add(describe(projectile, data, approach.target.shape),
                              subjectsOf(projectile, data, approach));
}

void EventQueue::addStuck(Slot projectile, const ImpactData& data, const StuckState& stuck) {
    tables_.stuckEvents.add({describe(projectile, data, Shape{}), stuck.attachment}, subjectsOf(projectile, stuck));
}

void EventQueue::addReleased(Slot projectile, const StuckState& stuck, ReleaseCause cause, Disposal disposal) {
    tables_.releasedEvents.add({{describeStuck(projectile, stuck)}, cause, disposal == Disposal::destroy},
                               subjectsOf(projectile, stuck));
}

void EventQueue::publish() {
    publishList(tables_.stuckEvents, context_);
    publishList(tables_.bouncedEvents, context_);
    publishList(tables_.piercedEvents, context_);
    publishList(tables_.releasedEvents, context_);
    publishList(tables_.hurtboxEvents, context_);
}

void EventQueue::fill(Events& events) const {
    events.stuck = tables_.stuckEvents.events.published();
    events.bounced = tables_.bouncedEvents.events.published();
    events.pierced = tables_.piercedEvents.events.published();
    events.released = tables_.releasedEvents.events.published();
    events.hurtboxHits = tables_.hurtboxEvents.events.published();
}

} // namespace knack::inline KNACK_PORT::detail
