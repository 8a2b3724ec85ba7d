#pragma once

// The back end for the window: it draws behind ImGui's panels.

#include "window/theme.hpp"

namespace testbed {

class ImGuiRenderer : public Renderer {
public:
    explicit ImGuiRenderer(const Theme& theme) : theme_{&theme}, list_{ImGui::GetBackgroundDrawList()} {}

    void fill(std::span<const Path> rings, Colour colour) override;
    void stroke(std::span<const Vec2> points, Ends ends, Pen pen) override;
    void disc(Vec2 centre, float radius, Colour colour) override;
    void text(Vec2 at, const std::string& line, const TextStyle& style) override;

    [[nodiscard]] float widthOf(const std::string& line, const TextStyle& style) const;
    void roundedBox(Bounds area, float radius, Colour colour);

private:
    const Theme* theme_;
    ImDrawList* list_;
};

} // namespace testbed
