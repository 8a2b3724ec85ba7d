#include "mechanics/blasts/view.hpp"

namespace knack::inline KNACK_PORT::detail::blast {
namespace {

struct Intersection {
    std::array<Vec2d, 2> points{};
    int count = 0;
};

Intersection linesMeet(const Curve& first, const Curve& second) {
    const Vec2d along = first.b - first.a;
    const Vec2d other = second.b - second.a;
    const double sine = cross(along, other);
    return sine == 0 ? Intersection{} : Intersection{{first.a + (cross(second.a - first.a, other) / sine) * along}, 1};
}

Intersection lineMeetsCircle(Vec2d through, Vec2d along, const Curve& circle) {
    const Vec2d toCentre = circle.a - through;
    const double aside = cross(along, toCentre);
    const double squaredHalfChord = circle.radius * circle.radius * lengthSquared(along) - aside * aside;
    if (squaredHalfChord <= 0) {
        return {};
    }
    const Vec2d step = (1 / lengthSquared(along)) * along;
    const double halfChord = std::sqrt(squaredHalfChord);
    const double middle = dot(along, toCentre);
    return {{through + (middle - halfChord) * step, through + (middle + halfChord) * step}, 2};
}

/// Two circles meet on the line whose points have the same power with respect to both.
Intersection circlesMeet(const Curve& first, const Curve& second) {
    const Vec2d between = second.a - first.a;
    if (lengthSquared(between) == 0) {
        return {};
    }
    const double share =
        0.5 + 0.5 * (first.radius * first.radius - second.radius * second.radius) / lengthSquared(between);
    return lineMeetsCircle(first.a + share * between, leftOf(between), first);
}

Intersection intersectionOf(const Curve& first, const Curve& second) {
    if (first.isLine()) {
        return second.isLine() ? linesMeet(first, second) : lineMeetsCircle(first.a, first.b - first.a, second);
    }
    return second.isLine() ? lineMeetsCircle(second.a, second.b - second.a, first) : circlesMeet(first, second);
}

} // namespace

Crossings crossingsOf(const View& view, const Curve& first, const Curve& second, Range range) {
    const Intersection intersection = intersectionOf(first, second);
    Crossings crossings;
    for (int i = 0; i < intersection.count; ++i) {
        if (const double key = view.keyOf(intersection.points[i]); range.holds(key)) {
            crossings.keys[crossings.count++] = key;
        }
    }
    if (crossings.count == 2 && crossings.keys[0] > crossings.keys[1]) {
        std::swap(crossings.keys[0], crossings.keys[1]);
    }
    return crossings;
}

} // namespace knack::inline KNACK_PORT::detail::blast
