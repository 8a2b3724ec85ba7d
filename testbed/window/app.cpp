#include "window/app.hpp"

#include "canvas/text.hpp"
#include "window/controls.hpp"
#include "window/display.hpp"
#include "window/panels.hpp"

#include <thread>

namespace testbed {
namespace {

/// The parts of the window, in pixels.
struct Layout {
    Bounds sidebar;
    Bounds header;
    Bounds scene;
    Bounds keys;
    Bounds transport;

    explicit Layout(ImVec2 size) {
        constexpr float sidebarWidth = 276;
        const auto row = [size](float top, float bottom) { return Bounds{{sidebarWidth, top}, {size.x, bottom}}; };
        sidebar = {{0, 0}, {sidebarWidth, size.y}};
        transport = row(size.y - 54, size.y);
        keys = row(transport.lower.y - 62, transport.lower.y);
        header = row(0, 44);
        scene = row(header.upper.y, keys.lower.y);
    }
};

class App {
public:
    App(Timeline& timeline, PictureSize size, Driver driver, Visibility visibility)
        : display_{size, visibility}, theme_{display_.density()}, playback_{timeline, driver} {}

    void run() {
        using Time = std::chrono::steady_clock;
        // For where the screen doesn't set the pace.
        constexpr std::chrono::milliseconds shortestFrame{6};
        constexpr std::chrono::milliseconds reloadInterval{250};
        Time::time_point lastFrame = Time::now();
        Time::time_point lastReload = lastFrame;
        while (!controls_.wantsToQuit()) {
            drawFrame();
            display_.present();
            std::this_thread::sleep_until(lastFrame + shortestFrame);
            for (SDL_Event event; Display::poll(event);) {
                controls_.handle(event, playback_, view_);
            }
            const Time::time_point now = Time::now();
            if (now - lastReload > reloadInterval) {
                lastReload = now;
                reloadIfOutdated();
            }
            const std::chrono::duration<double> elapsed = now - lastFrame;
            lastFrame = now;
            if (playback_.advance(elapsed.count(), controls_.input(playback_, view_)) > 0) {
                controls_.stepTaken();
            }
        }
    }

    Bitmap photograph() {
        // ImGui settles its layout in the first frame.
        drawFrame();
        drawFrame();
        return display_.capture();
    }

private:
    void reloadIfOutdated() {
        playback_.attempt([this] {
            if (const auto& outdated = playback_.timeline.info().outdated; outdated && outdated()) {
                playback_.restart();
            }
        });
    }

    void drawFrame() {
        Display::beginFrame();
        const Layout layout{ImGui::GetIO().DisplaySize};
        showSidebar(playback_, theme_, layout.sidebar);
        transport_.show(playback_, layout.transport);

        const SceneRunner& runner = playback_.timeline.runner();
        view_ = playback_.camera.view(runner.frame(), layout.scene);
        ImGuiRenderer renderer{theme_};
        Canvas canvas{renderer, view_};
        playback_.attempt([&] { runner.draw(canvas); });
        nameWhatIsPointedAt(canvas, runner.context.world);
        drawHeader(renderer, playback_, layout.header);
        drawKeys(renderer, playback_, layout.keys);

        playback_.measure();
        display_.setTitle("Knack: " + printable(playback_.timeline.info().name));
        display_.endFrame();
    }

    void nameWhatIsPointedAt(Canvas& canvas, const sandbox::World& world) const {
        const std::optional<Vec2> point = controls_.pointer(view_);
        const std::vector<Shape> shapes = point ? world.shapesAt(*point) : std::vector<Shape>{};
        if (!shapes.empty()) {
            canvas.caption(view_.toPixel(*point) + Vec2{16, 18}, world.nameOf(sandbox::bodyOf(shapes.front())),
                           {palette::text, 11, Align::left});
        }
    }

    Display display_;
    Theme theme_;
    Playback playback_;
    Controls controls_;
    TransportBar transport_;
    View view_;
};

} // namespace

void showWindow(Timeline& timeline, PictureSize size, Driver driver) {
    App{timeline, size, driver, Visibility::needed}.run();
}

Bitmap photographWindow(Timeline& timeline, PictureSize size) {
    return App{timeline, size, Driver::person, Visibility::optional}.photograph();
}

} // namespace testbed
