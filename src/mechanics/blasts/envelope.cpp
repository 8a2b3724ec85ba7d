#include "mechanics/blasts/envelope.hpp"

#include "base/assert.hpp"

#include <limits>

namespace knack::inline KNACK_PORT::detail::blast {

bool OccluderSet::restsBehind(const Front& front, const Front& wall) const {
    const Curve& line = curves[wall.firstCurve];
    if (front.thin || cross(line.b - line.a, front.middle - line.a) >= 0) {
        return false;
    }
    const Vec2d towardsOrigin = unit(leftOf(line.b - line.a));
    double through = 0;
    for (Index i = front.firstCurve; i <= front.lastCurve; ++i) {
        const Curve& curve = curves[i];
        const double nearest = std::max(dot(towardsOrigin, curve.a - line.a), dot(towardsOrigin, curve.b - line.a));
        through = std::max(through, nearest + curve.radius);
    }
    return through < restingDepth;
}

void Envelope::reset(Range keys, std::span<const Range> directions, double reach, std::size_t expected) {

    constexpr float nowhere = std::numeric_limits<float>::lowest();
    const std::size_t cellCount = std::min(expected + 1, mostCells);
    keys_ = keys;
    cellsPerKey_ = static_cast<double>(cellCount) / keys.width();
    cells_.assign(cellCount + 1, 0);
    nodes_.assign({{keys.begin, 1, Span::outside, nowhere}, {keys.end, 1, Span::outside, nowhere}});
    for (const Range range : directions) {
        claim(find(range.begin), range, Span::open, static_cast<float>(reach));
    }
}

void Envelope::expect(std::size_t fronts) {
    const std::size_t cellCount = std::min(fronts, mostCells);
    if (cellCount < 2 * cells_.size()) {
        return;
    }
    cellsPerKey_ = static_cast<double>(cellCount) / keys_.width();
    cells_.assign(cellCount + 1, 0);
    for (Index node = 0; nodes_[node].next != node; node = nodes_[node].next) {
        pointCellsAt(node);
    }
}

inline void Envelope::pointCellsAt(Index node) {
    const Index last = cellOf(nodes_[nodes_[node].next].begin);
    std::fill(cells_.begin() + cellOf(nodes_[node].begin) + 1, cells_.begin() + last + 1, node);
}

inline Index Envelope::find(double key) const {
    KNACK_ASSERT(keys_.begin <= key && key < keys_.end);
    Index node = cells_[cellOf(key)];
    while (nodes_[nodes_[node].next].begin <= key) {
        node = nodes_[node].next;
    }
    return node;
}

inline Index Envelope::split(Index node, double key) {
    const Index rest = sizeOf(nodes_);
    const Node whole = nodes_[node];
    nodes_.emplace_back() = {key, whole.next, whole.front, whole.furthest};
    nodes_[node].next = rest;
    pointCellsAt(rest);
    return rest;
}

inline Index Envelope::claim(Index node, Range range, Index front, float furthest) {
    if (range.end < nodes_[nodes_[node].next].begin) {
        split(node, range.end);
    }
    if (range.begin > nodes_[node].begin) {
        node = split(node, range.begin);
    }
    nodes_[node].front = front;
    nodes_[node].furthest = furthest;
    return node;
}

void Envelope::insert(const OccluderSet& occluders, Index front) {
    const Front& mine = occluders.fronts[front];
    const Range range = mine.keys.within(keys_);
    if (range.empty()) {
        return;
    }
    for (Index node = find(range.begin); nodes_[node].begin < range.end;) {
        const Node held = nodes_[node];
        if (mine.nearest < held.furthest) {
            const Range shared = range.within({held.begin, nodes_[held.next].begin});
            const float furthest = std::min(mine.furthest, held.furthest);
            if (held.front == Span::open) {
                claim(node, shared, front, furthest);
            } else {
                occluders.whereHiding(mine, occluders.fronts[held.front], shared, [&](Range part) {
                    if (!part.empty()) {
                        node = nodes_[claim(node, part, front, furthest)].next;
                    }
                });
            }
        }
        node = held.next;
    }
}

bool Envelope::hides(Range range, float depth) const {
    range = range.within(keys_);
    if (range.empty()) {
        return true;
    }
    for (Index node = find(range.begin); nodes_[node].begin < range.end; node = nodes_[node].next) {
        if (depth < nodes_[node].furthest) {
            return false;
        }
    }
    return true;
}

void Envelope::list(std::vector<Span>& out) const {
    out.clear();
    for (Index node = 0; nodes_[node].next != node; node = nodes_[node].next) {
        const double end = nodes_[nodes_[node].next].begin;
        if (!out.empty() && out.back().front == nodes_[node].front) {
            out.back().keys.end = end;
        } else {
            out.emplace_back() = {{nodes_[node].begin, end}, nodes_[node].front};
        }
    }
}

} // namespace knack::inline KNACK_PORT::detail::blast
