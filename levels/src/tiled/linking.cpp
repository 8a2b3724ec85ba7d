#include "tiled/tile_merger.hpp"

#include <algorithm>
#include <functional>
#include <numbers>
#include <tuple>

namespace knack::inline KNACK_PORT::levels::detail::tiled {
namespace {

/// Units. Cutting a slope along the grid rounds each crossing by less than this.
constexpr double roundingOfCuts = 1.5;

bool comesFirst(const Stroke& a, const Stroke& b) {
    return std::tie(a.from.y, a.from.x, a.to.y, a.to.x, a.kind) < std::tie(b.from.y, b.from.x, b.to.y, b.to.x, b.kind);
}

/// Strokes sorted by where they start, each to be taken once.
class StrokeSet {
public:
    explicit StrokeSet(std::vector<Stroke> strokes) : strokes_{std::move(strokes)} {
        std::sort(strokes_.begin(), strokes_.end(), comesFirst);
        taken_.resize(strokes_.size());
    }

    [[nodiscard]] std::size_t size() const { return strokes_.size(); }
    [[nodiscard]] bool isTaken(std::size_t i) const { return taken_[i]; }
    const Stroke& operator[](std::size_t i) const { return strokes_[i]; }

    const Stroke& take(std::size_t i) {
        taken_[i] = true;
        return strokes_[i];
    }

    /// The range of indices of the strokes that start at a point.
    [[nodiscard]] std::pair<std::size_t, std::size_t> leaving(Point p) const {
        const auto first = std::partition_point(strokes_.begin(), strokes_.end(), [&](const Stroke& stroke) {
            return std::tie(stroke.from.y, stroke.from.x) < std::tie(p.y, p.x);
        });
        const auto last = std::find_if(first, strokes_.end(), [&](const Stroke& stroke) { return stroke.from != p; });
        return {first - strokes_.begin(), last - strokes_.begin()};
    }

private:
    std::vector<Stroke> strokes_;
    std::vector<bool> taken_;
};

/// Radians to the left. Turning right round counts as the hardest turn to the right.
double leftTurn(const Stroke& in, const Stroke& out) {
    const Point a = in.to - in.from;
    const Point b = out.to - out.from;
    return cross(a, b) == 0 && dot(a, b) < 0 ? -std::numbers::pi : std::atan2(cross(a, b), dot(a, b));
}

/// Turning towards the solid keeps to the outline of one piece.
Loop followLoop(StrokeSet& set, std::size_t start) {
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

/// The set holds each stroke in both directions.
Outline followLine(StrokeSet& set, std::size_t next) {
    Outline line{set[next].from};
    while (!set.isTaken(next)) {
        const Stroke& stroke = set.take(next);
        line.push_back(stroke.to);
        const auto [first, last] = set.leaving(stroke.to);
        for (std::size_t i = first; i < last; ++i) {
            if (set[i].to == stroke.from) {
                set.take(i);
            } else if (last - first == 2) {
                next = i;
            }
        }
    }
    return line;
}

} // namespace

std::vector<Loop> linkLoops(std::vector<Stroke> strokes) {
    StrokeSet set{std::move(strokes)};
    std::vector<Loop> loops;
    for (std::size_t i = 0; i < set.size(); ++i) {
        if (!set.isTaken(i)) {
            loops.push_back(followLoop(set, i));
        }
    }
    return loops;
}

std::vector<Outline> linkLines(std::vector<Stroke> strokes) {
    std::erase_if(strokes, [](const Stroke& stroke) { return stroke.from == stroke.to; });
    for (std::size_t i = strokes.size(); i-- > 0;) {
        strokes.push_back({strokes[i].to, strokes[i].from, strokes[i].kind});
    }
    std::sort(strokes.begin(), strokes.end(), comesFirst);
    strokes.erase(std::unique(strokes.begin(), strokes.end(), std::not_fn(comesFirst)), strokes.end());

    StrokeSet set{std::move(strokes)};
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
