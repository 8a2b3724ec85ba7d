#include "mechanics/one_way/rider_path.hpp"

namespace knack::inline KNACK_PORT::detail {

RiderPath lastPathOf(const Context& context, Body rider, Body ground) {
    const Transform frame = port::transformOf(ground);
    RiderPath path = RiderPath::at(toLocal(frame, port::transformOf(rider)));
    const PoseRecord* own = context.history.find(rider);
    if (own == nullptr) {
        return path;
    }
    path.localCentre = port::localCentreOf(rider);
    path.wasAbsent = own->absentUntil == context.lastStep();
    path.riderPlaced = port::transformOf(rider) != own->end;
    if (own->restedAt && own->movedAt == context.lastStep()) {
        path.carriedFrom = toLocal(frame, *own->restedAt);
    }
    const PoseRecord* other = context.history.find(ground);
    const bool groundSeen = other != nullptr && other->seenAt == context.lastStep();
    const bool groundStill = other == nullptr || (frame == other->end && other->movedAt <= own->seenAt);
    if (groundSeen && own->seenAt == other->seenAt) {
        path.start = toLocal(other->previous(), own->previous());
        path.end = toLocal(other->end, own->end);
    } else if (groundStill) {
        path.start = toLocal(frame, own->previous());
        path.end = toLocal(frame, own->end);
    } else if (groundSeen) {
        path.start = toLocal(other->previous(), own->end);
        path.end = toLocal(other->end, own->end);
        path.placedUnseen = true;
    } else {
        path.start = toWorld(path.now, toLocal(own->end, own->previous()));
        path.placedUnseen = true;
    }
    return path;
}

// In the middle of a step, a body's velocity is the solver's and not the game's.
RiderPath currentPathOf(const Context& context, Body rider, Body ground) {
    const auto startOf = [&context](Body body) {
        const PoseRecord* record = context.history.find(body);
        if (record != nullptr && record->polledAt == context.step) {
            return record->polled;
        }
        const float timeStep = port::solvesImpactsAtOnce ? 0 : context.stepping.timeStep;
        return motionEndingAt(port::transformOf(body), port::localCentreOf(body), timeStep * port::velocityOf(body),
                              timeStep * port::spinOf(body))
            .start;
    };
    const Transform now = toLocal(port::transformOf(ground), port::transformOf(rider));
    return {toLocal(startOf(ground), startOf(rider)), now, now, port::localCentreOf(rider)};
}

std::optional<Transform> startOfStep(const Context& context, Body body) {
    const PoseRecord* record = context.history.find(body);
    if (record == nullptr) {
        return std::nullopt;
    }
    return record->polledAt == context.step ? record->polled : record->end;
}

} // namespace knack::inline KNACK_PORT::detail
