#include "math/outline.hpp"

#include <utility>

namespace knack::inline KNACK_PORT::detail {
namespace {

/// Keeps the edges of an outline that are on one side of a line.
struct OutlineClipper {
    HalfPlane plane;
    Outline& kept;

    /// The edge must cross the line at most once.
    void addSimple(const OutlineEdge& edge, Vec2 from, Vec2 end) const {
        const float before = dot(plane.normal, from) - plane.offset;
        const float after = dot(plane.normal, end) - plane.offset;
        if (before < 0) {
            kept.add({from, edge.centre, edge.radius, edge.isCut});
        }
        if ((before < 0) == (after < 0)) {
            return;
        }
        Vec2 crossing = lerp(from, end, before / (before - after));
        if (edge.radius > 0) {
            const float level = plane.offset - dot(plane.normal, edge.centre);
            const float aside = std::sqrt(std::max(0.0f, (edge.radius - level) * (edge.radius + level)));
            crossing = edge.centre + level * plane.normal + (before < 0 ? -aside : aside) * leftOf(plane.normal);
        }
        kept.add({crossing, edge.centre, before < 0 ? 0 : edge.radius, before < 0 || edge.isCut});
    }

    // An arc that turns back from the line is halved at its turning point.
    void add(const OutlineEdge& edge, Vec2 end) const {
        Vec2 from = edge.from;
        if (edge.radius > 0 && std::abs(plane.offset - dot(plane.normal, edge.centre)) < edge.radius) {
            const Vec2 first = edge.from - edge.centre;
            const Vec2 last = end - edge.centre;
            if (cross(first, plane.normal) * cross(last, plane.normal) < 0) {
                const Vec2 turn =
                    edge.centre + std::copysign(edge.radius, dot(first + last, plane.normal)) * plane.normal;
                addSimple(edge, std::exchange(from, turn), turn);
            }
        }
        addSimple(edge, from, end);
    }
};

/// Shortens a span to the part that is behind a line through `point`. `normal` may have any length.
void keepBehind(LineSpan& span, Vec2 point, Vec2 normal, Vec2 from, Vec2 path) {
    const float room = dot(normal, point - from);
    const float rate = dot(normal, path);
    if (rate > 0 && room < rate * span.to) {
        span.to = room / rate;
    } else if (rate < 0 && room < rate * span.from) {
        span.from = room / rate;
    } else if (rate == 0 && room < 0) {
        span.to = -1;
    }
}

LineSpan spanInDisc(Vec2 centre, float radius, Vec2 from, Vec2 path) {
    const Vec2 offset = centre - from;
    if (std::max(lengthSquared(offset), lengthSquared(offset - path)) <= radius * radius) {
        return {0, 1};
    }
    const float size = lengthSquared(path);
    const float square = radius * radius * size - cross(path, offset) * cross(path, offset);
    if (square <= 0) {
        return {1, 0};
    }
    return {std::max(0.0f, (dot(offset, path) - std::sqrt(square)) / size),
            std::min(1.0f, (dot(offset, path) + std::sqrt(square)) / size)};
}

} // namespace

void traceOutline(const Convex& convex, Outline& out) {
    out.clear();
    const float radius = convex.radius;
    for (int i = 0; i < convex.count; ++i) {
        const Vec2 corner = convex.vertices[i];
        const auto addArc = [&](Vec2 normal) { out.add({corner + radius * normal, corner, radius}); };
        if (convex.count == 1) {
            for (const Vec2 normal : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
                addArc(normal);
            }
            return;
        }
        if (const Vec2 before = convex.normals[convex.previous(i)]; radius > 0) {
            addArc(before);
            if (dot(before, convex.normals[i]) < 0) {
                addArc(leftOf(before));
            }
        }
        out.add({corner + radius * convex.normals[i]});
    }
}

void clipOutline(const Outline& outline, const HalfPlane& plane, Outline& out) {
    out.clear();
    const OutlineClipper clipper{plane, out};
    forEachEdge(outline, [&](const OutlineEdge& edge, Vec2 end) { clipper.add(edge, end); });
}

// It is a fan of triangles, and a circular segment on each arc's chord. About the circle's centre, a segment's moment
// is the cube of its chord over 12.
AreaMoment areaMomentOf(const Outline& outline) {
    AreaMoment sum;
    forEachEdge(outline, [&](const OutlineEdge& edge, Vec2 end) {
        const Vec2 apex = outline[0].from;
        const float triangle = cross(edge.from - apex, end - apex) / 2;
        sum.area += triangle;
        sum.moment += (triangle * (1.0f / 3)) * (apex + edge.from + end);
        if (edge.radius > 0) {
            const Vec2 chord = end - edge.from;
            const double halfChord = length(chord) / (2.0 * edge.radius);
            const double height = std::sqrt(std::max(0.0, 1 - halfChord * halfChord));
            const float bulge =
                edge.radius * edge.radius * static_cast<float>(portable::atan2(halfChord, height) - halfChord * height);
            sum.area += bulge;
            sum.moment += bulge * edge.centre + (lengthSquared(chord) / 12) * rightOf(chord);
        }
    });
    return sum;
}

// A rounded piece is the discs at its corners, and the polygon that the chords of its arcs leave.
std::optional<LineSpan> spanInside(const Convex& convex, Vec2 from, Vec2 to) {
    const Vec2 path = to - from;
    LineSpan span = convex.count > 1 ? LineSpan{0, 1} : LineSpan{1, 0};
    for (int i = 0; i < convex.faceCount() && span.from < span.to; ++i) {
        const Vec2 point = convex.vertices[i] + convex.radius * convex.normals[i];
        keepBehind(span, point, convex.normals[i], from, path);
        if (convex.radius > 0) {
            keepBehind(span, point, rightOf(convex.normals[i] - convex.normals[convex.previous(i)]), from, path);
        }
    }
    for (int i = 0; i < convex.count && convex.radius > 0; ++i) {
        if (const LineSpan round = spanInDisc(convex.vertices[i], convex.radius, from, path); round.from < round.to) {
            span = span.from < span.to ? LineSpan{std::min(span.from, round.from), std::max(span.to, round.to)} : round;
        }
    }
    return span.from < span.to ? std::optional{span} : std::nullopt;
}

} // namespace knack::inline KNACK_PORT::detail
