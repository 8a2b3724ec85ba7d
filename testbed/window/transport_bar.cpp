#include "window/panels.hpp"

#include <fmt/core.h>

namespace testbed {
namespace {

void showButtons(Playback& playback) {
    const ImVec2 size{68, 0};
    if (litButton(playback.paused ? "Play###pause" : "Pause###pause", playback.paused, size)) {
        playback.paused = !playback.paused;
    }
    hint("Pause or play (P)");
    ImGui::SameLine();
    if (ImGui::Button("Step", size)) {
        playback.singleStep({.pointer = playback.timeline.runner().context.input.pointer});
    }
    hint("One step on (full stop), or back (comma)");
    ImGui::SameLine();
    if (ImGui::Button("Restart", size)) {
        playback.restart();
    }
    hint("Start again with these settings (R)");
    ImGui::SameLine();
    if (litButton("Demo", playback.driver == Driver::script, size)) {
        if (playback.driver == Driver::script) {
            playback.driver = Driver::person;
        } else {
            playback.startDemo();
        }
    }
    hint("Play the scripted track (T)");
}

constexpr float paceWidth = 112; // Pixels, for each of the two sliders.

void showPace(Playback& playback) {
    constexpr ImGuiSliderFlags flags = ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp;
    ImGui::SetNextItemWidth(paceWidth);
    ImGui::SliderFloat("##speed", &playback.speed, 0.02f, 1, "speed %.2f", flags);
    hint("Slow motion. The steps stay the same size.");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(paceWidth);
    if (float rate = playback.timeline.rate(); ImGui::SliderFloat("##rate", &rate, 15, 240, "%.0f Hz", flags)) {
        playback.timeline.setRate(rate);
    }
    hint("Steps a second. Ctrl-click to type a rate.");
}

} // namespace

void TransportBar::showRewind(Playback& playback) {
    // Seconds. A seek that would take longer waits until the slider is let go.
    constexpr double patience = 0.08;
    const Timeline& timeline = playback.timeline;
    int step = wanted_.value_or(timeline.position());
    const std::string label =
        wanted_ ? "step %d" : fmt::format("{:.2f} s, step %d", timeline.runner().context.clock.time);
    ImGui::SetNextItemWidth(-2 * (paceWidth + ImGui::GetStyle().ItemSpacing.x));
    if (ImGui::SliderInt("##rewind", &step, 0, timeline.length(), label.c_str(), ImGuiSliderFlags_AlwaysClamp)) {
        wanted_ = step;
    }
    playback.paused = playback.paused || ImGui::IsItemActive();
    const double stepCost = playback.costs().engine + playback.costs().knack;
    if (wanted_ && (!ImGui::IsItemActive() || timeline.costOfSeeking(step) * stepCost < patience)) {
        playback.seek(step);
        wanted_.reset();
    }
    hint("Rewind. Playing on from there replaces what came after.");
}

void TransportBar::show(Playback& playback, Bounds area) {
    beginPanel("Transport", area);
    showButtons(playback);
    ImGui::SameLine();
    showRewind(playback);
    ImGui::SameLine();
    showPace(playback);
    ImGui::End();
}

} // namespace testbed
