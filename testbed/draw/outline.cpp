#include "draw/outline.hpp"

#include <sandbox/bodies.hpp>
#include <sandbox/maths.hpp>

namespace testbed {
namespace {

using sandbox::Piece;

Vec2 rightOf(Vec2 from, Vec2 to) {
    return sandbox::normalised({to.y - from.y, from.x - to.x});
}

bool samePoint(Vec2 a, Vec2 b) {
    return a.x == b.x && a.y == b.y;
}

} // namespace

bool isLine(const Piece& piece) {
    return piece.kind == Piece::Kind::edge || piece.kind == Piece::Kind::chainSegment;
}

Path outlineOf(const Piece& piece) {
    const std::span<const Vec2> corners = piece.points();
    if (piece.kind == Piece::Kind::circle) {
        return ring(corners[0], piece.radius);
    }
    if (piece.radius == 0) {
        return {corners.begin(), corners.end()};
    }
    Path outline;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 in = rightOf(corners[(i + corners.size() - 1) % corners.size()], corners[i]);
        const Vec2 out = rightOf(corners[i], corners[(i + 1) % corners.size()]);
        const float start = std::atan2(in.y, in.x);
        const float turn = std::atan2(std::abs(sandbox::cross(in, out)), sandbox::dot(in, out));
        const Path corner = arc(corners[i], piece.radius, start, start + turn);
        outline.insert(outline.end(), corner.begin(), corner.end());
    }
    return outline;
}

std::vector<Face> facesOf(const Piece& piece) {
    const Path outline = outlineOf(piece);
    const std::size_t count = piece.kind == Piece::Kind::chainSegment ? 1 : outline.size();
    std::vector<Face> faces;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 to = outline[(i + 1) % outline.size()];
        faces.push_back({outline[i], to, rightOf(outline[i], to)});
    }
    return faces;
}

void extendRuns(std::vector<Path>& runs, Vec2 from, Vec2 to) {
    if (runs.empty() || !samePoint(runs.back().back(), from) || isLoop(runs.back())) {
        runs.push_back({from});
    }
    runs.back().push_back(to);
}

bool isLoop(const Path& run) {
    return run.size() > 2 && samePoint(run.front(), run.back());
}

float signedArea(const Path& outline) {
    float twice = 0;
    for (std::size_t i = 2; i < outline.size(); ++i) {
        twice += sandbox::cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
    }
    return twice / 2;
}

void drawGhost(Canvas& canvas, knack::Body body, knack::Pose pose, Colour colour) {
    for (const knack::Shape shape : sandbox::shapes(body)) {
        for (const Piece& piece : sandbox::localPieces(shape)) {
            const Path outline = placed(outlineOf(piece), pose);
            canvas.fill(outline, faded(colour, 0.15f));
            canvas.outline(outline, {colour});
        }
    }
}

} // namespace testbed
