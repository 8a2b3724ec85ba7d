#pragma once

// What the player does in one step. It is all that a scene learns of the player, so replaying it replays the scene.

#include <knack/engine.hpp>

namespace testbed {

enum class Button {
    left,      ///< A, or the left arrow.
    right,     ///< D, or the right arrow.
    up,        ///< W, or the up arrow.
    down,      ///< S, or the down arrow.
    jump,      ///< Space.
    fire,      ///< F, or a click where Scene::click() says so.
    secondary, ///< E or G.
    next,      ///< Q.
    grab,      ///< Any other click. It drags the dynamic body under the pointer.
};

struct Input {
    knack::Vec2 pointer{0, 0}; ///< In the world.
    unsigned buttons = 0;      ///< A bit for each Button that is held.
    unsigned before = 0;       ///< The same, a step earlier. SceneRunner fills it in.
    bool pointerMoved = false; ///< Since a step earlier. SceneRunner fills it in.

    static constexpr unsigned bit(Button button) { return 1U << static_cast<unsigned>(button); }

    Input& hold(Button button, bool down = true) {
        buttons |= down ? bit(button) : 0;
        return *this;
    }

    [[nodiscard]] bool held(Button button) const { return (buttons & bit(button)) != 0; }
    [[nodiscard]] bool pressed(Button button) const { return (buttons & ~before & bit(button)) != 0; }
    /// -1 for left, 1 for right, 0 for neither or both.
    [[nodiscard]] float horizontal() const { return axis(Button::left, Button::right); }
    [[nodiscard]] float vertical() const { return axis(Button::down, Button::up); }

private:
    [[nodiscard]] float axis(Button less, Button more) const {
        return (held(more) ? 1.0f : 0.0f) - (held(less) ? 1.0f : 0.0f);
    }
};

} // namespace testbed
