#include "one_way/judge.hpp"

#include "geometry/surface_point.hpp"
#include "one_way/seam_cover.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

constexpr Decision ignored{false};

/// Makes the engine's contact hold a rider that is on the front of a platform.
class FrontContact {
public:
    FrontContact(const Ledger& ledger, const Meeting& meeting, port::Contact& contact, Side side)
        : ledger_{ledger}, meeting_{meeting}, contact_{contact}, side_{side},
          platform_{*ledger.platformOf(&meeting.record)} {}

    /// Leaves the engine's contact if it pushes the rider a way that the platform is solid, and otherwise puts the
    /// rider on `face`, if there is one and the rider is over it.
    [[nodiscard]] Decision hold(int face) const {
        const Convex rider = *meeting_.see(meeting_.riderPart);
        const float towardsRider = side_ == Side::a ? 1.0f : -1.0f;
        const Vec2 normal = unrotate(meeting_.frame.q, towardsRider * contact_.normal());
        const Manifold engines = contact_.manifold();
        if (platform_.arc.isSolid(normal) && !isSeam(ledger_, meeting_, rider, normal)) {
            const int nearest = faceTowards(meeting_.ground, normal);
            const bool flat = nearest >= 0 && dot(meeting_.ground.normals[nearest], normal) >= sameDirection;
            return land({normal, flat && platform_.arc.isFace(normal) ? nearest : -1}, engines);
        }
        Manifold manifold = face >= 0 ? manifoldOnStrip(face, rider) : Manifold{};
        if (manifold.count == 0) {
            return ignored;
        }
        manifold.normal = towardsRider * rotate(meeting_.frame.q, manifold.normal);
        for (ManifoldPoint& point : manifold.points) {
            point.point = toWorld(meeting_.frame, point.point);
        }
        contact_.replaceManifold(manifold, side_);
        return land({meeting_.ground.normals[face], face}, manifold);
    }

private:
    // Deep under a fold between two faces, a round rider is square to neither. The one that it is under reaches out.
    [[nodiscard]] Manifold manifoldOnStrip(int face, const Convex& rider) const {
        Convex ground = meeting_.ground;
        const Manifold manifold = manifoldOnFace(ground, face, rider);
        if (manifold.count > 0 || separation(ground, rider).distance >= -faceTolerance) {
            return manifold;
        }
        const FaceStrip strip{ledger_, meeting_, platform_.arc, boundsOf(rider)};
        const StripFace* across = strip.faceAcross(middleOf(rider));
        if (across == nullptr || !across->own) {
            return manifold;
        }
        const Vec2 reach = -gapAlong(ground, rider, ground.normals[face]) * leftOf(ground.normals[face]);
        ground.vertices[face] -= reach;
        ground.vertices[ground.next(face)] += reach;
        return manifoldOnFace(ground, face, rider);
    }

    // Box2D 3 reports a landing a step after the rider arrives, and the game may have changed its velocity meanwhile.
    [[nodiscard]] Decision land(const Front& front, const Manifold& manifold) const {
        const Vec2 normal = rotate(meeting_.frame.q, front.normal);
        const Vec2 point =
            surfacePoint(meeting_.ground, meeting_.frame,
                         lerp(manifold.points[0].point, manifold.points[manifold.count - 1].point, 0.5f), normal);
        const Vec2 ground = port::velocityAt(meeting_.record.body, point);
        float speed = std::max(0.0f, dot(ground - port::velocityAt(meeting_.rider, point), normal));
        const PoseRecord* record = meeting_.isContinuous() ? nullptr : ledger_.context.history.find(meeting_.rider);
        if (record != nullptr && record->movedAt == ledger_.context.lastStep()) {
            speed = std::max(speed, dot(ground - record->velocity, normal));
        }
        return {true, PairNote{ledger_.partOf(meeting_.record, meeting_.groundPart.child), meeting_.rider,
                               PairState::solid, front, point, normal, speed}};
    }

    const Ledger& ledger_;
    const Meeting& meeting_;
    port::Contact& contact_;
    Side side_;
    const Platform& platform_;
};

} // namespace

Decision ruleOn(const Ledger& ledger, const NoteQueue<PairNote>& notes, const Encounter& encounter, Side side) {
    const Meeting meeting{encounter, side};
    const SideFilter filter{ledger, meeting};
    const SideDecision decision = meeting.isContinuous() ? filter.decideContinuous(notes) : filter.decideDiscrete();
    if (meeting.occasion == Occasion::candidate) {
        return {decision.isSolid()};
    }
    const PlatformPart part = ledger.partOf(meeting.record, meeting.groundPart.child);
    switch (decision.kind) {
    case SideDecision::Kind::hold: return FrontContact{ledger, meeting, encounter.contact, side}.hold(decision.face);
    case SideDecision::Kind::pass: return {false, PairNote{part, meeting.rider, PairState::passing}};
    case SideDecision::Kind::drop: return {false, PairNote{part, meeting.rider, PairState::dropping}};
    default: return {decision.isSolid()};
    }
}

bool isSeamContact(const Ledger& ledger, const Encounter& encounter, Side side) {
    const ShapeRecord& record = *encounter.record(side);
    const bool candidate = !port::solvesImpactsAtOnce && encounter.contact.isContinuous();
    const Vec2 inWorld = side == Side::a ? encounter.contact.normal() : -encounter.contact.normal();
    const Vec2 normal = unrotate(port::transformOf(record.body).q, inWorld);
    if (!candidate && !mayBeSeam(ledger, record, encounter.part(side), normal)) {
        return false;
    }
    const Meeting meeting{encounter, side};
    if (!candidate) {
        return isSeam(ledger, meeting, *meeting.see(meeting.riderPart), normal);
    }
    const auto touch = candidateTouch(meeting.ground, port::convexOf(meeting.riderPart),
                                      currentPathOf(ledger.context, meeting.rider, record.body));
    // The engine stops a little short, where a box that is about to land on a tile may still be beside it.
    return touch && (isSeam(ledger, meeting, touch->moment.rider, touch->moment.between.normal) ||
                     isSeam(ledger, meeting, touch->moment.rider, normal));
}

bool isSolidTouch(const Ledger& ledger, const ShapeRecord& target, const Arrival& arrival) {
    const Meeting meeting{target, arrival};
    const Platform* platform = ledger.platformFor(&target, arrival.mover.shape);
    if (platform != nullptr && (!isNone(meeting.rider) || (platform->options.categories & arrival.categories) != 0)) {
        const OneWayMode mode = platform->options.mode;
        if (arrival.present ? !SideFilter{ledger, meeting}.decideDiscrete().isSolid()
                            : mode == OneWayMode::open || !isFrontTouch(ledger, meeting, arrival)) {
            return false;
        }
    }
    const Moment moment = momentOf(arrival);
    return !isSeam(ledger, meeting, moment.rider, moment.between.normal);
}

} // namespace knack::inline KNACK_PORT::detail
