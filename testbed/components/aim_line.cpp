#include "components/aim_line.hpp"

#include "draw/outline.hpp"

#include <sandbox/maths.hpp>

namespace testbed {

void drawDots(Canvas& canvas, const Path& path, Colour colour) {
    // Zoomed far in, the dots spread out instead of growing countless.
    const float spacing = std::max(canvas.metres(9), 0.02f);
    float next = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const float size = sandbox::distance(path[i - 1], path[i]);
        while (next < size) {
            canvas.dot(path[i - 1] + next / size * (path[i] - path[i - 1]), 1.6f, colour);
            next += spacing;
        }
        next -= size;
    }
}

void drawAimLine(Canvas& canvas, const knack::Preview& preview, knack::Body flyer, Colour colour) {
    const std::span<const knack::PreviewHit> hits = preview.hits();
    Path before;
    Path after;
    for (const knack::FlightState& state : preview.path()) {
        (hits.empty() || state.time < hits.front().state.time ? before : after).push_back(state.centre);
    }
    if (!hits.empty()) {
        before.push_back(hits.front().state.centre);
        after.insert(after.begin(), before.back());
        if (!knack::same(flyer, knack::Body{})) {
            drawGhost(canvas, flyer, hits.front().state.pose, colour);
        }
    }
    drawDots(canvas, before, faded(colour, 0.9f));
    drawDots(canvas, after, faded(colour, 0.45f));
    for (const knack::PreviewHit& hit : hits) {
        const Colour mark = hit.outcome == knack::HitOutcome::sticks ? palette::good : colour;
        canvas.outline(ring(hit.point, canvas.metres(5)), {mark, 1.8f});
    }
}

void drawLauncher(Canvas& canvas, Vec2 at, float angle, Colour colour) {
    const Path barrel = placed({{0, -0.35f}, {1.7f, -0.28f}, {1.7f, 0.28f}, {0, 0.35f}}, {at, angle});
    for (const Path& part : {barrel, ring(at, 0.7f)}) {
        canvas.fill(part, mixed(palette::background, colour, 0.42f));
        canvas.outline(part, {colour});
    }
}

} // namespace testbed
