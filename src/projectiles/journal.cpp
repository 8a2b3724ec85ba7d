#include "projectiles/journal.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

template <typename Event>
void publishList(ImpactList<Event>& list, const Registry& registry) {
    auto& [events, parties] = list;
    for (std::size_t i = 0; i < parties.size(); ++i) {
        Impact& event = events.pending()[i];
        event.body = registry.body(parties[i].projectile);
        event.shape = registry.shape(parties[i].shape);
        event.target = isNone(event.shape) ? registry.body(parties[i].host) : port::bodyOf(event.shape);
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
    const Transform frame = isNone(host) ? grip.hostTransform : port::transformOf(host);
    Blow blow = grip.blow;
    blow.point = toWorld(frame, blow.point);
    blow.normal = rotate(frame.q, blow.normal);
    return {describe(projectile, blow, context_.registry.shape(grip.shape)), grip.attachment};
}

void Journal::addBounced(Slot projectile, const Blow& blow, Shape shape) {
    const Parties parties{tables_.projectiles[projectile].body, context_.registry.track(shape).self};
    tables_.bouncedEvents.add(describe(projectile, blow, shape), parties);
}

void Journal::addPierced(Slot projectile, const Blow& blow, Shape shape) {
    const Parties parties{tables_.projectiles[projectile].body, context_.registry.track(shape).self};
    tables_.piercedEvents.add(describe(projectile, blow, shape), parties);
}

void Journal::addStuck(Slot projectile, const Blow& blow, const Grip& grip) {
    const Parties parties{tables_.projectiles[projectile].body, grip.shape, grip.host};
    tables_.stuckEvents.add({describe(projectile, blow, Shape{}), grip.attachment}, parties);
}

void Journal::addReleased(Slot projectile, const Grip& grip, ReleaseCause cause, Disposal disposal) {
    const Parties parties{tables_.projectiles[projectile].body, grip.shape, grip.host};
    tables_.releasedEvents.add({{describeGrip(projectile, grip)}, cause, disposal == Disposal::destroy}, parties);
}

void Journal::publish() {
    publishList(tables_.stuckEvents, context_.registry);
    publishList(tables_.bouncedEvents, context_.registry);
    publishList(tables_.piercedEvents, context_.registry);
    publishList(tables_.releasedEvents, context_.registry);
}

void Journal::fill(Events& events) const {
    events.stuck = tables_.stuckEvents.events.published();
    events.bounced = tables_.bouncedEvents.events.published();
    events.pierced = tables_.piercedEvents.events.published();
    events.released = tables_.releasedEvents.events.published();
}

} // namespace knack::inline KNACK_PORT::detail
