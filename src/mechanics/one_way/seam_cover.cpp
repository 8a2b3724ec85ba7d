#include "mechanics/one_way/seam_cover.hpp"

#include "mechanics/one_way/rider_path.hpp"
#include "mechanics/one_way/seam_links.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// How near a junction a rider must be for it to matter, in metres: beyond the engines' skins and speculative gaps.
constexpr Metres junctionReach{0.03f};
/// A ball on a face has that face's normal to within rounding: this cosine is of a twelfth of a degree.
constexpr float exactDirection = 0.999999f;

/// A neighbour of the ground that is solid to the rider.
struct SolidNeighbour {
    Convex convex;
    float distance = 0; ///< From it to the rider; negative if they overlap.
    float sink = 0;     ///< How far along `normal` the rider must rise to be out of it.
    Vec2 normal{0, 0};
};

/// What has been decided between the rider's group and a platform's part, if that still counts on this occasion.
const Pair* pairWith(const PairTable& pairTable, const LocalPair& localPair, const PlatformPart& part) {
    if (localPair.occasion == Occasion::prediction || isNone(localPair.rider)) {
        return nullptr;
    }
    return pairTable.findPair(Group{localPair.rider},
                              [&](const Pair& pair) { return pair.part == part && pair.state != PairState::cleared; });
}

std::optional<SolidNeighbour> solidNeighbourOf(const PairTable& pairTable, const LocalPair& localPair,
                                               const SeamLink& link, const Convex& rider) {
    const Shape shape = pairTable.context.registry.shape(link.neighbour);
    const Shape riderShape = localPair.riderPart.shape;
    if (isNone(shape) || !pairTable.isThereFor(riderShape, shape)) {
        return std::nullopt;
    }
    const Body body = port::bodyOf(shape);
    const Transform pose = localPair.mayRead(body) ? *localPair.poseOf(pairTable.context, body) : link.pose;
    const Convex convex = transformed(port::convexOf({shape, link.neighbourChild}), pose);
    if (isBehindChain(convex, middleOf(rider))) {
        return std::nullopt;
    }
    const Separation between = separation(convex, rider);
    const SolidNeighbour plain{convex, between.distance, std::max(0.0f, -between.distance), between.normal};
    const auto onFace = [&](Vec2 normal) {
        return SolidNeighbour{convex, between.distance, -gapAlong(convex, rider, normal), normal};
    };
    const ShapeRecord* record = pairTable.context.registry.record(link.neighbour);
    const Platform* platform = pairTable.platformFor(record, riderShape);
    if (platform == nullptr) {
        return plain;
    }

    const Pair* pair = pairWith(pairTable, localPair, pairTable.partOf(*record, link.neighbourChild));
    if (platform->options.mode == OneWayMode::open || (pair != nullptr && pair->state != PairState::solid)) {
        return std::nullopt;
    }
    if (pair != nullptr && pair->front.face >= 0 && between.distance < 0) {
        return onFace(rotate(pose.q, pair->front.normal));
    }
    SolidArc arc = platform->arc;
    arc.up = rotate(pose.q, arc.up);
    if (pair != nullptr || platform->options.mode == OneWayMode::solid ||
        faceUnder(convex, arc, rider, faceTolerance)) {
        return plain;
    }
    // The rider may have come down into it in the last step, and have no pair with it yet.
    if (localPair.occasion == Occasion::discrete && between.distance < 0) {
        const Transform start = lastPathOf(pairTable.context, localPair.rider, localPair.record.body).start;
        const Convex before = transformed(port::convexOf(localPair.riderPart), start);
        if (const auto face = faceUnder(convex, arc, before, faceTolerance)) {
            return onFace(face->normal);
        }
    }
    return std::nullopt;
}

template <typename Visit>
void forEachSolidNeighbour(const PairTable& pairTable, const LocalPair& localPair, const Convex& rider, Visit&& visit) {
    const Box near = grown(boundsOf(rider), junctionReach);
    for (const SeamLink& link : pairTable.linksOf(localPair.record)) {
        if (!link.chained && link.child == localPair.groundPart.child && overlap(link.junction, near)) {
            if (const auto neighbour = solidNeighbourOf(pairTable, localPair, link, rider)) {
                visit(*neighbour);
            }
        }
    }
}

