#include "math/separation.hpp"

#include <limits>

namespace knack::inline KNACK_PORT::detail {
namespace {

constexpr float unbounded = std::numeric_limits<float>::max();

/// The face of one core that has the other furthest in front of it.
struct BestFace {
    float gap = -unbounded;
    int face = 0;
    int vertex = 0; ///< The other core's vertex that is least far in front.
};

BestFace bestFace(const Convex& owner, const Convex& other) {
    BestFace best;
    for (int i = 0; owner.count > 1 && i < owner.count; ++i) {
        const int vertex = supportIndex(other, -owner.normals[i]);
        const float gap = dot(other.vertices[vertex] - owner.vertices[i], owner.normals[i]);
        if (gap > best.gap) {
            best = {gap, i, vertex};
        }
    }
    return best;
}

/// Where a point falls along a face: 0 at its start and 1 at its end.
float placeOnFace(const Convex& owner, int face, Vec2 point) {
    const Vec2 edge = owner.vertices[owner.next(face)] - owner.vertices[face];
    const float size = lengthSquared(edge);
    return size > 0 ? dot(point - owner.vertices[face], edge) / size : 0;
}

Separation reversed(const Separation& found) {
    return {found.distance, -found.normal, found.point + found.distance * found.normal};
}

/// The nearest that any vertex of `other` comes to the outline of `owner`'s core.
Separation nearestVertex(const Convex& owner, const Convex& other) {
    Separation nearest;
    float least = unbounded;
    bool withinFace = false;
    for (int face = 0; face < (owner.count == 2 ? 1 : owner.count); ++face) {
        for (int i = 0; i < other.count; ++i) {
            const float place = std::clamp(placeOnFace(owner, face, other.vertices[i]), 0.0f, 1.0f);
            const Vec2 point = lerp(owner.vertices[face], owner.vertices[owner.next(face)], place);
            const Vec2 offset = other.vertices[i] - point;
            if (lengthSquared(offset) < least) {
                least = lengthSquared(offset);
                withinFace = (place > 0 && place < 1) || least == 0;
                // A face's own normal stays exact however small the gap is.
                const Vec2 normal = dot(offset, owner.normals[face]) < 0 ? -owner.normals[face] : owner.normals[face];
                nearest = {0, withinFace ? normal : offset, point};
            }
        }
    }
    nearest.distance = std::sqrt(least);
    if (!withinFace) {
        nearest.normal = (1 / nearest.distance) * nearest.normal;
    }
    return nearest;
}

/// As separation(), for the cores, where `best` is `owner`'s face and no face of `other` parts them better.
Separation coreSeparation(const Convex& owner, const Convex& other, const BestFace& best) {
    if (owner.count > 1) {
        const Vec2 vertex = other.vertices[best.vertex];
        const float place = placeOnFace(owner, best.face, vertex);
        // Cores without area, lying on one line, have a gap of 0 to every face however far apart they are.
        const bool overlapping = best.gap < 0 || (best.gap == 0 && (owner.count > 2 || other.count > 2));
        if (overlapping || (place >= 0 && place <= 1)) {
            const Vec2 point =
                lerp(owner.vertices[best.face], owner.vertices[owner.next(best.face)], std::clamp(place, 0.0f, 1.0f));
            return {best.gap, owner.normals[best.face], point};
        }
    }
    const Separation one = nearestVertex(owner, other);
    if (other.count == 1) {
        return one;
    }
    const Separation two = nearestVertex(other, owner);
    return one.distance <= two.distance ? one : reversed(two);
}

/// Whether `line` is a segment that `other` can't be crossing, however rounding puts it on either side: a point, or a
/// segment beyond one of its ends.
bool cannotCross(const Convex& line, const Convex& other) {
    if (line.count != 2 || other.count > 2) {
        return false;
    }
    const Vec2 along = leftOf(line.normals[0]);
    const float radii = line.radius + other.radius;
    return other.count == 1 || std::max(gapAlong(line, other, along), gapAlong(line, other, -along)) + radii > 0;
}

} // namespace

Separation separation(const Convex& a, const Convex& b) {
    BestFace ofA = bestFace(a, b);
    BestFace ofB = bestFace(b, a);
    if (ofA.gap < 0 && ofB.gap < 0) {
        if (cannotCross(a, b)) {
            ofA.gap = 0;
        } else if (a.count == 1 && cannotCross(b, a)) {
            ofB.gap = 0;
        }
    }
    Separation found = ofA.gap >= ofB.gap ? coreSeparation(a, b, ofA) : reversed(coreSeparation(b, a, ofB));
    found.distance -= a.radius + b.radius;
    found.point += a.radius * found.normal;
    return found;
}

} // namespace knack::inline KNACK_PORT::detail
