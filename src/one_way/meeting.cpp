#include "one_way/meeting.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

Occasion occasionOf(const port::Contact& contact) {
    if (!contact.isContinuous()) {
        return Occasion::discrete;
    }
    return port::solvesImpactsAtOnce ? Occasion::impact : Occasion::candidate;
}

Motion moveAtPresentVelocity(Body body, float timeStep) {
    return motionEndingAt(port::transformOf(body), port::localCentreOf(body), timeStep * port::velocityOf(body),
                          timeStep * port::spinOf(body));
}

/// How far a body's material at a world point moves over the whole of a motion.
Vec2 shiftAt(const Motion& motion, float fraction, Vec2 point) {
    return motion.shift + motion.turn * leftOf(point - toWorld(motion.at(fraction), motion.localCentre));
}

} // namespace

Meeting::Meeting(const Encounter& encounter, Side side)
    : occasion{occasionOf(encounter.contact)}, record{*encounter.record(side)}, groundPart{encounter.part(side)},
      riderPart{encounter.part(opposite(side))}, rider{encounter.body(opposite(side))},
      frame{port::transformOf(record.body)}, ground{port::convexOf(groundPart)} {}

Meeting::Meeting(const ShapeRecord& target, const Arrival& arrival)
    : occasion{arrival.imminent ? Occasion::imminent : Occasion::prediction}, record{target},
      groundPart{arrival.target}, riderPart{arrival.mover},
      rider{isNone(arrival.mover.shape) ? Body{} : port::bodyOf(arrival.mover.shape)}, frame{arrival.targetTransform},
      ground{port::convexOf(groundPart)} {}

std::optional<Convex> Meeting::see(Part other) const {
    const Body body = port::bodyOf(other.shape);
    if (same(body, record.body)) {
        return port::convexOf(other);
    }
    const bool continuous = occasion == Occasion::impact || occasion == Occasion::candidate;
    if (continuous && !same(body, rider) && port::kindOf(body) != BodyKind::fixed) {
        return std::nullopt;
    }
    const Transform seenFrom = continuous || occasion == Occasion::discrete ? frame : port::transformOf(record.body);
    return transformed(port::convexOf(other), toLocal(seenFrom, port::transformOf(body)));
}

std::optional<Transform> Meeting::seeRider(const Context& context, Body body) const {
    if (occasion == Occasion::discrete || (occasion == Occasion::impact && same(body, rider))) {
        return toLocal(frame, port::transformOf(body));
    }
    const auto start = port::kindOf(record.body) == BodyKind::fixed ? context.hook.startOfStep(body) : std::nullopt;
    return start ? std::optional{toLocal(frame, *start)} : std::nullopt;
}

Moment Meeting::now() const {
    const Convex convex = transformed(port::convexOf(riderPart), toLocal(frame, port::transformOf(rider)));
    const Separation between = separation(ground, convex);
    const Vec2 point = toWorld(frame, between.point);
    return {convex, between, unrotate(frame.q, port::velocityAt(rider, point) - port::velocityAt(record.body, point))};
}

Convex Meeting::riderBefore(const Context& context) const {
    return transformed(port::convexOf(riderPart),
                       toLocal(context.hook.lastMove(record.body).start, context.hook.lastMove(rider).start));
}

std::optional<Moment> Meeting::firstMoment(const Context& context, Part other, float gap) const {
    const float timeStep = context.stepping.timeStep;
    const auto moveOf = [&](Body body) {
        return occasion == Occasion::candidate ? moveAtPresentVelocity(body, timeStep) : context.hook.lastMove(body);
    };
    const Motion groundMove = moveOf(record.body);
    const Motion riderMove = moveOf(port::bodyOf(other.shape));
    const Convex local = port::convexOf(other);

    const auto touch = firstTouch(ground, groundMove, local, riderMove, gap);
    if (!touch) {
        return std::nullopt;
    }
    const Transform then = groundMove.at(touch->fraction);
    const auto& [distance, normal, point] = touch->between;
    const Vec2 shift = shiftAt(riderMove, touch->fraction, point) - shiftAt(groundMove, touch->fraction, point);
    return Moment{transformed(local, toLocal(then, riderMove.at(touch->fraction))),
                  {distance, unrotate(then.q, normal), toLocal(then, point)},
                  unrotate(then.q, (1 / timeStep) * shift)};
}

std::optional<Moment> Meeting::candidateMoment(const Context& context) const {
    constexpr float stoppingGap = 0.00625f; // Metres: Box2D 3 stops shapes with sharp corners this far apart.
    const auto touching = firstMoment(context, riderPart);
    return touching ? touching : firstMoment(context, riderPart, stoppingGap);
}

Moment momentOf(const Arrival& arrival) {
    const Transform& frame = arrival.targetTransform;
    const auto& [distance, normal, point] = arrival.between;
    return {transformed(arrival.moverConvex, toLocal(frame, Transform{})),
            {distance, unrotate(frame.q, normal), toLocal(frame, point)},
            unrotate(frame.q, arrival.velocity)};
}

} // namespace knack::inline KNACK_PORT::detail
