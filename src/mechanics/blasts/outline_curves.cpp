#include "mechanics/blasts/outline_curves.hpp"

#include <bit>
#include <optional>

namespace knack::inline KNACK_PORT::detail::blast {
namespace {

enum class Faces { front, both };

/// The normals of a circle where rays graze it, the one with the lower key first. None if it holds the origin.
std::optional<std::array<Vec2d, 2>> grazingNormals(const View& view, Vec2d centre, double radius) {
    if (view.parallel) {
        return {{{{0, -1}, {0, 1}}}};
    }
    const double squaredTangent = lengthSquared(centre) - radius * radius;
    if (squaredTangent <= 0) {
        return std::nullopt;
    }
    const Vec2d scaled = (1 / lengthSquared(centre)) * centre;
    const Vec2d aside = std::sqrt(squaredTangent) * leftOf(scaled);
    return {{-radius * scaled - aside, -radius * scaled + aside}};
}

/// Appends the arc between two normals, anticlockwise about the centre. It must be all near side or all far side.
void traceSimpleArc(const View& view, Vec2d centre, double radius, Vec2d from, Vec2d to, Faces faces, Curves& out) {
    const Vec2d normal = unit(from + to);
    const double facing = view.parallel ? normal.x : dot(normal, centre) + radius;
    const double first = view.keyOf(centre + radius * from);
    const double last = view.keyOf(centre + radius * to);
    if (facing < 0) {
        addCurve(view, {{last, first}, centre, centre, radius}, out);
    } else if (faces == Faces::both) {
        addCurve(view, {{first, last}, centre, centre, -radius}, out);
    }
}

/// Appends the arc between two normals that are at most half a turn apart, anticlockwise about the centre.
void traceArc(const View& view, Vec2d centre, double radius, Vec2d from, Vec2d to, Faces faces, Curves& out) {
    const auto grazing = grazingNormals(view, centre, radius);
    const std::array<Vec2d, 3> cuts{leftOf(from), grazing ? (*grazing)[0] : from, grazing ? (*grazing)[1] : from};
    for (std::size_t piece = 0; piece <= cuts.size(); ++piece) {
        std::optional<Vec2d> next;
        for (const Vec2d cut : cuts) {
            if (cross(from, cut) > 0 && cross(cut, next.value_or(to)) > 0) {
                next = cut;
            }
        }
        traceSimpleArc(view, centre, radius, from, next.value_or(to), faces, out);
        if (!next) {
            return;
        }
        from = *next;
    }
}

/// Any solid, face by face and corner by corner. It goes clockwise, so that the front's keys rise.
void traceAround(const View& view, const Solid& solid, Faces faces, Curves& out) {
    const double radius = solid.radius;
    if (solid.count == 1) {
        traceArc(view, solid.core[0], radius, {0, 1}, {0, -1}, faces, out);
        traceArc(view, solid.core[0], radius, {0, -1}, {0, 1}, faces, out);
        return;
    }
    const auto corner = [&](int i) { return solid.core[(i + solid.count) % solid.count]; };
    const auto normalAfter = [&](int i) { return unit(leftOf(corner(i) - corner(i + 1))); };
    for (int i = solid.count - 1; i >= 0; --i) {
        const Vec2d normal = radius > 0 ? normalAfter(i) : Vec2d{0, 0};
        const Vec2d from = corner(i + 1) + radius * normal;
        const Vec2d to = corner(i) + radius * normal;
        if (faces == Faces::both || view.turn(from, to) > 0) {
            traceLine(view, from, to, out);
        }
        if (radius > 0) {
            traceArc(view, corner(i), radius, normalAfter(i - 1), normal, faces, out);
        }
    }
}

double traceCircleFront(const View& view, Vec2d centre, double radius, Curves& out) {
    const auto grazing = grazingNormals(view, centre, radius);
    if (!grazing || radius <= 0) {
        return 0;
    }
    const Vec2d first = centre + radius * (*grazing)[0];
    const Vec2d last = centre + radius * (*grazing)[1];
    addCurve(view, {{view.keyOf(first), view.keyOf(last)}, centre, centre, radius}, out);
    return view.depthOf(first);
}

double tracePolygonFront(const View& view, const Solid& solid, Curves& out) {
    // Bit i is set if the face that ends at corner i looks towards the origin.
    unsigned facing = 0;
    for (int i = 0, before = solid.count - 1; i < solid.count; before = i++) {
        facing |= static_cast<unsigned>(view.turn(solid.core[i], solid.core[before]) > 0) << i;
    }
    facing &= solid.oneSided ? 2U : ~0U;
    const unsigned lastOfRun = facing & ~((facing >> 1) | (facing << solid.count >> 1));
    if (lastOfRun == 0) {
        return 0;
    }
    int corner = std::countr_zero(lastOfRun);
    double key = view.keyOf(solid.core[corner]);
    double furthest = view.rankOf(solid.core[corner]);
    for (int left = std::popcount(facing); left > 0; --left) {
        const int next = corner > 0 ? corner - 1 : solid.count - 1;
        const double nextKey = view.keyOf(solid.core[next]);
        addCurve(view, {{key, nextKey}, solid.core[corner], solid.core[next], 0}, out);
        corner = next;
        key = nextKey;
    }
    return std::sqrt(std::max({0.0, furthest, view.rankOf(solid.core[corner])}));
}

} // namespace

Vec2d Solid::middle() const {
    Vec2d sum{0, 0};
    for (int i = 0; i < count; ++i) {
        sum = sum + core[i];
    }
    return (1.0 / count) * sum;
}

void addWrappedCurve(const Curve& curve, Curves& out) {
    for (const Range half : {Range{curve.keys.begin, wholeTurn.end}, Range{wholeTurn.begin, curve.keys.end}}) {
        if (!half.empty()) {
            out.push_back({half, curve.a, curve.b, curve.radius});
        }
    }
}

void traceLine(const View& view, Vec2d from, Vec2d to, Curves& out) {
    const double turn = view.turn(from, to);
    if (turn < 0) {
        std::swap(from, to);
    }
    if (turn != 0) {
        addCurve(view, {{view.keyOf(from), view.keyOf(to)}, from, to, 0}, out);
    }
}

double traceFront(const View& view, const Solid& solid, Curves& out) {
    if (solid.count == 1) {
        return traceCircleFront(view, solid.core[0], solid.radius, out);
    }
    if (solid.radius == 0) {
        return tracePolygonFront(view, solid, out);
    }
    traceAround(view, solid, Faces::front, out);
    double furthest = 0;
    for (int i = 0; i < solid.count; ++i) {
        furthest = std::max(furthest, view.depthOf(solid.core[i]));
    }
    return furthest + solid.radius;
}

void traceWhole(const View& view, const Solid& solid, Curves& out) {
    traceAround(view, solid, Faces::both, out);
}

bool isInside(const View& view, std::span<const Curve> outline, double key, double rank) {
    bool inside = false;
    for (const Curve& edge : outline) {
        inside ^= edge.keys.begin <= key && key < edge.keys.end && view.rankOn(edge, key) > rank;
    }
    return inside;
}

void clipInside(const View& view, const Curve& curve, std::span<const Curve> outline, std::vector<double>& cuts,
                Curves& out) {
    cuts.clear();
    for (const Curve& edge : outline) {
        if (const Range shared = edge.keys.within(curve.keys); !shared.empty()) {
            cuts.push_back(shared.begin);
            splitAtCrossings(view, curve, edge, shared, [&](Range part) { cuts.push_back(part.end); });
        }
    }
    std::sort(cuts.begin(), cuts.end());
    const std::size_t first = out.size();
    for (std::size_t i = 1; i < cuts.size(); ++i) {
        const Range part{cuts[i - 1], cuts[i]};
        if (part.empty() || !isInside(view, outline, part.probe(), view.rankOn(curve, part.probe()))) {
            continue;
        }
        if (out.size() > first && out.back().keys.end == part.begin) {
            out.back().keys.end = part.end;
        } else {
            out.push_back({part, curve.a, curve.b, curve.radius});
        }
    }
}

} // namespace knack::inline KNACK_PORT::detail::blast
