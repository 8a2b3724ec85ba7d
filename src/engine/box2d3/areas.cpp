#include "engine/convex_area.hpp"
#include "engine/port.hpp"

#if KNACK_BOX2D != 24

namespace knack::inline KNACK_PORT {

BlastArea areaOf(const b2Circle& circle, Pose pose) {
    return detail::ConvexArea::of(detail::disc(circle.center, circle.radius), pose);
}

BlastArea areaOf(const b2Capsule& capsule, Pose pose) {
    detail::Convex convex = detail::disc(capsule.center1, capsule.radius);
    convex.vertices[convex.count++] = capsule.center2;
    return detail::ConvexArea::of(convex, pose);
}

BlastArea areaOf(const b2Polygon& polygon, Pose pose) {
    const bool whole = polygon.count > 0 && polygon.count <= detail::maxVertices;
    return whole ? detail::ConvexArea::of(detail::port::convexOf(polygon), pose) : BlastArea{};
}

BlastArea areaOf(Shape shape, Pose pose) {
    return b2Shape_IsValid(shape) ? detail::ConvexArea::of(detail::port::convexOf({shape, 0}), pose) : BlastArea{};
}

} // namespace knack::inline KNACK_PORT

#endif
