#include "harness.hpp"

#include <fstream>
#include <map>
#include <sstream>

namespace {

/// The maps, tilesets and templates of the tests, by name.
const std::map<std::string, std::string>& samples() {
    static const auto files = [] {
        std::map<std::string, std::string> read;
        for (const std::string name : {"yard.tmx", "tiles.tsx", "tiles.tsj", "crate.tx", "crate.tj"}) {
            std::ostringstream text;
            text << std::ifstream{KNACK_SOURCE_DIR "/tests/levels/data/tiled/" + name, std::ios::binary}.rdbuf();
            read[name] = text.str();
        }
        return read;
    }();
    return files;
}

} // namespace

/// The input is a map. If it turns out to be a tileset or a template, it takes that place in a sample map instead.
void fuzz::tryInput(std::string_view input) {
    std::string standsFor;
    auto withSamples = options();
    withSamples.readFile = [&](const std::string& path) {
        return std::optional{path != standsFor && samples().contains(path) ? samples().at(path) : std::string{input}};
    };
    auto level = knack::levels::load("input", withSamples);
    if (!level && level.error().cause.starts_with("this is a Tiled")) {
        standsFor = level.error().cause.starts_with("this is a Tiled tileset") ? "tiles.tsx" : "crate.tx";
        level = knack::levels::load("yard.tmx", withSamples);
    }
    play(level);
}
