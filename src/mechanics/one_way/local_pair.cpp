#include "mechanics/one_way/local_pair.hpp"

#include "mechanics/one_way/rider_path.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

Occasion occasionOf(const port::Contact& contact) {
    if (!contact.isContinuous()) {
        return Occasion::discrete;
    }
    return port::solvesImpactsAtOnce ? Occasion::impact : Occasion::candidate;
}

} // namespace

LocalPair::LocalPair(const PreSolveContext& call, Side side)
    : occasion{occasionOf(call.contact)}, record{*call.record(side)}, groundPart{call.part(side)},
      riderPart{call.part(opposite(side))}, rider{call.body(opposite(side))}, frame{port::transformOf(record.body)},
      ground{port::convexOf(groundPart)} {}

LocalPair::LocalPair(const ShapeRecord& target, const TouchQuery& query)
    : occasion{query.present    ? Occasion::present
               : query.imminent ? Occasion::imminent
                                : Occasion::prediction},
      record{target}, groundPart{query.target}, riderPart{query.mover},
      rider{isNone(query.mover.shape) ? Body{} : port::bodyOf(query.mover.shape)}, frame{query.targetTransform},
      ground{port::convexOf(groundPart)} {}

LocalPair::LocalPair(const ShapeRecord& target, int child, Part own)
    : occasion{Occasion::present}, record{target}, groundPart{target.shape, child}, riderPart{own},
      rider{port::bodyOf(own.shape)}, frame{port::transformOf(target.body)}, ground{port::convexOf(groundPart)} {}

std::optional<Transform> LocalPair::poseOf(const Context& context, Body body) const {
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

RiderSample LocalPair::now() const {
    const Convex convex = convexIn(frame, riderPart);
    const Separation between = separation(ground, convex);
    const Vec2 point = toWorld(frame, between.point);
    return {convex, between, unrotate(frame.q, port::velocityAt(rider, point) - port::velocityAt(record.body, point))};
}

RiderSample sampleOf(const TouchQuery& query) {
    const Transform& frame = query.targetTransform;
    const auto& [distance, normal, point] = query.between;
    return {transformed(query.moverConvex, toLocal(frame, Transform{})),
            {distance, unrotate(frame.q, normal), toLocal(frame, point)},
            unrotate(frame.q, query.velocity)};
}

} // namespace knack::inline KNACK_PORT::detail