/// The face that has this normal, or -1 if it is a corner's. A flat rider may lie on a face at a slight angle.
int faceWith(const Convex& ground, Vec2 normal, bool flatRider) {
    const int face = faceTowards(ground, normal);
    return face >= 0 && dot(ground.normals[face], normal) >= (flatRider ? sameDirection : exactDirection) ? face : -1;
}

/// Whether neighbours lie against all of the stretch of a face that the rider is beside: its ends and its middle.
bool isFaceCovered(const PairTable& pairTable, const LocalPair& localPair, const Convex& rider, int face) {
    const Convex& ground = localPair.ground;
    const Vec2 along = leftOf(ground.normals[face]);
    const Vec2 origin = ground.vertices[face] + (ground.radius + 0.5f * seamTolerance) * ground.normals[face];
    const float start = dot(origin, along);
    const float span = dot(ground.vertices[ground.next(face)], along) - start;
    const float from = std::min(std::max(-extent(rider, -along) - start, 0.0f), span);
    const float to = std::min(std::max(extent(rider, along) - start, 0.0f), span);

    const std::array places{from, 0.5f * (from + to), to};
    std::array covered{false, false, false};
    const float distance = separation(ground, rider).distance;
    forEachSolidNeighbour(pairTable, localPair, rider, [&](const SolidNeighbour& neighbour) {
        // Two faces that cross at a slight angle cover each other, so the nearer one must hold.
        if (neighbour.distance >= distance && dot(neighbour.normal, ground.normals[face]) > sameGround) {
            return;
        }
        // A rider that has sunk into a thin neighbour is beside points below it. Those are covered too.
        const Vec2 rise = neighbour.sink * neighbour.normal;
        for (std::size_t i = 0; i < places.size(); ++i) {
            const Vec2 probe = origin + places[i] * along;
            covered[i] =
                covered[i] || separation(neighbour.convex, segment(probe, probe + rise)).distance <= seamTolerance;
        }
    });
    return covered[0] && covered[1] && covered[2];
}

/// Whether a neighbour that shares the corner is nearer to the rider. It can't be true of both, so one always holds.
bool isCornerCovered(const PairTable& pairTable, const LocalPair& localPair, const Convex& rider, Vec2 normal) {
    const Convex& ground = localPair.ground;
    const Convex corner = disc(ground.vertices[supportIndex(ground, normal)], ground.radius);
    const float distance = separation(ground, rider).distance;
    bool covered = false;
    forEachSolidNeighbour(pairTable, localPair, rider, [&](const SolidNeighbour& neighbour) {
        covered = covered ||
                  (neighbour.distance < distance && separation(neighbour.convex, corner).distance <= seamTolerance);
    });
    return covered;
}

} // namespace

bool mayBeSeam(const PairTable& pairTable, const ShapeRecord& record, Part ground, Vec2 normal) {
    const std::span<const SeamLink> links = pairTable.linksOf(record);
    if (links.empty()) {
        return false;
    }
    const int face = faceWith(port::convexOf(ground), normal, false);
    return std::any_of(links.begin(), links.end(), [&](const SeamLink& link) {
        return !link.chained && link.child == ground.child && (face < 0 || (link.coveredFaces >> face & 1U) != 0);
    });
}

bool isSeam(const PairTable& pairTable, const LocalPair& localPair, const Convex& rider, Vec2 normal) {
    if (!mayBeSeam(pairTable, localPair.record, localPair.groundPart, normal)) {
        return false;
    }
    const int face = faceWith(localPair.ground, normal, rider.count > 2);
    return face >= 0 ? isFaceCovered(pairTable, localPair, rider, face)
                     : isCornerCovered(pairTable, localPair, rider, normal);
}

} // namespace knack::inline KNACK_PORT::detail
