#pragma once

// Convex outlines of straight edges and arcs, which can be cut by lines and measured exactly.

#include "base/scratch_list.hpp"
#include "math/convex.hpp"

#include <optional>

namespace knack::inline KNACK_PORT::detail {

/// It ends where the next begins.
struct OutlineEdge {
    Vec2 from{0, 0};
    Vec2 centre{0, 0}; ///< Of an arc, which is at most a quarter turn.
    float radius = 0;  ///< 0 for a straight edge.
    bool isCut = false;
};

/// Anticlockwise.
using Outline = ScratchList<OutlineEdge>;

/// The points whose product with the unit `normal` is at most `offset`.
struct HalfPlane {
    Vec2 normal{0, 0};
    float offset = 0;
};

struct AreaMoment {
    float area = 0;
    Vec2 moment{0, 0}; ///< The area times its centroid.
};

/// A part of a line, as shares of its length.
struct LineSpan {
    float from = 0;
    float to = 1;
};

/// Calls `visit(edge, end)` for each edge.
template <typename Visit>
void forEachEdge(const Outline& outline, Visit&& visit) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
        visit(outline[i], outline[i + 1 < outline.size() ? i + 1 : 0].from);
    }
}

void traceOutline(const Convex& convex, Outline& out);
/// Replaces `out` with the part of an outline that is in a half-plane, which may be none.
void clipOutline(const Outline& outline, const HalfPlane& plane, Outline& out);
AreaMoment areaMomentOf(const Outline& outline);
/// The part of a line that is in a piece. A line of no length is wholly in or out.
std::optional<LineSpan> spanInside(const Convex& convex, Vec2 from, Vec2 to);

} // namespace knack::inline KNACK_PORT::detail
