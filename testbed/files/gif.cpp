#include "files/gif.hpp"

#include <cmath>
#include <limits>
#include <stdexcept>

namespace testbed {
namespace {

/// One of the 256 is left for the encoder to mark unchanged pixels with.
constexpr std::size_t mostEntries = 255;

int difference(Colour a, Colour b) {
    const auto square = [](int value) { return value * value; };
    return square(a.red - b.red) + square(a.green - b.green) + square(a.blue - b.blue);
}

void checkGif(bool succeeded) {
    if (!succeeded) {
        throw std::runtime_error{"Can't encode the GIF"};
    }
}

} // namespace

GifPalette::GifPalette() : cells_(1U << 18) {}

GifPalette::Cell& GifPalette::cellOf(std::uint32_t pixel) {
    return cells_[(pixel >> 6 & 0x3f000) | (pixel >> 4 & 0xfc0) | (pixel >> 2 & 0x3f)];
}

void GifPalette::sample(const Bitmap& bitmap) {
    for (const std::uint32_t pixel : bitmap.pixels) {
        Cell& cell = cellOf(pixel);
        if (cell.count++ == 0) {
            cell.colour = rgb(pixel);
        }
    }
}

std::vector<std::uint8_t> GifPalette::choose() {
    struct Candidate {
        Colour colour;
        double weight;
        int error;
    };
    std::vector<Candidate> candidates;
    for (const Cell& cell : cells_) {
        if (cell.count > 0) {
            candidates.push_back({cell.colour, std::sqrt(cell.count), std::numeric_limits<int>::max()});
        }
    }
    // Each entry is the colour that is worst served so far. The square root keeps small, bright things in the running.
    const auto servedBetter = [](const Candidate& a, const Candidate& b) {
        return a.weight * a.error < b.weight * b.error;
    };
    std::vector<std::uint8_t> table;
    while (entries_.size() < std::min(mostEntries, candidates.size())) {
        const Colour entry = std::max_element(candidates.begin(), candidates.end(), servedBetter)->colour;
        entries_.push_back(entry);
        table.insert(table.end(), {entry.red, entry.green, entry.blue});
        for (Candidate& candidate : candidates) {
            candidate.error = std::min(candidate.error, difference(candidate.colour, entry));
        }
    }
    return table;
}

std::uint8_t GifPalette::indexOf(std::uint32_t pixel) {
    Cell& cell = cellOf(pixel);
    if (cell.entry < 0) {
        const auto nearer = [wanted = rgb(pixel)](Colour a, Colour b) {
            return difference(a, wanted) < difference(b, wanted);
        };
        cell.entry = static_cast<int>(std::min_element(entries_.begin(), entries_.end(), nearer) - entries_.begin());
    }
    return static_cast<std::uint8_t>(cell.entry);
}

GifEncoder::GifEncoder(PictureSize size, GifPalette palette) : palette_{std::move(palette)} {
    std::vector<std::uint8_t> table = palette_.choose();
    CGIF_Config config{};
    config.pGlobalPalette = table.data();
    config.numGlobalPaletteEntries = static_cast<std::uint16_t>(table.size() / 3);
    config.attrFlags = CGIF_ATTR_IS_ANIMATED;
    config.width = static_cast<std::uint16_t>(size.width);
    config.height = static_cast<std::uint16_t>(size.height);
    config.pContext = &bytes_;
    config.pWriteFn = [](void* bytes, const std::uint8_t* data, std::size_t count) {
        static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), count);
        return 0;
    };
    gif_.reset(cgif_newgif(&config));
    checkGif(gif_ != nullptr);
}

void GifEncoder::add(const Bitmap& frame) {
    std::vector<std::uint8_t> indices(frame.pixels.size());
    std::transform(frame.pixels.begin(), frame.pixels.end(), indices.begin(),
                   [this](std::uint32_t pixel) { return palette_.indexOf(pixel); });
    CGIF_FrameConfig config{};
    config.pImageData = indices.data();
    config.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
    config.delay = 100 / framesPerSecond;
    checkGif(cgif_addframe(gif_.get(), &config) == CGIF_OK);
}

std::string GifEncoder::finish() {
    checkGif(cgif_close(gif_.release()) == CGIF_OK);
    return std::move(bytes_);
}

} // namespace testbed
