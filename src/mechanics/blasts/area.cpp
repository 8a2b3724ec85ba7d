#include "mechanics/blasts/region.hpp"

namespace knack::inline KNACK_PORT {

using detail::AreaAccess;

BlastArea disc(float radius) {
    return AreaAccess::make(AreaAccess::Kind::disc, radius, {1, 0}, 0);
}

BlastArea cone(float radius, Vec2 direction, float angle) {
    return AreaAccess::make(AreaAccess::Kind::cone, radius, direction, angle);
}

BlastArea beam(float length, Vec2 direction, float width) {
    return AreaAccess::make(AreaAccess::Kind::beam, length, direction, width);
}

BlastArea areaOf(std::span<const Vec2> polygon, Pose pose) {
    return AreaAccess::make(polygon, pose);
}

} // namespace knack::inline KNACK_PORT
