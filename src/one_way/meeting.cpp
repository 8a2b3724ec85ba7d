#include "one_way/meeting.hpp"

#include "one_way/rider_path.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

Occasion occasionOf(const port::Contact& contact) {
    if (!contact.isContinuous()) {
        return Occasion::discrete;
    }
    return port::solvesImpactsAtOnce ? Occasion::impact : Occasion::candidate;
}

} // namespace

Meeting::Meeting(const Encounter& encounter, Side side)
    : occasion{occasionOf(encounter.contact)}, record{*encounter.record(side)}, groundPart{encounter.part(side)},
      riderPart{encounter.part(opposite(side))}, rider{encounter.body(opposite(side))},
      frame{port::transformOf(record.body)}, ground{port::convexOf(groundPart)} {}

Meeting::Meeting(const ShapeRecord& target, const Arrival& arrival)
    : occasion{arrival.present    ? Occasion::present
               : arrival.imminent ? Occasion::imminent
                                  : Occasion::prediction},
      record{target}, groundPart{arrival.target}, riderPart{arrival.mover},
      rider{isNone(arrival.mover.shape) ? Body{} : port::bodyOf(arrival.mover.shape)}, frame{arrival.targetTransform},
      ground{port::convexOf(groundPart)} {}

Meeting::Meeting(const ShapeRecord& target, int child, Part own)
    : occasion{Occasion::present}, record{target}, groundPart{target.shape, child}, riderPart{own},
      rider{port::bodyOf(own.shape)}, frame{port::transformOf(target.body)}, ground{port::convexOf(groundPart)} {}

std::optional<Convex> Meeting::see(Part other) const {
    const Body body = port::bodyOf(other.shape);
    if (same(body, record.body)) {
        return port::convexOf(other);
    }
    if (!mayRead(body)) {
        return std::nullopt;
    }
    const Transform seenFrom =
        isContinuous() || occasion == Occasion::discrete ? frame : port::transformOf(record.body);
    return transformed(port::convexOf(other), toLocal(seenFrom, port::transformOf(body)));
}

Rotation Meeting::turnOf(Body body) const {
    return same(body, record.body) ? Rotation{}
                                   : compose(inverse(port::transformOf(record.body).q), port::transformOf(body).q);
}

std::optional<Transform> Meeting::poseOf(const Context& context, Body body) const {
    if (same(body, record.body)) {
        return Transform{};
    }
    if (mayRead(body)) {
        return toLocal(port::transformOf(record.body), port::transformOf(body));
    }
    const auto start = startOfStep(context, body);
    const auto groundStart = port::kindOf(record.body) == BodyKind::fixed ? frame : startOfStep(context, record.body);
    return start && groundStart ? std::optional{toLocal(*groundStart, *start)} : std::nullopt;
}

Moment Meeting::now() const {
    const Convex convex = transformed(port::convexOf(riderPart), toLocal(frame, port::transformOf(rider)));
    const Separation between = separation(ground, convex);
    const Vec2 point = toWorld(frame, between.point);
    return {convex, between, unrotate(frame.q, port::velocityAt(rider, point) - port::velocityAt(record.body, point))};
}

Moment momentOf(const Arrival& arrival) {
    const Transform& frame = arrival.targetTransform;
    const auto& [distance, normal, point] = arrival.between;
    return {transformed(arrival.moverConvex, toLocal(frame, Transform{})),
            {distance, unrotate(frame.q, normal), toLocal(frame, point)},
            unrotate(frame.q, arrival.velocity)};
}

} // namespace knack::inline KNACK_PORT::detail
