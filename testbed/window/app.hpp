#pragma once

// The testbed's window.

#include "files/picture.hpp"
#include "window/playback.hpp"

namespace testbed {

/// Returns when the window is closed, with the timeline as it was left. Throws if there is no display.
void showWindow(Timeline& timeline, PictureSize size, Driver driver);

/// The window as it would look at the timeline's present step.
Bitmap photographWindow(Timeline& timeline, PictureSize size);

} // namespace testbed
