#include "math/surface_point.hpp"

#include "math/separation.hpp"

namespace knack::inline KNACK_PORT::detail {

Vec2 surfacePoint(const Convex& piece, const Transform& frame, Vec2 point, Vec2 normal) {
    const Vec2 local = toLocal(frame, point);
    if (piece.radius > 0 || piece.count == 1) {
        const Separation gap = separation(piece, disc(local));
        return point + std::max(0.0f, -gap.distance) * rotate(frame.q, gap.normal);
    }
    const int face = faceTowards(piece, unrotate(frame.q, normal));
    const float height = dot(local - piece.vertices[face], piece.normals[face]);
    const float wanted = piece.count == 2 ? std::max(sideMargin(point), sideMargin(local)) : 0;
    return point + std::max(0.0f, wanted - height) * rotate(frame.q, piece.normals[face]);
}

} // namespace knack::inline KNACK_PORT::detail
