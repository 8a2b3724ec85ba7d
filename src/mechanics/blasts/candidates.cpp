#include "mechanics/blasts/candidates.hpp"

#include "mechanics/blasts/envelope.hpp"

namespace knack::inline KNACK_PORT::detail::blast {
namespace {

constexpr Index laneCount = 4;

/// Four boxes, measured from the origin.
struct Boxes {
    Float4 left;
    Float4 bottom;
    Float4 right;
    Float4 top;
};

struct Places {
    Float4 nearest;
    Float4 firstKey;
    Float4 lastKey;
};

Float4 bearingsOf(Float4 x, Float4 y) {
    constexpr float notZero = 1e-30f;
    return withSignOf(1.0f - x / (magnitudeOf(x) + magnitudeOf(y) + notZero), y);
}

Places radialPlaces(const Boxes& boxes) {
    constexpr float rounding = 1e-6f;
    const Float4 gapX = greater(greater(boxes.left, 0.0f - boxes.right), 0.0f);
    const Float4 gapY = greater(greater(boxes.bottom, 0.0f - boxes.top), 0.0f);
    const Float4 a = bearingsOf(boxes.left, boxes.bottom);
    const Float4 b = bearingsOf(boxes.right, boxes.bottom);
    const Float4 c = bearingsOf(boxes.left, boxes.top);
    const Float4 d = bearingsOf(boxes.right, boxes.top);
    const Float4 first = lesser(lesser(a, b), lesser(c, d)) - rounding;
    const Float4 last = greater(greater(a, b), greater(c, d)) + rounding;
    // Corners that are over half a turn apart lie on both sides of where the keys wrap, so every key is taken in.
    const Float4 wrapping = greater(withSignOf(2.0f, last - first - 2.0f), 0.0f);
    return {rootOf(gapX * gapX + gapY * gapY), first - wrapping, last + wrapping};
}

Places parallelPlaces(const Boxes& boxes, Vec2 axis, float reach) {
    const Float4 x = 0.5f * (boxes.left + boxes.right);
    const Float4 y = 0.5f * (boxes.bottom + boxes.top);
    const Float4 ahead = x * axis.x + y * axis.y;
    const Float4 aside = y * axis.x - x * axis.y;
    const Float4 halfAhead = (boxes.right - x) * std::abs(axis.x) + (boxes.top - y) * std::abs(axis.y);
    const Float4 halfAside = (boxes.right - x) * std::abs(axis.y) + (boxes.top - y) * std::abs(axis.x);
    // What lies wholly behind the start is put out of reach.
    const Float4 ifBehind = withSignOf(reach, 0.0f - (ahead + halfAhead));
    return {greater(ahead - halfAhead, ifBehind), aside - halfAside, aside + halfAside};
}

} // namespace

bool Candidates::gather(World world, const Box& box, std::size_t most) {
    port::query(world, box, [this, most](Part part) {
        parts_.push_back(part);
        return parts_.size() <= most;
    });
    return parts_.size() <= most;
}

std::span<const Candidate> Candidates::sort(const View& view, float reach) {
    const Index count = sizeOf(parts_);
    const Vec2 origin = narrowed(view.origin);
    placed_.resize(std::max<std::size_t>(placed_.size(), count + 1));
    Index kept = 0;
    for (Index first = 0; first < count; first += laneCount) {
        const auto boxAt = [&](Index lane) { return port::boxOf(parts_[std::min(first + lane, count - 1)]); };
        const std::array<Box, laneCount> four{boxAt(0), boxAt(1), boxAt(2), boxAt(3)};
        const auto side = [&](Vec2 Box::* corner, float Vec2::* axis) {
            return Float4{four[0].*corner.*axis, four[1].*corner.*axis, four[2].*corner.*axis, four[3].*corner.*axis} -
                   origin.*axis;
        };
        // The margin covers rounding, and lets an edge hide what has sunk into it.
        const float margin = restingDepth;
        const Boxes boxes{side(&Box::lower, &Vec2::x) - margin, side(&Box::lower, &Vec2::y) - margin,
                          side(&Box::upper, &Vec2::x) + margin, side(&Box::upper, &Vec2::y) + margin};
        const Places places = view.parallel ? parallelPlaces(boxes, narrowed(view.axis), reach) : radialPlaces(boxes);
        const auto nearest = places.nearest.floats();
        const auto firstKey = places.firstKey.floats();
        const auto lastKey = places.lastKey.floats();
        for (Index lane = 0; lane < std::min(laneCount, count - first); ++lane) {
            placed_[kept] = {parts_[first + lane], nearest[lane], firstKey[lane], lastKey[lane]};
            kept += nearest[lane] < reach ? 1 : 0;
        }
    }
    const std::vector<Index>& order = nearestFirst_.sort(kept, reach, [this](Index i) { return placed_[i].nearest; });
    sorted_.resize(std::max<std::size_t>(sorted_.size(), kept));
    std::transform(order.begin(), order.end(), sorted_.begin(), [this](Index i) { return placed_[i]; });
    return {sorted_.data(), kept};
}

} // namespace knack::inline KNACK_PORT::detail::blast
