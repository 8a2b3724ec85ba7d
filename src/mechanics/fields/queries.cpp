// What the fields do to one body, real or predicted. Nothing here changes anything.

#include "engine/world_copy.hpp"
#include "mechanics/fields/system.hpp"
#include "world/parts.hpp"

namespace knack::inline KNACK_PORT::detail {

FieldSubject FieldSystem::motionOf(Body body, float timeStep) const {
    return {.centre = port::centreOf(body),
            .velocity = port::velocityOf(body),
            .worldGravity = port::gravityOf(context_.world),
            .gravityScale = port::gravityScaleOf(body),
            .timeStep = timeStep,
            .delay = port::impulseDelay(context_.stepping)};
}

void FieldSystem::complete(FieldSubject& subject, Body body) {
    subject.rotation = port::transformOf(body).q;
    subject.localCentre = port::localCentreOf(body);
    subject.spin = port::spinOf(body);
    subject.mass = port::massOf(body);
    subject.inertia = port::inertiaOf(body);
}

// However the body turns, it stays within the furthest corner of its bounds.
Box FieldSystem::reachOf(Body body, const FieldSubject& subject) const {
    if (tables.waterCount == 0) {
        return subject.pathBounds();
    }
    const Box bounds = port::quickBoundsOf(body);
    const float reach = length(b2Max(subject.centre - bounds.lower, bounds.upper - subject.centre));
    return grown(merged(subject.pathBounds(), boxAround(subject.centre, subject.endOfStep({0, 0}))), reach);
}

FieldEffect FieldSystem::effectOver(Body body, float timeStep) const {
    FieldSubject subject = motionOf(body, timeStep);
    complete(subject, body);
    FieldEvaluator& evaluator = FieldEvaluator::ofThisThread();
    evaluator.begin(tables, context_.registry, body, {}, reachOf(body, subject));
    return evaluator.evaluate(subject);
}

FieldEffect FieldSystem::effectOn(Body body) const {
    return isEmpty() ? FieldEffect{} : effectOver(body, context_.stepping.timeStep);
}

Vec2 FieldSystem::gravityOn(Body body) const {
    if (tables.fields.size() == tables.waterCount) {
        return port::gravityScaleOf(body) * port::gravityOf(context_.world);
    }
    const FieldSubject subject = motionOf(body, 0);
    FieldEvaluator& evaluator = FieldEvaluator::ofThisThread();
    evaluator.begin(tables, context_.registry, body, {}, subject.pathBounds());
    return evaluator.gravityOn(subject);
}

Load FieldSystem::loadOn(Body body) const {
    const Slot slot = tables.members.empty() ? noSlot : context_.registry.slotOf(body, BodyRole::fieldMember);
    return slot != noSlot && tables.members[slot].loadedAt == context_.step ? tables.members[slot].load : Load{};
}

Result<float> FieldSystem::submergedShare(Body body) const {
    const Status status = context_.admitRead("body", body);
    return status ? Result{effectOver(body, 0).submerged} : status.error();
}

Result<Vec2> FieldSystem::checkedGravityOn(Body body) const {
    const Status status = context_.admitRead("body", body);
    return status ? Result{gravityOn(body)} : status.error();
}

Status FieldSystem::admitFlyer(Body body) const {
    const Status status = context_.admitRead();
    if (status && !isNone(body) && !context_.isAlive(body)) {
        return Error{ErrorCode::staleHandle, "fields", "belongs to a body that has been destroyed"};
    }
    return status;
}

FieldEffect FieldSystem::effectOnFlyer(Body body, const Ball& ball, const Flight& flight,
                                       const BodyState& state) const {
    const float inertia = flight.inertia > 0 ? flight.inertia : flight.mass * ball.radius * ball.radius / 2;
    const FieldSubject subject{state.transform.q,
                               state.centre,
                               flight.localCentre,
                               state.velocity,
                               state.spin,
                               flight.mass,
                               inertia,
                               flight.gravity,
                               flight.gravityScale,
                               flight.stepping.timeStep,
                               port::impulseDelay(flight.stepping)};
    Box box = subject.pathBounds();
    if (tables.waterCount > 0) {
        float reach = ball.radius;
        if (!isNone(body)) {
            forEachSolidPart(body, [&](Part part) {
                const Convex piece = port::convexOf(part);
                reach = std::max(reach, coreReach(piece, flight.localCentre) + piece.radius);
            });
        }
        box = grown(merged(box, boxAround(subject.centre, subject.endOfStep({0, 0}))), reach);
    }
    FieldEvaluator& evaluator = FieldEvaluator::ofThisThread();
    if (evaluator.begin(tables, context_.registry, body, ball, box).empty()) {
        return {.gravity = flight.gravityScale * flight.gravity};
    }
    return evaluator.evaluate(subject);
}

} // namespace knack::inline KNACK_PORT::detail
