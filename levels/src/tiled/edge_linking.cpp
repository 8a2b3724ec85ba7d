#include "tiled/tile_merger.hpp"

#include <algorithm>
#include <functional>
#include <numbers>
#include <tuple>

namespace knack::inline KNACK_PORT::levels::detail::tiled {
namespace {

/// Units. Cutting a slope along the grid rounds each crossing by less than this.
constexpr double roundingOfCuts = 1.5;

bool comesFirst(const DirectedEdge& a, const DirectedEdge& b) {
    return std::tie(a.from.y, a.from.x, a.to.y, a.to.x, a.kind) < std::tie(b.from.y, b.from.x, b.to.y, b.to.x, b.kind);
}

/// Edges sorted by where they start, each to be taken once.
class EdgeSet {
public:
    explicit EdgeSet(std::vector<DirectedEdge> edges) : edges_{std::move(edges)} {
        std::sort(edges_.begin(), edges_.end(), comesFirst);
        taken_.resize(edges_.size());
    }

    [[nodiscard]] std::size_t size() const { return edges_.size(); }
    [[nodiscard]] bool isTaken(std::size_t i) const { return taken_[i]; }
    const DirectedEdge& operator[](std::size_t i) const { return edges_[i]; }

    const DirectedEdge& take(std::size_t i) {
        taken_[i] = true;
        return edges_[i];
    }

    /// The range of indices of the edges that start at a point.
    [[nodiscard]] std::pair<std::size_t, std::size_t> leaving(Point p) const {
        const auto first = std::partition_point(edges_.begin(), edges_.end(), [&](const DirectedEdge& edge) {
            return std::tie(edge.from.y, edge.from.x) < std::tie(p.y, p.x);
        });
        const auto last = std::find_if(first, edges_.end(), [&](const DirectedEdge& edge) { return edge.from != p; });
        return {first - edges_.begin(), last - edges_.begin()};
    }

private:
    std::vector<DirectedEdge> edges_;
    std::vector<bool> taken_;
};

/// Radians to the left. Turning right round counts as the hardest turn to the right.
double leftTurn(const DirectedEdge& in, const DirectedEdge& out) {
    const Point a = in.to - in.from;
    const Point b = out.to - out.from;
    return cross(a, b) == 0 && dot(a, b) < 0 ? -std::numbers::pi : std::atan2(cross(a, b), dot(a, b));
}

/// Turning towards the solid keeps to the outline of one piece.
Loop followLoop(EdgeSet& set, std::size_t start) {
    Loop loop{set.take(start)};
    while (true) {
        std::size_t best = set.size();
        const auto [first, last] = set.leaving(loop.back().to);
        for (std::size_t i = first; i < last; ++i) {
            if ((!set.isTaken(i) || i == start) &&
                (best == set.size() || leftTurn(loop.back(), set[i]) > leftTurn(loop.back(), set[best]))) {
                best = i;
            }
        }
        if (best == start || best == set.size()) {
            return loop;
        }
        loop.push_back(set.take(best));
    }
}

/// The set holds each edge in both directions.
Outline followLine(EdgeSet& set, std::size_t next) {
    Outline line{set[next].from};
    while (!set.isTaken(next)) {
        const DirectedEdge& edge = set.take(next);
        line.push_back(edge.to);
        const auto [first, last] = set.leaving(edge.to);
        for (std::size_t i = first; i < last; ++i) {
            if (set[i].to == edge.from) {
                set.take(i);
            } else if (last - first == 2) {
                next = i;
            }
        }
    }
    return line;
}

} // namespace

std::vector<Loop> linkLoops(std::vector<DirectedEdge> edges) {
    EdgeSet set{std::move(edges)};
    std::vector<Loop> loops;
    for (std::size_t i = 0; i < set.size(); ++i) {
        if (!set.isTaken(i)) {
            loops.push_back(followLoop(set, i));
        }
    }
    return loops;
}

std::vector<Outline> linkLines(std::vector<DirectedEdge> edges) {
    std::erase_if(edges, [](const DirectedEdge& edge) { return edge.from == edge.to; });
    for (std::size_t i = edges.size(); i-- > 0;) {
        edges.push_back({edges[i].to, edges[i].from, edges[i].kind});
    }
    std::sort(edges.begin(), edges.end(), comesFirst);
    edges.erase(std::unique(edges.begin(), edges.end(), std::not_fn(comesFirst)), edges.end());

    EdgeSet set{std::move(edges)};
    std::vector<Outline> lines;
    for (const bool rings : {false, true}) {
        for (std::size_t i = 0; i < set.size(); ++i) {
            const auto [first, last] = set.leaving(set[i].from);
            if (!set.isTaken(i) && (rings || last - first != 2)) {
                lines.push_back(straightened(followLine(set, i)));
            }
        }
    }
    return lines;
}

Outline straightened(const Outline& line) {
    Outline kept;
    for (const Point p : line) {
        if (kept.size() >= 2) {
            const Point in = kept.back() - kept[kept.size() - 2];
            const Point out = p - kept.back();
            if (dot(in, out) > 0 && std::abs(cross(in, out)) <= roundingOfCuts * length(in + out)) {
                kept.pop_back();
            }
        }
        kept.push_back(p);
    }
    return kept;
}

} // namespace knack::inline KNACK_PORT::levels::detail::tiled
