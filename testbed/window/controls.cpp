#include "window/controls.hpp"

#include <imgui.h>

namespace testbed {
namespace {

unsigned buttonOf(SDL_Keycode key) {
    switch (key) {
    case SDLK_a:
    case SDLK_LEFT: return Input::bit(Button::left);
    case SDLK_d:
    case SDLK_RIGHT: return Input::bit(Button::right);
    case SDLK_w:
    case SDLK_UP: return Input::bit(Button::up);
    case SDLK_s:
    case SDLK_DOWN: return Input::bit(Button::down);
    case SDLK_SPACE: return Input::bit(Button::jump);
    case SDLK_f: return Input::bit(Button::fire);
    case SDLK_e:
    case SDLK_g: return Input::bit(Button::secondary);
    case SDLK_q: return Input::bit(Button::next);
    default: return 0;
    }
}

Vec2 pixelAt(int x, int y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

} // namespace

void Controls::handle(const SDL_Event& event, Playback& playback, const View& view) {
    constexpr float zoomPerNotch = 1.15f;
    switch (event.type) {
    case SDL_QUIT: quitting_ = true; break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: handleKey(event.key, playback, view); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: handleClick(event.button, playback, view); break;
    case SDL_MOUSEMOTION:
        pixel_ = pixelAt(event.motion.x, event.motion.y);
        if (panning_) {
            playback.camera.pan(view, pixelAt(event.motion.xrel, event.motion.yrel));
        }
        break;
    case SDL_MOUSEWHEEL:
        if (pointer(view)) {
            playback.camera.zoom(view, *pixel_, std::pow(zoomPerNotch, static_cast<float>(event.wheel.y)));
        }
        break;
    default: tapped_ |= gamepads_.handle(event); break;
    }
}

void Controls::handleKey(const SDL_KeyboardEvent& key, Playback& playback, const View& view) {
    if (key.state == SDL_RELEASED) {
        std::erase(keys_, key.keysym.sym);
    } else if (!ImGui::GetIO().WantTextInput) {
        handleCommand(key, playback, view);
        if (key.repeat == 0) {
            keys_.push_back(key.keysym.sym);
            tapped_ |= buttonOf(key.keysym.sym);
        }
    }
}

void Controls::handleCommand(const SDL_KeyboardEvent& key, Playback& playback, const View& view) {
    const SDL_Keycode code = key.keysym.sym;
    if (key.repeat != 0 && code != SDLK_PERIOD && code != SDLK_COMMA) {
        return;
    }
    switch (code) {
    case SDLK_p: playback.paused = !playback.paused; break;
    case SDLK_PERIOD:
        playback.singleStep(input(playback, view));
        stepTaken();
        break;
    case SDLK_COMMA: playback.seek(playback.timeline.position() - 1); break;
    case SDLK_r: playback.restart(); break;
    case SDLK_t: playback.startDemo(); break;
    case SDLK_LEFTBRACKET:
    case SDLK_PAGEUP: playback.browse(-1); break;
    case SDLK_RIGHTBRACKET:
    case SDLK_PAGEDOWN: playback.browse(1); break;
    case SDLK_HOME: playback.camera = {}; break;
    case SDLK_ESCAPE: quitting_ = true; break;
    default:
        if (code >= SDLK_1 && code < SDLK_1 + std::ssize(catalogue())) {
            playback.open(catalogue()[code - SDLK_1]);
        }
    }
}

void Controls::handleClick(const SDL_MouseButtonEvent& click, const Playback& playback, const View& view) {
    pixel_ = pixelAt(click.x, click.y);
    const std::optional<Vec2> point = click.state == SDL_PRESSED ? pointer(view) : std::nullopt;
    if (click.button != SDL_BUTTON_LEFT) {
        panning_ = point.has_value();
    } else if (point) {
        const SceneRunner& runner = playback.timeline.runner();
        const bool shifted = (SDL_GetModState() & KMOD_SHIFT) != 0;
        clicked_ = Input::bit(shifted ? Button::grab : runner.scene->click(runner.context, *point));
        tapped_ |= clicked_;
    } else {
        clicked_ = 0;
    }
}

std::optional<Vec2> Controls::pointer(const View& view) const {
    const bool overScene = pixel_ && overlap({*pixel_, *pixel_}, view.pixels) && !ImGui::IsAnyItemActive() &&
                           !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    return overScene || clicked_ != 0 ? std::optional{view.toWorld(*pixel_)} : std::nullopt;
}

Input Controls::input(const Playback& playback, const View& view) const {
    Input input{pointer(view).value_or(playback.timeline.runner().context.input.pointer),
                clicked_ | tapped_ | gamepads_.held()};
    for (const SDL_Keycode key : keys_) {
        input.buttons |= buttonOf(key);
    }
    return input;
}

} // namespace testbed
