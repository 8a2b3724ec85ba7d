#pragma once

// An SDL window with OpenGL and Dear ImGui in it.

#include "files/picture.hpp"

#include <SDL.h>

#include <memory>

namespace testbed {

enum class Visibility {
    needed,   ///< It is an error if there is no screen.
    optional, ///< Drawing off screen will do.
};

class Display {
public:
    /// Throws if the window can't be opened.
    Display(PictureSize size, Visibility visibility);
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
    ~Display();

    /// The screen's pixels for each of the window's.
    [[nodiscard]] float density() const;
    void setTitle(const std::string& title);

    /// The next waiting event, which ImGui has seen too.
    static bool poll(SDL_Event& event);
    static void beginFrame();
    /// Draws what ImGui has gathered. Follow it with present() or capture().
    void endFrame();
    void present();
    [[nodiscard]] Bitmap capture() const;

private:
    struct Video {
        explicit Video(Visibility visibility);
        Video(const Video&) = delete;
        Video& operator=(const Video&) = delete;
        ~Video() { SDL_Quit(); }
    };

    [[nodiscard]] PictureSize pixelSize() const;

    Video video_;
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_{nullptr, SDL_DestroyWindow};
    std::unique_ptr<void, void (*)(void*)> context_{nullptr, SDL_GL_DeleteContext};
};

} // namespace testbed
