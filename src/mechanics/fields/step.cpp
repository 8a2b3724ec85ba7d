// The fields' part in a step: each body's load, and the events.

#include "engine/editing.hpp"
#include "engine/steering.hpp"
#include "mechanics/fields/system.hpp"
#include "world/parts.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

constexpr MetresPerSecond leastSplash{0.5f};

void applyLoad(Body body, const Load& load) {
    port::applyForce(body, load.force);
    if (load.torque != 0) {
        port::applyTorque(body, load.torque);
    }
}

} // namespace

void FieldSystem::beforeStep() {
    loadedCount_ = 0;
    if (isEmpty()) {
        within_.clear();
        for (Slot slot = 0; !tables.members.empty(); ++slot) {
            if (tables.members.isUsed(slot)) {
                updatePresences(tables.members[slot], context_.registry.body(tables.members[slot].body));
                eraseMember(slot);
            }
        }
        return;
    }
    readRegions();
    port::listAwakeNow(context_.world, awake_);
    FieldEvaluator& evaluator = FieldEvaluator::ofThisThread();
    for (const Body body : awake_) {
        if (port::isDynamic(body)) {
            load(body, evaluator);
        }
    }
}

// A character gets no load, as its controller feels the fields itself.
void FieldSystem::load(Body body, FieldEvaluator& evaluator) {
    Registry& registry = context_.registry;
    FieldSubject subject = motionOf(body, context_.stepping.timeStep);
    const std::span<const Slot> near = evaluator.begin(tables, registry, body, {}, reachOf(body, subject));
    FieldEffect effect;
    within_.clear();
    if (!near.empty()) {
        for (const Slot region : near) {
            if (tables.regions[region].seenAt != context_.step) {
                read(region);
            }
        }
        complete(subject, body);
        effect = evaluator.evaluate(subject);
        for (const FieldBlender::Crossing& crossing : evaluator.crossings()) {
            within_.push_back(tables.regions[crossing.region].field);
        }
        for (const WaterClipper::Dip& dip : evaluator.dips()) {
            within_.push_back(tables.regions[dip.region].field);
        }
    }
    const BodyRecord* record = registry.find(body);
    if (record == nullptr || !record->roles.has(BodyRole::fieldMember)) {
        if (within_.empty()) {
            return;
        }
        BodyRecord& tracked = registry.track(body);
        tracked.roles[BodyRole::fieldMember] = tables.members.insert({tracked.self}).slot;
        record = &tracked;
    }
    const Slot slot = record->roles[BodyRole::fieldMember];
    FieldMember& member = tables.members[slot];
    if (!staysInOneField(member)) {
        updatePresences(member, body);
    }
    if (member.firstPresence == noSlot) {
        eraseMember(slot);
        return;
    }
    if (!std::exchange(member.isWet, !evaluator.dips().empty()) && member.isWet) {
        reportSplash(body, subject, evaluator.dips()[0]);
    }
    member.load = record->roles.has(BodyRole::character) ? Load{} : effect.load;
    member.loadedAt = context_.step;
    ++loadedCount_;
    applyLoad(body, member.load);
}

bool FieldSystem::staysInOneField(const FieldMember& member) const {
    const FieldPresence* only = member.firstPresence != noSlot ? &tables.presences[member.firstPresence] : nullptr;
    return within_.size() == 1 && only != nullptr && only->next == noSlot &&
           only->field == tables.fields.refAt(within_[0]);
}

// `within_` may name a field more than once, and is used up.
void FieldSystem::updatePresences(FieldMember& member, Body body) {
    const auto report = [&](Ref<Field> field, FieldEventKind kind) {
        if (!isNone(body)) {
            tables.events.add({context_.handleOf<FieldId>(field), body, kind, port::centreOf(body)});
        }
    };
    for (Slot* place = &member.firstPresence; *place != noSlot;) {
        FieldPresence& presence = tables.presences[*place];
        if (tables.fields.contains(presence.field) && std::erase(within_, presence.field.slot) > 0) {
            place = &presence.next;
        } else {
            report(presence.field, FieldEventKind::left);
            tables.presences.erase(std::exchange(*place, presence.next));
        }
    }
    while (!within_.empty()) {
        const Ref<Field> field = tables.fields.refAt(within_.front());
        std::erase(within_, field.slot);
        report(field, FieldEventKind::entered);
        member.firstPresence = tables.presences.insert({field, member.firstPresence}).slot;
    }
}

// The surface is where the wet part's way over the last two steps enters the region.
void FieldSystem::reportSplash(Body body, const FieldSubject& subject, const WaterClipper::Dip& dip) {
    const FieldRegion& region = tables.regions[dip.region];
    const Vec2 wet = subject.centre + (subject.delay * subject.timeStep) * subject.velocity + dip.point;
    const Vec2 velocity = subject.velocity + subject.spin * leftOf(dip.point) - region.velocityAt(wet);
    const float speed = length(velocity - tables.fields[region.field].water.current);
    if (speed >= leastSplash && !region.isWholeWorld()) {
        const Vec2 dry = wet - (2 * subject.timeStep) * velocity;
        const Vec2 point = lerp(dry, wet, spanInside(region.convex, dry, wet).value_or(LineSpan{1, 1}).from);
        tables.events.add(
            {context_.handleAt<FieldId>(tables.fields, region.field), body, FieldEventKind::splashed, point, speed});
    }
}

void FieldSystem::eraseMember(Slot slot) {
    const FieldMember& member = tables.members[slot];
    for (Slot next = member.firstPresence; next != noSlot;) {
        tables.presences.erase(std::exchange(next, tables.presences[next].next));
    }
    if (BodyRecord* record = context_.registry.record(member.body)) {
        record->roles[BodyRole::fieldMember] = noSlot;
    }
    tables.members.erase(slot);
}

void FieldSystem::onGone(const BodyRecord& record) {
    const Slot slot = record.roles[BodyRole::fieldMember];
    if (tables.members.isUsed(slot) && tables.members[slot].body == record.self) {
        eraseMember(slot);
    }
}

// A sleeper that a contact wakes in the step has had gravity and no load, so a raft would dip at every touch.
void FieldSystem::makeUpForWaking() {
    const float timeStep = context_.stepping.timeStep;
    port::forEachStepped(context_.world, [&](Body body, const Transform& /*end*/) {
        const Slot slot = context_.registry.slotOf(body, BodyRole::fieldMember);
        if (slot != noSlot && tables.members[slot].loadedAt != context_.step && isSimulated(body) &&
            port::isAwake(body)) {
            const Load& load = tables.members[slot].load;
            port::steer(body, port::velocityOf(body) + (timeStep * inverseOrZero(port::massOf(body))) * load.force,
                        port::spinOf(body) + timeStep * inverseOrZero(port::inertiaOf(body)) * load.torque);
        }
    });
}

void FieldSystem::afterStep() {
    if (loadedCount_ < tables.members.size()) {
        makeUpForWaking();
    }
    if (loadedCount_ > 0 && port::keepsForces(context_.world)) {
        for (const Body body : awake_) {
            const Load load = loadOn(body);
            applyLoad(body, {-load.force, -load.torque});
        }
    }
    tables.events.publish();
}

} // namespace knack::inline KNACK_PORT::detail
