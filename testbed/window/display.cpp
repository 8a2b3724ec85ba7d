#include "window/display.hpp"

#include <SDL_opengl.h>
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <imgui.h>

#include <stdexcept>

namespace testbed {
namespace {

[[noreturn]] void refuseWindow(const std::string& cause) {
    throw std::runtime_error{"Can't open the window: " + cause + ". `knack run SCENE --out FILE.gif` needs none."};
}

} // namespace

Display::Video::Video(Visibility visibility) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        refuseWindow(SDL_GetError());
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // If it fails, the keyboard still works.
    // With no display, SDL falls back on a driver whose windows nobody can see or close.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if (visibility == Visibility::needed && (driver == "offscreen" || driver == "dummy")) {
        SDL_Quit();
        refuseWindow("there is no display");
    }
}

Display::Display(PictureSize size, Visibility visibility) : video_{visibility} {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 2);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    window_.reset(SDL_CreateWindow("Knack", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
                                   SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
    context_.reset(window_ ? SDL_GL_CreateContext(window_.get()) : nullptr);
    if (!context_) {
        refuseWindow(SDL_GetError());
    }
    SDL_SetWindowMinimumSize(window_.get(), 960, 560);
    SDL_GL_SetSwapInterval(1);

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplSDL2_InitForOpenGL(window_.get(), context_.get());
    ImGui_ImplOpenGL3_Init("#version 150");
}

Display::~Display() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

PictureSize Display::pixelSize() const {
    PictureSize size;
    SDL_GL_GetDrawableSize(window_.get(), &size.width, &size.height);
    return size;
}

float Display::density() const {
    int width = 1;
    SDL_GetWindowSize(window_.get(), &width, nullptr);
    return static_cast<float>(pixelSize().width) / static_cast<float>(width);
}

void Display::setTitle(const std::string& title) {
    if (title != SDL_GetWindowTitle(window_.get())) {
        SDL_SetWindowTitle(window_.get(), title.c_str());
    }
}

bool Display::poll(SDL_Event& event) {
    const bool waiting = SDL_PollEvent(&event) != 0;
    if (waiting) {
        ImGui_ImplSDL2_ProcessEvent(&event);
    }
    return waiting;
}

void Display::beginFrame() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
}

void Display::endFrame() {
    ImGui::Render();
    const PictureSize size = pixelSize();
    constexpr Colour clear = palette::background;
    glViewport(0, 0, size.width, size.height);
    glClearColor(clear.red / 255.0f, clear.green / 255.0f, clear.blue / 255.0f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Display::present() {
    SDL_GL_SwapWindow(window_.get());
}

Bitmap Display::capture() const {
    const auto [width, height] = pixelSize();
    Bitmap bitmap{{width, height}, std::vector<std::uint32_t>(static_cast<std::size_t>(width) * height)};
    // OpenGL's rows start at the bottom.
    for (int row = 0; row < height; ++row) {
        glReadPixels(0, height - 1 - row, width, 1, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, &bitmap.pixels[row * width]);
    }
    return bitmap;
}

} // namespace testbed
