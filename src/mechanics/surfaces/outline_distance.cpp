#include "mechanics/surfaces/outline_distance.hpp"

namespace knack::inline KNACK_PORT::detail {
namespace {

/// Corners this close in x, in metres, are equally far left, so that rounding doesn't choose where an outline starts.
constexpr Metres sameLeft{1e-4f};

bool startsBefore(Vec2 corner, Vec2 other) {
    return std::abs(corner.x - other.x) <= sameLeft ? corner.y > other.y : corner.x < other.x;
}

float clockwiseAngle(Vec2 from, Vec2 to) {
    return portable::atan2(cross(to, from), dot(from, to));
}

/// One face as places run along it.
struct Span {
    Vec2 from;
    Vec2 to;
};

Span spanOf(const Convex& convex, int face) {
    return {convex.vertices[convex.next(face)], convex.vertices[face]};
}

float placeAlong(const Span& span, Vec2 point) {
    const Vec2 along = span.to - span.from;
    return std::clamp(dot(point - span.from, unit(along)), 0.0f, length(along));
}

/// The length of a face and of the rounded corner after it.
float strideOf(const Convex& convex, int face) {
    const Span span = spanOf(convex, face);
    const float turn =
        convex.radius > 0 ? std::abs(clockwiseAngle(convex.normals[face], convex.normals[convex.previous(face)])) : 0;
    return length(span.to - span.from) + convex.radius * turn;
}

float placeOnPolygon(const Convex& convex, Vec2 point, Vec2 normal) {
    int corner = 0;
    for (int i = 1; i < convex.count; ++i) {
        corner = startsBefore(convex.vertices[i], convex.vertices[corner]) ? i : corner;
    }
    const int touched = faceTowards(convex, normal);
    float place = placeAlong(spanOf(convex, touched), point);
    if (convex.radius > 0) {
        place += convex.radius * clockwiseAngle(convex.normals[touched], normal);
    }
    for (int face = convex.previous(corner); face != touched; face = convex.previous(face)) {
        place += strideOf(convex, face);
    }
    // The rounded corner before the first face is the end of the outline.
    if (place < -sameLeft) {
        for (int face = 0; face < convex.count; ++face) {
            place += strideOf(convex, face);
        }
    }
    return std::max(place, 0.0f);
}

/// Gives starts to chain segments that follow one another in the engine's order.
void measureChain(std::span<const Span> links, std::span<float> starts) {
    std::size_t first = links.size() - 1;
    if (links.back().from == links.front().to) {
        for (std::size_t i = 0; i < links.size(); ++i) {
            first = startsBefore(links[i].from, links[first].from) ? i : first;
        }
    }
    double place = 0;
    for (std::size_t n = 0; n < links.size(); ++n) {
        const std::size_t i = (first + links.size() - n) % links.size();
        starts[i] = static_cast<float>(place);
        place += length(links[i].to - links[i].from);
    }
}

} // namespace

float placeOn(const Convex& convex, Vec2 point, Vec2 normal) {
    if (convex.oneSided) {
        return placeAlong(spanOf(convex, 0), point);
    }
    if (convex.count == 1) {
        const float angle = clockwiseAngle({-1, 0}, normal);
        return convex.radius * (angle < 0 ? angle + 2 * pi : angle);
    }
    return placeOnPolygon(convex, point, normal);
}

void measureStarts(std::span<const Shape> shapes, std::vector<float>& starts) {
    starts.clear();
    std::vector<Span> links;
    // A chain that is mirrored onto the screen runs the other way, to keep its solid side.
    const bool mirrored = yAxis() == YAxis::down;
    const auto endChain = [&] {
        if (!links.empty()) {
            const std::span<float> own = std::span{starts}.last(links.size());
            for (Span& link : links) {
                link = mirrored ? Span{onScreen(link.to), onScreen(link.from)} : link;
            }
            std::reverse(links.begin(), mirrored ? links.end() : links.begin());
            measureChain(links, own);
            std::reverse(own.begin(), mirrored ? own.end() : own.begin());
            links.clear();
        }
    };
    for (const Shape shape : shapes) {
        port::forEachPart(shape, [&](Part part) {
            const Convex convex = port::convexOf(part);
            const bool follows = convex.oneSided && !links.empty() && links.back().from == convex.vertices[0] &&
                                 links.back().from != links.front().to;
            if (!follows) {
                endChain();
            }
            starts.push_back(0);
            if (convex.oneSided) {
                links.push_back(spanOf(convex, 0));
            }
        });
    }
    endChain();
}

} // namespace knack::inline KNACK_PORT::detail
