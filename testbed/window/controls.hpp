#pragma once

// Turns the keyboard, the mouse and gamepads into a scene's Input, and into commands for the deck.

#include "window/gamepads.hpp"
#include "window/playback.hpp"

#include <SDL.h>

namespace testbed {

class Controls {
public:
    /// `view` is the one on the screen.
    void handle(const SDL_Event& event, Playback& playback, const View& view);

    /// A tap counts as held until a step has seen it, however short it was.
    [[nodiscard]] Input input(const Playback& playback, const View& view) const;
    void stepTaken() { tapped_ = 0; }

    /// Where the pointer is in the world, if it is over the scene.
    [[nodiscard]] std::optional<Vec2> pointer(const View& view) const;
    [[nodiscard]] bool wantsToQuit() const { return quitting_; }

private:
    void handleKey(const SDL_KeyboardEvent& key, Playback& playback, const View& view);
    void handleCommand(const SDL_KeyboardEvent& key, Playback& playback, const View& view);
    void handleClick(const SDL_MouseButtonEvent& click, const Playback& playback, const View& view);

    Gamepads gamepads_;
    std::vector<SDL_Keycode> keys_; ///< Those held.
    unsigned clicked_ = 0;          ///< The Button that the mouse holds.
    unsigned tapped_ = 0;
    std::optional<Vec2> pixel_;
    bool panning_ = false;
    bool quitting_ = false;
};

} // namespace testbed
