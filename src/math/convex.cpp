#include "math/convex.hpp"

namespace knack::inline KNACK_PORT::detail {

Convex disc(Vec2 centre, float radius) {
    Convex convex;
    convex.count = 1;
    convex.vertices[0] = centre;
    convex.normals[0] = {0, 1};
    convex.radius = radius;
    return convex;
}

Convex segment(Vec2 from, Vec2 to, float radius) {
    const Vec2 normal = rightOf(unit(to - from));
    Convex convex = disc(from, radius);
    if (lengthSquared(normal) > 0) {
        convex.count = 2;
        convex.vertices[1] = to;
        convex.normals[0] = normal;
        convex.normals[1] = -normal;
    }
    return convex;
}

Convex transformed(const Convex& convex, const Transform& transform) {
    Convex moved = convex;
    for (int i = 0; i < convex.count; ++i) {
        moved.vertices[i] = toWorld(transform, convex.vertices[i]);
        moved.normals[i] = rotate(transform.q, convex.normals[i]);
    }
    if (convex.oneSided) {
        moved.before = toWorld(transform, convex.before);
        moved.after = toWorld(transform, convex.after);
    }
    return moved;
}

Box boundsOf(const Convex& convex) {
    Box box{convex.vertices[0], convex.vertices[0]};
    for (int i = 1; i < convex.count; ++i) {
        box = merged(box, {convex.vertices[i], convex.vertices[i]});
    }
    return grown(box, convex.radius);
}

Vec2 middleOf(const Convex& convex) {
    Vec2 sum{0, 0};
    for (int i = 0; i < convex.count; ++i) {
        sum += convex.vertices[i];
    }
    return (1 / static_cast<float>(convex.count)) * sum;
}

float coreReach(const Convex& convex, Vec2 centre) {
    float furthest = 0;
    for (int i = 0; i < convex.count; ++i) {
        furthest = std::max(furthest, lengthSquared(convex.vertices[i] - centre));
    }
    return std::sqrt(furthest);
}

int faceTowards(const Convex& convex, Vec2 direction) {
    int best = -1;
    for (int i = 0; i < convex.faceCount(); ++i) {
        if (best < 0 || dot(convex.normals[i], direction) > dot(convex.normals[best], direction)) {
            best = i;
        }
    }
    return best;
}

} // namespace knack::inline KNACK_PORT::detail
