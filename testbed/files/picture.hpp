#pragma once

// Still pictures, as pixels, PNG and SVG.

#include "canvas/renderer.hpp"

#include <functional>

namespace testbed {

struct PictureSize {
    int width = 1200;
    int height = 675;
};

/// Draws on a renderer whose corners are at (0, 0) and `size`.
using Artist = std::function<void(Renderer& renderer, Vec2 size)>;

struct Bitmap {
    PictureSize size{};
    std::vector<std::uint32_t> pixels{}; ///< 0x??RRGGBB, in rows from the top.
};

Bitmap render(PictureSize size, const Artist& artist);

// These return a file's bytes.
std::string encodePng(Bitmap bitmap);
/// Text stays text, so it can be searched and restyled.
std::string renderSvg(PictureSize size, const Artist& artist);

/// Throws with the path and the cause.
void writeFile(const std::string& path, const std::string& bytes);

} // namespace testbed
