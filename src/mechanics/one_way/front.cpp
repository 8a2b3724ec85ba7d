#include "mechanics/one_way/front.hpp"

#include "math/sweep.hpp"

#include <limits>

namespace knack::inline KNACK_PORT::detail {
namespace {

/// Solid ends reach to 100° from the facing, which takes in a box's ends and leaves out its back.
constexpr float solidEndCosine = -0.1736f;
/// How far ahead of touching, in metres, Box2D 3 keeps a contact point.
constexpr Metres speculativeGap{0.02f};
/// How far below a face, in metres, a shape still counts as coming in under it.
constexpr Metres underFace{0.25f};
/// And how far beyond its ends. When a round foot's centre is level with the face, what it carries gets there first.
constexpr Metres pastEnd{0.01f};

/// Whether the solid side goes on past a vertex, as on the crest of a hill.
bool isWithinFace(const Convex& platform, const SolidArc& arc, int vertex) {
    if (platform.count == 1) {
        return true;
    }
    if (platform.oneSided) {
        const Vec2 onward =
            vertex == 0 ? platform.vertices[0] - platform.before : platform.after - platform.vertices[1];
        return lengthSquared(onward) > 0 && arc.isFace(platform.normals[0]) && arc.isFace(rightOf(unit(onward))) &&
               std::abs(cross(unit(onward), leftOf(platform.normals[0]))) > 1e-3f;
    }
    return arc.isFace(platform.normals[vertex]) && arc.isFace(platform.normals[platform.previous(vertex)]);
}

/// Whether a rider that meets a platform's corner came down onto it, as a tilted plank does, and not in from the side.
/// A shallow descent counts if the rider was already over the platform when its lowest point crossed the face.
bool cameDown(const Convex& platform, Vec2 up, const RiderSample& sample) {
    const float down = -dot(sample.velocity, up);
    const float across = dot(sample.velocity, leftOf(up));
    if (down > std::abs(across)) {
        return true;
    }
    const float depth = -gapAlong(platform, sample.rider, up);
    const float over = -gapAlong(platform, sample.rider, across > 0 ? rightOf(up) : leftOf(up));
    return down > 0 && over * down > depth * std::abs(across);
}

} // namespace

SolidArc SolidArc::of(Vec2 facing, float wholeAngle, bool solidEnds) {
    // The margin keeps a normal that lies exactly on the limit, or on the facing itself, inside.
    const float cosine = portable::cos(0.5f * wholeAngle) - 1e-5f;
    return {unit(facing), cosine, solidEnds ? std::min(cosine, solidEndCosine) : cosine};
}

std::optional<Front> faceUnder(const Convex& platform, const SolidArc& arc, const Convex& rider, float tolerance) {
    std::optional<Front> best;
    float bestGap = -tolerance;
    for (int face = 0; face < platform.faceCount(); ++face) {
        if (arc.isFace(platform.normals[face])) {
            const float gap = gapAlong(platform, rider, platform.normals[face]);
            if (gap >= bestGap) {
                bestGap = gap;
                best = Front{platform.normals[face], face};
            }
        }
    }
    return best;
}

Front nearestFront(const Convex& platform, const SolidArc& arc, const Convex& rider) {
    return faceUnder(platform, arc, rider, std::numeric_limits<float>::max()).value_or(Front{arc.up});
}

float riseOutOf(const Convex& ground, const Convex& rider, Vec2 up) {
    return separation(ground, rider).distance < 0 ? riseOver(ground, rider, up) : 0;
}

float riseOver(const Convex& ground, const Convex& rider, Vec2 up) {
    const float clear = touchingGap + std::max(0.0f, -gapAlong(ground, rider, up));
    const auto touch = timeOfImpact(ground, {}, rider, {.start = {clear * up, {}}, .shift = -clear * up});
    return touch ? clear * (1 - touch->fraction) : 0;
}

bool isPastMiddle(const Convex& platform, Vec2 normal, const Convex& rider) {
    return 2 * dot(middleOf(rider), normal) < extent(platform, normal) - extent(platform, -normal);
}

std::optional<Front> frontOf(const Convex& platform, const SolidArc& arc, const RiderSample& sample, bool atJunction) {
    if (const auto face = faceUnder(platform, arc, sample.rider, faceTolerance)) {
        return face;
    }
    const Vec2 normal = sample.between.normal;
    if (gapAlong(platform, sample.rider, arc.up) >= -faceTolerance) {
        return Front{arc.isFace(normal) ? normal : arc.up};
    }
    if (sample.between.distance < -faceTolerance || !arc.isSolid(normal)) {
        return std::nullopt;
    }
    const bool endsAreSolid = arc.endCosine < 0;
    if (endsAreSolid || atJunction || isWithinFace(platform, arc, supportIndex(platform, normal))) {
        return Front{normal};
    }
    const Vec2 nearestFace = platform.normals[faceTowards(platform, arc.up)];
    if (cameDown(platform, arc.up, sample) || (arc.isFace(nearestFace) && cameDown(platform, nearestFace, sample))) {
        return Front{normal};
    }
    return std::nullopt;
}

bool isBeside(const Convex& platform, const Front& front, const Convex& rider) {
    const Vec2 along = leftOf(front.normal);
    return front.face >= 0 && std::max(gapAlong(platform, rider, along), gapAlong(platform, rider, -along)) >= 0;
}

bool isOnLevel(const Convex& platform, Vec2 normal, const Convex& other) {
    const float level = extent(platform, normal);
    return extent(other, normal) > level - sameLevel && -extent(other, -normal) < level + sameLevel;
}

bool isInOrUnder(const Convex& platform, Vec2 up, const Convex& rider) {
    if (separation(platform, rider).distance < -faceTolerance) {
        return true;
    }
    const int face = faceTowards(platform, up);
    if (face < 0 || dot(platform.normals[face], up) < sameDirection) {
        return false;
    }
    const Vec2 top = (platform.radius - faceTolerance) * up;
    const Vec2 bottom = top - underFace * up;
    const Vec2 start = platform.vertices[face] - pastEnd * leftOf(up);
    const Vec2 end = platform.vertices[platform.next(face)] + pastEnd * leftOf(up);
    return separation({{start + top, end + top, end + bottom, start + bottom}, {up, leftOf(up), -up, rightOf(up)}, 4},
                      rider)
               .distance < 0;
}

Manifold manifoldOnFace(const Convex& platform, int face, const Convex& rider) {
    const Vec2 normal = platform.normals[face];
    const Vec2 along = leftOf(normal);
    const Vec2 origin = platform.vertices[face];
    const float span = dot(platform.vertices[platform.next(face)] - origin, along);

    // The rider's lowest face runs against the platform's, so its end comes first.
    const int lowest = std::max(0, faceTowards(rider, -normal));
    const Vec2 first = rider.vertices[rider.next(lowest)];
    const Vec2 last = rider.vertices[lowest];
    const float from = dot(first - origin, along);
    const float to = dot(last - origin, along);
    Manifold manifold{normal};
    if (to <= 0 || from >= span) {
        return manifold;
    }
    const float width = to - from;
    const std::array ends{from < 0 ? lerp(first, last, -from / width) : first,
                          to > span ? lerp(first, last, (span - from) / width) : last};
    const float riderMargin = rider.radius + rider.skin;
    for (int i = 0; i < std::min(2, rider.count); ++i) {
        const float gap = dot(ends[i] - origin, normal) - platform.radius - platform.skin - riderMargin;
        if (gap <= (platform.skin > 0 ? 0.0f : speculativeGap)) {
            manifold.points[manifold.count++] = {ends[i] - (riderMargin + 0.5f * gap) * normal, gap};
        }
    }
    return manifold;
}

} // namespace knack::inline KNACK_PORT::detail
