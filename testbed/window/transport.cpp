#include "window/panels.hpp"

#include <fmt/core.h>

namespace testbed {
namespace {

void showButtons(Deck& deck) {
    const ImVec2 size{68, 0};
    if (litButton(deck.paused ? "Play###pause" : "Pause###pause", deck.paused, size)) {
        deck.paused = !deck.paused;
    }
    hint("Pause or play (P)");
    ImGui::SameLine();
    if (ImGui::Button("Step", size)) {
        deck.singleStep({.pointer = deck.timeline.play().stage.input.pointer});
    }
    hint("One step on (full stop), or back (comma)");
    ImGui::SameLine();
    if (ImGui::Button("Restart", size)) {
        deck.restart();
    }
    hint("Start again with these settings (R)");
    ImGui::SameLine();
    if (litButton("Demo", deck.driver == Driver::script, size)) {
        if (deck.driver == Driver::script) {
            deck.driver = Driver::person;
        } else {
            deck.startDemo();
        }
    }
    hint("Play the scripted track (T)");
}

constexpr float paceWidth = 112; // Pixels, for each of the two sliders.

void showPace(Deck& deck) {
    constexpr ImGuiSliderFlags flags = ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp;
    ImGui::SetNextItemWidth(paceWidth);
    ImGui::SliderFloat("##speed", &deck.speed, 0.02f, 1, "speed %.2f", flags);
    hint("Slow motion. The steps stay the same size.");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(paceWidth);
    if (float rate = deck.timeline.rate(); ImGui::SliderFloat("##rate", &rate, 15, 240, "%.0f Hz", flags)) {
        deck.timeline.setRate(rate);
    }
    hint("Steps a second. Ctrl-click to type a rate.");
}

} // namespace

void TransportBar::showRewind(Deck& deck) {
    // Seconds. A seek that would take longer waits until the slider is let go.
    constexpr double patience = 0.08;
    const Timeline& timeline = deck.timeline;
    int step = wanted_.value_or(timeline.position());
    const std::string label = wanted_ ? "step %d" : fmt::format("{:.2f} s, step %d", timeline.play().stage.clock.time);
    ImGui::SetNextItemWidth(-2 * (paceWidth + ImGui::GetStyle().ItemSpacing.x));
    if (ImGui::SliderInt("##rewind", &step, 0, timeline.length(), label.c_str(), ImGuiSliderFlags_AlwaysClamp)) {
        wanted_ = step;
    }
    deck.paused = deck.paused || ImGui::IsItemActive();
    const double stepCost = deck.costs().engine + deck.costs().knack;
    if (wanted_ && (!ImGui::IsItemActive() || timeline.costOfSeeking(step) * stepCost < patience)) {
        deck.seek(step);
        wanted_.reset();
    }
    hint("Rewind. Playing on from there replaces what came after.");
}

void TransportBar::show(Deck& deck, Bounds area) {
    beginPanel("Transport", area);
    showButtons(deck);
    ImGui::SameLine();
    showRewind(deck);
    ImGui::SameLine();
    showPace(deck);
    ImGui::End();
}

} // namespace testbed
