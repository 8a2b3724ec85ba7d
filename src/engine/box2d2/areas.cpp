#include "engine/convex_area.hpp"
#include "engine/port.hpp"

#if KNACK_BOX2D == 24

namespace knack::inline KNACK_PORT {

BlastArea areaOf(const b2Shape& shape, Pose pose) {
    if (shape.m_type == b2Shape::e_chain) {
        const auto& chain = static_cast<const b2ChainShape&>(shape);
        return areaOf({chain.m_vertices, static_cast<std::size_t>(chain.m_count)}, pose);
    }
    return detail::ConvexArea::of(detail::port::convexOf(shape, 0), pose);
}

BlastArea areaOf(Shape shape, Pose pose) {
    return shape != nullptr && shape->GetShape() != nullptr ? areaOf(*shape->GetShape(), pose) : BlastArea{};
}

} // namespace knack::inline KNACK_PORT

#endif
