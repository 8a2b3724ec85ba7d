#pragma once

#include "helpers/checks.hpp"

#include <knack/levels/build.hpp>
#include <knack/levels/load.hpp>
#include <sandbox/must.hpp>
#include <sandbox/sandbox.hpp>

#include <gmock/gmock.h>

namespace levels_tests {

using namespace knack::levels;
using knack::Vec2;
using sandbox::must;
using testing::HasSubstr;

inline const std::string dataFolder = KNACK_SOURCE_DIR "/tests/levels/data/";

std::string readData(const std::string& name);
/// Replaces every `from`, of which there must be one.
std::string replaced(std::string text, const std::string& from, const std::string& to);

/// A map of 16-pixel tiles around some XML. It is read as if it lay beside the Tiled files in the data folder.
std::string tmx(const std::string& content);
LevelResult<Level> loadTmx(const std::string& content, const LoadOptions& options = {});

/// A tile layer from rows of ids.
std::string tileLayer(const std::vector<std::vector<std::uint32_t>>& rows, const std::string& name = "Tiles",
                      const std::string& inside = "");

/// An object layer named Collision.
std::string collision(const std::string& objects);
std::string properties(std::initializer_list<std::pair<std::string, std::string>> values);

inline const std::string sampleTiles = R"(<tileset firstgid="1" source="tiles.tsx"/>)";

/// The error's message, or "no error".
template <typename T>
std::string errorOf(const LevelResult<T>& result) {
    return result ? "no error" : result.error().message();
}

/// One note a line.
std::string textOf(const std::vector<Note>& notes);

/// The native geometry, materials, names and markers of a level as text, for comparing two readings.
std::string fingerprint(const Level& level);

/// Whether a point is in a filled shape of the body, or inside its one-sided chains.
bool isSolidAt(knack::Body body, Vec2 point);

} // namespace levels_tests
