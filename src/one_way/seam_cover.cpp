#include "one_way/seam_cover.hpp"

#include "one_way/seam_links.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// How near a junction a rider must be for it to matter, in metres: beyond the engines' skins and speculative gaps.
constexpr float junctionReach = 0.03f;
/// A ball on a face has that face's normal to within rounding: this cosine is of a twelfth of a degree.
constexpr float exactDirection = 0.999999f;

/// A neighbour of the ground that is solid to the rider.
struct Carrier {
    Convex convex;
    float distance = 0; ///< From it to the rider; negative if they overlap.
    float sink = 0;     ///< How far along `normal` the rider must rise to be out of it.
    Vec2 normal{0, 0};
};

/// Whether to count a one-way neighbour that the rider has only just come down into, and has no pair with yet.
enum class Fresh { leftOut, counted };

std::span<const SeamLink> linksOf(const Ledger& ledger, const ShapeRecord& record) {
    const Slot node = record.roles[ShapeRole::seam];
    return node != noSlot ? std::span{ledger.tables.seams[node].links} : std::span<const SeamLink>{};
}

/// What has been decided between the rider's group and a platform's part, if that still counts on this occasion.
const Pair* pairWith(const Ledger& ledger, const Meeting& meeting, const PlatformPart& part) {
    if (meeting.occasion == Occasion::prediction || isNone(meeting.rider)) {
        return nullptr;
    }
    return ledger.findPair(Group{meeting.rider}, [&](const Pair& pair) { return pair.part == part; });
}

std::optional<Carrier> carrierOf(const Ledger& ledger, const Meeting& meeting, const SeamLink& link,
                                 const Convex& rider, Fresh fresh) {
    const Shape shape = ledger.context.registry.shape(link.neighbour);
    const Shape riderShape = meeting.riderPart.shape;
    if (isNone(shape) || port::isSensor(shape) || !port::isEnabled(port::bodyOf(shape)) ||
        (!isNone(riderShape) && !ledger.wouldCollide(riderShape, shape))) {
        return std::nullopt;
    }
    const auto convex = meeting.see({shape, link.neighbourChild});
    if (!convex || isBehindChain(*convex, middleOf(rider))) {
        return std::nullopt;
    }
    const Separation between = separation(*convex, rider);
    const Carrier plain{*convex, between.distance, std::max(0.0f, -between.distance), between.normal};
    const auto onFace = [&](Vec2 normal) {
        return Carrier{*convex, between.distance, -gapAlong(*convex, rider, normal), normal};
    };
    const ShapeRecord* record = ledger.context.registry.record(link.neighbour);
    const Platform* platform = ledger.platformOf(record);
    if (platform == nullptr || (!isNone(riderShape) && !platform->admits(riderShape))) {
        return plain;
    }

    const Pair* pair = pairWith(ledger, meeting, ledger.partOf(*record, link.neighbourChild));
    if (platform->options.mode == OneWayMode::open || (pair != nullptr && pair->state != PairState::solid)) {
        return std::nullopt;
    }
    const Rotation turn = same(record->body, meeting.record.body)
                              ? Rotation{}
                              : compose(inverse(meeting.frame.q), port::transformOf(record->body).q);
    if (pair != nullptr && pair->front.face >= 0 && between.distance < 0) {
        return onFace(rotate(turn, pair->front.normal));
    }
    SolidArc arc = platform->arc;
    arc.up = rotate(turn, arc.up);
    if (pair != nullptr || platform->options.mode == OneWayMode::solid ||
        faceUnder(*convex, arc, rider, faceTolerance)) {
        return plain;
    }
    if (fresh == Fresh::counted && meeting.occasion == Occasion::discrete && between.distance < 0) {
        if (const auto face = faceUnder(*convex, arc, meeting.riderBefore(ledger.context), faceTolerance)) {
            return onFace(face->normal);
        }
    }
    return std::nullopt;
}

