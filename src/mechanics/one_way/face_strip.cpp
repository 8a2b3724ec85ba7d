#include "mechanics/one_way/face_strip.hpp"

#include "mechanics/one_way/seam_links.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// A face leans towards the strip's up by at least this cosine, so that a strip never turns back on itself.
constexpr float leastLean = 0.05f;
/// A face carries a strip on if it reaches this far past the last one, in metres.
constexpr Metres leastAdvance{0.001f};

/// A face, with the part that it is on.
struct FaceOfPart {
    const ShapeRecord* record = nullptr;
    int child = 0;
    Convex convex;
    int face = 0;
    FaceState state = FaceState::undecided;

    [[nodiscard]] Vec2 normal() const { return convex.normals[face]; }
    /// Its end if `way` is positive, and otherwise its start.
    [[nodiscard]] Vec2 endTowards(float way) const {
        return convex.vertices[way > 0 ? convex.next(face) : face] + convex.radius * normal();
    }
    [[nodiscard]] StripFace stretch(Vec2 from, Vec2 to, bool own) const {
        const bool cropped = length(endTowards(1) - endTowards(-1)) - length(to - from) > sameLevel;
        return {from,  to,  normal(), extent(convex, normal()) + extent(convex, -normal()), record, child,
                state, own, cropped};
    }
};

/// Finds the face that follows another.
class FaceWalk {
public:
    FaceWalk(const PairTable& pairTable, const LocalPair& localPair, const FaceStrip& strip, float way)
        : pairTable_{pairTable}, localPair_{localPair}, strip_{strip}, way_{way} {}

    [[nodiscard]] std::optional<FaceOfPart> after(const FaceOfPart& last) {
        const int next = way_ > 0 ? last.convex.next(last.face) : last.convex.previous(last.face);
        if (last.convex.count > 2 && isFace(last.convex.normals[next])) {
            FaceOfPart onward = last;
            onward.face = next;
            return onward;
        }
        best_.reset();
        joint_ = last.endTowards(way_);
        if (const int children = port::childCount(last.record->shape); children > 1) {
            consider(*last.record, (last.child + (way_ > 0 ? 1 : children - 1)) % children);
        }
        for (const SeamLink& link : pairTable_.linksOf(*last.record)) {
            if (link.child == last.child && !isNone(pairTable_.context.registry.shape(link.neighbour))) {
                consider(*pairTable_.context.registry.record(link.neighbour), link.neighbourChild);
            }
        }
        return best_;
    }

private:
    [[nodiscard]] bool isFace(Vec2 normal) const {
        return strip_.arc.isFace(normal) && dot(normal, strip_.up) > leastLean;
    }

    [[nodiscard]] bool carriesOn(const FaceOfPart& candidate) const {
        const Vec2 along = way_ * leftOf(candidate.normal());
        const Vec2 offset = joint_ - candidate.endTowards(-way_);
        return isFace(candidate.normal()) && std::abs(dot(offset, candidate.normal())) <= seamTolerance &&
               dot(offset, along) >= -seamTolerance && dot(candidate.endTowards(way_) - joint_, along) > leastAdvance;
    }

    void consider(const ShapeRecord& record, int child) {
        const Shape rider = localPair_.riderPart.shape;
        const Platform* platform = pairTable_.platformFor(&record, rider);
        const OneWayMode mode = platform != nullptr ? platform->options.mode : OneWayMode::solid;
        const auto pose = mode != OneWayMode::open ? localPair_.poseOf(pairTable_.context, record.body) : std::nullopt;
        if (!pose) {
            return;
        }
        FaceOfPart candidate{&record, child, transformed(port::convexOf({record.shape, child}), *pose), 0,
                             mode == OneWayMode::solid ? FaceState::ordinary : FaceState::undecided};
        for (; candidate.face < candidate.convex.faceCount(); ++candidate.face) {
            if (carriesOn(candidate) &&
                (mode == OneWayMode::solid || platform->arc.isFace(unrotate(pose->q, candidate.normal()))) &&
                (!best_ || way_ * cross(best_->normal(), candidate.normal()) > 0) &&
                pairTable_.isThereFor(rider, record.shape)) {
                best_ = candidate;
            }
        }
    }

    const PairTable& pairTable_;
    const LocalPair& localPair_;
    const FaceStrip& strip_;
    float way_;
    Vec2 joint_{0, 0};
    std::optional<FaceOfPart> best_;
};

} // namespace

FaceStrip::FaceStrip(const PairTable& pairTable, const LocalPair& localPair, const SolidArc& solid, const Box& reach)
    : ground{localPair.ground}, arc{solid}, up{solid.up} {
    const int face = faceTowards(ground, up);
    if (face < 0 || !arc.isFace(ground.normals[face])) {
        return;
    }
    up = dot(ground.normals[face], up) > leastLean ? up : ground.normals[face];
    const Vec2 across = leftOf(up);
    const float middle = dot(lerp(reach.lower, reach.upper, 0.5f), across);
    const float half = 0.5f * dot(reach.upper - reach.lower, {std::abs(across.x), std::abs(across.y)}) + sameLevel;
    const FaceOfPart own{&localPair.record, localPair.groundPart.child, ground, face};
    ends_ = {own.endTowards(-1), own.endTowards(1)};
    faces_[count_++] = own.stretch(ends_[0], ends_[1], true);
    grow(pairTable, localPair, face, 1, middle + half);
    grow(pairTable, localPair, face, -1, middle - half);
}

void FaceStrip::grow(const PairTable& pairTable, const LocalPair& localPair, int face, float way, float limit) {
    FaceWalk walk{pairTable, localPair, *this, way};
    std::optional<FaceOfPart> last{{&localPair.record, localPair.groundPart.child, ground, face}};
    Vec2& end = ends_[way > 0 ? 1 : 0];
    const std::size_t most = way > 0 ? capacity / 2 : capacity;
    while (count_ < most && way * (limit - dot(end, leftOf(up))) > 0 && (last = walk.after(*last))) {
        // Of a face that overlaps the last, only the stretch beyond it belongs to the strip.
        const Vec2 far = last->endTowards(way);
        const Vec2 near = end - dot(end - far, last->normal()) * last->normal();
        const bool own = last->record == &localPair.record && last->child == localPair.groundPart.child;
        faces_[count_++] = way > 0 ? last->stretch(near, far, own) : last->stretch(far, near, own);
        end = far;
    }
}

bool FaceStrip::has(FaceState state) const {
    return std::ranges::any_of(faces(), [state](const StripFace& face) { return face.state == state; });
}

const StripFace* FaceStrip::faceAcross(Vec2 point) const {
    const auto found = std::ranges::find_if(faces(), [&](const StripFace& face) {
        return cross(up, point - face.from) >= -seamTolerance && cross(up, point - face.to) <= seamTolerance;
    });
    return found != faces().end() ? &*found : nullptr;
}

bool FaceStrip::isJunction(Vec2 point) const {
    const auto isAt = [point](Vec2 end) { return lengthSquared(point - end) <= seamTolerance * seamTolerance; };
    return !isAt(ends_[0]) && !isAt(ends_[1]) &&
           std::ranges::any_of(faces(), [&](const StripFace& face) { return isAt(face.from) || isAt(face.to); });
}

} // namespace knack::inline KNACK_PORT::detail
