#pragma once

// What each port needs to define areaOf() for its engine's own kinds of shape.

#include "math/convex.hpp"

#include <knack/blast.hpp>

#include <algorithm>

namespace knack::inline KNACK_PORT::detail {

struct ConvexArea {
    static BlastArea of(const Convex& convex, Pose pose) {
        BlastArea area;
        area.kind_ = BlastArea::Kind::convex;
        area.reach_ = convex.radius;
        area.core_.fill({0, 0});
        std::copy_n(convex.vertices.begin(), convex.count, area.core_.begin());
        area.coreCount_ = convex.count;
        area.pose_ = pose;
        return area;
    }
};

} // namespace knack::inline KNACK_PORT::detail
