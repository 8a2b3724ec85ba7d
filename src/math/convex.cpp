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

bool isConvex(std::span<const Vec2> points) {
    const std::size_t count = points.size();
    const float winding = count > 2 ? cross(points[1] - points[0], points[2] - points[1]) : 0;
    for (std::size_t face = 0; count > 2 && face < count; ++face) {
        const Vec2 edge = points[(face + 1) % count] - points[face];
        for (std::size_t i = 2; i < count; ++i) {
            if (!(std::copysign(1.0f, winding) * cross(edge, points[(face + i) % count] - points[face]) > 0)) {
                return false;
            }
        }
    }
    return true;
}

Convex polygon(std::span<const Vec2> points, float radius) {
    if (points.size() < 3) {
        return segment(points.front(), points.back(), radius);
    }
    Convex convex = disc({0, 0}, radius);
    convex.count = static_cast<int>(points.size());
    if (cross(points[1] - points[0], points[2] - points[1]) > 0) {
        std::copy(points.begin(), points.end(), convex.vertices.begin());
    } else {
        std::reverse_copy(points.begin(), points.end(), convex.vertices.begin());
    }
    for (int i = 0; i < convex.count; ++i) {
        convex.normals[i] = rightOf(unit(convex.vertices[convex.next(i)] - convex.vertices[i]));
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

Convex onScreen(const Convex& convex) {
    Convex seen = convex;
    if (yAxis() == YAxis::down) {
        for (int i = 0; i < convex.count; ++i) {
            seen.vertices[i] = onScreen(convex.vertices[convex.count - 1 - i]);
            seen.normals[i] = onScreen(convex.normals[convex.previous(convex.count - 1 - i)]);
        }
        seen.before = onScreen(convex.after);
        seen.after = onScreen(convex.before);
    }
    return seen;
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

Vec2 centroidOf(const Convex& convex) {
    Vec2 moment{0, 0};
    float area = 0;
    for (int i = 2; i < convex.count; ++i) {
        const Vec2 one = convex.vertices[i - 1] - convex.vertices[0];
        const Vec2 two = convex.vertices[i] - convex.vertices[0];
        moment += cross(one, two) * (one + two);
        area += cross(one, two);
    }
    return area > 0 ? convex.vertices[0] + (1 / (3 * area)) * moment : middleOf(convex);
}

float thinnessOf(const Convex& convex) {
    const Vec2 centroid = centroidOf(convex);
    float depth = 0;
    for (int i = 0; convex.count > 2 && i < convex.count; ++i) {
        const float belowFace = dot(convex.vertices[i] - centroid, convex.normals[i]);
        depth = i == 0 ? belowFace : std::min(depth, belowFace);
    }
    return depth + convex.radius;
}

bool isNearCorner(const Convex& convex, Vec2 point, float distance) {
    return convex.count > 1 && std::any_of(convex.vertices.begin(), convex.vertices.begin() + convex.count,
                                           [&](Vec2 vertex) { return length(vertex - point) < distance; });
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
