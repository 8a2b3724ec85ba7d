#pragma once

#include "canvas/view.hpp"

namespace testbed {

/// The person's pan and zoom, on top of the frame that the scene asks for.
class Camera {
public:
    [[nodiscard]] View view(sandbox::Bounds frame, sandbox::Bounds pixels) const {
        View fitted = View::fitting(frame, pixels);
        fitted.centre = fitted.centre + offset_;
        fitted.scale *= zoom_;
        return fitted;
    }

    /// Moves the world with the pointer.
    void pan(const View& view, knack::Vec2 pixels) {
        offset_ = offset_ + (1 / view.scale) * knack::Vec2{-pixels.x, pixels.y};
    }

    /// Keeps what is under the pixel where it is.
    void zoom(const View& view, knack::Vec2 pixel, float factor) {
        const float zoom = std::clamp(zoom_ * factor, 0.1f, 100.0f);
        offset_ = offset_ + (1 - zoom_ / zoom) * (view.toWorld(pixel) - view.centre);
        zoom_ = zoom;
    }

private:
    knack::Vec2 offset_{0, 0};
    float zoom_ = 1;
};

} // namespace testbed
