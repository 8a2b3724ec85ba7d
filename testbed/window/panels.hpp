#pragma once

// Everything in the window around the scene.

#include "window/imgui_renderer.hpp"
#include "window/playback.hpp"

namespace testbed {

/// The scene list, the settings and the costs.
void showSidebar(Playback& playback, const Theme& theme, Bounds area);

/// The buttons, the rewind slider, the speed and the step rate.
class TransportBar {
public:
    void show(Playback& playback, Bounds area);

private:
    void showRewind(Playback& playback);

    std::optional<int> wanted_; ///< Where the slider is held, while that is too slow to follow.
};

/// The scene's name and status, above it.
void drawHeader(ImGuiRenderer& renderer, const Playback& playback, Bounds area);
/// The scene's controls, below it.
void drawKeys(ImGuiRenderer& renderer, const Playback& playback, Bounds area);

/// Opens a fixed ImGui window. Close it with ImGui::End().
inline void beginPanel(const char* name, Bounds area) {
    ImGui::SetNextWindowPos(toImGui(area.lower));
    ImGui::SetNextWindowSize(toImGui(area.upper - area.lower));
    ImGui::Begin(name, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

/// Explains the last widget when the pointer is on it.
inline void hint(const char* text) {
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
        ImGui::SetTooltip("%s", text);
    }
}

/// A button that is lit while `on`.
inline bool litButton(const char* label, bool on, ImVec2 size) {
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(on ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    const bool pressed = ImGui::Button(label, size);
    ImGui::PopStyleColor();
    return pressed;
}

} // namespace testbed
