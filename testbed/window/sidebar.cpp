#include "window/panels.hpp"

#include <fmt/core.h>

namespace testbed {
namespace {

void showHeading(const Theme& theme, const char* text) {
    ImGui::Dummy({0, 6});
    ImGui::PushFont(theme.font(11, Weight::bold));
    ImGui::TextDisabled("%s", text);
    ImGui::PopFont();
}

/// Ends the present line with text against the right edge.
void showOnRight(const std::string& text, Colour colour) {
    ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(text.c_str()).x);
    ImGui::TextColored(ImColor{toImGui(colour)}, "%s", text.c_str());
}

void showTitle(const Theme& theme) {
    ImGui::PushFont(theme.font(22, Weight::bold));
    ImGui::TextColored(ImColor{toImGui(accent)}, "Knack");
    ImGui::PopFont();
    ImGui::SameLine();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 8);
    ImGui::TextDisabled("on Box2D %s", sandbox::engineVersion().c_str());
}

void showScenes(Playback& playback) {
    const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    int number = 0;
    for (const SceneInfo& info : catalogue()) {
        if (number++ % 2 == 1) {
            ImGui::SameLine();
        }
        if (litButton(info.name.c_str(), info.name == playback.timeline.info().name, {width, 28})) {
            playback.open(info);
        }
        hint(fmt::format("{} ({})", info.summary, number).c_str());
    }
    ImGui::Spacing();
    ImGui::TextWrapped("%s", playback.timeline.info().summary.c_str());
}

// Each of these shows a widget for a copy of the value, and returns the copy if it was changed.

std::optional<float> showWidget(const std::string& label, const Slider& slider) {
    float value = *slider.value;
    ImGui::TextDisabled("%s", label.c_str());
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), slider.format, value);
    showOnRight(text.data(), palette::text);
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - 3);
    ImGui::SetNextItemWidth(-1);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, -1});
    const bool changed = ImGui::SliderFloat("##slider", &value, slider.low, slider.high, "", ImGuiSliderFlags_NoInput);
    ImGui::PopStyleVar();
    return changed ? std::optional{value} : std::nullopt;
}

std::optional<float> showWidget(const std::string& label, const Toggle& toggle) {
    bool value = *toggle.value;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 2});
    const bool changed = ImGui::Checkbox(label.c_str(), &value);
    ImGui::PopStyleVar();
    return changed ? std::optional{value ? 1.0f : 0.0f} : std::nullopt;
}

std::optional<float> showWidget(const std::string& label, const Choice& choice) {
    constexpr float gap = 3;
    ImGui::TextDisabled("%s", label.c_str());
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - 3);
    float spare = ImGui::GetContentRegionAvail().x + gap;
    for (const std::string& name : choice.names) {
        spare -= ImGui::CalcTextSize(name.c_str()).x + gap;
    }
    std::optional<float> chosen;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 4});
    for (int i = 0; i < std::ssize(choice.names); ++i) {
        const char* name = choice.names[i].c_str();
        if (i > 0) {
            ImGui::SameLine(0, gap);
        }
        if (litButton(name, i == *choice.value, {ImGui::CalcTextSize(name).x + spare / choice.names.size(), 0})) {
            chosen = static_cast<float>(i);
        }
    }
    ImGui::PopStyleVar();
    return chosen;
}

void showSettings(Playback& playback) {
    std::optional<SettingChange> change;
    for (const SceneSetting& setting : playback.timeline.settings()) {
        ImGui::PushID(setting.label.c_str());
        const auto show = [&](const auto& control) { return showWidget(setting.label, control); };
        if (const std::optional<float> value = std::visit(show, setting.control)) {
            change = {setting.label, *value};
        }
        ImGui::PopID();
    }
    // A change may replace the scene that the settings point into, so it waits until they are all shown.
    if (change) {
        playback.attempt([&] { playback.timeline.change(*change); });
    }
}

void showCost(const char* label, double seconds, const char* explanation) {
    ImGui::TextDisabled("%s", label);
    hint(explanation);
    showOnRight(fmt::format("{:.3f} ms", seconds * 1000), palette::text);
}

} // namespace

void showSidebar(Playback& playback, const Theme& theme, Bounds area) {
    constexpr float costsHeight = 118;
    const float split = area.upper.y - costsHeight;
    beginPanel("Sidebar", {area.lower, {area.upper.x, split}});
    showTitle(theme);
    showHeading(theme, "SCENES");
    showScenes(playback);
    if (!playback.timeline.settings().empty()) {
        showHeading(theme, "SETTINGS");
        showSettings(playback);
    }
    ImGui::End();

    const Costs& costs = playback.costs();
    beginPanel("Costs", {{area.lower.x, split}, area.upper});
    showHeading(theme, "COST");
    showCost("Whole step", costs.engine + costs.knack, "The engine's step and Knack's work around it.");
    showCost("Knack, around the step", costs.knack,
             "beforeStep() and afterStep(). Contact callbacks run inside the engine's step, and count there.");
    showCost("Knack's queries, a frame", costs.queries, "Previews, aiming, blasts and look-ahead.");
    ImGui::End();
}

} // namespace testbed
