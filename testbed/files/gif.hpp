#pragma once

// Animations. All frames share one palette, so each needs to hold only the pixels that changed.

#include "files/picture.hpp"

#include <cgif.h>

#include <memory>

namespace testbed {

/// Chooses at most 255 colours for the pictures that it is shown.
class GifPalette {
public:
    GifPalette();

    void sample(const Bitmap& bitmap);
    /// Red, green and blue bytes for each entry. No samples may follow.
    std::vector<std::uint8_t> choose();
    /// The nearest entry, after choose().
    std::uint8_t indexOf(std::uint32_t pixel);

private:
    /// The colours that agree in the top six bits of each channel.
    struct Cell {
        std::uint32_t count = 0;
        Colour colour{};
        int entry = -1;
    };

    Cell& cellOf(std::uint32_t pixel);

    std::vector<Cell> cells_;
    std::vector<Colour> entries_;
};

class GifEncoder {
public:
    static constexpr int framesPerSecond = 25;

    GifEncoder(PictureSize size, GifPalette palette);
    GifEncoder(const GifEncoder&) = delete;
    GifEncoder& operator=(const GifEncoder&) = delete;

    void add(const Bitmap& frame);
    /// Returns the file's bytes.
    std::string finish();

private:
    GifPalette palette_;
    std::string bytes_;
    std::unique_ptr<CGIF, int (*)(CGIF*)> gif_{nullptr, cgif_close};
};

} // namespace testbed
