#include "window/theme.hpp"

#include <fontconfig/fontconfig.h>

#include <array>
#include <cmath>

namespace testbed {
namespace {

/// The file of the font that pictures use too, or nothing if the system has none that ImGui can read.
std::string fontFile(Weight weight) {
    const std::string name = std::string{fontFamily} + (weight == Weight::bold ? ":bold" : "");
    FcPattern* wanted = FcNameParse(reinterpret_cast<const FcChar8*>(name.c_str()));
    FcConfigSubstitute(nullptr, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result{};
    std::string file;
    if (FcPattern* match = FcFontMatch(nullptr, wanted, &result)) {
        if (FcChar8* path = nullptr; FcPatternGetString(match, FC_FILE, 0, &path) == FcResultMatch) {
            file = reinterpret_cast<const char*>(path);
        }
        FcPatternDestroy(match);
    }
    FcPatternDestroy(wanted);
    return file.ends_with(".ttf") || file.ends_with(".otf") ? file : std::string{};
}

ImFont* loadFont(const std::string& file, float pixels) {
    // Latin, Greek, Cyrillic, punctuation, arrows, the minus sign and the replacement character.
    static constexpr std::array<ImWchar, 13> ranges{0x20,   0x17f,  0x391,  0x45f,  0x2010, 0x2026, 0x2190,
                                                    0x2193, 0x2212, 0x2212, 0xfffd, 0xfffd, 0};
    ImFontConfig config;
    config.SizePixels = pixels;
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    return file.empty() ? atlas.AddFontDefault(&config)
                        : atlas.AddFontFromFileTTF(file.c_str(), pixels, &config, ranges.data());
}

void applyStyle() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {16, 14};
    style.FramePadding = {10, 5};
    style.ItemSpacing = {8, 6};
    style.ItemInnerSpacing = {8, 4};
    style.WindowBorderSize = style.PopupBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 5;
    style.ScrollbarSize = style.GrabMinSize = 9;
    // Lines drawn from a texture can only be whole pixels wide.
    style.AntiAliasedLinesUseTex = false;

    const auto use = [&style](Colour colour, std::initializer_list<ImGuiCol> roles) {
        for (const ImGuiCol role : roles) {
            style.Colors[role] = ImColor{toImGui(colour)};
        }
    };
    use(palette::text, {ImGuiCol_Text});
    use(palette::dimText, {ImGuiCol_TextDisabled});
    use(palette::panel, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg});
    use(widgetColour, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_PopupBg});
    use(rgb(0x273347), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                        ImGuiCol_ScrollbarGrab});
    use(mixed(widgetColour, accent, 0.25f), {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive});
    use(mixed(widgetColour, accent, 0.55f), {ImGuiCol_SliderGrab});
    use(accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotLines});
}

} // namespace

Theme::Theme(float density) {
    const auto load = [&](Weight weight, std::initializer_list<float> sizes) {
        const std::string file = fontFile(weight);
        for (const float size : sizes) {
            fonts_.push_back({size, weight, loadFont(file, lineHeight(size) * density)});
        }
    };
    load(Weight::regular, {13, 11}); // The first is ImGui's default.
    load(Weight::bold, {11, 13, 15, 22});
    ImGui::GetIO().FontGlobalScale = 1 / density;
    applyStyle();
}

float Theme::lineHeight(float size) {
    constexpr float linesToEms = 1.164f; // DejaVu Sans's ascent and descent.
    return std::round(size * linesToEms);
}

ImFont* Theme::font(float size, Weight weight) const {
    const auto nearer = [=](const Loaded& a, const Loaded& b) {
        return std::pair{a.weight != weight, std::abs(a.size - size)} <
               std::pair{b.weight != weight, std::abs(b.size - size)};
    };
    return std::min_element(fonts_.begin(), fonts_.end(), nearer)->font;
}

} // namespace testbed