template <typename Visit>
void forEachCarrier(const Ledger& ledger, const Meeting& meeting, const Convex& rider, Fresh fresh, Visit&& visit) {
    const Box near = grown(boundsOf(rider), junctionReach);
    for (const SeamLink& link : linksOf(ledger, meeting.record)) {
        if (link.child == meeting.groundPart.child && overlap(link.junction, near)) {
            if (const auto carrier = carrierOf(ledger, meeting, link, rider, fresh)) {
                visit(*carrier);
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
bool isFaceCovered(const Ledger& ledger, const Meeting& meeting, const Convex& rider, int face) {
    const Convex& ground = meeting.ground;
    const Vec2 along = leftOf(ground.normals[face]);
    const Vec2 origin = ground.vertices[face] + (ground.radius + 0.5f * seamTolerance) * ground.normals[face];
    const float start = dot(origin, along);
    const float span = dot(ground.vertices[ground.next(face)], along) - start;
    const float from = std::min(std::max(-extent(rider, -along) - start, 0.0f), span);
    const float to = std::min(std::max(extent(rider, along) - start, 0.0f), span);

    const std::array places{from, 0.5f * (from + to), to};
    std::array covered{false, false, false};
    forEachCarrier(ledger, meeting, rider, Fresh::counted, [&](const Carrier& carrier) {
        // A rider that has sunk into a thin neighbour is beside points below it. Those are covered too.
        const Vec2 rise = carrier.sink * carrier.normal;
        for (std::size_t i = 0; i < places.size(); ++i) {
            const Vec2 probe = origin + places[i] * along;
            covered[i] =
                covered[i] || separation(carrier.convex, segment(probe, probe + rise)).distance <= seamTolerance;
        }
    });
    return covered[0] && covered[1] && covered[2];
}

/// Whether a neighbour that shares the corner is nearer to the rider. It can't be true of both, so one always holds.
bool isCornerCovered(const Ledger& ledger, const Meeting& meeting, const Convex& rider, Vec2 normal) {
    const Convex& ground = meeting.ground;
    const Convex corner = disc(ground.vertices[supportIndex(ground, normal)], ground.radius);
    const float distance = separation(ground, rider).distance;
    bool covered = false;
    forEachCarrier(ledger, meeting, rider, Fresh::counted, [&](const Carrier& carrier) {
        covered =
            covered || (carrier.distance < distance && separation(carrier.convex, corner).distance <= seamTolerance);
    });
    return covered;
}

} // namespace

bool mayBeSeam(const Ledger& ledger, const ShapeRecord& record, Part ground, Vec2 normal) {
    const std::span<const SeamLink> links = linksOf(ledger, record);
    if (links.empty()) {
        return false;
    }
    const int face = faceWith(port::convexOf(ground), normal, false);
    return std::any_of(links.begin(), links.end(), [&](const SeamLink& link) {
        return link.child == ground.child && (face < 0 || (link.coveredFaces >> face & 1U) != 0);
    });
}

bool isSeam(const Ledger& ledger, const Meeting& meeting, const Convex& rider, Vec2 normal) {
    if (!mayBeSeam(ledger, meeting.record, meeting.groundPart, normal)) {
        return false;
    }
    const int face = faceWith(meeting.ground, normal, rider.count > 2);
    return face >= 0 ? isFaceCovered(ledger, meeting, rider, face) : isCornerCovered(ledger, meeting, rider, normal);
}

float sinkBeside(const Ledger& ledger, const Meeting& meeting, const Convex& rider) {
    float sink = 0;
    forEachCarrier(ledger, meeting, rider, Fresh::leftOut,
                   [&](const Carrier& carrier) { sink = std::max(sink, carrier.sink); });
    if (!meeting.ground.oneSided || meeting.occasion == Occasion::prediction || isNone(meeting.rider)) {
        return sink;
    }
    // A chain's segments aren't linked to each other, but the rider's pairs name the one that it is leaving.
    ledger.findPair(Group{meeting.rider}, [&](const Pair& pair) {
        const Part part = pair.state == PairState::solid ? ledger.nativeOf(pair.part) : Part{};
        if (!isNone(part.shape) && same(port::bodyOf(part.shape), meeting.record.body)) {
            const Convex convex = port::convexOf(part);
            if (separation(convex, meeting.ground).distance <= seamTolerance &&
                separation(convex, rider).distance < 0) {
                sink = std::max(sink, -gapAlong(convex, rider, pair.front.normal));
            }
        }
        return false;
    });
    return sink;
}

} // namespace knack::inline KNACK_PORT::detail
