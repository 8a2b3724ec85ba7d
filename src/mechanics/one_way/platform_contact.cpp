#include "mechanics/one_way/platform_contact.hpp"

#include "math/surface_point.hpp"
#include "mechanics/one_way/seam_cover.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

constexpr ContactDecision ignored{false};

/// Makes the engine's contact hold a rider that is on the front of a platform.
class FrontContact {
public:
    FrontContact(const PairTable& pairTable, const LocalPair& localPair, port::Contact& contact, Side side)
        : pairTable_{pairTable}, localPair_{localPair}, contact_{contact}, side_{side},
          platform_{*pairTable.platformOf(&localPair.record)} {}

    /// Leaves the engine's contact if it pushes the rider a way that the platform is solid, and otherwise puts the
    /// rider on `face`, if there is one and the rider is over it.
    [[nodiscard]] ContactDecision hold(int face) const {
        const Convex rider = convexIn(localPair_.frame, localPair_.riderPart);
        const float towardsRider = side_ == Side::a ? 1.0f : -1.0f;
        const Vec2 normal = unrotate(localPair_.frame.q, towardsRider * contact_.normal());
        const Manifold engines = contact_.manifold();
        if (platform_.arc.isSolid(normal) && !isSeam(pairTable_, localPair_, rider, normal)) {
            const int nearest = faceTowards(localPair_.ground, normal);
            const bool flat = nearest >= 0 && dot(localPair_.ground.normals[nearest], normal) >= sameDirection;
            return land({normal, flat && platform_.arc.isFace(normal) ? nearest : -1}, engines);
        }
        Manifold manifold = face >= 0 ? manifoldOnStrip(face, rider) : Manifold{};
        if (manifold.count == 0) {
            return ignored;
        }
        manifold.normal = towardsRider * rotate(localPair_.frame.q, manifold.normal);
        for (ManifoldPoint& point : manifold.points) {
            point.point = toWorld(localPair_.frame, point.point);
        }
        contact_.replaceManifold(manifold, side_);
        return land({localPair_.ground.normals[face], face}, manifold);
    }

private:
    // Deep under a fold between two faces, a round rider is square to neither. The one that it is under reaches out.
    [[nodiscard]] Manifold manifoldOnStrip(int face, const Convex& rider) const {
        Convex ground = localPair_.ground;
        const Manifold manifold = manifoldOnFace(ground, face, rider);
        if (manifold.count > 0 || separation(ground, rider).distance >= -faceTolerance) {
            return manifold;
        }
        const FaceStrip strip{pairTable_, localPair_, platform_.arc, boundsOf(rider)};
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
    [[nodiscard]] ContactDecision land(const Front& front, const Manifold& manifold) const {
        const Vec2 normal = rotate(localPair_.frame.q, front.normal);
        const Vec2 point = surfacePoint(localPair_.ground, localPair_.frame, midpointOf(manifold), normal);
        const Vec2 ground = port::velocityAt(localPair_.record.body, point);
        float speed = std::max(0.0f, dot(ground - port::velocityAt(localPair_.rider, point), normal));
        const PoseRecord* record =
            localPair_.isContinuous() ? nullptr : pairTable_.context.history.find(localPair_.rider);
        if (record != nullptr && record->movedAt == pairTable_.context.lastStep()) {
            speed = std::max(speed, dot(ground - record->velocity, normal));
        }
        return {true, PairCommand{pairTable_.partOf(localPair_.record, localPair_.groundPart.child), localPair_.rider,
                                  PairState::solid, front, point, normal, speed}};
    }

    const PairTable& pairTable_;
    const LocalPair& localPair_;
    port::Contact& contact_;
    Side side_;
    const Platform& platform_;
};

} // namespace

ContactDecision decidePlatformContact(const PairTable& pairTable, StepMemory& memory, const PreSolveContext& call,
                                      Side side) {
    const LocalPair localPair{call, side};
    const OneWayFilter filter{pairTable, localPair, &memory};
    const SideDecision decision = localPair.isContinuous() ? filter.decideContinuous() : filter.decideDiscrete();
    if (localPair.occasion == Occasion::candidate) {
        return {decision.isSolid()};
    }
    const PlatformPart part = pairTable.partOf(localPair.record, localPair.groundPart.child);
    switch (decision.kind) {
    case SideDecision::Kind::hold: return FrontContact{pairTable, localPair, call.contact, side}.hold(decision.face);
    case SideDecision::Kind::pass: return {false, PairCommand{part, localPair.rider, PairState::passing}};
    case SideDecision::Kind::drop: return {false, PairCommand{part, localPair.rider, PairState::dropping}};
    default: return {decision.isSolid()};
    }
}

bool isSeamContact(const PairTable& pairTable, const PreSolveContext& call, Side side) {
    const ShapeRecord& record = *call.record(side);
    const bool candidate = !port::solvesImpactsAtOnce && call.contact.isContinuous();
    const Vec2 inWorld = side == Side::a ? call.contact.normal() : -call.contact.normal();
    const Vec2 normal = unrotate(port::transformOf(record.body).q, inWorld);
    if (!candidate && !mayBeSeam(pairTable, record, call.part(side), normal)) {
        return false;
    }
    const LocalPair localPair{call, side};
    if (!candidate) {
        return isSeam(pairTable, localPair, convexIn(localPair.frame, localPair.riderPart), normal);
    }
    const auto touch = candidateTouch(localPair.ground, port::convexOf(localPair.riderPart),
                                      currentPathOf(pairTable.context, localPair.rider, record.body));
    // The engine stops a little short, where a box that is about to land on a tile may still be beside it.
    return touch && (isSeam(pairTable, localPair, touch->sample.rider, touch->sample.between.normal) ||
                     isSeam(pairTable, localPair, touch->sample.rider, normal));
}

bool isSolidTouch(const PairTable& pairTable, const ShapeRecord& target, const TouchQuery& query) {
    const LocalPair localPair{target, query};
    const Platform* platform = pairTable.platformFor(&target, query.mover.shape);
    if (platform != nullptr && (!isNone(localPair.rider) || (platform->options.categories & query.categories) != 0)) {
        const OneWayMode mode = platform->options.mode;
        if (query.present ? !OneWayFilter{pairTable, localPair}.decideDiscrete().isSolid()
                          : mode == OneWayMode::open || !isFrontTouch(pairTable, localPair, query)) {
            return false;
        }
    }
    const RiderSample sample = sampleOf(query);
    return !isSeam(pairTable, localPair, sample.rider, sample.between.normal);
}

} // namespace knack::inline KNACK_PORT::detail
