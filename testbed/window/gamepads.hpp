#pragma once

#include "scene/input.hpp"

#include <SDL.h>

#include <vector>

namespace testbed {

/// Every gamepad that is plugged in, as one. SDL closes them when it quits.
class Gamepads {
public:
    /// Returns the bit of the Button that the event presses, or 0.
    unsigned handle(const SDL_Event& event);
    /// A bit for each Button that is held.
    [[nodiscard]] unsigned held() const;

private:
    std::vector<SDL_GameController*> pads_;
};

} // namespace testbed
