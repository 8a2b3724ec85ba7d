#include "window/gamepads.hpp"

#include <array>

namespace testbed {
namespace {

constexpr std::array<std::pair<SDL_GameControllerButton, Button>, 8> padButtons{{
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, Button::left},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Button::right},
    {SDL_CONTROLLER_BUTTON_DPAD_UP, Button::up},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, Button::down},
    {SDL_CONTROLLER_BUTTON_A, Button::jump},
    {SDL_CONTROLLER_BUTTON_X, Button::fire},
    {SDL_CONTROLLER_BUTTON_B, Button::secondary},
    {SDL_CONTROLLER_BUTTON_Y, Button::next},
}};

unsigned heldByStick(SDL_GameController* pad, SDL_GameControllerAxis axis, Button less, Button more) {
    constexpr int deadZone = SDL_JOYSTICK_AXIS_MAX * 2 / 5;
    const int tilt = SDL_GameControllerGetAxis(pad, axis);
    return Input{}.hold(less, tilt < -deadZone).hold(more, tilt > deadZone).buttons;
}

} // namespace

unsigned Gamepads::handle(const SDL_Event& event) {
    if (event.type == SDL_CONTROLLERDEVICEADDED) {
        if (SDL_GameController* pad = SDL_GameControllerOpen(event.cdevice.which)) {
            pads_.push_back(pad);
        }
    } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameController* pad = SDL_GameControllerFromInstanceID(event.cdevice.which);
        std::erase(pads_, pad);
        SDL_GameControllerClose(pad);
    }
    Input pressed;
    for (const auto& [own, button] : padButtons) {
        pressed.hold(button, event.type == SDL_CONTROLLERBUTTONDOWN && event.cbutton.button == own);
    }
    return pressed.buttons;
}

unsigned Gamepads::held() const {
    Input input;
    for (SDL_GameController* pad : pads_) {
        for (const auto& [own, button] : padButtons) {
            input.hold(button, SDL_GameControllerGetButton(pad, own) != 0);
        }
        input.buttons |= heldByStick(pad, SDL_CONTROLLER_AXIS_LEFTX, Button::left, Button::right) |
                         heldByStick(pad, SDL_CONTROLLER_AXIS_LEFTY, Button::up, Button::down);
    }
    return input.buttons;
}

} // namespace testbed
