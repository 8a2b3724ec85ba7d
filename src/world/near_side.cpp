#include "world/near_side.hpp"

#include "math/surface_point.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// How far beyond a line a point is still brought back, in metres: the range of the engines' contacts.
constexpr Metres deepestBeyond{0.02f};
/// Clearing one line of a corner may bring the point nearer to the other.
constexpr int mostClearings = 4;

/// The move that puts `point` sideMargin() clear of a line, on the side of `from`. Both are in the line's frame.
Vec2 moveClearOf(const Convex& line, Vec2 from, Vec2 point, float margin) {
    const Vec2 start = line.vertices[0];
    const Vec2 normal = std::copysign(1.0f, dot(from - start, line.normals[0])) * line.normals[0];
    const float fromHeight = dot(from - start, normal);
    const float height = dot(point - start, normal);
    if (height > margin / 2 || height < -deepestBeyond || fromHeight < margin) {
        return {0, 0};
    }
    // Going back the way it came crosses no other line.
    const Vec2 back = (std::max(0.0f, -height) / (fromHeight - height)) * (from - point);
    const Vec2 span = line.vertices[1] - start;
    const float along = dot(point + back - start, unit(span));
    const bool meets = along > -margin && along < length(span) + margin;
    return meets ? back + (margin - std::max(0.0f, height)) * normal : Vec2{0, 0};
}

} // namespace

Vec2 onNearSide(World world, Vec2 from, Vec2 point) {
    for (int round = 0; round < mostClearings; ++round) {
        // The longest move goes first, so that the order in which the engine finds the lines has no say.
        Vec2 longest{0, 0};
        port::query(world, grown({point, point}, deepestBeyond), [&](Part part) {
            const Convex line = port::convexOf(part);
            if (line.isLine() && !port::isSensor(part.shape)) {
                const Transform frame = frameOf(part);
                const Vec2 local = toLocal(frame, point);
                const float margin = std::max(sideMargin(point), sideMargin(local));
                const Vec2 move = rotate(frame.q, moveClearOf(line, toLocal(frame, from), local, margin));
                longest = lengthSquared(move) > lengthSquared(longest) ? move : longest;
            }
            return true;
        });
        if (longest == Vec2{0, 0}) {
            break;
        }
        point += longest;
    }
    return point;
}

} // namespace knack::inline KNACK_PORT::detail
