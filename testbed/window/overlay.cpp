#include "window/panels.hpp"

#include "canvas/text.hpp"

#include <sstream>

namespace testbed {
namespace {

constexpr float sideMargin = 16; // Pixels.

/// Draws a row of controls from the left, each key as a cap.
void drawRow(ImGuiRenderer& renderer, Vec2 at, const std::vector<Control>& controls, Colour colour) {
    const TextStyle cap{colour, 11, Align::centre, Weight::bold};
    const TextStyle words{palette::dimText, 13, Align::left};
    for (const Control& control : controls) {
        std::istringstream keys{control.keys};
        for (std::string key; keys >> key;) {
            const float width = std::max(20.0f, renderer.widthOf(key, cap) + 12);
            renderer.roundedBox({{at.x, at.y - 10}, {at.x + width, at.y + 10}}, 4, rgb(0x273347));
            renderer.text({at.x + width / 2, at.y}, key, cap);
            at.x += width + 3;
        }
        renderer.text({at.x + 3, at.y}, control.action, words);
        at.x += renderer.widthOf(control.action, words) + 19;
    }
}

} // namespace

void drawHeader(ImGuiRenderer& renderer, const Playback& playback, Bounds area) {
    const SceneRunner& runner = playback.timeline.runner();
    const float middle = centreOf(area).y;
    const TextStyle title{palette::text, 15, Align::left, Weight::bold};
    const std::string name = printable(playback.timeline.info().name);
    renderer.roundedBox(area, 0, palette::panel);
    renderer.text({area.lower.x + sideMargin, middle}, name, title);

    const Vec2 afterTitle{area.lower.x + 2 * sideMargin + renderer.widthOf(name, title), middle};
    if (!playback.problem.empty()) {
        renderer.text(afterTitle, printable(playback.problem), {palette::rival, 13, Align::left});
        return;
    }
    if (playback.paused || playback.driver == Driver::script) {
        renderer.text(afterTitle, playback.paused ? "paused" : "demo: play to take over", {accent, 13, Align::left});
    }
    renderer.text({area.upper.x - sideMargin, middle}, printable(runner.scene->status(runner.context)),
                  {.align = Align::right});
}

void drawKeys(ImGuiRenderer& renderer, const Playback& playback, Bounds area) {
    constexpr float rowHeight = 26;
    const SceneRunner& runner = playback.timeline.runner();
    const bool clickGrabs = runner.scene->click(runner.context, runner.frame().upper) == Button::grab;
    const std::vector<Control> common{{clickGrabs ? "Drag" : "Shift Drag", "move a body"},
                                      {"Right-drag", "pan"},
                                      {"Wheel", "zoom"},
                                      {"Home", "reset the view"},
                                      {"[ ]", "scene"}};
    renderer.roundedBox(area, 0, palette::panel);
    const Vec2 lastRow{area.lower.x + sideMargin, area.upper.y - rowHeight / 2};
    drawRow(renderer, lastRow - Vec2{0, rowHeight}, playback.timeline.info().controls, palette::text);
    drawRow(renderer, lastRow, common, palette::dimText);
}

} // namespace testbed
