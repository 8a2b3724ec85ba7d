#include "geometry/outline.hpp"

#include <algorithm>
#include <numeric>

namespace knack::inline KNACK_PORT::levels::detail {
namespace {

/// Metres. A corner this near the line through its neighbours is straight: it is about a float's rounding at 100 m.
constexpr double straightness = 1e-5;

bool isNeedless(Point before, Point corner, Point after) {
    const double longest = std::max({length(after - before), length(corner - before), length(after - corner)});
    return std::abs(cross(corner - before, after - before)) <= straightness * longest ||
           length(corner - before) < shortestSide;
}

bool segmentsMeet(Point a, Point b, Point c, Point d) {
    const auto overlap = [](double p, double q, double r, double s) {
        return std::max(p, q) >= std::min(r, s) && std::max(r, s) >= std::min(p, q);
    };
    return overlap(a.y, b.y, c.y, d.y) && overlap(a.x, b.x, c.x, d.x) &&
           cross(b - a, c - a) * cross(b - a, d - a) <= 0 && cross(d - c, a - c) * cross(d - c, b - c) <= 0;
}

} // namespace

Moments momentsOf(const Outline& outline) {
    Moments moments;
    for (std::size_t i = 1; i + 1 < outline.size(); ++i) {
        const Point a = outline[0];
        const Point b = outline[i];
        const Point c = outline[i + 1];
        const Point sum = a + b + c;
        const double meanSquare = (dot(a, a) + dot(b, b) + dot(c, c) + dot(sum, sum)) / 12;
        moments.add({1, 1.0 / 3 * sum, meanSquare}, cross(b - a, c - a) / 2);
    }
    return moments;
}

Outline welded(const Outline& points, double distance, bool closed) {
    Outline kept;
    for (const Point p : points) {
        if (kept.empty() || length(p - kept.back()) >= distance) {
            kept.push_back(p);
        }
    }
    while (closed && kept.size() > 1 && length(kept.back() - kept.front()) < distance) {
        kept.pop_back();
    }
    return kept;
}

Outline simplified(const Outline& outline) {
    Outline kept;
    for (const Point p : outline) {
        while (kept.size() >= 2 && isNeedless(kept[kept.size() - 2], kept.back(), p)) {
            kept.pop_back();
        }
        kept.push_back(p);
    }
    // The same again where the end meets the start.
    std::size_t first = 0;
    while (kept.size() >= first + 3) {
        if (isNeedless(kept[kept.size() - 2], kept.back(), kept[first]) ||
            length(kept[first] - kept.back()) < shortestSide) {
            kept.pop_back();
        } else if (isNeedless(kept.back(), kept[first], kept[first + 1])) {
            ++first;
        } else {
            break;
        }
    }
    kept.erase(kept.begin(), kept.begin() + static_cast<std::ptrdiff_t>(first));
    const double area = momentsOf(kept).area;
    if (std::abs(area) < smallestSize * smallestSize) {
        return {};
    }
    if (area < 0) {
        std::reverse(kept.begin(), kept.end());
    }
    return kept;
}

bool isStraight(const Outline& points) {
    Point longest;
    for (const Point p : points) {
        longest = length(p - points[0]) > length(longest) ? p - points[0] : longest;
    }
    return std::all_of(points.begin(), points.end(), [&](Point p) {
        return std::abs(cross(longest, p - points[0])) <= shortestSegment * length(longest);
    });
}

bool meetsItself(const Outline& outline) {
    const std::size_t count = outline.size();
    const auto end = [&](std::size_t side) { return outline[(side + 1) % count]; };
    const auto left = [&](std::size_t side) { return std::min(outline[side].x, end(side).x); };
    std::vector<std::size_t> sides(count);
    std::iota(sides.begin(), sides.end(), 0);
    std::sort(sides.begin(), sides.end(), [&](std::size_t a, std::size_t b) { return left(a) < left(b); });
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t a = sides[i];
        const double right = std::max(outline[a].x, end(a).x);
        for (std::size_t j = i + 1; j < count && left(sides[j]) <= right; ++j) {
            const std::size_t b = sides[j];
            const bool neighbours = (a + 1) % count == b || (b + 1) % count == a;
            if (!neighbours && segmentsMeet(outline[a], end(a), outline[b], end(b))) {
                return true;
            }
        }
    }
    return false;
}

} // namespace knack::inline KNACK_PORT::levels::detail
