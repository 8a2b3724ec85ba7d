#include "window/imgui_renderer.hpp"

#include "draw/outline.hpp"

#include <sandbox/maths.hpp>

#include <limits>

namespace testbed {
namespace {

bool isConvex(const Path& outline) {
    bool turnsLeft = false;
    bool turnsRight = false;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 corner = outline[(i + 1) % outline.size()];
        const float turn = sandbox::cross(corner - outline[i], outline[(i + 2) % outline.size()] - corner);
        turnsLeft = turnsLeft || turn > 0;
        turnsRight = turnsRight || turn < 0;
    }
    return !turnsLeft || !turnsRight;
}

/// A side of a ring that is not level.
struct Slope {
    Vec2 top;
    Vec2 bottom;

    [[nodiscard]] float xAt(float y) const { return top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y); }
};

/// ImGui fills only convex shapes, so this cuts the rings into trapezoids at the height of each corner.
void fillInBands(ImDrawList& list, std::span<const Path> rings, ImU32 colour) {
    std::vector<Slope> slopes;
    std::vector<float> heights;
    for (const Path& each : rings) {
        Vec2 last = each.back();
        for (const Vec2 point : each) {
            if (point.y != last.y) {
                slopes.push_back(point.y < last.y ? Slope{point, last} : Slope{last, point});
            }
            heights.push_back(point.y);
            last = point;
        }
    }
    std::sort(slopes.begin(), slopes.end(), [](const Slope& a, const Slope& b) { return a.top.y < b.top.y; });
    std::sort(heights.begin(), heights.end());
    heights.erase(std::unique(heights.begin(), heights.end()), heights.end());

    // Soft edges would show as seams between the bands.
    const ImDrawListFlags flags = list.Flags;
    list.Flags &= ~ImDrawListFlags_AntiAliasedFill;
    std::vector<Slope> crossing;
    auto next = slopes.begin();
    for (std::size_t band = 1; band < heights.size(); ++band) {
        const float top = heights[band - 1];
        const float bottom = heights[band];
        std::erase_if(crossing, [top](const Slope& slope) { return slope.bottom.y <= top; });
        for (; next != slopes.end() && next->top.y <= top; ++next) {
            crossing.push_back(*next);
        }
        std::sort(crossing.begin(), crossing.end(), [=](const Slope& a, const Slope& b) {
            return a.xAt(top) + a.xAt(bottom) < b.xAt(top) + b.xAt(bottom);
        });
        for (std::size_t i = 1; i < crossing.size(); i += 2) {
            list.AddQuadFilled({crossing[i - 1].xAt(top), top}, {crossing[i].xAt(top), top},
                               {crossing[i].xAt(bottom), bottom}, {crossing[i - 1].xAt(bottom), bottom}, colour);
        }
    }
    list.Flags = flags;
}

} // namespace

void ImGuiRenderer::fill(std::span<const Path> rings, Colour colour) {
    if (rings.size() > 1 || !isConvex(rings[0])) {
        fillInBands(*list_, rings, toImGui(colour));
        return;
    }
    // ImGui's soft edges need a clockwise outline, which with y down is one of positive area.
    const Path& outline = rings[0];
    const bool clockwise = signedArea(outline) > 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        list_->PathLineTo(toImGui(outline[clockwise ? i : outline.size() - 1 - i]));
    }
    list_->PathFillConvex(toImGui(colour));
}

void ImGuiRenderer::stroke(std::span<const Vec2> points, Ends ends, Pen pen) {
    // ImGui mitres every join, which makes spikes of sharp corners, and its indices are 16 bits. So a line is cut
    // at such corners, and when it is long.
    constexpr int mostPoints = 2000;
    const std::size_t count = points.size() + (ends == Ends::joined ? 1 : 0);
    const auto at = [points](std::size_t i) { return points[i % points.size()]; };
    for (std::size_t i = 0; i < count; ++i) {
        list_->PathLineTo(toImGui(at(i)));
        const bool inner = i > 0 && i + 1 < count;
        if (inner &&
            (list_->_Path.Size >= mostPoints ||
             sandbox::dot(sandbox::normalised(at(i) - at(i - 1)), sandbox::normalised(at(i + 1) - at(i))) < -0.2f)) {
            list_->PathStroke(toImGui(pen.colour), ImDrawFlags_None, pen.width);
            list_->PathLineTo(toImGui(at(i)));
        }
    }
    const bool whole = ends == Ends::joined && static_cast<std::size_t>(list_->_Path.Size) == count;
    if (whole) {
        list_->_Path.pop_back();
    }
    list_->PathStroke(toImGui(pen.colour), whole ? ImDrawFlags_Closed : ImDrawFlags_None, pen.width);
}

void ImGuiRenderer::disc(Vec2 centre, float radius, Colour colour) {
    list_->AddCircleFilled(toImGui(centre), radius, toImGui(colour), 16);
}

float ImGuiRenderer::widthOf(const std::string& line, const TextStyle& style) const {
    return theme_->font(style.size, style.weight)
        ->CalcTextSizeA(Theme::lineHeight(style.size), std::numeric_limits<float>::max(), 0, line.c_str())
        .x;
}

void ImGuiRenderer::text(Vec2 at, const std::string& line, const TextStyle& style) {
    const float height = Theme::lineHeight(style.size);
    list_->AddText(theme_->font(style.size, style.weight), height,
                   {at.x - shareBefore(style.align) * widthOf(line, style), at.y - height / 2}, toImGui(style.colour),
                   line.c_str());
}

void ImGuiRenderer::roundedBox(Bounds area, float radius, Colour colour) {
    list_->AddRectFilled(toImGui(area.lower), toImGui(area.upper), toImGui(colour), radius);
}

} // namespace testbed
